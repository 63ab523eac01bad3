package quiz

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"meno/internal/maths/practice"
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
	_, err := tx.Exec(ctx, `INSERT INTO quizzes (id, account_id, source_id, created_at, place, title, document_id) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		q.ID, q.Learner, q.SourceID, q.CreatedAt, q.Place, q.Title, db.NullIfEmpty(q.Document))
	if err != nil {
		return fmt.Errorf("store a quiz: %w", err)
	}
	for position, question := range q.Questions {
		options, err := json.Marshal(question.Options)
		if err != nil {
			return fmt.Errorf("encode a question's options: %w", err)
		}
		_, err = tx.Exec(ctx, `
			INSERT INTO quiz_questions (id, quiz_id, position, kind, prompt, skill, model, options, answer, why, difficulty, topic, page)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
			question.ID, q.ID, position, string(question.Kind), question.Prompt, question.Skill, question.Model, string(options), question.Key, question.Why,
			string(question.Difficulty), question.Topic, question.Page)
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
		var kind, options, difficulty, judge string
		err = row.Scan(&q.SourceID, &q.CreatedAt, &question.ID, &kind, &question.Prompt, &question.Skill, &question.Model,
			&options, &question.Key, &question.Why, &question.Given, &question.AnsweredAt,
			&q.Place, &q.Title, &q.Document, &difficulty, &question.Topic, &question.Page, &question.Right, &judge, &question.Remark, &question.Appealed,
			&q.Comment.Text, &q.Comment.Model, &q.Comment.Awaited)
		if err != nil {
			return question, err
		}
		question.Kind, question.Difficulty, question.Judge = Kind(kind), practice.Level(difficulty), Judge(judge)
		return question, json.Unmarshal([]byte(options), &question.Options)
	}, `
		SELECT z.source_id, z.created_at, q.id, q.kind, q.prompt, q.skill, q.model, q.options, q.answer, q.why, q.given, q.answered_at,
			z.place, z.title, COALESCE(z.document_id, ''), q.difficulty, q.topic, q.page, q.correct, q.judge, q.remark, q.appealed,
			z.comment, z.comment_model, z.comment_awaited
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

// Answer is a learner's pick, or what [Question.Read] made of their words.
type Answer struct {
	Learner, QuizID, QuestionID string
	Response
	At time.Time
}

// Mark records an answer and its evidence, and returns the quiz as it then
// stands. If the question was answered before, even by a request that is racing
// this one, nothing changes and counted is false.
func Mark(ctx context.Context, tx *db.Tx, a Answer) (q Quiz, counted bool, err error) {
	if q, err = lock(ctx, tx, a.Learner, a.QuizID); err != nil {
		return Quiz{}, false, err
	}
	question, err := q.Reached(a.QuestionID)
	if err != nil {
		return Quiz{}, false, err
	}
	picked, ok := question.Option(a.OptionID)
	switch {
	case !ok && (question.Kind.hasOptions() || a.Text == ""):
		return Quiz{}, false, errNoOption
	case question.Answered():
		return q, false, nil
	}
	question.Given, question.AnsweredAt = cmp.Or(picked.ID, a.Text), a.At
	question.Right, question.Judge, question.Remark = a.Right, a.Judge, a.Remark
	return q, true, record(ctx, tx, q, *question, picked)
}

// lock makes an update that changes nothing, so that on both databases a quiz's answers are marked one at a time.
func lock(ctx context.Context, tx *db.Tx, learner, id string) (Quiz, error) {
	if _, err := tx.Exec(ctx, `UPDATE quizzes SET source_id = source_id WHERE id = $1 AND account_id = $2`, id, learner); err != nil {
		return Quiz{}, fmt.Errorf("lock a quiz: %w", err)
	}
	return Load(ctx, tx, learner, id)
}

// Reached finds a question that has been asked.
func (q Quiz) Reached(id string) (*Question, error) {
	i := slices.IndexFunc(q.reached(), func(question Question) bool { return question.ID == id })
	if i < 0 {
		return nil, errNoQuestion
	}
	return &q.Questions[i], nil
}

// record stores a mark, and its evidence.
func record(ctx context.Context, tx *db.Tx, q Quiz, question Question, picked Option) error {
	_, err := tx.Exec(ctx, `UPDATE quiz_questions SET given = $2, correct = $3, mistake = $4, answered_at = $5, judge = $6, remark = $7, appealed = FALSE WHERE id = $1`,
		question.ID, question.Given, question.Correct(), picked.Mistake, question.AnsweredAt, string(question.Judge), question.Remark)
	if err != nil {
		return fmt.Errorf("store an answer: %w", err)
	}
	if question.Skill == "" || question.Judge == ByNobody {
		return nil
	}
	kind, outcome := question.evidence()
	key, _ := question.Option(question.Key)
	return memory.Record(ctx, tx, memory.Evidence{
		Learner: q.Learner, Kind: kind, SourceID: q.SourceID, Skill: question.Skill, Name: question.Topic, Document: q.Document,
		Item: question.Prompt + cmp.Or(key.Text, question.Key), Outcome: outcome, Mistake: picked.Mistake, At: question.AnsweredAt,
	})
}

func (q Question) evidence() (kind memory.Kind, outcome string) {
	switch {
	case q.SelfReported() && q.Correct():
		return memory.Assistant, memory.ReportedRight
	case q.SelfReported():
		return memory.Assistant, memory.ReportedWrong
	case q.Correct():
		return memory.Quiz, memory.Right
	}
	return memory.Quiz, memory.Wrong
}

// DeleteAbout deletes a learner's quizzes about a source. Their evidence stays.
func DeleteAbout(ctx context.Context, tx *db.Tx, learner, sourceID string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM quizzes WHERE account_id = $1 AND source_id = $2`, learner, sourceID); err != nil {
		return fmt.Errorf("delete quizzes: %w", err)
	}
	return nil
}
