package class

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Welcome is what a class's code tells whoever has it.
type Welcome struct {
	Name string `json:"name"`
	Kind string `json:"kind" enum:"school,home"`
	id   string
}

// ByCode finds the class that a code would join.
func ByCode(ctx context.Context, from db.Reader, typed string) (w Welcome, err error) {
	code, _ := account.ReadCode(typed)
	err = from.Row(ctx, `SELECT id, name, kind FROM classes WHERE code = $1 AND joinable AND NOT sample AND archived_at IS NULL`, code).Scan(&w.id, &w.Name, &w.Kind)
	return w, op.Found(err, op.Errorf(op.NotFound, "No class is taking that code. Check it, or ask your teacher."))
}

// Admit puts a learner on the register, under their account's name if no other is given.
// A code never leads to an account that is there already, since the whole class knows it.
// The class manages an account that has only cards, or its holder would have nobody to ask for a new one.
func (w Welcome) Admit(ctx context.Context, tx *db.Tx, id, name string, now time.Time) error {
	if err := lock(ctx, tx, w.id); err != nil {
		return err
	}
	var own string
	var member, managed bool
	err := tx.Row(ctx, `
		SELECT name, EXISTS (SELECT 1 FROM class_members WHERE class_id = $2 AND account_id = $1),
			email IS NULL AND NOT EXISTS (SELECT 1 FROM identities WHERE account_id = $1)
		FROM accounts WHERE id = $1`, id, w.id).Scan(&own, &member, &managed)
	if err != nil || member {
		return err
	}
	if name, err = account.NeedName(cmp.Or(name, own)); err != nil {
		return err
	}
	names, err := db.All(ctx, tx, db.Column[string], `SELECT name FROM class_members WHERE class_id = $1`, w.id)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) }) {
		return op.Errorf(op.Conflict, "Someone called %s is in this class already. If that is you, use the code on your own card. "+
			"If not, add the first letter of your last name.", name)
	}
	return enter(ctx, tx, w.id, id, name, managed, now)
}

func (s *Classes) leave(ctx context.Context, caller op.Caller, in ID) (op.None, error) {
	changed, err := s.o.DB.Exec(ctx, `DELETE FROM class_members WHERE class_id = $1 AND account_id = $2 AND NOT managed`, in.ClassID, caller.ID)
	return op.Changed(changed, err, op.Errorf(op.NotFound, "That isn't a class that you can leave. If it made your account, ask your teacher."))
}
