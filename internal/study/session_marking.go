package study

import (
	"context"

	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/report"
)

type savedAnswer struct {
	sessionQuizID
	Number     int    `json:"number,omitempty" minimum:"1" doc:"The question's, counted from 1."`
	QuestionID string `json:"question_id,omitempty" doc:"In place of its number."`
	Answer     string `json:"answer" limit:"message" doc:"The learner's own words, unchanged. For a choice, the option's words or its letter."`
	Correct    *bool  `json:"correct,omitempty" doc:"Your verdict on prose, as the prompt answer_eval_system asks. Without one, prose is marked by Meno's model if it has one."`
	Feedback   string `json:"feedback,omitempty" maxLength:"400" doc:"One kind sentence, kept only with a verdict that is taken."`
}

// SavedAnswer is a question with its mark, and what follows.
type SavedAnswer struct {
	Question     SessionQuestion  `json:"question"`
	Note         string           `json:"note,omitempty" doc:"Why your verdict or the answer was not taken."`
	Score        SessionScore     `json:"score"`
	NextQuestion *SessionQuestion `json:"next_question,omitempty"`
	Next         string           `json:"next" doc:"What to do now."`
	Care         string           `json:"care,omitempty" doc:"The fixed reply to signs of harm in the answer, which was not marked."`
}

func (s *Study) saveAnswer(ctx context.Context, caller op.Caller, in savedAnswer) (SavedAnswer, error) {
	q, err := s.quizOf(ctx, caller, in.sessionQuizID)
	if err != nil {
		return SavedAnswer{}, err
	}
	before, err := sessionQuiz(caller, q).find(in.QuestionID, in.Number)
	if err != nil {
		return SavedAnswer{}, err
	}
	if _, err := q.Reached(before.QuestionID); err != nil {
		return SavedAnswer{}, op.Errorf(op.Conflict, "Questions are answered in order. %s", nextIn(q))
	}
	q, care, err := s.mark(ctx, caller, q, quizAnswer{QuestionID: before.QuestionID, Text: in.Answer}, in.claim())
	if err != nil {
		return SavedAnswer{}, err
	}
	after := sessionQuiz(caller, q)
	saved := SavedAnswer{Question: after.Questions[before.Number-1], Score: after.Score, Next: after.Next, Care: care}
	switch {
	case care != "":
		saved.Next = "Show the learner the words in care as they are, and leave the quiz for now."
		return saved, nil
	case before.Answer != nil:
		saved.Note = "That question had been answered, and only the first answer counts."
	case in.Correct != nil && saved.Question.Answer.Judge == quiz.ByCode.String():
		saved.Note = "Meno marked this one by code, so your verdict and feedback were ignored."
	}
	if !after.Score.Finished {
		saved.NextQuestion = &after.Questions[after.Score.Answered]
	}
	return saved, nil
}

// claim keeps a verdict whose feedback is unkind, and drops the feedback.
func (in savedAnswer) claim() *quiz.Response {
	if in.Correct == nil {
		return nil
	}
	claim := &quiz.Response{Right: *in.Correct}
	if !safety.Unkind(in.Feedback) {
		claim.Remark = prose.Clean(in.Feedback)
	}
	return claim
}

type evaluation struct {
	sessionQuizID
	Evaluation string `json:"evaluation" maxLength:"4000" doc:"Your comment to the learner, in light Markdown with $LaTeX$."`
}

// SavedEvaluation is the score that a comment stands beside.
type SavedEvaluation struct {
	Score SessionScore `json:"score"`
	Note  string       `json:"note,omitempty" doc:"Present if the comment seems to give another score."`
	Next  string       `json:"next" doc:"What to do now."`
}

func (s *Study) saveEvaluation(ctx context.Context, caller op.Caller, in evaluation) (SavedEvaluation, error) {
	q, err := s.quizOf(ctx, caller, in.sessionQuizID)
	text := prose.Clean(in.Evaluation)
	switch {
	case err != nil:
	case !q.Score().Finished():
		err = op.Errorf(op.Conflict, "That quiz is not finished. %s", nextIn(q))
	case text == "":
		err = op.Errorf(op.Invalid, "The evaluation is empty. Send your comment to the learner.")
	case safety.Unkind(text):
		err = op.Errorf(op.Invalid, "That has a word, such as “silly” or “disappointing”, that could hurt a child. Put it more kindly, and send it again.")
	default:
		err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
			return quiz.SetComment(ctx, tx, &q, quiz.Comment{Text: text, Model: quiz.Assistant})
		})
	}
	if err != nil {
		return SavedEvaluation{}, err
	}
	saved := SavedEvaluation{Score: scoreOf(q), Next: nextIn(q)}
	if report.Of(q, "").Contradicts(text) {
		saved.Note = "Your words seem to give another result than Meno's score, which stands. If so, send them again without it."
	}
	return saved, nil
}
