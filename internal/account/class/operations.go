package class

import (
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations.
func (s *Classes) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "list_classes", Route: "GET /api/v1/classes", Summary: "List your classes",
		Description: "Lists the classes that the caller teaches, archived ones last.", Who: account.IsTeacher,
	}, s.list)
	op.Register(api, op.Spec{
		Name: "create_class", Route: "POST /api/v1/classes", Summary: "Create a class",
		Description: "Makes a class, or a family, with the caller as its teacher.", Who: account.IsTeacher, Status: http.StatusCreated,
	}, s.create)
	op.Register(api, op.Spec{
		Name: "get_class", Route: "GET /api/v1/classes/{id}", Summary: "Get a class",
		Description: "Returns one of the caller's classes with its teachers and its code.", Who: account.IsTeacher,
	}, s.get)
	op.Register(api, op.Spec{
		Name: "update_class", Route: "PATCH /api/v1/classes/{id}", Summary: "Change a class",
		Description: "Renames it, turns its code on or off, replaces the code, archives it or brings it back.", Who: account.IsTeacher,
	}, s.update)
	op.Register(api, op.Spec{
		Name: "list_teachers", Route: "GET /api/v1/teachers", Summary: "List the teachers",
		Description: "Lists everyone that a class could be shared with.", Who: account.IsTeacher,
	}, s.listTeachers)
	op.Register(api, op.Spec{
		Name: "share_class", Route: "PUT /api/v1/classes/{id}/teachers/{teacher}", Summary: "Share a class",
		Description: "Gives another teacher the same rights over a class.", Who: account.IsTeacher, NoTool: account.NoToolSettings,
	}, s.share)
	op.Register(api, op.Spec{
		Name: "unshare_class", Route: "DELETE /api/v1/classes/{id}/teachers/{teacher}", Summary: "Stop sharing a class",
		Description: "Takes a teacher, who may be the caller, off a class that has another.", Who: account.IsTeacher, NoTool: account.NoToolSettings,
	}, s.unshare)
	s.registerMembers(api)
}

func (s *Classes) registerMembers(api *op.API) {
	op.Register(api, op.Spec{
		Name: "list_learners", Route: "GET /api/v1/classes/{id}/learners", Summary: "List a class's learners",
		Description: "Returns the register, by name.", Who: account.IsTeacher,
	}, s.listMembers)
	op.Register(api, op.Spec{
		Name: "add_learner", Route: "POST /api/v1/classes/{id}/learners", Summary: "Add a learner",
		Description: "Makes an account for a child, who signs in with a card.", Who: account.IsTeacher, Status: http.StatusCreated,
	}, s.addMember)
	op.Register(api, op.Spec{
		Name: "import_roster", Route: "POST /api/v1/classes/{id}/roster", Summary: "Import a class list",
		Description: "Makes an account for each new name in a CSV or TSV file, and says what became of every row. Try it with preview first.",
		Who:         account.IsTeacher, MaxFileBytes: mostRosterBytes, Unkept: true,
	}, s.importRoster)
	op.Register(api, op.Spec{
		Name: "update_learner", Route: "PUT /api/v1/classes/{id}/learners/{learner}", Summary: "Change a learner's details",
		Description: "Changes the name on the register. For an account that the class made, it sets the profile's name, age and grade too.",
		Who:         account.IsTeacher,
	}, s.updateMember)
	op.Register(api, op.Spec{
		Name: "remove_learner", Route: "DELETE /api/v1/classes/{id}/learners/{learner}", Summary: "Take a learner out of a class",
		Description: "The learner keeps their account and work, unless erase is set.", Who: account.IsTeacher, NoTool: account.NoToolSettings,
	}, s.removeMember)
	op.Register(api, op.Spec{
		Name: "make_cards", Route: "POST /api/v1/classes/{id}/cards", Summary: "Make join cards",
		Description: "Makes a personal code for each account that the class made. Earlier cards keep working once they have been used, as do the last five that have not.",
		Who:         account.IsTeacher, NoTool: account.NoToolSecret, Unkept: true,
	}, s.makeCards)
	op.Register(api, op.Spec{
		Name: "reset_learner", Route: "POST /api/v1/classes/{id}/learners/{learner}/reset", Summary: "Reset a learner's sign-in",
		Description: "Ends every card, password and sign-in of an account that the class made, and returns a new card.",
		Who:         account.IsTeacher, NoTool: account.NoToolSecret, Unkept: true,
	}, s.resetMember)
	op.Register(api, op.Spec{
		Name: "leave_class", Route: "DELETE /api/v1/me/classes/{id}", Summary: "Leave a class",
		Description: "Takes the caller out of a class that they joined with an account of their own.", Who: account.IsMember, NoTool: account.NoToolSettings,
	}, s.leave)
}
