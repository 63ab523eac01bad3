package study

import (
	"net/http"

	"meno/internal/platform/op"
)

// A session is a lesson as the learner's own assistant sees it: an MCP client with a model of its own.

const (
	sessionRoute = "/api/v1/study-sessions/{session_id}"
	quizTool     = "get_quiz_and_answers"
	aboutKeys    = " A key is given only for a question that has been answered, for a quiz from store_quiz, or to a teacher."
)

func (s *Study) registerSessions(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "create_session", Route: "POST /api/v1/study-sessions", Summary: "Start a lesson that you teach",
		Description: "Begins a lesson that you write with your own model, on a topic or a document, and shows it in the learner's Study. " +
			"Then call set_explanation, store_quiz, save_answer for each question, and save_evaluation. To have Meno write the lesson, use create_lesson.",
		Who: op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.createSession)
	op.Register(api, op.Spec{
		Name: "set_explanation", Route: "PUT " + sessionRoute + "/explanation", Summary: "Store your lesson's text",
		Description: "Stores the lesson that you wrote for a session from create_session, in place of any before. " +
			"The prompts teach_learn, teach_revise and teach_professional say how to write one. Next, call store_quiz.",
		Who: op.SignedIn, Limit: turns,
	}, s.setExplanation)
	op.Register(api, op.Spec{
		Name: "store_quiz", Route: "POST " + sessionRoute + "/quizzes", Summary: "Store your quiz",
		Description: "Checks and stores the questions that you wrote for a session from create_session, as the prompt quiz_gen asks for them. " +
			"If one is refused, nothing is stored: mend it and send them all again. Options come back shuffled, so show them as returned. " +
			"Then ask one question at a time, keep its key to yourself, and call save_answer. Another call sets a new quiz.",
		Who: op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.storeQuiz)
	op.Register(api, op.Spec{
		Name: "save_answer", Route: "POST " + sessionRoute + "/answers", Summary: "Save the learner's answer",
		Description: "Marks the learner's own words for the question being asked, and gives the next. Only the first answer counts. " +
			"Meno marks choices, terms and maths itself, whatever you claim; your verdict is taken only for prose. Tell the learner the mark that comes back. " +
			"After the last question, call save_evaluation.",
		Who: op.SignedIn, Limit: turns,
	}, s.saveAnswer)
	op.Register(api, op.Spec{
		Name: "save_evaluation", Route: "PUT " + sessionRoute + "/evaluation", Summary: "Store your comment on a quiz",
		Description: "Puts your comment on the report card of a finished quiz, in place of any before. Read get_quiz_and_answers first; " +
			"the prompt full_eval_system says how to write it. It stores only words: the score is Meno's.",
		Who: op.SignedIn, Limit: turns,
	}, s.saveEvaluation)
}

func (s *Study) registerSessionReading(api *op.API) {
	op.Register(api, op.Spec{
		Name: "get_session_info", Route: "GET " + sessionRoute, Summary: "Get a session",
		Description: "Returns a session's topic, text, score and evaluation, and what to call next. Call it to take up a lesson again: any id from list_lessons will do.",
		Who:         op.SignedIn,
	}, s.getSession)
	op.Register(api, op.Spec{
		Name: "get_all_questions", Route: "GET " + sessionRoute + "/questions", Summary: "List a session's questions",
		Description: "Lists a quiz's questions, to ask them in order. Of one that Meno set, a learner gets only those that they have reached." + aboutKeys,
		Who:         op.SignedIn,
	}, s.getQuestions)
	op.Register(api, op.Spec{
		Name: "get_question_with_answer", Route: "GET " + sessionRoute + "/question", Summary: "Get one question",
		Description: "Returns one question, by its number or id, with the learner's answer if there is one. Call it to judge prose or to explain a mistake." + aboutKeys,
		Who:         op.SignedIn,
	}, s.getQuestion)
	op.Register(api, op.Spec{
		Name: "get_answers", Route: "GET " + sessionRoute + "/answers", Summary: "List the learner's answers",
		Description: "Lists the answers so far with their marks and the score, including any given in the web app. For the questions too, use get_quiz_and_answers.",
		Who:         op.SignedIn,
	}, s.getAnswers)
	op.Register(api, op.Spec{
		Name: quizTool, Route: "GET " + sessionRoute + "/quiz", Summary: "Get a quiz with its answers",
		Description: "Returns the questions with the learner's answers, their marks and the score. Call it before save_evaluation." + aboutKeys,
		Who:         op.SignedIn,
	}, s.getSessionQuiz)
}
