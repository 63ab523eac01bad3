package room

import (
	"context"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// forgottenAfter is how long a room may be silent before the teacher's open tab no longer counts as the teacher.
const forgottenAfter = 30 * time.Minute

// stay puts off the lapse of a room whose teacher is watching it, writing only now and then.
func (s *Rooms) stay(ctx context.Context, r Room) error {
	now := s.o.Now()
	if r.Side != teacher || r.Status == ended || r.lapsesAt.Sub(now) > s.o.Patience*7/8 {
		return nil
	}
	_, err := s.o.DB.Exec(ctx, `
		UPDATE rooms SET lapses_at = $2 WHERE id = $1 AND lapses_at > $3
		AND COALESCE((SELECT created_at FROM room_events WHERE room_id = $1 AND seq = rooms.version), created_at) > $4`,
		r.ID, now.Add(s.o.Patience), now, now.Add(-forgottenAfter))
	return err
}

// A learner who is watching looks every three seconds. That is written down less often, and missed later still.
const (
	seenEvery = 5 * time.Second
	awayAfter = 15 * time.Second
)

// attendance keeps the register of an open room, at each side's look. It goes by looks and not by a goodbye,
// which a closed lid or a dropped connection never sends.
func (s *Rooms) attendance(ctx context.Context, caller op.Caller, seen Room) error {
	now := s.o.Now()
	isDue := func(r Room) bool {
		unseen := now.Sub(r.learnerSeenAt)
		return r.Status == open && (r.Side == learner && unseen > seenEvery || r.Side == teacher && r.Present && unseen > awayAfter)
	}
	if !isDue(seen) {
		return nil
	}
	_, err := s.change(ctx, caller, seen.ID, func(tx *db.Tx, r *Room) error {
		if !isDue(*r) {
			return nil
		}
		at, kind := now, "returned"
		if r.Side == teacher {
			at, kind = time.Time{}, "left"
		}
		if _, err := tx.Exec(ctx, `UPDATE rooms SET learner_seen_at = $2 WHERE id = $1`, r.ID, at); err != nil || r.Side == learner && r.Present {
			return err
		}
		return s.note(ctx, tx, r, Entry{Kind: kind})
	})
	return err
}
