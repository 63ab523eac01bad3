package classroom

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"meno/internal/account/class"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Board is a class as it is now.
type Board struct {
	Seats []Seat `json:"seats" doc:"Most urgent first."`
	Seen  string `json:"seen" doc:"Send this back to wait for a change."`
}

// Seat is one learner on the board.
type Seat struct {
	LearnerID string  `json:"learner_id"`
	Name      string  `json:"name"`
	State     string  `json:"state" enum:"alert,asked,stuck,flagged,low_confidence,working,away"`
	Alerts    int     `json:"alerts" doc:"Safety alerts that are open."`
	Record    *Record `json:"record,omitempty" doc:"The problem that the state is about, or else the latest."`
	RoomID    string  `json:"room_id,omitempty" doc:"A live room of this class that they are in, or invited to."`
}

var urgency = []string{"alert", "asked", "stuck", "flagged", "low_confidence", "working", "away"}

// How long each thing keeps a learner in a state. An older one is still in the records.
const (
	workingFor = 10 * time.Minute
	stuckFor   = time.Hour
	concernFor = 7 * 24 * time.Hour
)

type boardWatch struct {
	class.ID
	Seen string `query:"seen" maxLength:"64" doc:"From the board that the caller has."`
	Wait int    `query:"wait" minimum:"0" maximum:"30" doc:"Seconds to wait for the board to differ from that."`
}

func (d *Dashboard) board(ctx context.Context, caller op.Caller, in boardWatch) (b Board, err error) {
	members, err := class.Members(ctx, d.o.DB, caller.ID, in.ClassID)
	if err != nil {
		return Board{}, err
	}
	topics := []string{caller.ID}
	for _, m := range members {
		topics = append(topics, m.ID)
	}
	err = d.o.Bus.Await(ctx, time.Duration(in.Wait)*time.Second, topics, func() (changed bool, err error) {
		err = d.o.DB.Read(ctx, func(from db.Reader) (err error) {
			b.Seats, err = readSeats(ctx, from, caller.ID, in.ClassID, d.o.Now())
			return err
		})
		if err != nil {
			return false, fmt.Errorf("read the board: %w", err)
		}
		shown, err := json.Marshal(b.Seats)
		b.Seen = fmt.Sprintf("%.12x", sha256.Sum256(shown))
		return b.Seen != in.Seen, err
	})
	for _, seat := range b.Seats {
		if seat.Record != nil {
			d.typeset(seat.Record)
		}
	}
	return b, err
}

func readSeats(ctx context.Context, from db.Reader, teacher, classID string, now time.Time) ([]Seat, error) {
	seats, seatsErr := db.All(ctx, from, func(row db.Row) (s Seat, err error) {
		err = row.Scan(&s.LearnerID, &s.Name, &s.Alerts, &s.RoomID)
		return s, err
	}, `SELECT t.learner_id, t.name,
			(SELECT COUNT(*)`+fromAlerts+` AND s.account_id = t.learner_id AND s.acknowledged_at IS NULL),
			COALESCE((SELECT id FROM rooms WHERE account_id = t.learner_id AND ended_at IS NULL AND class_id = t.class_id AND lapses_at > $3), '')
		FROM taught t WHERE t.teacher_id = $1 AND t.class_id = $2 AND t.active ORDER BY lower(t.name), t.learner_id`, teacher, classID, now)
	latest, latestErr := db.All(ctx, from, scanRecord, selectRecords+`
		AND p.id = (SELECT id FROM problems WHERE account_id = t.learner_id ORDER BY updated_at DESC, id DESC LIMIT 1)`, teacher, classID)
	earlier, earlierErr := db.All(ctx, from, scanRecord, selectRecords+`
		AND p.updated_at > $3 AND `+concern+` IN ('asked', 'flagged', 'low_confidence') ORDER BY p.updated_at DESC`, teacher, classID, now.Add(-concernFor))
	if err := cmp.Or(seatsErr, latestErr, earlierErr); err != nil {
		return nil, err
	}
	records := map[string][]Record{}
	for _, r := range slices.Concat(latest, earlier) {
		records[r.LearnerID] = append(records[r.LearnerID], r)
	}
	for i := range seats {
		seats[i].place(records[seats[i].LearnerID], now)
	}
	slices.SortStableFunc(seats, func(a, b Seat) int {
		order := slices.Index(urgency, a.State) - slices.Index(urgency, b.State)
		switch {
		case order == 0 && a.State == "asked": // who has waited longest
			return a.Record.UpdatedAt.Compare(b.Record.UpdatedAt)
		case order == 0 && a.State == "stuck":
			return b.Record.TopHint - a.Record.TopHint
		}
		return order
	})
	return seats, nil
}

// place gives a seat the most urgent state that any of its learner's records calls for. The first is their latest.
func (s *Seat) place(records []Record, now time.Time) {
	s.State = "away"
	for i, r := range records {
		state, age := r.Concern, now.Sub(r.UpdatedAt)
		if age > concernFor || state == "stuck" && age > stuckFor {
			state = ""
		}
		if state == "" && age < workingFor {
			state = "working"
		}
		if state = cmp.Or(state, "away"); i == 0 || slices.Index(urgency, state) < slices.Index(urgency, s.State) {
			s.State, s.Record = state, &records[i]
		}
	}
	if s.Alerts > 0 {
		s.State = "alert"
	}
}
