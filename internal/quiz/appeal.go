package quiz

import (
	"cmp"
	"context"
	"time"

	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Appeal shows a teacher one written answer that code did not mark right. Nothing else of the quiz is shown.
func Appeal(ctx context.Context, d *db.DB, q Quiz, questionID string) error {
	question, err := q.Reached(questionID)
	if err != nil {
		return err
	}
	if !question.mayAppeal() {
		return op.Errorf(op.Conflict, "Only an answer in words that has not been marked right, or by a teacher, can be sent to one.")
	}
	_, err = d.Exec(ctx, `UPDATE quiz_questions SET appealed = TRUE WHERE id = $1`, question.ID)
	return err
}

func (q Question) mayAppeal() bool {
	return q.Answered() && (q.Kind == Words || q.Kind == Prose) && q.Judge != ByTeacher && (!q.Right || q.Judge == ByModel || q.Judge == ByAssistant)
}

// Appealed is an answer that waits for a teacher.
type Appealed struct {
	ID         string    `json:"id"`
	Learner    string    `json:"learner" doc:"Their name in the class."`
	Prompt     Wording   `json:"prompt"`
	Key        Wording   `json:"key"`
	Given      string    `json:"given"`
	Correct    bool      `json:"correct" doc:"The mark as it stands."`
	Judge      string    `json:"judge" enum:"code,model,assistant,nobody"`
	Source     string    `json:"source" enum:"engine,model,assistant" doc:"Who wrote the question and its key."`
	AnsweredAt time.Time `json:"answered_at"`
}

const appealsToTeacher = `
	FROM class_teachers t JOIN class_members m ON m.class_id = t.class_id JOIN quizzes z ON z.account_id = m.account_id
	JOIN quiz_questions q ON q.quiz_id = z.id AND q.appealed WHERE t.account_id = $1`

// Appeals lists the oldest that wait in one of a teacher's classes.
func Appeals(ctx context.Context, from db.Reader, teacher, class string) ([]Appealed, error) {
	return db.All(ctx, from, func(row db.Row) (a Appealed, err error) {
		var prompt, key, model string
		err = row.Scan(&a.ID, &a.Learner, &prompt, &key, &a.Given, &a.Correct, &a.Judge, &a.AnsweredAt, &model)
		a.Prompt, a.Key, a.Judge, a.Source = AsWritten(prompt), AsWritten(key), Judge(a.Judge).String(), Source(model)
		return a, err
	}, `SELECT q.id, m.name, q.prompt, q.answer, q.given, q.correct, q.judge, q.answered_at, q.model`+appealsToTeacher+`
		AND t.class_id = $2 ORDER BY q.answered_at LIMIT 100`, teacher, class)
}

// Overrule puts a teacher's mark in place of the one that was appealed, in the evidence too.
func Overrule(ctx context.Context, tx *db.Tx, teacher, questionID string, right bool) error {
	var learner, id string
	err := tx.Row(ctx, `SELECT z.account_id, z.id`+appealsToTeacher+` AND q.id = $2`, teacher, questionID).Scan(&learner, &id)
	if err != nil {
		return op.Found(err, op.Errorf(op.NotFound, "That answer is no longer waiting to be marked."))
	}
	q, err := lock(ctx, tx, learner, id)
	if err != nil {
		return err
	}
	question, err := q.Reached(questionID)
	if err != nil {
		return err
	}
	before := q.Score()
	question.Right, question.Judge, question.Remark = right, ByTeacher, ""
	if q.Score() != before { // any comment was on other marks
		err = SetComment(ctx, tx, &q, Comment{})
	}
	return cmp.Or(err, memory.Retract(ctx, tx, learner, q.SourceID, question.AnsweredAt), record(ctx, tx, q, *question, Option{}))
}

func (j Judge) String() string { return cmp.Or(string(j), "code") }
