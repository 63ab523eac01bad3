// Package room owns the live room, in which a teacher sits down beside one learner with a chat and a
// whiteboard. A room is a numbered log of events. Both sides append to it and read on from the last number
// that they have, so a lost connection or a restart loses nothing.
package room

import (
	"cmp"
	"context"
	"time"

	"meno/internal/account"
	"meno/internal/maths/expr"
	"meno/internal/platform/bus"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
)

// Options are what [New] needs.
type Options struct {
	DB     *db.DB
	Bus    *bus.Bus
	Safety *safety.Safety
	Limits expr.Limits
	// Patience is how long a teacher may be gone before their room ends.
	Patience time.Duration
	Now      func() time.Time
}

// Rooms is every room.
type Rooms struct{ o Options }

// New does not use the database.
func New(o Options) *Rooms { return &Rooms{o} }

// Holdings are this package's tables.
var Holdings = []account.Holding{
	{
		Table: "rooms", Whose: account.Own, Old: "lapses_at < $1", Key: "id", Withheld: "teacher_id",
		Shown: "id account_id problem_id class_id text generated may_draw version created_at joined_at ended_at lapses_at learner_seen_at",
	},
	{Table: "room_events", Whose: "room_id IN (SELECT id FROM rooms WHERE account_id = $1)", Shown: "room_id seq id author content created_at"},
}

// The two sides, and the author of what Meno itself says. They are stored.
const (
	teacher = "teacher"
	learner = "learner"
	meno    = "meno"
)

// The statuses.
const (
	invited = "invited"
	open    = "open"
	ended   = "ended"
)

// Room is a room as one side sees it.
type Room struct {
	ID        string       `json:"id"`
	ClassID   string       `json:"class_id"`
	ProblemID string       `json:"problem_id" doc:"The learner's problem that it was opened on."`
	Side      string       `json:"side" enum:"teacher,learner" doc:"The caller's."`
	Teacher   string       `json:"teacher"`
	Learner   string       `json:"learner"`
	Problem   quiz.Wording `json:"problem" doc:"What they work on together."`
	Generated bool         `json:"generated" doc:"A model wrote that problem."`
	Status    string       `json:"status" enum:"invited,open,ended"`
	MayDraw   bool         `json:"may_draw" doc:"Whether the learner may."`
	Present   bool         `json:"present" doc:"The learner has been calling get_room in the last few seconds."`
	Version   int          `json:"version" doc:"The seq of its last event."`

	learnerID               string
	lapsesAt, learnerSeenAt time.Time
}

type roomID struct {
	ID string `path:"id" doc:"The room's id."`
}

var (
	errNoRoom = op.Errorf(op.NotFound, "That room isn't here.")
	errEnded  = op.Errorf(op.Conflict, "This room has ended.")
)

// find reads a room for its learner, or for a teacher of its class. It leaves the problem to be typeset.
func (s *Rooms) find(ctx context.Context, from db.Reader, caller op.Caller, id string) (Room, error) {
	r := Room{ID: id, Side: teacher, Status: invited}
	var joined, over bool
	err := from.Row(ctx, `
		SELECT r.class_id, r.problem_id, r.account_id, COALESCE((SELECT name FROM accounts WHERE id = r.teacher_id), ''), COALESCE(m.name, ''),
			r.text, r.generated, r.may_draw, r.version, r.lapses_at, r.learner_seen_at, r.joined_at IS NOT NULL,
			r.ended_at IS NOT NULL OR m.name IS NULL OR c.archived_at IS NOT NULL
		FROM rooms r JOIN classes c ON c.id = r.class_id LEFT JOIN class_members m ON m.class_id = r.class_id AND m.account_id = r.account_id
		WHERE r.id = $1 AND (r.account_id = $2 OR EXISTS (SELECT 1 FROM taught WHERE teacher_id = $2 AND class_id = r.class_id AND learner_id = r.account_id))`,
		id, caller.ID).Scan(&r.ClassID, &r.ProblemID, &r.learnerID, &r.Teacher, &r.Learner, &r.Problem.Text, &r.Generated, &r.MayDraw, &r.Version, &r.lapsesAt, &r.learnerSeenAt, &joined, &over)
	r.Present = !r.learnerSeenAt.IsZero()
	if r.learnerID == caller.ID {
		r.Side = learner
	}
	if over || !r.lapsesAt.After(s.o.Now()) {
		r.Status = ended
	} else if joined {
		r.Status = open
	}
	return r, op.Found(err, errNoRoom)
}

// change runs with a room locked, so that its events are numbered without gaps, and then wakes both sides.
func (s *Rooms) change(ctx context.Context, caller op.Caller, id string, alter func(tx *db.Tx, r *Room) error) (op.None, error) {
	return op.None{}, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, lockErr := tx.Exec(ctx, `UPDATE rooms SET version = version WHERE id = $1`, id)
		r, err := s.find(ctx, tx, caller, id)
		if err := cmp.Or(lockErr, err); err != nil {
			return err
		}
		if err := alter(tx, &r); err != nil {
			return err
		}
		tx.AfterCommit(func() { s.o.Bus.Wake(id) })
		_, err = tx.Exec(ctx, `UPDATE rooms SET version = $2 WHERE id = $1`, id, r.Version)
		return err
	})
}
