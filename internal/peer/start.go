package peer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"meno/internal/peer/catalogue"
	"meno/internal/peer/mind"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

type start struct {
	catalogue.ID
	Again bool `json:"again,omitempty" doc:"Reset the peer, on the exercise's newest version. The learner's code and the old log are kept."`
}

var (
	errNotReady   = op.Errorf(op.Conflict, "This exercise isn't ready yet. A teacher has to open it once, on a class's Python tab.")
	errNeedsModel = op.Errorf(op.Conflict, "This exercise needs an AI model to play your classmate, and none is connected.")
	errBegun      = errors.New("another request has started this exercise")
)

func (t *Teach) start(ctx context.Context, caller op.Caller, in start) (Session, error) {
	old, err := t.latest(ctx, caller.ID, in.Exercise)
	if err != nil && !errors.Is(err, errNoSession) {
		return Session{}, err
	}
	if old != nil && !in.Again {
		return t.view(ctx, old)
	}
	s, err := t.prepare(ctx, caller.ID, in.Exercise, old)
	if err != nil {
		return Session{}, err
	}
	if old == nil {
		err = t.o.DB.Write(ctx, func(tx *db.Tx) error { return t.begin(ctx, tx, s) })
	} else {
		err = t.change(ctx, old, func(tx *db.Tx) error {
			old.latest, s.Code, s.Scratch = false, old.Code, old.Scratch
			old.log(Event{Kind: superseded})
			_, err := tx.Exec(ctx, `UPDATE peer_sessions SET latest = FALSE WHERE account_id = $1 AND id = $2`, old.owner, old.id)
			return cmp.Or(err, t.begin(ctx, tx, s))
		})
	}
	if errors.Is(err, errBegun) || errors.Is(err, errSuperseded) {
		s, err = t.latest(ctx, caller.ID, in.Exercise)
	}
	if err != nil {
		return Session{}, err
	}
	return t.view(ctx, s)
}

func (t *Teach) latest(ctx context.Context, learner, exerciseID string) (*session, error) {
	s, err := readSession(ctx, t.o.DB, learner, "exercise_id = $2 AND latest", exerciseID)
	if err != nil {
		return nil, err
	}
	return t.open(ctx, learner, s.id)
}

// prepare takes the exercise's newest version, or the old session's if no other can be started.
func (t *Teach) prepare(ctx context.Context, learner, exerciseID string, old *session) (*session, error) {
	entry, err := t.o.Catalogue.Find(ctx, learner, exerciseID)
	if err == nil && !entry.Frozen() {
		err = errNotReady
	}
	if old != nil && (errors.Is(err, catalogue.ErrNoExercise) || errors.Is(err, errNotReady)) {
		entry.Exercise, err = old.exercise, nil
	}
	condition, admitErr := t.admit(ctx, learner)
	switch err := cmp.Or(err, admitErr); {
	case err != nil:
		return nil, err
	case entry.NeedsModel() && condition.Mode == mind.BuiltIn:
		return nil, errNeedsModel
	}
	return &session{
		id: db.NewID(), owner: learner, exerciseID: exerciseID, version: entry.Version, latest: true, exercise: entry.Exercise, condition: condition,
		work: work{Code: entry.LearnerStarter.Text, Peer: mind.Begin(entry.Exercise)},
	}, nil
}

func (t *Teach) begin(ctx context.Context, tx *db.Tx, s *session) error {
	const pseudonymChars = 12
	keepErr := t.o.Catalogue.Keep(ctx, tx, s.exercise)
	_, nameErr := tx.Exec(ctx, `INSERT INTO pseudonyms (account_id, pseudonym) VALUES ($1, $2) ON CONFLICT DO NOTHING`, s.owner, "p-"+strings.ToLower(rand.Text()[:pseudonymChars]))
	added, err := tx.Exec(ctx, `
		INSERT INTO peer_sessions (id, account_id, exercise_id, version, title, latest, work, events, created_at, updated_at)
		VALUES ($1, $2, $3, $4, $5, TRUE, '{}', 0, $6, $6) ON CONFLICT DO NOTHING`, s.id, s.owner, s.exerciseID, s.version, s.exercise.Title, t.o.Now())
	if _, err := op.Changed(added, cmp.Or(keepErr, nameErr, err), errBegun); err != nil {
		return err
	}
	s.log(Event{Kind: started, Facts: Facts{Program: "peer", Code: s.Peer.Code, Beliefs: &s.Peer.Beliefs}})
	s.log(Event{Kind: edited, Facts: Facts{Program: "learner", Code: s.Code}})
	s.log(Event{Kind: replied, Mode: mind.BuiltIn, Facts: Facts{Text: s.Peer.Greeting()}})
	return t.save(ctx, tx, s)
}
