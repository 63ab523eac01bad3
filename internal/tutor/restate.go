package tutor

import (
	"context"
	"fmt"
	"slices"

	"meno/internal/account"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/lesson"
)

// pick plays the turn in which a learner chooses among several problems. The record becomes the chosen one.
func (t *Tutor) pick(ctx context.Context, caller op.Caller, p problem, text, photoID string) (Turn, error) {
	reply := "Pick one problem by its number. " + lesson.WhichFirst
	index, picked := intake.Pick(p.state.Choices, text)
	if picked {
		a, err := t.admitChoice(ctx, askerOf(caller), p.state.Choices, index)
		if err != nil {
			return Turn{}, err
		}
		t.become(&p, a)
		reply = a.opening
	}
	said, answer := t.exchange(&p, text, solve.Talk, reply)
	said.photoID = photoID
	err := t.store.Write(ctx, func(tx *db.Tx) error {
		if err := advanceProblem(ctx, tx, p, said, answer); err != nil {
			return err
		}
		if err := tiePhoto(ctx, tx, p, said); err != nil || !picked {
			return err
		}
		return restateProblem(ctx, tx, p)
	})
	return t.showTurn(p, said, answer), err
}

func askerOf(caller op.Caller) asker { return asker{Spender: account.Spender(caller)} }

// readmit admits the corrected text of a problem. If that was picked from several, so is this, and changed
// says whether the one being worked is any different.
func (t *Tutor) readmit(ctx context.Context, by asker, p problem, text string) (a admission, changed bool, err error) {
	a, err = t.admit(ctx, by, text, nil)
	if err != nil || p.state.Picked == 0 || a.kind != intake.Several {
		return a, text != p.text, err
	}
	choices := a.lesson.Choices
	if slices.Contains(choices, p.text) {
		return a, false, nil
	}
	if len(choices) == len(p.state.Choices) {
		a, err = t.admitChoice(ctx, by, choices, p.state.Picked-1)
	}
	return a, true, err
}

// restate starts a problem afresh as an admission, with new tags and a new key, and has the tutor say
// lead before its first question. It wins over a racing turn, which is about the old problem.
func (t *Tutor) restate(ctx context.Context, tx *db.Tx, p problem, a admission, lead string) error {
	a.lesson.HelpRequested = p.state.HelpRequested
	if a.text != p.text { // a teacher's corrections were of another problem
		if _, err := tx.Exec(ctx, `DELETE FROM problem_overrides WHERE problem_id = $1`, p.id); err != nil {
			return fmt.Errorf("drop a problem's overrides: %w", err)
		}
	}
	t.become(&p, a)
	if err := appendMessages(ctx, tx, p, &message{role: roleTutor, text: lead + " " + a.opening, createdAt: t.now()}); err != nil {
		return err
	}
	if err := dropCheck(ctx, tx, p); err != nil {
		return err
	}
	return restateProblem(ctx, tx, p)
}
