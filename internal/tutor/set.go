package tutor

import (
	"context"
	"strings"

	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
)

// Set is a problem that a teacher sets: a skill to draw one from, or a text. It is stored as JSON, and holds a secret.
type Set struct {
	Skill      string         `json:"skill,omitempty"`
	Difficulty practice.Level `json:"difficulty,omitempty"`
	Text       string         `json:"text,omitempty"`
	Key        *key.Key       `json:"key,omitempty"`
}

// Tie stores whatever links a new problem to another record, in the problem's own transaction.
type Tie func(tx *db.Tx, problemID string) error

// Prepare checks a teacher's own problem before any learner meets it, and calls no model. Its errors may
// give the answer.
func (t *Tutor) Prepare(text, answer, steps string) (set Set, err error) {
	set.Text = strings.TrimSpace(text)
	keyed := strings.TrimSpace(answer+steps) != ""
	builtIn, err := t.admitByEngine(intake.Unnumbered(set.Text, t.limits))
	switch {
	case !keyed && intake.Split(set.Text, t.limits) != nil:
		return Set{}, op.Errorf(op.Invalid, "That looks like several problems. Give each a box of its own.")
	case err == nil && builtIn.lesson.Worked() != nil:
		if worked := builtIn.lesson.Worked(); strings.TrimSpace(answer) != "" && worked.Check(answer) == solve.Wrong {
			return Set{}, op.Errorf(op.Invalid, "Meno works that out as %s, and not as your answer. Check the problem, or leave the answer empty.", worked.Answer())
		}
		return set, nil
	case keyed:
		set.Key, err = t.teachersKey(set.Text, answer, steps)
	case err == nil && builtIn.lesson.Status == lesson.Unsupported && !t.model.Connected():
		err = op.Errorf(op.Invalid, "Meno can't lead that one by itself. Give it an answer and steps.")
	}
	return set, err
}

// Begin starts a set problem for a learner. The seed draws a skill's.
func (t *Tutor) Begin(ctx context.Context, caller op.Caller, set Set, seed uint32, ties ...Tie) (Problem, error) {
	if set.Text == "" {
		return t.startDrawn(ctx, caller, set, seed, ties...)
	}
	a, err := t.admit(ctx, askerOf(caller), set.Text, set.Key)
	if err != nil {
		return Problem{}, err
	}
	if a.lesson.Status == lesson.Unsupported { // it is not kept, so that the learner can try again
		return Problem{}, op.Errorf(op.Conflict, "I can't lead this one just now. Try again later, or tell your teacher. %s", a.opening)
	}
	p, opening := t.newProblem(caller.ID, a)
	return t.start(ctx, p, opening, ties...)
}
