package peer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"meno/internal/peer/exercise"
	"meno/internal/peer/mind"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// session is one learner's work on one version of an exercise.
type session struct {
	id, owner, exerciseID, version string
	latest                         bool
	events                         int
	completedAt                    time.Time
	work

	exercise *exercise.Exercise
	// condition is how the peer is being played just now, which every event records unless it knows better.
	condition mind.Origin
	// unsaved are the events of the change that is under way.
	unsaved []Event
}

// work is stored as JSON.
type work struct {
	Code    string `json:"code"`
	Scratch string `json:"scratch"`
	// Revision counts the saves, so that a tab with an old copy is noticed.
	Revision int        `json:"revision"`
	Peer     mind.State `json:"peer"`
	// The marks are for each program as it stands, and go when it changes.
	LearnerMarks []Mark `json:"learner_marks,omitempty"`
	PeerMarks    []Mark `json:"peer_marks,omitempty"`
	// Shown lists the outcomes of the learner's program that memory has been told of.
	Shown []string `json:"shown,omitempty"`
}

const mostEvents = 10_000

var (
	errNoSession  = op.Errorf(op.NotFound, "That work isn't here. Pick the exercise again.")
	errSuperseded = op.Errorf(op.Conflict, "This exercise was started again, perhaps in another tab. Copy any code that you need, and reload the page.")
	errLogFull    = op.Errorf(op.Conflict, "This try has %d steps, which is the most. Choose “Start again”: you keep your code.", mostEvents)
)

func readSession(ctx context.Context, from db.Reader, owner, condition string, arg any) (*session, error) {
	s := &session{owner: owner}
	var stored []byte
	err := from.Row(ctx, `SELECT id, exercise_id, version, latest, events, completed_at, work FROM peer_sessions WHERE account_id = $1 AND `+condition, owner, arg).
		Scan(&s.id, &s.exerciseID, &s.version, &s.latest, &s.events, &s.completedAt, &stored)
	if err != nil {
		return nil, op.Found(err, errNoSession)
	}
	if err := json.Unmarshal(stored, &s.work); err != nil {
		return nil, fmt.Errorf("read a session: %w", err)
	}
	return s, nil
}

// open reads a session with its exercise, for a learner who may work on it.
func (t *Teach) open(ctx context.Context, owner, id string) (*session, error) {
	s, err := readSession(ctx, t.o.DB, owner, "id = $2", id)
	if err != nil {
		return nil, err
	}
	if s.condition, err = t.admit(ctx, owner); err != nil {
		return nil, err
	}
	s.exercise, err = t.o.Catalogue.Kept(ctx, s.version)
	return s, err
}

func (t *Teach) admit(ctx context.Context, learner string) (condition mind.Origin, err error) {
	switch pinned, err := t.o.Research.Admit(ctx, learner); {
	case pinned != "":
		return mind.Origin{Mode: mind.ByPinned, Model: pinned}, err
	case t.o.Model.Connected():
		return mind.Origin{Mode: mind.ByModel, Model: t.o.Model.Model()}, err
	default:
		return mind.Origin{Mode: mind.BuiltIn}, err
	}
}

// change locks a session, reads it afresh, and stores what apply makes of it.
func (t *Teach) change(ctx context.Context, s *session, apply func(tx *db.Tx) error) error {
	return t.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, lockErr := tx.Exec(ctx, `UPDATE peer_sessions SET updated_at = $3 WHERE account_id = $1 AND id = $2`, s.owner, s.id, t.o.Now())
		fresh, err := readSession(ctx, tx, s.owner, "id = $2", s.id)
		switch err := cmp.Or(lockErr, err); {
		case err != nil:
			return err
		case !fresh.latest:
			return errSuperseded
		}
		fresh.exercise, fresh.condition = s.exercise, s.condition
		*s = *fresh
		if err := apply(tx); err != nil {
			return err
		}
		if s.events > mostEvents && s.latest {
			return errLogFull
		}
		return t.save(ctx, tx, s)
	})
}

func (t *Teach) save(ctx context.Context, tx *db.Tx, s *session) error {
	stored, err := json.Marshal(s.work)
	if err != nil {
		return err
	}
	for i := range s.unsaved {
		s.unsaved[i].At = t.o.Now()
	}
	_, err = tx.Exec(ctx, `UPDATE peer_sessions SET work = $3, events = $4, latest = $5, completed_at = $6 WHERE account_id = $1 AND id = $2`,
		s.owner, s.id, string(stored), s.events, s.latest, s.completedAt)
	return cmp.Or(err, insertEvents(ctx, tx, s.id, s.unsaved))
}

// log adds an event to the change that is under way.
func (s *session) log(e Event) {
	if e.Mode == "" {
		e.Mode, e.Model = s.condition.Mode, s.condition.Model
	}
	s.events++
	e.Number = s.events
	s.unsaved = append(s.unsaved, e)
}
