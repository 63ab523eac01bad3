// Package sample fills a class that is marked as a sample, by having scripted learners use the real tutor.
package sample

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/classroom/work"
	"meno/internal/maths/expr"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Options are what [Fill] needs.
type Options struct {
	DB *db.DB
	// API must have no model and no rate limits, and read its time from Clock, which Fill sets back.
	API    *op.API
	Clock  *time.Time
	Erase  func(ctx context.Context, id string) error
	Limits expr.Limits
}

// Name is the sample class's.
const Name = "Sample class"

// pupil is a script. Nobody could take their names for real children's.
type pupil struct {
	name string
	// skill is the chance of a right line, and grasp that of a right answer in the check.
	skill, grasp float64
	// now is what they are doing when the teacher first looks, after the problem that they open.
	now []string
}

var pupils = []pupil{
	{"Sample Otter", 0.95, 1, []string{"3x = 15"}},
	{"Sample Heron", 0.9, 1, nil},
	{"Sample Badger", 0.85, 0.45, nil},
	{"Sample Wren", 0.5, 0.8, []string{"3x = 23", "I don't know", "I don't know", "I'm stuck"}},
	{"Sample Hare", 0.6, 0.85, []string{"3x = 23", "I don't know", "Ask my teacher"}},
	{"Sample Newt", 0.75, 1, []string{"3x = 23", "3x = 15"}},
	{"Sample Lynx", 0.7, 0.7, nil},
	{"Sample Puffin", 0.8, 1, nil},
}

const currentProblem = "Solve 3x + 4 = 19"

// Fill replaces the sample class with a fresh one. It goes to the owner, or waits for there to be one.
func Fill(ctx context.Context, o Options) error {
	if err := remove(ctx, o); err != nil {
		return fmt.Errorf("remove the last sample class: %w", err)
	}
	now := *o.Clock
	*o.Clock = now.AddDate(0, 0, -len(lessons))
	c := class.Class{Name: Name, Kind: "school", Sample: true}
	var author string
	ids := make([]string, len(pupils))
	err := o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		err = class.Insert(ctx, tx, &c, *o.Clock)
		for i, p := range pupils {
			if err == nil {
				ids[i], err = class.Add(ctx, tx, c.ID, account.Person{Name: p.name, Age: 12}, *o.Clock)
			}
		}
		// Setting work takes a teacher, and there may be none yet. This account has no way in, and goes below.
		if err == nil {
			author, err = account.Create(ctx, tx, account.Person{Name: Name}, *o.Clock)
		}
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO class_teachers (class_id, account_id) VALUES ($1, $2)`, c.ID, author)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("make the sample class: %w", err)
	}
	var parts []work.Part
	for _, l := range lessons {
		parts = append(parts, work.Part{Text: l.problem})
	}
	var set class.Added
	setErr := o.API.Call(ctx, op.Caller{ID: author, Role: account.Teacher}, "set_work",
		input{"id": c.ID, "title": "A fortnight of mixed practice", "due_at": now.AddDate(0, 0, 2), "parts": parts}, &set)
	if err := cmp.Or(setErr, o.Erase(ctx, author)); err != nil {
		return fmt.Errorf("set the sample class's work: %w", err)
	}
	for i, p := range pupils {
		d := desk{Options: o, pupil: p, caller: op.Caller{ID: ids[i], Role: account.Learner}, random: rand.New(rand.NewPCG(uint64(i), 1))}
		if err := d.play(ctx, set.ID, now); err != nil {
			return fmt.Errorf("play %s: %w", p.name, err)
		}
	}
	return nil
}

func remove(ctx context.Context, o Options) error {
	ids, err := db.All(ctx, o.DB, db.Column[string], `SELECT m.account_id FROM class_members m JOIN classes c ON c.id = m.class_id WHERE c.sample AND m.managed`)
	for _, id := range ids {
		err = cmp.Or(err, o.Erase(ctx, id))
	}
	if err == nil {
		_, err = o.DB.Exec(ctx, `DELETE FROM classes WHERE sample`)
	}
	return err
}
