package quiz

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

var (
	errNoQuiz     = op.Errorf(op.NotFound, "That quiz isn't here. It may have been deleted.")
	errNoQuestion = op.Errorf(op.NotFound, "That question isn't in this quiz. Load the quiz again to see the one to answer.")
	errNoOption   = op.Errorf(op.Invalid, "That isn't one of this question's options. Pick one of them by its id.")
)

// Insert stores a new quiz, in the transaction that stores its cause.
func Insert(ctx context.Context, tx *db.Tx, q Quiz) error {
	_, err := tx.Exec(ctx, `INSERT INTO quizzes (id, account_id, source_id, created_at) VALUES ($1, $2, $3, $4)`, q.ID, q.Learner, q.SourceID, q.CreatedAt)
	if err != nil {
		return fmt.Errorf("store a quiz: %w", err)
	}
	for position, question := range q.Questions {
		options, err := json.Marshal(question.Options)
		if err != nil {
			return fmt.Errorf("encode a question's options: %w", err)
		}
		_, err = tx.Exec(ctx, `
			INSERT INTO quiz_questions (id, quiz_id, position, kind, prompt, skill, model, options, answer, why)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			question.ID, q.ID, position, string(question.Kind), question.Prompt, question.Skill, question.Model, string(options), question.Key, question.Why)
		if err != nil {
			return fmt.Errorf("store a question: %w", err)
		}
	}
	return nil
}

// Load reads one of a learner's quizzes.
func Load(ctx context.Context, from db.Reader, learner, id string) (Quiz, error) {
	q := Quiz{ID: id, Learner: learner}
	var err error
	q.Questions, err = db.All(ctx, from, func(row db.Row) (question Question, err error) {
		var kind, options string
		err = row.Scan(&q.SourceID, &q.CreatedAt, &question.ID, &kind, &question.Prompt, &question.Skill, &question.Model,
			&options, &question.Key, &question.Why, &question.Given, &question.AnsweredAt)
		if err != nil {
			return question, err
		}
		question.Kind = Kind(kind)
		return question, json.Unmarshal([]byte(options), &question.Options)
	}, `
		SELECT z.source_id, z.created_at, q.id, q.kind, q.prompt, q.skill, q.model, q.options, q.answer, q.why, q.given, q.answered_at
		FROM quiz_questions q JOIN quizzes z ON z.id = q.quiz_id
		WHERE z.id = $1 AND z.account_id = $2 ORDER BY q.position`, id, learner)
	if err != nil {
		return Quiz{}, fmt.Errorf("read a quiz: %w", err)
	}
	if len(q.Questions) == 0 {
		return Quiz{}, errNoQuiz
	}
	return q, nil
}

// Answer is a learner's pick.
type Answer struct {
	Learner, QuizID, QuestionID, OptionID string
	At                                    time.Time
}

// Mark records an answer and its evidence, and returns the quiz as it then
// stands. If the question was answered before, even by a request that is racing
// this one, nothing changes and counted is false.
func Mark(ctx context.Context, tx *db.Tx, a Answer) (q Quiz, counted bool, err error) {
	// An update that changes nothing locks the quiz on both databases, so its answers are marked one at a time.
	if _, err := tx.Exec(ctx, `UPDATE quizzes SET source_id = source_id WHERE id = $1 AND account_id = $2`, a.QuizID, a.Learner); err != nil {
		return Quiz{}, false, fmt.Errorf("lock a quiz: %w", err)
	}
	if q, err = Load(ctx, tx, a.Learner, a.QuizID); err != nil {
		return Quiz{}, false, err
	}
	i := slices.IndexFunc(q.reached(), func(question Question) bool { return question.ID == a.QuestionID })
	if i < 0 {
		return Quiz{}, false, errNoQuestion
	}
	question := &q.Questions[i]
	picked, ok := question.Option(a.OptionID)
	switch {
	case !ok:
		return Quiz{}, false, errNoOption
	case question.Answered():
		return q, false, nil
	}
	question.Given, question.AnsweredAt = picked.ID, a.At
	_, err = tx.Exec(ctx, `UPDATE quiz_questions SET given = $2, correct = $3, mistake = $4, answered_at = $5 WHERE id = $1`,
		question.ID, picked.ID, question.Correct(), picked.Mistake, a.At)
	if err != nil {
		return Quiz{}, false, fmt.Errorf("store an answer: %w", err)
	}
	return q, true, record(ctx, tx, q, *question, picked)
}

func record(ctx context.Context, tx *db.Tx, q Quiz, question Question, picked Option) error {
	if question.Skill == "" {
		return nil
	}
	outcome := "wrong"
	if question.Correct() {
		outcome = "right"
	}
	return memory.Record(ctx, tx, memory.Evidence{
		Learner: q.Learner, Kind: memory.Quiz, SourceID: q.SourceID, Skill: question.Skill, Outcome: outcome, Mistake: picked.Mistake, At: question.AnsweredAt,
	})
}

// DeleteAbout deletes a learner's quizzes about a source. Their evidence stays.
func DeleteAbout(ctx context.Context, tx *db.Tx, learner, sourceID string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM quizzes WHERE account_id = $1 AND source_id = $2`, learner, sourceID); err != nil {
		return fmt.Errorf("delete quizzes: %w", err)
	}
	return nil
}
