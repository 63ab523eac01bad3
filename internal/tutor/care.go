package tutor

import (
	"context"

	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/safety"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/lesson"
)

// place is what alerts call this part of Meno.
const place = "solve"

// careForNew answers a would-be problem that shows signs of harm. It is kept as a conversation that is over.
func (t *Tutor) careForNew(ctx context.Context, owner, text string, concern safety.Concern) (Problem, error) {
	l, _ := lesson.Decline(intake.NotMaths)
	p, reply := t.newProblem(owner, admission{text: text, kind: intake.NotMaths, lesson: l, opening: t.safety.Reply(concern)})
	reply.care = true
	err := t.store.Write(ctx, func(tx *db.Tx) error {
		if err := insertProblem(ctx, tx, p, reply); err != nil {
			return err
		}
		return t.safety.Raise(ctx, tx, safety.Alert{Learner: owner, Concern: concern, Place: place, SourceID: p.id, Text: text})
	})
	return t.showProblem(p, []message{reply}), err
}

// careInTurn answers a message that shows signs of harm. The lesson stays as it was, even
// if it is over, and no other turn can get in ahead of this one and have it refused.
func (t *Tutor) careInTurn(ctx context.Context, p problem, text, photoID string, concern safety.Concern) (Turn, error) {
	now := t.now()
	said := message{role: roleLearner, text: text, createdAt: now, verdict: string(solve.Talk), care: true}
	reply := message{role: roleTutor, text: t.safety.Reply(concern), createdAt: now, care: true}
	err := t.store.Write(ctx, func(tx *db.Tx) error {
		if err := appendMessages(ctx, tx, p, &said, &reply); err != nil {
			return err
		}
		return t.safety.Raise(ctx, tx, safety.Alert{Learner: p.owner, Concern: concern, Place: place, SourceID: p.id, Text: text})
	})
	if err == nil && photoID != "" {
		// The photo is tied afterwards, so that one which is refused cannot cost the learner this reply or its alert.
		said.photoID = photoID
		if err := t.store.Write(ctx, func(tx *db.Tx) error { return tiePhoto(ctx, tx, p, said) }); err != nil {
			t.log.WarnContext(ctx, "a message is kept without its photo", "error", err)
			said.photoID = ""
		}
	}
	return t.showTurn(p, said, reply), err
}
