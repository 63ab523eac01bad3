package tutor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/photo"
)

// SweepPhotos deletes the photos that nobody confirmed.
func (t *Tutor) SweepPhotos(ctx context.Context) error { return t.photos.Sweep(ctx) }

// startConfirmed is start for a problem that may have come from a photo.
func (t *Tutor) startConfirmed(ctx context.Context, caller op.Caller, p problem, opening message, c photo.Confirmation) (Problem, error) {
	var sent photo.Sent
	err := t.store.Write(ctx, func(tx *db.Tx) (err error) {
		if err = insertProblem(ctx, tx, p, opening); err == nil {
			sent, err = t.photos.ConfirmProblem(ctx, tx, caller, c, p.id)
		}
		return err
	})
	if err != nil {
		return Problem{}, err
	}
	return withPhotos(t.showProblem(p, []message{opening}), sent), nil
}

// tiePhoto confirms the photo that a learner's message was read from, if there was one.
func tiePhoto(ctx context.Context, tx *db.Tx, p problem, said message) error {
	return photo.ConfirmWorking(ctx, tx, p.owner, photo.Confirmation{ID: said.photoID, Text: said.text}, p.id, said.seq)
}

func withPhotos(shown Problem, photos ...photo.Sent) Problem {
	for _, sent := range photos {
		if sent.Seq == 0 {
			shown.PhotoID = sent.ID
		} else if i := slices.IndexFunc(shown.Messages, func(m Message) bool { return m.Seq == sent.Seq }); i >= 0 {
			shown.Messages[i].PhotoID = sent.ID
		}
		shown.Rereading = shown.Rereading || sent.Rereading
	}
	return shown
}

// secondLook is what a photo's second reading may do to a lesson.
type secondLook struct{ *Tutor }

func (t secondLook) Correct(ctx context.Context, by llm.Spender, problemID, text string, done func(*db.Tx) error) error {
	p, err := t.store.problem(ctx, by.Account, problemID)
	if err != nil {
		return err
	}
	a, changed, err := t.readmit(ctx, asker{Spender: by, background: true}, p, text)
	if refusal, ok := errors.AsType[*op.Error](err); ok && refusal.Code == op.Invalid {
		return nil // a reading that is no problem at all corrects nothing
	}
	if err != nil {
		return err
	}
	restated := changed && !photo.SameMaths(a.text, p.text, t.limits)
	if !restated && (p.state.Picked == 0 || slices.Equal(p.state.Choices, a.lesson.Choices)) {
		return nil
	}
	return t.store.Write(ctx, func(tx *db.Tx) error {
		if restated {
			err = t.restateUnlessPicked(ctx, tx, p, a)
		} else {
			err = t.mendChoices(ctx, tx, p, a.lesson.Choices)
		}
		if err != nil {
			return err
		}
		return done(tx)
	})
}

// mendChoices puts right a slip in another problem on the page, and says nothing. It moves the
// version on, so that a turn which read the old list cannot store that again.
func (t secondLook) mendChoices(ctx context.Context, tx *db.Tx, p problem, choices []string) error {
	p.state.Choices = choices
	p.state.Picked = 1 + slices.IndexFunc(choices, func(c string) bool { return photo.SameMaths(c, p.text, t.limits) })
	p.version++
	return advanceProblem(ctx, tx, p)
}

// restateUnlessPicked fails, so that the job tries again, if the learner has chosen a problem since p was read.
func (t secondLook) restateUnlessPicked(ctx context.Context, tx *db.Tx, p problem, a admission) error {
	same, err := tx.Exec(ctx, `UPDATE problems SET text = text WHERE id = $1 AND account_id = $2 AND text = $3`, p.id, p.owner, p.text)
	if err != nil {
		return fmt.Errorf("lock a problem: %w", err)
	}
	if same == 0 {
		return errRaced
	}
	return t.restate(ctx, tx, p, a, apology(p, a))
}

// apology owns up to a misreading. It quotes only what is short enough to take in at a glance.
func apology(p problem, a admission) string {
	const glance = 60
	said := "I looked at your photo again, and I had misread it. Sorry about that!"
	switch both := p.text + a.text; {
	case a.kind == intake.Several:
		said += " I have put the list right."
	case len(both) <= 2*glance && !strings.Contains(both, "\n"):
		said += fmt.Sprintf(" It says “%s”, not “%s”.", strings.TrimRight(a.text, "."), strings.TrimRight(p.text, "."))
	default:
		said += " I have put the problem right at the top, so read it once more."
	}
	if p.state.Status == lesson.Solved {
		said += " You were right about the one that I gave you."
	}
	return said
}

func (t secondLook) Care(ctx context.Context, owner, problemID, reply string, done func(*db.Tx) error) error {
	return t.store.Write(ctx, func(tx *db.Tx) error {
		err := appendMessages(ctx, tx, problem{id: problemID, owner: owner}, &message{role: roleTutor, text: reply, createdAt: t.now(), care: true})
		if err != nil {
			return err
		}
		return done(tx)
	})
}
