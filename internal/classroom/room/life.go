package room

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"meno/internal/account/class"
	"meno/internal/classroom"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

type opening struct {
	classroom.RecordID
	Text      string `json:"text,omitempty" limit:"message" doc:"A problem from suggest_similar, or any other. The learner's own if left out."`
	Generated bool   `json:"generated,omitempty" doc:"A model wrote that problem, so it is labelled."`
}

type permission struct {
	roomID
	MayDraw bool `json:"may_draw"`
}

// Summons is the live room that a learner has, if any.
type Summons struct {
	Status  string `json:"status" enum:"none,invited,open" doc:"While they are invited, their tutor is paused."`
	RoomID  string `json:"room_id,omitempty"`
	Teacher string `json:"teacher,omitempty"`
	Seen    string `json:"seen" doc:"Send this back to wait for a change."`
}

type summonsWatch struct {
	Seen string `query:"seen" maxLength:"64"`
	Wait int    `query:"wait" minimum:"0" maximum:"30" doc:"Seconds to wait for it to differ from seen."`
}

func (s *Rooms) open(ctx context.Context, caller op.Caller, in opening) (class.Added, error) {
	id, now := db.NewID(), s.o.Now()
	return class.Added{ID: id}, s.o.DB.Write(ctx, func(tx *db.Tx) error {
		record, err := classroom.FindRecord(ctx, tx, caller.ID, in.RecordID)
		if err == nil {
			_, err = class.Active(ctx, tx, caller.ID, in.ClassID)
		}
		if err != nil {
			return err
		}
		// A teacher's new room takes the place of their own last one, and of one that was abandoned.
		_, err = tx.Exec(ctx, `UPDATE rooms SET ended_at = $2 WHERE account_id = $1 AND ended_at IS NULL AND (lapses_at <= $2 OR teacher_id = $3)`,
			record.LearnerID, now, caller.ID)
		if err != nil {
			return fmt.Errorf("end a learner's last room: %w", err)
		}
		added, err := tx.Exec(ctx, `
			INSERT INTO rooms (id, account_id, problem_id, class_id, teacher_id, text, generated, may_draw, version, created_at, lapses_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, TRUE, 0, $8, $9) ON CONFLICT DO NOTHING`,
			id, record.LearnerID, record.ID, in.ClassID, caller.ID, cmp.Or(strings.TrimSpace(in.Text), record.Problem.Text), in.Generated, now, now.Add(s.o.Patience))
		if _, err := op.Changed(added, err, op.Errorf(op.Conflict, "Another teacher is with that learner just now.")); err != nil {
			return err
		}
		tx.AfterCommit(func() { s.o.Bus.Wake(record.LearnerID) })
		return nil
	})
}

// join also takes the problem off the board. An invitation that is never taken up leaves it there.
func (s *Rooms) join(ctx context.Context, caller op.Caller, in roomID) (op.None, error) {
	return s.change(ctx, caller, in.ID, func(tx *db.Tx, r *Room) error {
		switch {
		case r.Side != learner:
			return op.Errorf(op.Forbidden, "Only the learner can accept the invitation.")
		case r.Status == ended:
			return errEnded
		case r.Status == open:
			return nil
		}
		_, err := tx.Exec(ctx, `UPDATE rooms SET joined_at = $2, learner_seen_at = $2 WHERE id = $1`, r.ID, s.o.Now())
		return cmp.Or(err, tutor.Attend(ctx, tx, r.learnerID, r.ProblemID, s.o.Now()), s.note(ctx, tx, r, Entry{Kind: "joined"}))
	})
}

func (s *Rooms) end(ctx context.Context, caller op.Caller, in roomID) (op.None, error) {
	return s.change(ctx, caller, in.ID, func(tx *db.Tx, r *Room) error {
		if r.Status == ended {
			return nil
		}
		tx.AfterCommit(func() { s.o.Bus.Wake(r.learnerID) })
		_, err := tx.Exec(ctx, `UPDATE rooms SET ended_at = $2 WHERE id = $1`, r.ID, s.o.Now())
		return err
	})
}

func (s *Rooms) permit(ctx context.Context, caller op.Caller, in permission) (op.None, error) {
	return s.change(ctx, caller, in.ID, func(tx *db.Tx, r *Room) error {
		switch {
		case r.Side != teacher:
			return errNoRoom
		case r.Status == ended:
			return errEnded
		case r.MayDraw == in.MayDraw:
			return nil
		}
		_, err := tx.Exec(ctx, `UPDATE rooms SET may_draw = $2 WHERE id = $1`, r.ID, in.MayDraw)
		return cmp.Or(err, s.note(ctx, tx, r, Entry{Kind: map[bool]string{true: "drawing_on", false: "drawing_off"}[in.MayDraw]}))
	})
}

func summons(ctx context.Context, from db.Reader, learnerID string, now time.Time) (Summons, error) {
	s := Summons{Status: "none"}
	err := from.Row(ctx, `
		SELECT id, CASE WHEN joined_at IS NULL THEN 'invited' ELSE 'open' END, COALESCE((SELECT name FROM accounts WHERE id = teacher_id), '')
		FROM rooms r WHERE account_id = $1 AND ended_at IS NULL AND lapses_at > $2
		AND EXISTS (SELECT 1 FROM taught WHERE class_id = r.class_id AND learner_id = $1 AND active)`, learnerID, now).Scan(&s.RoomID, &s.Status, &s.Teacher)
	s.Seen = s.Status + s.RoomID
	return s, op.Found(err, nil)
}

func (s *Rooms) watchSummons(ctx context.Context, caller op.Caller, in summonsWatch) (found Summons, err error) {
	err = s.o.Bus.Await(ctx, time.Duration(in.Wait)*time.Second, []string{caller.ID}, func() (changed bool, err error) {
		found, err = summons(ctx, s.o.DB, caller.ID, s.o.Now())
		return found.Seen != in.Seen, err
	})
	return found, err
}

// Paused refuses a learner whose teacher is waiting for them. It is the tutor's check before each turn.
func (s *Rooms) Paused(ctx context.Context, learnerID string) error {
	found, err := summons(ctx, s.o.DB, learnerID, s.o.Now())
	if err == nil && found.Status == invited {
		err = op.Errorf(op.Conflict, "%s is waiting for you at the whiteboard. Join them, and I'll be here afterwards.", cmp.Or(found.Teacher, "Your teacher"))
	}
	return err
}
