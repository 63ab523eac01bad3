// Package class owns classes: their teachers, their members, their codes and their cards.
// A family is a class in other words. What a teacher sees of one is in package classroom.
package class

import (
	"cmp"
	"context"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Options are what [New] needs.
type Options struct {
	DB *db.DB
	// Erase deletes an account with all its data.
	Erase func(ctx context.Context, id string) error
	// Site is where cards send people.
	Site string
	Now  func() time.Time
}

// Classes holds every class.
type Classes struct{ o Options }

// New does not use the database.
func New(o Options) *Classes { return &Classes{o} }

// Class is a class as its teachers see it.
type Class struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Kind     string `json:"kind" enum:"school,home"`
	Code     string `json:"code" doc:"A learner types this to join."`
	Joinable bool   `json:"joinable" doc:"Whether the code works."`
	Sample   bool   `json:"sample" doc:"Its learners are scripts, from meno serve --demo."`
	Archived bool   `json:"archived"`
	Learners int    `json:"learners"`
}

// List holds a teacher's classes, archived ones last.
type List struct {
	Classes []Class `json:"classes"`
}

// Detail is a class with its teachers and its poster.
type Detail struct {
	Class
	Teachers []Teacher `json:"teachers"`
	Poster   Card      `json:"poster" doc:"The class's own code, to show on a wall."`
}

// ID names a class in a path.
type ID struct {
	ClassID string `path:"id" doc:"The class's id."`
}

type newClass struct {
	Name string `json:"name" maxLength:"80"`
	Kind string `json:"kind,omitempty" enum:"school,home" default:"school" doc:"A home's code does not work until it is turned on."`
}

type change struct {
	ID
	Name     *string `json:"name,omitempty" maxLength:"80"`
	Joinable *bool   `json:"joinable,omitempty"`
	Archived *bool   `json:"archived,omitempty" doc:"An archived class can be read, and shows no later work."`
	NewCode  bool    `json:"new_code,omitempty" doc:"Replace the class's code."`
}

var (
	errNoClass  = op.Errorf(op.NotFound, "That class isn't one of yours.")
	errArchived = op.Errorf(op.Conflict, "That class is archived. Bring it back first.")
)

const selectClasses = `
	SELECT c.id, c.name, c.kind, c.code, c.joinable, c.sample, c.archived_at IS NOT NULL, (SELECT COUNT(*) FROM class_members WHERE class_id = c.id)
	FROM classes c JOIN class_teachers t ON t.class_id = c.id WHERE t.account_id = $1`

func scanClass(row db.Row) (c Class, err error) {
	err = row.Scan(&c.ID, &c.Name, &c.Kind, &c.Code, &c.Joinable, &c.Sample, &c.Archived, &c.Learners)
	return c, err
}

// Taught reads one of a teacher's classes. Anybody else's is not found.
func Taught(ctx context.Context, from db.Reader, teacher, id string) (Class, error) {
	c, err := scanClass(from.Row(ctx, selectClasses+` AND c.id = $2`, teacher, id))
	return c, op.Found(err, errNoClass)
}

// Active is Taught for a class that is about to be added to.
func Active(ctx context.Context, from db.Reader, teacher, id string) (Class, error) {
	c, err := Taught(ctx, from, teacher, id)
	if err == nil && c.Archived {
		err = errArchived
	}
	return c, err
}

// enrolling is Active for a class that is about to gain learners. A real one must never go with the sample.
func enrolling(ctx context.Context, from db.Reader, teacher, id string) error {
	c, err := Active(ctx, from, teacher, id)
	if err == nil && c.Sample {
		err = op.Errorf(op.Conflict, "The sample class takes no real learners. Create a class of your own.")
	}
	return err
}

func (s *Classes) list(ctx context.Context, caller op.Caller, _ op.None) (List, error) {
	classes, err := db.All(ctx, s.o.DB, scanClass, selectClasses+` ORDER BY c.archived_at IS NOT NULL, c.sample, c.id`, caller.ID)
	return List{classes}, err
}

func (s *Classes) get(ctx context.Context, caller op.Caller, in ID) (d Detail, err error) {
	if d.Class, err = Taught(ctx, s.o.DB, caller.ID, in.ClassID); err != nil {
		return Detail{}, err
	}
	d.Teachers, err = s.teachers(ctx, caller, `id IN (SELECT account_id FROM class_teachers WHERE class_id = $1)`, d.ID)
	if err == nil {
		d.Poster, err = newCard("", d.Name, d.Code, s.o.Site)
	}
	return d, err
}

// Insert makes a class with no teacher, and gives it its id and its code.
func Insert(ctx context.Context, tx *db.Tx, c *Class, now time.Time) error {
	for c.ID = db.NewID(); ; {
		c.Code = account.NewCode(account.ClassCodeChars)
		added, err := tx.Exec(ctx, `
			INSERT INTO classes (id, name, kind, code, joinable, sample, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			c.ID, c.Name, c.Kind, c.Code, c.Joinable, c.Sample, now)
		if err != nil || added == 1 {
			return err
		}
	}
}

func (s *Classes) create(ctx context.Context, caller op.Caller, in newClass) (c Class, err error) {
	if c.Name, err = account.NeedName(in.Name); err != nil {
		return Class{}, err
	}
	c.Kind, c.Joinable = in.Kind, in.Kind == "school"
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := Insert(ctx, tx, &c, s.o.Now()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO class_teachers (class_id, account_id) VALUES ($1, $2)`, c.ID, caller.ID)
		return err
	})
	return c, err
}

func (s *Classes) update(ctx context.Context, caller op.Caller, in change) (c Class, err error) {
	if in.Name != nil {
		if *in.Name, err = account.NeedName(*in.Name); err != nil {
			return Class{}, err
		}
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if c, err = Taught(ctx, tx, caller.ID, in.ClassID); err != nil {
			return err
		}
		c.Name, c.Joinable, c.Archived = *cmp.Or(in.Name, &c.Name), *cmp.Or(in.Joinable, &c.Joinable), *cmp.Or(in.Archived, &c.Archived)
		if in.NewCode {
			c.Code = account.NewCode(account.ClassCodeChars)
		}
		_, err := tx.Exec(ctx, `
			UPDATE classes SET name = $2, joinable = $3, code = $4, archived_at = CASE WHEN $5 THEN COALESCE(archived_at, $6) END WHERE id = $1`,
			c.ID, c.Name, c.Joinable, c.Code, c.Archived, s.o.Now())
		return err
	})
	return c, err
}

// Named gives the ids of all classes that have a name or an id. It is for the command line, which may see everything.
func Named(ctx context.Context, from db.Reader, name string) ([]string, error) {
	return db.All(ctx, from, db.Column[string], `SELECT id FROM classes WHERE id = $1 OR name = $1 ORDER BY id`, name)
}
