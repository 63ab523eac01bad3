package tutor

import (
	"net/http"

	"meno/internal/platform/op"
)

// Register declares this package's operations. The solver is not among them.
// Starting a problem counts as a turn.
func (t *Tutor) Register(api *op.API, turns *op.Limit) {

	op.Register(api, op.Spec{
		Name:    "create_problem",
		Route:   "POST /api/v1/problems",
		Summary: "Start a problem",
		Description: "Opens a maths problem and returns the tutor's first question. Go on with take_turn. " +
			"Several problems at once come back with the status choosing. A problem that the tutor cannot lead comes back with the status unsupported and a message that says so.",
		Who: op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, t.createProblem)

	op.Register(api, op.Spec{
		Name:    "take_turn",
		Route:   "POST /api/v1/problems/{id}/turns",
		Summary: "Send the learner's next line",
		Description: "Marks what the learner wrote and returns the tutor's reply, which asks one guiding question and never gives the answer. " +
			"Pass the learner's own words. “I don't know” and wrong lines bring hints. Take an offer by sending its label.",
		Who: op.SignedIn, Limit: turns, Events: map[string]any{verdictEvent: Marked{}},
	}, t.takeTurn)

	op.Register(api, op.Spec{
		Name:        "get_problem",
		Route:       "GET /api/v1/problems/{id}",
		Summary:     "Get a problem",
		Description: "Returns one of the learner's problems with its whole conversation, for resuming it.",
		Who:         op.SignedIn,
	}, t.getProblem)

	op.Register(api, op.Spec{
		Name:        "list_problems",
		Route:       "GET /api/v1/problems",
		Summary:     "List past problems",
		Description: "Lists the learner's problems a page at a time, starting with the one last worked on.",
		Who:         op.SignedIn,
	}, t.listProblems)

	op.Register(api, op.Spec{
		Name:        "delete_problem",
		Route:       "DELETE /api/v1/problems/{id}",
		Summary:     "Delete a problem",
		Description: "Deletes one of the learner's problems and its conversation for good.",
		Who:         op.SignedIn,
	}, t.deleteProblem)

	op.Register(api, op.Spec{
		Name:    "get_picture",
		Route:   "GET /api/v1/problems/{id}/picture",
		Summary: "Get a problem's picture",
		Description: "Returns a number line, fraction bars or a graph, with the same in words, where one helps. " +
			"It shows only what the problem gives, until the problem is solved.",
		Who: op.SignedIn,
	}, t.getPicture)

	t.registerPractice(api, turns)
	t.registerCheck(api, turns)
	t.photos.Register(api, turns)

	op.Register(api, op.Spec{
		Name:        "read_maths",
		Route:       "POST /api/v1/maths/read",
		Summary:     "Show how a text will be read",
		Description: "Splits a text into prose and LaTeX, exactly as the tutor will read it. It works nothing out and stores nothing.",
		Who:         op.Anyone, ReadOnly: true,
	}, t.readMaths)
}

func (t *Tutor) registerPractice(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name:        "list_skills",
		Route:       "GET /api/v1/skills",
		Summary:     "List the skills",
		Description: "Lists every maths skill that can be practised, by category, with the skills to learn before it and an example.",
		Who:         op.Anyone,
	}, t.listSkills)

	op.Register(api, op.Spec{
		Name:        "practise_skill",
		Route:       "POST /api/v1/skills/{id}/problems",
		Summary:     "Practise a skill",
		Description: "Makes a new problem for one of the skills from list_skills, and returns the tutor's first question. Go on with take_turn.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, t.practiseSkill)

	op.Register(api, op.Spec{
		Name:        "another_like_this",
		Route:       "POST /api/v1/problems/{id}/another",
		Summary:     "Start another problem like one",
		Description: "Makes a new problem of the same kind and difficulty, with other numbers, and returns the tutor's first question.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, t.anotherLikeThis)
}
