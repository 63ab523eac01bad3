package class

import (
	"cmp"
	"context"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Teacher is a teacher as their colleagues see them.
type Teacher struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Role  string `json:"role" enum:"teacher,owner"`
	Email string `json:"email,omitempty" doc:"Only the owner is told this."`
}

// TeacherList holds every teacher, by name.
type TeacherList struct {
	Teachers []Teacher `json:"teachers"`
}

type sharing struct {
	ID
	Teacher string `path:"teacher" doc:"An id from list_teachers."`
}

func (s *Classes) teachers(ctx context.Context, caller op.Caller, which string, args ...any) ([]Teacher, error) {
	return db.All(ctx, s.o.DB, func(row db.Row) (t Teacher, err error) {
		if err = row.Scan(&t.ID, &t.Name, &t.Role, &t.Email); !account.IsOwner(caller) {
			t.Email = ""
		}
		return t, err
	}, `SELECT id, name, role, COALESCE(email, '') FROM accounts WHERE `+which+` ORDER BY lower(name), id`, args...)
}

func (s *Classes) listTeachers(ctx context.Context, caller op.Caller, _ op.None) (TeacherList, error) {
	teachers, err := s.teachers(ctx, caller, `role IN ($1, $2)`, account.Teacher, account.Owner)
	return TeacherList{teachers}, err
}

func (s *Classes) share(ctx context.Context, caller op.Caller, in sharing) (op.None, error) {
	return op.None{}, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if _, err := Taught(ctx, tx, caller.ID, in.ClassID); err != nil {
			return err
		}
		if err := tx.Row(ctx, `SELECT id FROM accounts WHERE id = $1 AND role IN ($2, $3)`, in.Teacher, account.Teacher, account.Owner).Scan(new(string)); err != nil {
			return op.Found(err, op.Errorf(op.NotFound, "There is no such teacher. Meno's owner can invite them."))
		}
		_, err := tx.Exec(ctx, `INSERT INTO class_teachers (class_id, account_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, in.ClassID, in.Teacher)
		return err
	})
}

func (s *Classes) unshare(ctx context.Context, caller op.Caller, in sharing) (op.None, error) {
	return op.None{}, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if _, err := Taught(ctx, tx, caller.ID, in.ClassID); err != nil {
			return err
		}
		changed, err := tx.Exec(ctx, `
			DELETE FROM class_teachers WHERE class_id = $1 AND account_id = $2
			AND EXISTS (SELECT 1 FROM class_teachers WHERE class_id = $1 AND account_id <> $2)`, in.ClassID, in.Teacher)
		_, err = op.Changed(changed, err, op.Errorf(op.Conflict, "That teacher doesn't share this class with anyone. A class keeps at least one teacher."))
		return cmp.Or(err, account.AdoptClasses(ctx, tx))
	})
}
