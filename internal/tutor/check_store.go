package tutor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
)

var errChanged = op.Errorf(op.Conflict, "This problem has just been changed or deleted. Open it again to see how it stands.")

// lockProblem holds p's row until the transaction ends, if it still says what it did when it was read.
func lockProblem(ctx context.Context, tx *db.Tx, p problem) error {
	changed, err := tx.Exec(ctx, `UPDATE problems SET version = version WHERE id = $1 AND account_id = $2 AND text = $3 AND status = $4`,
		p.id, p.owner, p.text, string(p.state.Status))
	if err != nil {
		return fmt.Errorf("lock a problem: %w", err)
	}
	if changed == 0 {
		return errChanged
	}
	return nil
}

// rowReader is the database, or a transaction.
type rowReader interface {
	db.Reader
	Row(ctx context.Context, query string, args ...any) db.Row
}

func readCheck(ctx context.Context, from rowReader, p problem) (check, error) {
	var c check
	var quizID, status, content string
	err := from.Row(ctx, `
		SELECT c.id, c.quiz_id, c.note, c.created_at, c.transfer_status, c.transfer_text, c.transfer_key, c.transfer_model, c.transfer_given, c.transfer_opened
		FROM checks c JOIN problems p ON p.id = c.problem_id WHERE p.id = $1 AND p.account_id = $2`, p.id, p.owner).
		Scan(&c.id, &quizID, &c.note, &c.createdAt, &status, &c.transfer.text, &content, &c.transfer.model, &c.transfer.given, &c.transfer.opened)
	if errors.Is(err, db.ErrNoRows) {
		return check{}, nil
	}
	if err == nil {
		c.transfer.status = transferStatus(status)
		err = json.Unmarshal([]byte(content), &c.transfer.key)
	}
	if err != nil {
		return check{}, fmt.Errorf("read a check: %w", err)
	}
	if quizID != "" {
		c.quiz, err = quiz.Load(ctx, from, p.owner, quizID)
	}
	return c, err
}

// insertCheck stores p's check in place of any other.
func insertCheck(ctx context.Context, tx *db.Tx, p problem, c check) error {
	if err := dropCheck(ctx, tx, p); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO checks (id, problem_id, created_at, quiz_id, note, transfer_status, transfer_text, transfer_key, transfer_model)
		VALUES ($1, $2, $3, '', '', '', '', 'null', '')`, c.id, p.id, c.createdAt)
	if err != nil {
		return fmt.Errorf("store a check: %w", err)
	}
	return errors.Join(storeQuiz(ctx, tx, c), storeTransfer(ctx, tx, c))
}

// storeQuiz stores a check's new quiz, or its note on why there is none.
func storeQuiz(ctx context.Context, tx *db.Tx, c check) error {
	if _, err := tx.Exec(ctx, `UPDATE checks SET quiz_id = $2, note = $3 WHERE id = $1`, c.id, c.quiz.ID, c.note); err != nil {
		return fmt.Errorf("store a check's quiz: %w", err)
	}
	if c.quiz.ID == "" {
		return nil
	}
	return quiz.Insert(ctx, tx, c.quiz)
}

func storeTransfer(ctx context.Context, tx *db.Tx, c check) error {
	own := c.transfer
	content, err := json.Marshal(own.key)
	if err == nil {
		_, err = tx.Exec(ctx, `
			UPDATE checks SET transfer_status = $2, transfer_text = $3, transfer_key = $4, transfer_model = $5, transfer_given = $6, transfer_opened = $7, note = $8
			WHERE id = $1`, c.id, string(own.status), own.text, string(content), own.model, own.given, own.opened, c.note)
	}
	if err != nil {
		return fmt.Errorf("store a transfer problem: %w", err)
	}
	return nil
}

// storeScore fills in the columns that a dashboard reads.
func storeScore(ctx context.Context, tx *db.Tx, c check, now time.Time) error {
	score := c.quiz.Score()
	_, err := tx.Exec(ctx, `
		UPDATE checks SET quiz_right = $2, quiz_total = $3, passed = $4, confidence = $5, finished_at = COALESCE(finished_at, $6) WHERE id = $1`,
		c.id, score.Right, score.Total, score.Passed(), c.confidence(), now)
	if err != nil {
		return fmt.Errorf("store a check's score: %w", err)
	}
	result, tried := "failed", c.transfer.status
	if score.Passed() {
		result = "passed"
	}
	if c.transfer.isPending() {
		tried = ""
	}
	_, err = tx.Exec(ctx, `UPDATE problems SET quiz = $2, transfer = $3, confidence = $4 WHERE id = (SELECT problem_id FROM checks WHERE id = $1)`,
		c.id, result, string(tried), c.confidence())
	if err != nil {
		return fmt.Errorf("copy a check's score to its problem: %w", err)
	}
	return nil
}

// dropCheck forgets the check on a problem that is being restated. Its evidence stays.
func dropCheck(ctx context.Context, tx *db.Tx, p problem) error {
	if _, err := tx.Exec(ctx, `DELETE FROM checks WHERE problem_id = $1`, p.id); err != nil {
		return fmt.Errorf("drop a check: %w", err)
	}
	if _, err := tx.Exec(ctx, `UPDATE problems SET quiz = '', transfer = '', confidence = NULL WHERE id = $1 AND quiz <> ''`, p.id); err != nil {
		return fmt.Errorf("drop a check's score: %w", err)
	}
	if _, err := tx.Exec(ctx, `DELETE FROM problem_flags WHERE problem_id = $1 AND kind = $2`, p.id, string(failedQuiz)); err != nil {
		return fmt.Errorf("drop a check's flag: %w", err)
	}
	return quiz.DeleteAbout(ctx, tx, p.owner, p.id)
}
