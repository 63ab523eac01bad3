package work

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

const mostProblems = 50

// Part is some problems on a skill, or one of the teacher's own.
type Part struct {
	Skill      string `json:"skill,omitempty" maxLength:"64" doc:"An id from list_skills."`
	Difficulty string `json:"difficulty,omitempty" enum:"easy,medium,hard"`
	Count      int    `json:"count,omitempty" minimum:"1" maximum:"20" doc:"How many problems on the skill. 1 if left out."`
	Text       string `json:"text,omitempty" maxLength:"4000" doc:"The teacher's own problem, in place of a skill."`
	Answer     string `json:"answer,omitempty" maxLength:"1000"`
	Steps      string `json:"steps,omitempty" maxLength:"4000" doc:"One to a line: a calculation and its result, maybe with a question before it."`
}

type newWork struct {
	class.ID
	Heading
	Parts []Part `json:"parts" maxItems:"50"`
}

type headingChange struct {
	assignmentID
	Heading
}

type assignmentPage struct {
	class.ID
	op.Page
}

// AssignmentSummary is set work with how far the class has got.
type AssignmentSummary struct {
	Assignment
	Finished int `json:"finished" doc:"Learners who have done all of it."`
}

// AssignmentList is a page of set work.
type AssignmentList struct {
	Assignments []AssignmentSummary `json:"assignments"`
	NextCursor  string              `json:"next_cursor,omitempty"`
}

// Progress is how a whole class stands on set work.
type Progress struct {
	Assignment
	Items    []Item            `json:"items"`
	Learners []LearnerProgress `json:"learners"`
}

// LearnerProgress has an attempt for each item.
type LearnerProgress struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Attempts []Attempt `json:"attempts"`
}

func (w *Work) prepare(parts []Part) (sets []tutor.Set, err error) {
	for i, part := range parts {
		set, count := tutor.Set{Skill: part.Skill, Difficulty: practice.Level(part.Difficulty)}, max(part.Count, 1)
		switch hasText := strings.TrimSpace(part.Text) != ""; {
		case hasText && part.Skill == "":
			set, err = w.o.Tutor.Prepare(part.Text, part.Answer, part.Steps)
			count = 1
		case hasText || practice.Find(part.Skill) == nil:
			err = op.Errorf(op.Invalid, "Pick a skill from the list, or type a problem.")
		}
		if err != nil {
			return nil, op.Errorf(op.Invalid, "Part %d: %v", i+1, err)
		}
		sets = append(sets, slices.Repeat([]tutor.Set{set}, count)...)
	}
	if len(sets) == 0 || len(sets) > mostProblems {
		return nil, op.Errorf(op.Invalid, "Set work needs from 1 to %d problems, and that has %d.", mostProblems, len(sets))
	}
	return sets, nil
}

func (h Heading) stored() (title string, due time.Time, err error) {
	if title = account.TidyName(h.Title); title == "" {
		err = op.Errorf(op.Invalid, "Give the work a title.")
	}
	return title, *cmp.Or(h.DueAt, &due), err
}

func (w *Work) set(ctx context.Context, caller op.Caller, in newWork) (class.Added, error) {
	if _, err := class.Active(ctx, w.o.DB, caller.ID, in.ClassID); err != nil {
		return class.Added{}, err
	}
	title, due, headingErr := in.stored()
	sets, partsErr := w.prepare(in.Parts)
	if err := cmp.Or(headingErr, partsErr); err != nil {
		return class.Added{}, err
	}
	id := db.NewID()
	return class.Added{ID: id}, w.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO assignments (id, class_id, title, due_at, created_at) VALUES ($1, $2, $3, $4, $5)`, id, in.ClassID, title, due, w.o.Now())
		for i, set := range sets {
			content, encodeErr := json.Marshal(set)
			_, storeErr := tx.Exec(ctx, `INSERT INTO assignment_items (assignment_id, position, content) VALUES ($1, $2, $3)`, id, i+1, string(content))
			err = cmp.Or(err, encodeErr, storeErr)
		}
		return err
	})
}

func (w *Work) list(ctx context.Context, caller op.Caller, in assignmentPage) (list AssignmentList, err error) {
	if _, err := class.Taught(ctx, w.o.DB, caller.ID, in.ClassID); err != nil {
		return AssignmentList{}, err
	}
	list.Assignments, list.NextCursor, err = op.ReadPage(in.Page, func(before op.Cursor, limit int) ([]AssignmentSummary, error) {
		return db.All(ctx, w.o.DB, func(row db.Row) (s AssignmentSummary, err error) {
			s.Assignment, err = scanAssignment(row, &s.Finished)
			return s, err
		}, `SELECT `+assignmentColumns+`, (
				SELECT COUNT(*) FROM class_members m WHERE m.class_id = a.class_id AND NOT EXISTS (
					SELECT 1 FROM assignment_items i WHERE i.assignment_id = a.id AND NOT EXISTS (
						SELECT 1 FROM assignment_work w JOIN problems p ON p.id = w.problem_id
						WHERE w.assignment_id = a.id AND w.account_id = m.account_id AND w.position = i.position AND `+isDone+`)))
			FROM assignments a WHERE a.class_id = $1 AND (a.created_at, a.id) < ($2, $3) ORDER BY a.created_at DESC, a.id DESC LIMIT $4`,
			in.ClassID, before.At, before.ID, limit)
	}, func(s AssignmentSummary) op.Cursor { return op.Cursor{At: s.CreatedAt, ID: s.ID} })
	return list, err
}

const inTaughtClass = `class_id IN (SELECT class_id FROM class_teachers WHERE account_id = $1)`

func (w *Work) progress(ctx context.Context, caller op.Caller, in assignmentID) (Progress, error) {
	a, err := scanAssignment(w.o.DB.Row(ctx, `SELECT `+assignmentColumns+` FROM assignments a WHERE a.id = $2 AND `+inTaughtClass, caller.ID, in.ID))
	if err != nil {
		return Progress{}, op.Found(err, errNoWork)
	}
	members, membersErr := class.Members(ctx, w.o.DB, caller.ID, a.ClassID)
	attemptsOf, attemptsErr := w.attempts(ctx, a, "")
	items, itemsErr := w.items(ctx, a.ID)
	p := Progress{Assignment: a, Items: items}
	for _, m := range members {
		p.Learners = append(p.Learners, LearnerProgress{m.ID, m.Name, attemptsOf(m.ID)})
	}
	return p, cmp.Or(membersErr, attemptsErr, itemsErr)
}

func (w *Work) update(ctx context.Context, caller op.Caller, in headingChange) (op.None, error) {
	title, due, err := in.stored()
	if err != nil {
		return op.None{}, err
	}
	changed, err := w.o.DB.Exec(ctx, `UPDATE assignments SET title = $3, due_at = $4 WHERE id = $2 AND `+inTaughtClass, caller.ID, in.ID, title, due)
	return op.Changed(changed, err, errNoWork)
}

func (w *Work) withdraw(ctx context.Context, caller op.Caller, in assignmentID) (op.None, error) {
	changed, err := w.o.DB.Exec(ctx, `DELETE FROM assignments WHERE id = $2 AND `+inTaughtClass, caller.ID, in.ID)
	return op.Changed(changed, err, errNoWork)
}
