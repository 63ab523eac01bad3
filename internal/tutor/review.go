package tutor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/photo"
)

// Review is a problem with its secrets, for those who may see them. No learner's operation returns one.
type Review struct {
	Problem
	// Intake is what the text was taken to be, or empty for maths that nothing could read. IntakeModel is empty if code decided.
	Intake      intake.Kind
	IntakeModel string
	// Answer is empty where none is known, and Key is nil where the engine worked the problem.
	Answer       string
	Key          *key.Key
	NeedsFormula bool
	Held         []Held
	Flags        []Flagged
	// Mistakes names the faulty rule behind each message that has one, by its seq.
	Mistakes  map[int]string
	Check     Check
	Overrides []Override
}

// Held is a model's reply that was not shown, and the message that stood in its place.
type Held struct {
	Seq          int
	Text, Reason string
}

// Flagged is a reason for a teacher to look.
type Flagged struct {
	Flag   lesson.Flag
	Detail string
}

// Review reads one of a learner's problems. The caller decides who may see it.
func (t *Tutor) Review(ctx context.Context, owner, id string) (Review, error) {
	p, l, err := t.lesson(ctx, owner, id)
	if err != nil {
		return Review{}, err
	}
	messages, err := t.store.messages(ctx, p, 0)
	if err != nil {
		return Review{}, err
	}
	photos, photosErr := t.photos.Of(ctx, owner, id)
	c, checkErr := readCheck(ctx, t.store, p)
	overrides, overridesErr := t.store.overrides(ctx, p)
	if err := cmp.Or(photosErr, checkErr, overridesErr); err != nil {
		return Review{}, err
	}
	r := Review{
		Problem: withPhotos(t.showProblem(p, messages), photos...), Intake: p.intake, IntakeModel: p.intakeModel, Answer: answerOf(p, l), Key: p.key,
		NeedsFormula: l != nil && l.NeedsFormula(), Mistakes: map[int]string{}, Check: t.showCheck(p, c), Overrides: overrides,
	}
	for _, m := range messages {
		r.Mistakes[m.seq] = m.mistake
	}
	r.Held, err = db.All(ctx, t.store, func(row db.Row) (h Held, err error) {
		err = row.Scan(&h.Seq, &h.Text, &h.Reason)
		return h, err
	}, `
		SELECT m.seq, m.held_text, m.held_reason FROM messages m JOIN problems p ON p.id = m.problem_id
		WHERE p.id = $1 AND p.account_id = $2 AND m.held_reason <> '' ORDER BY m.seq`, id, owner)
	if err != nil {
		return Review{}, fmt.Errorf("read what was held back: %w", err)
	}
	r.Flags, err = db.All(ctx, t.store, func(row db.Row) (Flagged, error) {
		var kind, detail string
		err := row.Scan(&kind, &detail)
		return Flagged{lesson.Flag(kind), detail}, err
	}, `
		SELECT f.kind, f.detail FROM problem_flags f JOIN problems p ON p.id = f.problem_id
		WHERE p.id = $1 AND p.account_id = $2 ORDER BY f.created_at`, id, owner)
	if err != nil {
		return Review{}, fmt.Errorf("read flags: %w", err)
	}
	return r, nil
}

// answerOf is empty where no answer is known. The lesson may be nil.
func answerOf(p problem, l *lesson.Lesson) string {
	switch {
	case p.key != nil:
		return p.key.Answer
	case l != nil && l.Worked() != nil:
		return l.Worked().Answer().String()
	}
	return ""
}

// Photo gives a photo that belongs to one of a learner's problems. The caller decides who may see it.
func (t *Tutor) Photo(ctx context.Context, owner, problemID, id string) (op.Download, error) {
	photos, err := t.photos.Of(ctx, owner, problemID)
	if err != nil {
		return op.Download{}, err
	}
	if !slices.ContainsFunc(photos, func(sent photo.Sent) bool { return sent.ID == id }) {
		return op.Download{}, op.Errorf(op.NotFound, "That problem has no such photo.")
	}
	return t.photos.Image(ctx, owner, id)
}
