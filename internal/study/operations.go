package study

import (
	"net/http"

	"meno/internal/account"
	"meno/internal/platform/op"
)

// Register declares this package's operations. Those that may cost a model call share the limit on turns.
func (s *Study) Register(api *op.API, turns *op.Limit) {
	s.registerChats(api, turns)
	s.registerLessons(api, turns)
	s.registerDigests(api, turns)
	s.registerQuizzes(api, turns)
	s.registerPractice(api, turns)
	s.registerSessions(api, turns)
	s.registerSessionReading(api)
}

func (s *Study) registerPractice(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "practise_concept", Route: "POST /api/v1/map/quizzes", Summary: "Make a short quiz on a concept",
		Description: "Sets a few questions on a concept of the map, with no model call. Answer them with answer_quiz_question.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.practiseConcept)
	op.Register(api, op.Spec{
		Name: "report_understanding", Route: "POST /api/v1/lessons/{id}/feelings", Summary: "Say how a lesson went",
		Description: "Notes that the learner is still confused, or says that they have got it. Neither earns mastery.", Who: op.SignedIn, Limit: turns,
	}, s.reportFeeling)
	op.Register(api, op.Spec{
		Name: "list_reviews", Route: "GET /api/v1/reviews", Summary: "List the cards to review",
		Description: "Returns the caller's flashcards that are due today, and for one document some new ones too.", Who: op.SignedIn,
	}, s.listReviews)
	op.Register(api, op.Spec{
		Name: "review_flashcard", Route: "POST /api/v1/flashcards/{id}/reviews", Summary: "Review a flashcard",
		Description: "Takes the learner's own grade for a card, and returns it with the date of its next review. From an assistant it is self-reported, and earns no mastery.",
		Who:         op.SignedIn, Limit: turns,
	}, s.reviewCard)
}

func (s *Study) registerChats(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "start_chat", Route: "POST /api/v1/chats", Summary: "Start a study chat",
		Description: "Begins a chat on a document or one of its sections, or with a question that finds its own.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.startChat)
	op.Register(api, op.Spec{
		Name: "take_chat_turn", Route: "POST /api/v1/chats/{id}/turns", Summary: "Say something in a study chat",
		Description: "Sends the learner's own words: a question, an answer to the open checkpoint, or one of the offers. Answers cite pages, and an exercise is sent on to Solve.",
		Who:         op.SignedIn, Limit: turns,
	}, s.takeTurn)
	op.Register(api, op.Spec{
		Name: "get_chat", Route: "GET /api/v1/chats/{id}", Summary: "Get a study chat",
		Description: "Returns a chat with its plan and all its messages.", Who: op.SignedIn,
	}, s.getChat)
	op.Register(api, op.Spec{
		Name: "list_chats", Route: "GET /api/v1/chats", Summary: "List study chats",
		Description: "Lists the caller's chats, the last used first.", Who: op.SignedIn,
	}, s.listChats)
	op.Register(api, op.Spec{
		Name: "delete_chat", Route: "DELETE /api/v1/chats/{id}", Summary: "Delete a study chat",
		Description: "Deletes a chat and its messages for good.", Who: op.SignedIn,
	}, s.deleteChat)
}

func (s *Study) registerLessons(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "create_lesson", Route: "POST /api/v1/lessons", Summary: "Ask for a lesson",
		Description: "Has a lesson and its quiz written, on a topic or from a document, in the background: follow it with get_lesson.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.createLesson)
	op.Register(api, op.Spec{
		Name: "get_lesson", Route: "GET /api/v1/lessons/{id}", Summary: "Get a lesson",
		Description: "Returns a lesson as far as it has been written, and the id of its quiz once there is one.", Who: op.SignedIn,
	}, s.getLesson)
	op.Register(api, op.Spec{
		Name: "retry_lesson", Route: "POST /api/v1/lessons/{id}/retries", Summary: "Retry a lesson, or set a new quiz on it",
		Description: "Writes a lesson that failed. For one that did not, sets another quiz.", Who: op.SignedIn, Limit: turns,
	}, s.retryLesson)
	op.Register(api, op.Spec{
		Name: "list_lessons", Route: "GET /api/v1/lessons", Summary: "List lessons",
		Description: "Lists the caller's lessons, newest first.", Who: op.SignedIn,
	}, s.listLessons)
	op.Register(api, op.Spec{
		Name: "delete_lesson", Route: "DELETE /api/v1/lessons/{id}", Summary: "Delete a lesson",
		Description: "Deletes a lesson and its quizzes for good.", Who: op.SignedIn,
	}, s.deleteLesson)
}

func (s *Study) registerDigests(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "get_summary", Route: "GET /api/v1/documents/{id}/summary", Summary: "Get a document's summary",
		Description: "Returns the caller's summary of a document as far as it has been made, and how many calls a model would take to make one.", Who: op.SignedIn,
	}, s.getSummary)
	op.Register(api, op.Spec{
		Name: "summarise_document", Route: "POST /api/v1/documents/{id}/summary", Summary: "Summarise a document",
		Description: "Makes a summary with key points from all of a document, in place of any before. Before using a model, tell the learner its number of calls.",
		Who:         op.SignedIn, Limit: turns,
	}, s.summarise)
	op.Register(api, op.Spec{
		Name: "get_flashcards", Route: "GET /api/v1/documents/{id}/flashcards", Summary: "Get a document's flashcards",
		Description: "Returns the caller's cards for a document, and how many calls a model would take to make them.", Who: op.SignedIn,
	}, s.getDeck)
	op.Register(api, op.Spec{
		Name: "make_flashcards", Route: "POST /api/v1/documents/{id}/flashcards", Summary: "Make flashcards",
		Description: "Makes cards from all of a document, in place of those that the learner has not edited. Before using a model, tell them its number of calls.",
		Who:         op.SignedIn, Limit: turns,
	}, s.makeDeck)
	op.Register(api, op.Spec{
		Name: "save_flashcard", Route: "PATCH /api/v1/documents/{id}/flashcards", Summary: "Add or change a flashcard",
		Description: "Stores one card in the learner's own words. One that an assistant stores is labelled so, and answers to it earn no mastery.",
		Who:         op.SignedIn, Limit: turns,
	}, s.saveCard)
	op.Register(api, op.Spec{
		Name: "delete_flashcard", Route: "DELETE /api/v1/flashcards/{id}", Summary: "Delete a flashcard",
		Description: "Deletes one of the caller's cards.", Who: op.SignedIn,
	}, s.deleteCard)
	op.Register(api, op.Spec{
		Name: "export_flashcards", Route: "GET /api/v1/documents/{id}/flashcards/anki", Summary: "Export flashcards for Anki",
		Description: "Returns the caller's cards for a document as a text file that Anki imports.", Who: op.SignedIn,
	}, s.exportDeck)
}

func (s *Study) registerQuizzes(api *op.API, turns *op.Limit) {
	op.Register(api, op.Spec{
		Name: "quiz_flashcards", Route: "POST /api/v1/documents/{id}/quizzes", Summary: "Make a quiz of flashcards",
		Description: "Asks the caller's cards for a document as choices, blanks or true-or-false. It calls no model.",
		Who:         op.SignedIn, Limit: turns, Status: http.StatusCreated,
	}, s.quizDeck)
	op.Register(api, op.Spec{
		Name: "get_quiz", Route: "GET /api/v1/quizzes/{id}", Summary: "Get a quiz",
		Description: "Returns a quiz as far as the learner has got, and at the end its report card.", Who: op.SignedIn,
	}, s.getQuiz)
	op.Register(api, op.Spec{
		Name: "answer_quiz_question", Route: "POST /api/v1/quizzes/{id}/answers", Summary: "Answer a quiz's question",
		Description: "Marks the learner's own answer. Only the first counts, and one that cannot be read is refused and costs nothing.",
		Who:         op.SignedIn, Limit: turns,
	}, s.answerQuiz)
	op.Register(api, op.Spec{
		Name: "list_quizzes", Route: "GET /api/v1/quizzes", Summary: "List quizzes",
		Description: "Lists the caller's quizzes on lessons and cards with their scores, newest first.", Who: op.SignedIn,
	}, s.listQuizzes)
	op.Register(api, op.Spec{
		Name: "delete_quiz", Route: "DELETE /api/v1/quizzes/{id}", Summary: "Delete a quiz",
		Description: "Deletes a quiz and its report card for good.", Who: op.SignedIn,
	}, s.deleteQuiz)
	op.Register(api, op.Spec{
		Name: "appeal_mark", Route: "POST /api/v1/quizzes/{id}/appeals", Summary: "Ask a teacher to mark an answer",
		Description: "Shows one answer in words, and nothing else of the quiz, to the teachers of the caller's classes.", Who: op.SignedIn,
	}, s.appeal)
	op.Register(api, op.Spec{
		Name: "list_appeals", Route: "GET /api/v1/classes/{id}/appeals", Summary: "List answers to be marked",
		Description: "Lists the answers that learners in a class have asked a teacher to mark.", Who: account.IsTeacher,
	}, s.listAppeals)
	op.Register(api, op.Spec{
		Name: "rule_on_appeal", Route: "POST /api/v1/appeals/{id}/ruling", Summary: "Mark an appealed answer",
		Description: "Puts the teacher's mark in place of the model's or Meno's, in the score and in the learner's evidence.", Who: account.IsTeacher,
	}, s.rule)
}
