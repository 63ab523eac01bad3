package study

import (
	"context"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
)

type appeal struct {
	quizID
	QuestionID string `json:"question_id"`
}

func (s *Study) appeal(ctx context.Context, caller op.Caller, in appeal) (Quiz, error) {
	q, err := s.loadQuiz(ctx, caller.ID, in.ID)
	if err == nil {
		err = quiz.Appeal(ctx, s.o.DB, q, in.QuestionID)
	}
	if err != nil {
		return Quiz{}, err
	}
	return s.getQuiz(ctx, caller, in.quizID)
}

// Appeals are the answers that a class has asked its teachers to mark.
type Appeals struct {
	Appeals []quiz.Appealed `json:"appeals" doc:"The oldest hundred."`
}

func (s *Study) listAppeals(ctx context.Context, caller op.Caller, in class.ID) (list Appeals, err error) {
	if _, err = class.Taught(ctx, s.o.DB, caller.ID, in.ClassID); err == nil {
		list.Appeals, err = quiz.Appeals(ctx, s.o.DB, caller.ID, in.ClassID)
	}
	return list, err
}

type ruling struct {
	ID      string `path:"id" doc:"The appeal's id."`
	Correct bool   `json:"correct"`
}

func (s *Study) rule(ctx context.Context, caller op.Caller, in ruling) (op.None, error) {
	return op.None{}, s.o.DB.Write(ctx, func(tx *db.Tx) error { return quiz.Overrule(ctx, tx, caller.ID, in.ID, in.Correct) })
}
