package quiz

import (
	"context"
	"fmt"

	"meno/internal/platform/db"
)

// Comment is some words on a finished quiz. It has no part in the score.
type Comment struct {
	// Model is the one that wrote it, or [Assistant].
	Text, Model string
	// Awaited is set while a model is writing it.
	Awaited bool
}

// SetComment replaces the comment on a quiz that the caller has loaded for its learner.
func SetComment(ctx context.Context, tx *db.Tx, q *Quiz, c Comment) error {
	q.Comment = c
	_, err := tx.Exec(ctx, `UPDATE quizzes SET comment = $3, comment_model = $4, comment_awaited = $5 WHERE id = $1 AND account_id = $2`,
		q.ID, q.Learner, c.Text, c.Model, c.Awaited)
	if err != nil {
		return fmt.Errorf("store a quiz's comment: %w", err)
	}
	return nil
}

// DeliverComment ends the wait for a model's comment, which may be empty. If an assistant's comment
// or a teacher's mark has ended the wait already, nothing changes.
func DeliverComment(ctx context.Context, d *db.DB, q Quiz, c Comment) error {
	_, err := d.Exec(ctx, `UPDATE quizzes SET comment = $3, comment_model = $4, comment_awaited = FALSE WHERE id = $1 AND account_id = $2 AND comment_awaited`,
		q.ID, q.Learner, c.Text, c.Model)
	if err != nil {
		return fmt.Errorf("store a model's comment: %w", err)
	}
	return nil
}
