package peer

import (
	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations. Talking to the peer counts against turns, and saving and running against steps.
func (t *Teach) Register(api *op.API, turns, steps *op.Limit) {
	op.Register(api, op.Spec{
		Name: "list_exercises", Route: "GET /api/v1/exercises", Summary: "List Python exercises",
		Description: "Lists them by module, with the caller's progress and what a teacher has set. Go on with start_exercise.", Who: op.Anyone,
	}, t.pick)
	op.Register(api, op.Spec{
		Name: "get_exercise", Route: "GET /api/v1/exercises/{id}", Summary: "Get a Python exercise",
		Description: "Returns its description, hints, starter code and the tests' inputs, but never its solution or the expected outputs.", Who: op.Anyone,
	}, t.getExercise)
	op.Register(api, op.Spec{
		Name: "start_exercise", Route: "POST /api/v1/exercises/{id}/sessions", Summary: "Start or resume a Python exercise",
		Description: "Returns the learner's session with Pip, a peer who believes wrong things. It is complete when both their programs pass every test.",
		Who:         op.SignedIn, Limit: turns,
	}, t.start)
	op.Register(api, op.Spec{
		Name: "get_peer_session", Route: "GET /api/v1/peer-sessions/{id}", Summary: "Get a session with the peer",
		Description: "Returns both programs, the peer's beliefs, the chat and the last marks.", Who: op.SignedIn,
	}, t.get)
	op.Register(api, op.Spec{
		Name: "save_code", Route: "PUT /api/v1/peer-sessions/{id}/code", Summary: "Save the learner's code",
		Description: "Fails with a conflict if the code has been saved elsewhere since the given revision. Then read it with get_peer_session.", Who: op.SignedIn, Limit: steps,
	}, t.saveCode)
	op.Register(api, op.Spec{
		Name: "record_run", Route: "POST /api/v1/peer-sessions/{id}/runs", Summary: "Log a run of some Python",
		Description: "The caller runs the code, since Meno's server never does. The run can then be attached with tell_peer.", Who: op.SignedIn, Limit: steps,
	}, t.recordRun)
	op.Register(api, op.Spec{
		Name: "evaluate_program", Route: "POST /api/v1/peer-sessions/{id}/evaluations", Summary: "Mark a program's outputs",
		Description: "The caller runs the learner's or the peer's program on each of the exercise's cases, and Meno compares what it printed.", Who: op.SignedIn, Limit: steps,
	}, t.evaluate)
	op.Register(api, op.Spec{
		Name: "tell_peer", Route: "POST /api/v1/peer-sessions/{id}/messages", Summary: "Say something to the peer",
		Description: "An explanation, or an attached run, changes one belief and then the peer's code. A bare correction or a pasted solution changes nothing.",
		Who:         op.SignedIn, Limit: turns,
	}, t.tell)
	op.Register(api, op.Spec{
		Name: "choose_reason", Route: "POST /api/v1/peer-sessions/{id}/reasons", Summary: "Choose why a belief is wrong",
		Description: "For when the peer did not follow an explanation. Picks one of the offer's reasons, or with may_point asks for a belief's.", Who: op.SignedIn, Limit: turns,
	}, t.choose)
	op.Register(api, op.Spec{
		Name: "check_draft", Route: "POST /api/v1/peer-sessions/{id}/draft", Summary: "Check a model's draft of the peer's code",
		Description: "The draft replaces the peer's code if both print the same on every case. Leaving it unchecked does no harm.", Who: op.SignedIn, Limit: steps,
	}, t.checkDraft)
	t.registerClass(api)
}

func (t *Teach) registerClass(api *op.API) {
	op.Register(api, op.Spec{
		Name: "set_exercise", Route: "PUT /api/v1/classes/{id}/exercises/{exercise}", Summary: "Set a class a Python exercise",
		Description: "Sets it, or changes its due date.", Who: account.IsTeacher,
	}, t.set)
	op.Register(api, op.Spec{
		Name: "withdraw_exercise", Route: "DELETE /api/v1/classes/{id}/exercises/{exercise}", Summary: "Withdraw a set exercise",
		Description: "Learners keep the work that they have started.", Who: account.IsTeacher,
	}, t.unset)
	op.Register(api, op.Spec{
		Name: "list_set_exercises", Route: "GET /api/v1/classes/{id}/exercises", Summary: "List a class's set exercises",
		Description: "Lists them newest first, with each learner's progress.", Who: account.IsTeacher,
	}, t.listSet)
	op.Register(api, op.Spec{
		Name: "list_peer_logs", Route: "GET /api/v1/classes/{id}/peer-sessions", Summary: "List a class's sessions with the peer",
		Description: "Lists them newest first, set or not, those that were started again included.", Who: account.IsTeacher,
	}, t.listRecords)
	op.Register(api, op.Spec{
		Name: "get_peer_log", Route: "GET /api/v1/classes/{id}/peer-sessions/{session}", Summary: "Read a session's log",
		Description: "Returns every edit, run, message, directive and version of the beliefs, with its time, mode, model and prompt hash.", Who: account.IsTeacher,
	}, t.getLog)
	op.Register(api, op.Spec{
		Name: "export_peer_logs", Route: "GET /api/v1/classes/{id}/peer-sessions.yaml", Summary: "Export a class's logs",
		Description: "Returns YAML, with a document for each session.", Who: account.IsTeacher,
	}, t.export)
}
