package grader

import (
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations. Whatever has something marked counts against turns.
func (g *Grader) Register(api *op.API, turns *op.Limit) {
	bytes := g.o.Limits.UploadMB << 20
	op.Register(api, op.Spec{
		Name: "grade_paper", Route: "POST /api/v1/gradings", Summary: "Hand in a paper",
		Description: "Takes a question paper and its answers, or one paper with both, and marks it in the background. Follow it with get_grading. " +
			"Typed maths needs no model. Otherwise it costs a call for each page that is not typed, and one for each question.",
		Who: op.SignedIn, Limit: turns, MaxFileBytes: bytes, Status: http.StatusCreated,
	}, g.create)
	op.Register(api, op.Spec{
		Name: "get_grading", Route: "GET /api/v1/gradings/{id}", Summary: "Get a paper's marks",
		Description: "Returns its progress, and for each question the score, feedback and whether it needs review.", Who: op.SignedIn,
	}, g.get)
	op.Register(api, op.Spec{
		Name: "list_gradings", Route: "GET /api/v1/gradings", Summary: "List your marked papers",
		Description: "Lists those that the caller handed in, and those that a teacher has released to them, newest first.", Who: op.SignedIn,
	}, g.listOwn)
	op.Register(api, op.Spec{
		Name: "retry_grading", Route: "POST /api/v1/gradings/{id}/retries", Summary: "Try a paper's failed parts again",
		Description: "Tries again the pages and questions that failed, or adds pages. What is finished is not paid for again.",
		Who:         op.SignedIn, Limit: turns, MaxFileBytes: bytes, Unkept: true,
	}, g.retry)
	op.Register(api, op.Spec{
		Name: "delete_grading", Route: "DELETE /api/v1/gradings/{id}", Summary: "Delete a marked paper",
		Description: "Deletes it with its files. If a teacher does, it no longer counts towards mastery.", Who: op.SignedIn,
	}, g.delete)
	op.Register(api, op.Spec{
		Name: "get_answer_image", Route: "GET /api/v1/gradings/{id}/questions/{label}/images/{number}", Summary: "Get an answer's cropped image",
		Description: "Returns a JPEG of one of the stretches of paper that the answer takes up.", Who: op.SignedIn,
	}, g.getImage)
	op.Register(api, op.Spec{
		Name: "get_answer_page", Route: "GET /api/v1/gradings/{id}/pages/{number}", Summary: "Get a page of answers",
		Description: "Returns a JPEG of the whole page, upright.", Who: op.SignedIn,
	}, g.getPage)
	op.Register(api, op.Spec{
		Name: "correct_transcription", Route: "PUT /api/v1/gradings/{id}/questions/{label}/transcription", Summary: "Correct how an answer was read",
		Description: "Marks the question again from the given text, which may take one model call.", Who: op.SignedIn, Limit: turns, Unkept: true,
	}, g.retype)
	op.Register(api, op.Spec{
		Name: "work_on_question", Route: "POST /api/v1/gradings/{id}/questions/{label}/problem", Summary: "Open a marked question in Solve",
		Description: "Opens it as a problem, or returns the one that is open already. Go on with take_turn.", Who: op.SignedIn, Limit: turns,
	}, g.workOn)
	op.Register(api, op.Spec{
		Name: "mark_answer", Route: "POST /api/v1/marks", Summary: "Mark one answer",
		Description: "Marks one answer to one question, typed or photographed, and never gives the right one. " +
			"For a problem that is open in Solve or has been set, it counts as a guess there.",
		Who: op.SignedIn, Limit: turns, MaxFileBytes: bytes,
	}, g.quick)
	g.registerSets(api, bytes)
}

func (g *Grader) registerSets(api *op.API, bytes int) {
	op.Register(api, op.Spec{
		Name: "create_class_set", Route: "POST /api/v1/classes/{id}/papers", Summary: "Start a class set",
		Description: "Takes the question paper, and maybe a key or rubric. Go on with add_scripts. No model is called before start_marking.",
		Who:         account.IsTeacher, MaxFileBytes: bytes, Status: http.StatusCreated,
	}, g.createSet)
	op.Register(api, op.Spec{
		Name: "list_class_sets", Route: "GET /api/v1/classes/{id}/papers", Summary: "List a class's sets", Description: "Lists them newest first.", Who: account.IsTeacher,
	}, g.listSets)
	op.Register(api, op.Spec{
		Name: "list_class_gradings", Route: "GET /api/v1/classes/{id}/gradings", Summary: "List the papers that learners handed in",
		Description: "Lists the papers that a class's learners had marked by themselves, newest first.", Who: account.IsTeacher,
	}, g.listHandedIn)
	op.Register(api, op.Spec{
		Name: "get_class_set", Route: "GET /api/v1/papers/{id}", Summary: "Get a class set",
		Description: "Returns its questions with their keys, every paper's marks, and the cost of what is still to do.", Who: account.IsTeacher,
	}, g.getSet)
	op.Register(api, op.Spec{
		Name: "add_scripts", Route: "POST /api/v1/papers/{id}/scripts", Summary: "Add learners' papers to a class set",
		Description: "Takes a file for each learner, or one long scan. Each is matched to a learner by the name on it or its file's.",
		Who:         account.IsTeacher, MaxFileBytes: bytes, Unkept: true,
	}, g.addScripts)
	op.Register(api, op.Spec{
		Name: "start_marking", Route: "POST /api/v1/papers/{id}/marking", Summary: "Mark a class set",
		Description: "Agrees to the cost that get_class_set shows, starts what is waiting, and tries again what has failed.", Who: account.IsTeacher, Unkept: true,
	}, g.startSetMarking)
	op.Register(api, op.Spec{
		Name: "match_script", Route: "PUT /api/v1/gradings/{id}/learner", Summary: "Say whose a paper is",
		Description: "If it was released to somebody else, it is taken back from them.", Who: account.IsTeacher, Unkept: true,
	}, g.match)
	op.Register(api, op.Spec{
		Name: "correct_mark", Route: "PUT /api/v1/gradings/{id}/questions/{label}/mark", Summary: "Change or confirm a mark",
		Description: "The teacher's mark stands, and the learner's mastery follows it.", Who: account.IsTeacher, Unkept: true,
	}, g.override)
	op.Register(api, op.Spec{
		Name: "release_marks", Route: "POST /api/v1/papers/{id}/release", Summary: "Release a class set's marks",
		Description: "Shows each finished paper to its learner, and feeds their memory. Papers that match nobody wait.", Who: account.IsTeacher, Unkept: true,
	}, g.release)
	op.Register(api, op.Spec{
		Name: "export_marks", Route: "GET /api/v1/papers/{id}/marks.csv", Summary: "Export a class set's marks",
		Description: "Returns CSV with a row for each paper and a column for each question.", Who: account.IsTeacher,
	}, g.export)
	op.Register(api, op.Spec{
		Name: "delete_class_set", Route: "DELETE /api/v1/papers/{id}", Summary: "Delete a class set",
		Description: "Deletes every paper of it, released or not, and takes its marks out of mastery.", Who: account.IsTeacher,
	}, g.deleteSet)
}
