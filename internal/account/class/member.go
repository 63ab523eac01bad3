package class

import (
	"context"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// MostLearners bounds a class, so that its board and its cards stay one page of work.
const MostLearners = 300

// Member is a learner on a class's register.
type Member struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	Age     int        `json:"age" doc:"0 if it was not given."`
	Grade   int        `json:"grade" doc:"0 if it was not given."`
	Managed bool       `json:"managed" doc:"The class made the account, so its teachers may print its card, reset it and delete it."`
	SeenAt  *time.Time `json:"seen_at,omitempty" doc:"Their last visit, to within a day. It is absent until they first sign in."`
}

// Register lists a class's learners by name.
type Register struct {
	Learners []Member `json:"learners"`
}

// MemberID names a learner of a class in a path.
type MemberID struct {
	ID
	Learner string `path:"learner" doc:"The learner's id."`
}

// Particulars are what a teacher writes on the register.
type Particulars struct {
	Name  string `json:"name" maxLength:"80"`
	Age   int    `json:"age,omitempty" minimum:"0" maximum:"120"`
	Grade int    `json:"grade,omitempty" minimum:"0" maximum:"16"`
}

type newMember struct {
	ID
	Particulars
}

type memberChange struct {
	MemberID
	Particulars
}

type removal struct {
	MemberID
	Erase bool `query:"erase" doc:"Also delete the account and all its data. Only one that the class made can be."`
}

var errNotManaged = op.Errorf(op.Conflict, "That learner made their own account, so only they can do that.")

const selectMembers = `
	SELECT a.id, t.name, a.age, a.grade, t.managed, a.seen_at FROM taught t JOIN accounts a ON a.id = t.learner_id
	WHERE t.teacher_id = $1 AND t.class_id = $2`

func scanMember(row db.Row) (m Member, err error) {
	var seen time.Time
	if err = row.Scan(&m.ID, &m.Name, &m.Age, &m.Grade, &m.Managed, &seen); !seen.IsZero() {
		m.SeenAt = &seen
	}
	return m, err
}

// Members lists the learners of one of a teacher's classes, by name.
func Members(ctx context.Context, from db.Reader, teacher, classID string) ([]Member, error) {
	if _, err := Taught(ctx, from, teacher, classID); err != nil {
		return nil, err
	}
	return db.All(ctx, from, scanMember, selectMembers+` ORDER BY lower(t.name), a.id`, teacher, classID)
}

func member(ctx context.Context, from db.Reader, teacher string, in MemberID) (Member, error) {
	m, err := scanMember(from.Row(ctx, selectMembers+` AND a.id = $3`, teacher, in.ClassID, in.Learner))
	return m, op.Found(err, op.Errorf(op.NotFound, "That learner isn't in this class."))
}

func (s *Classes) listMembers(ctx context.Context, caller op.Caller, in ID) (Register, error) {
	members, err := Members(ctx, s.o.DB, caller.ID, in.ClassID)
	return Register{members}, err
}

// lock makes changes to one register happen one at a time.
func lock(ctx context.Context, tx *db.Tx, classID string) error {
	_, err := tx.Exec(ctx, `UPDATE classes SET name = name WHERE id = $1`, classID)
	return err
}

func enter(ctx context.Context, tx *db.Tx, classID, id, name string, managed bool, now time.Time) error {
	added, err := tx.Exec(ctx, `
		INSERT INTO class_members (class_id, account_id, name, managed, joined_at)
		SELECT $1, $2, $3, $4, $5 WHERE (SELECT COUNT(*) FROM class_members WHERE class_id = CAST($1 AS TEXT)) < $6`,
		classID, id, name, managed, now, MostLearners)
	_, err = op.Changed(added, err, op.Errorf(op.Conflict, "A class can have up to %d learners, and that would be more.", MostLearners))
	return err
}

// Add makes an account for a learner, and puts it on a class's register.
func Add(ctx context.Context, tx *db.Tx, classID string, p account.Person, now time.Time) (id string, err error) {
	if id, err = account.Create(ctx, tx, p, now); err != nil {
		return "", err
	}
	return id, enter(ctx, tx, classID, id, p.Name, true, now)
}

// Added names a record that has just been made.
type Added struct {
	ID string `json:"id"`
}

func (s *Classes) addMember(ctx context.Context, caller op.Caller, in newMember) (added Added, err error) {
	if in.Name, err = account.NeedName(in.Name); err != nil {
		return Added{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := enrolling(ctx, tx, caller.ID, in.ClassID); err != nil {
			return err
		}
		added.ID, err = Add(ctx, tx, in.ClassID, account.Person(in.Particulars), s.o.Now())
		return err
	})
	return added, err
}

func (s *Classes) updateMember(ctx context.Context, caller op.Caller, in memberChange) (_ op.None, err error) {
	if in.Name, err = account.NeedName(in.Name); err != nil {
		return op.None{}, err
	}
	return op.None{}, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		m, err := member(ctx, tx, caller.ID, in.MemberID)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE class_members SET name = $3 WHERE class_id = $1 AND account_id = $2`, in.ClassID, m.ID, in.Name)
		}
		if err == nil && m.Managed {
			_, err = tx.Exec(ctx, `UPDATE accounts SET name = $2, age = $3, grade = $4 WHERE id = $1`, m.ID, in.Name, in.Age, in.Grade)
		}
		return err
	})
}

func (s *Classes) removeMember(ctx context.Context, caller op.Caller, in removal) (op.None, error) {
	m, err := member(ctx, s.o.DB, caller.ID, in.MemberID)
	switch {
	case err != nil:
	case in.Erase && !m.Managed:
		err = errNotManaged
	case in.Erase:
		err = s.erase(ctx, caller.ID, m.ID)
	default:
		_, err = s.o.DB.Exec(ctx, `DELETE FROM class_members WHERE class_id = $1 AND account_id = $2`, in.ClassID, m.ID)
	}
	return op.None{}, err
}

// erase spares a learner who is in somebody else's class, since this teacher knows nothing of their work there.
func (s *Classes) erase(ctx context.Context, teacher, learner string) error {
	var elsewhere bool
	err := s.o.DB.Row(ctx, `
		SELECT EXISTS (SELECT 1 FROM taught WHERE learner_id = $2 AND active AND class_id NOT IN (SELECT class_id FROM class_teachers WHERE account_id = $1))`,
		teacher, learner).Scan(&elsewhere)
	if err == nil && elsewhere {
		err = op.Errorf(op.Conflict, "That learner is in somebody else's class too, so their account stays. You can take them out of yours.")
	}
	if err != nil {
		return err
	}
	return s.o.Erase(ctx, learner)
}
