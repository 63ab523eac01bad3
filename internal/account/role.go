package account

import (
	"cmp"
	"context"
	"fmt"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// The roles. They are stored.
const (
	Guest   = "guest" // has only a token to show for itself
	Learner = "learner"
	Teacher = "teacher" // or a parent
	Owner   = "owner"   // a teacher who also runs the install; there is at most one
)

// IsMember is the rule for every account but a guest's.
func IsMember(c op.Caller) bool { return c.SignedIn() && c.Role != Guest }

// IsTeacher is the rule for teachers, the owner among them.
func IsTeacher(c op.Caller) bool { return c.Role == Teacher || c.Role == Owner }

// IsOwner is the rule for the owner alone.
func IsOwner(c op.Caller) bool { return c.Role == Owner }

// FindOwner gives the owner's id, or "" while there is none.
func FindOwner(ctx context.Context, from db.Reader) (id string, err error) {
	if err := from.Row(ctx, `SELECT COALESCE(MAX(id), '') FROM accounts WHERE role = 'owner'`).Scan(&id); err != nil {
		return "", fmt.Errorf("look for the owner: %w", err)
	}
	return id, nil
}

// SetRole changes what an account may do. Whoever held its old tokens or codes gains nothing by it.
func SetRole(ctx context.Context, tx *db.Tx, id, role string) error {
	if _, err := tx.Exec(ctx, `UPDATE accounts SET role = $2 WHERE id = $1`, id, role); err != nil {
		return fmt.Errorf("change a role: %w", err)
	}
	leave := `DELETE FROM class_members WHERE account_id = $1`
	if role == Learner {
		leave = `DELETE FROM class_teachers WHERE account_id = $1`
	}
	if _, err := tx.Exec(ctx, leave, id); err != nil {
		return fmt.Errorf("leave the classes of the old role: %w", err)
	}
	return cmp.Or(RevokeTokens(ctx, tx, id, ""), RevokeCodes(ctx, tx, id), AdoptClasses(ctx, tx))
}

// AdoptClasses gives the owner every class that has no teacher.
func AdoptClasses(ctx context.Context, tx *db.Tx) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO class_teachers (class_id, account_id)
		SELECT c.id, a.id FROM classes c, accounts a
		WHERE a.role = 'owner' AND NOT EXISTS (SELECT 1 FROM class_teachers WHERE class_id = c.id)
		ON CONFLICT DO NOTHING`)
	if err != nil {
		return fmt.Errorf("give the owner the classes with no teacher: %w", err)
	}
	return nil
}
