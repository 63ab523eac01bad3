package tutor

import (
	"context"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

// RaisedFlag is a flag with its problem. Its detail may hold the answer, so no learner's operation returns one.
type RaisedFlag struct {
	Flagged
	RaisedAt           time.Time
	Learner, ProblemID string
	Text               string
	Basis              key.Basis
}

// Flags lists the newest flags, of one learner or with "" of all, and counts how many there are in all.
// The caller decides who may see them.
func Flags(ctx context.Context, from db.Reader, learner string, most int) (flags []RaisedFlag, total int, err error) {
	flags, err = db.All(ctx, from, func(row db.Row) (f RaisedFlag, err error) {
		var kind, basis string
		err = row.Scan(&kind, &f.Detail, &f.RaisedAt, &f.Learner, &f.ProblemID, &f.Text, &basis, &total)
		f.Flag, f.Basis = lesson.Flag(kind), key.Basis(basis)
		return f, err
	}, `
		SELECT f.kind, f.detail, f.created_at, p.account_id, p.id, p.text, p.key_basis, COUNT(*) OVER ()
		FROM problem_flags f JOIN problems p ON p.id = f.problem_id
		WHERE $1 = '' OR p.account_id = $1
		ORDER BY f.created_at DESC, p.id DESC, f.kind LIMIT $2`, learner, most)
	if err != nil {
		return nil, 0, fmt.Errorf("list flags: %w", err)
	}
	return flags, total, nil
}

// askTeacher puts a problem on its teacher's board, again if they have dealt with it before.
func askTeacher(ctx context.Context, tx *db.Tx, p problem) error {
	if _, err := tx.Exec(ctx, `UPDATE problems SET help_requested_at = $3 WHERE id = $1 AND account_id = $2`, p.id, p.owner, p.updatedAt); err != nil {
		return fmt.Errorf("ask for a teacher: %w", err)
	}
	return nil
}

// Attend notes that a teacher has dealt with all that has happened in a problem so far.
func Attend(ctx context.Context, tx *db.Tx, owner, id string, now time.Time) error {
	if _, err := tx.Exec(ctx, `UPDATE problems SET attended_at = $3 WHERE id = $1 AND account_id = $2`, id, owner, now); err != nil {
		return fmt.Errorf("note that a problem was dealt with: %w", err)
	}
	return nil
}
