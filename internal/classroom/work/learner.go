package work

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

// OwnAssignment is set work as its learner sees it. It has no place for a key.
type OwnAssignment struct {
	Assignment
	ClassName string    `json:"class_name"`
	Items     []Item    `json:"items"`
	Attempts  []Attempt `json:"attempts"`
}

// OwnWork is a page of a learner's set work.
type OwnWork struct {
	Assignments []OwnAssignment `json:"assignments"`
	NextCursor  string          `json:"next_cursor,omitempty"`
}

type setProblem struct {
	assignmentID
	Position int `path:"position" minimum:"1" maximum:"50" doc:"Which of its problems, from 1."`
}

const fromOwn = ` FROM assignments a JOIN classes c ON c.id = a.class_id JOIN class_members m ON m.class_id = c.id
	WHERE m.account_id = $1 AND c.archived_at IS NULL`

func (w *Work) listOwn(ctx context.Context, caller op.Caller, in op.Page) (own OwnWork, err error) {
	own.Assignments, own.NextCursor, err = op.ReadPage(in, func(before op.Cursor, limit int) ([]OwnAssignment, error) {
		return db.All(ctx, w.o.DB, func(row db.Row) (a OwnAssignment, err error) {
			a.Assignment, err = scanAssignment(row, &a.ClassName)
			return a, err
		}, `SELECT `+assignmentColumns+`, c.name`+fromOwn+` AND (a.created_at, a.id) < ($2, $3) ORDER BY a.created_at DESC, a.id DESC LIMIT $4`,
			caller.ID, before.At, before.ID, limit)
	}, func(a OwnAssignment) op.Cursor { return op.Cursor{At: a.CreatedAt, ID: a.ID} })
	for i, a := range own.Assignments {
		attemptsOf, attemptsErr := w.attempts(ctx, a.Assignment, caller.ID)
		items, itemsErr := w.items(ctx, a.ID)
		own.Assignments[i].Items, own.Assignments[i].Attempts, err = items, attemptsOf(caller.ID), cmp.Or(err, attemptsErr, itemsErr)
	}
	return own, err
}

var errStarted = errors.New("another request has started this problem")

func (w *Work) start(ctx context.Context, caller op.Caller, in setProblem) (tutor.Problem, error) {
	set, err := scanSet(w.o.DB.Row(ctx, `SELECT content FROM assignment_items WHERE position = $3 AND assignment_id = (SELECT a.id`+fromOwn+` AND a.id = $2)`,
		caller.ID, in.ID, in.Position))
	if err != nil {
		return tutor.Problem{}, op.Found(err, errNoWork)
	}
	if p, err := w.started(ctx, caller, in); !errors.Is(err, db.ErrNoRows) {
		return p, err
	}
	// Each learner gets numbers of their own, and the same again if they delete the problem.
	seed := crc32.ChecksumIEEE(fmt.Append(nil, in.ID, in.Position, caller.ID))
	p, err := w.o.Tutor.Begin(ctx, caller, set, seed, func(tx *db.Tx, problemID string) error {
		added, err := tx.Exec(ctx, `INSERT INTO assignment_work (assignment_id, account_id, position, problem_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			in.ID, caller.ID, in.Position, problemID)
		_, err = op.Changed(added, err, errStarted)
		return err
	})
	if errors.Is(err, errStarted) {
		return w.started(ctx, caller, in)
	}
	return p, err
}

func (w *Work) started(ctx context.Context, caller op.Caller, in setProblem) (tutor.Problem, error) {
	var id string
	err := w.o.DB.Row(ctx, `SELECT problem_id FROM assignment_work WHERE assignment_id = $1 AND account_id = $2 AND position = $3`, in.ID, caller.ID, in.Position).Scan(&id)
	if err != nil {
		return tutor.Problem{}, err
	}
	return w.o.Tutor.Problem(ctx, caller.ID, id)
}

// StartAny starts each problem that a learner has been set, and has not begun, that is among some questions.
func (w *Work) StartAny(ctx context.Context, caller op.Caller, questions []string) error {
	type waiting struct {
		setProblem
		content string
	}
	all, err := db.All(ctx, w.o.DB, func(row db.Row) (item waiting, err error) {
		err = row.Scan(&item.ID, &item.Position, &item.content)
		return item, err
	}, `
		SELECT assignment_id, position, content FROM assignment_items i WHERE assignment_id IN (SELECT a.id`+fromOwn+`)
			AND NOT EXISTS (SELECT 1 FROM assignment_work w WHERE w.assignment_id = i.assignment_id AND w.position = i.position AND w.account_id = $1)`, caller.ID)
	for _, item := range all {
		var set tutor.Set
		if err = cmp.Or(err, json.Unmarshal([]byte(item.content), &set)); err != nil || set.Text == "" ||
			!slices.ContainsFunc(questions, func(text string) bool { return w.o.Tutor.Same(set.Text, text) }) {
			continue
		}
		// One that Solve cannot take just now has no guesses to count.
		if _, startErr := w.start(ctx, caller, item.setProblem); !errors.As(startErr, new(*op.Error)) {
			err = startErr
		}
	}
	return err
}
