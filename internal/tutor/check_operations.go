package tutor

import "meno/internal/platform/op"

// registerCheck declares the check's operations. Those that make the engine work count as turns.
func (t *Tutor) registerCheck(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name:    "start_check",
		Route:   "POST /api/v1/problems/{id}/check",
		Summary: "Start the check on a solved problem",
		Description: "Sets two or three multiple-choice questions on the method, and returns the first. If the check has been started, it returns it as it stands. " +
			"Go on with answer_check_question. The learner can still ask things with take_turn, which never counts as an answer.",
		Who: op.SignedIn, Limit: turns,
	}, t.startCheck)

	op.Register(api, op.Spec{
		Name:        "get_check",
		Route:       "GET /api/v1/problems/{id}/check",
		Summary:     "Get a problem's check",
		Description: "Returns the questions as far as the learner has got, then the transfer problem and the result. It holds no key to anything unanswered.",
		Who:         op.SignedIn,
	}, t.getCheck)

	op.Register(api, op.Spec{
		Name:    "answer_check_question",
		Route:   "POST /api/v1/problems/{id}/check/answers",
		Summary: "Answer a question of the check",
		Description: "Marks the option that the learner picked, and returns the check with the reason and the next question. " +
			"Only the first answer to a question counts, so it is safe to send again.",
		Who: op.SignedIn,
	}, t.answerCheckQuestion)

	op.Register(api, op.Spec{
		Name:    "answer_transfer",
		Route:   "POST /api/v1/problems/{id}/check/transfer/answers",
		Summary: "Answer the transfer problem",
		Description: "Marks the learner's final answer to the problem that follows the quiz. There is one try, which an unreadable or unfinished answer does not use up. " +
			"Sent again, it returns the first mark.",
		Who: op.SignedIn, Limit: turns,
	}, t.answerTransfer)

	op.Register(api, op.Spec{
		Name:        "skip_transfer",
		Route:       "POST /api/v1/problems/{id}/check/transfer/skip",
		Summary:     "Skip the transfer problem",
		Description: "Ends the check without the transfer problem. Confidence is then the quiz's score alone.",
		Who:         op.SignedIn,
	}, t.skipTransfer)

	op.Register(api, op.Spec{
		Name:        "open_transfer",
		Route:       "POST /api/v1/problems/{id}/check/transfer/problem",
		Summary:     "Work through the transfer problem",
		Description: "Opens the transfer problem as a problem of its own, once it has been answered or skipped. Go on with take_turn.",
		Who:         op.SignedIn, Limit: turns,
	}, t.openTransfer)
}
