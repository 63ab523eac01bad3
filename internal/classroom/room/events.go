package room

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
)

// A board is 1200 units wide and 900 high, on any screen.
const (
	boardWidth   = 1200
	boardHeight  = 900
	mostEvents   = 10_000
	eventsAtOnce = 500
)

// Entry is what an event holds. It is stored as JSON.
type Entry struct {
	Kind    string   `json:"kind" enum:"pen,line,rectangle,ellipse,text,erase,undo,clear,chat,care,joined,left,returned,drawing_on,drawing_off" doc:"The first eight are marks. A learner's erase and clear take only their own marks, and anybody's undo only their own."`
	Text    string   `json:"text,omitempty"`
	Colour  string   `json:"colour,omitempty" enum:"ink,blue,red,green,gold"`
	Points  []int    `json:"points,omitempty" maxItems:"3000" doc:"On a board of 1200 by 900: x, y and pressure from 0 to 100 for each point of a pen, two corners for a shape, or one for a text."`
	Targets []string `json:"targets,omitempty" maxItems:"200" doc:"The ids of the marks to erase or undo."`
}

// Mark is an entry with the id that its sender gave it.
type Mark struct {
	ID string `json:"id" minLength:"8" maxLength:"40" doc:"Random, and the same when it is sent again."`
	Entry
}

// Event is one line of a room's log.
type Event struct {
	Seq    int    `json:"seq"`
	Author string `json:"author" enum:"teacher,learner,meno"`
	Mark
	Parts []quiz.Part `json:"parts,omitempty" doc:"A chat message, ready to be shown."`
}

// News is a room, and some of its events in order. There are more if the last is not at its version.
type News struct {
	Room
	Events []Event `json:"events"`
}

type watch struct {
	roomID
	After int `query:"after" minimum:"0" doc:"The seq of the last event that the caller has."`
	Wait  int `query:"wait" minimum:"0" maximum:"30" doc:"Seconds to wait for another."`
}

type drawing struct {
	roomID
	Marks []Mark `json:"marks" minItems:"1" maxItems:"20"`
}

type saying struct {
	roomID
	EventID string `json:"event_id,omitempty" minLength:"8" maxLength:"40" doc:"Random, and the same when it is sent again."`
	Text    string `json:"text" limit:"message"`
}

func (s *Rooms) watch(ctx context.Context, caller op.Caller, in watch) (news News, err error) {
	// A teacher's presence is noted at each look, so a wait must be well inside the room's patience.
	wait := min(time.Duration(in.Wait)*time.Second, s.o.Patience/4)
	err = s.o.Bus.Await(ctx, wait, []string{in.ID}, func() (found bool, err error) {
		if news.Room, err = s.find(ctx, s.o.DB, caller, in.ID); err != nil {
			return false, err
		}
		return news.Version > in.After || news.Status == ended, cmp.Or(s.stay(ctx, news.Room), s.attendance(ctx, caller, news.Room))
	})
	if err != nil {
		return News{}, err
	}
	news.Problem = quiz.Word(news.Problem.Text, s.o.Limits)
	news.Events, err = db.All(ctx, s.o.DB, s.scanEvent,
		`SELECT seq, id, author, content FROM room_events WHERE room_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq LIMIT $4`, in.ID, in.After, news.Version, eventsAtOnce)
	return news, err
}

func (s *Rooms) scanEvent(row db.Row) (e Event, err error) {
	var content string
	if err = row.Scan(&e.Seq, &e.ID, &e.Author, &content); err == nil {
		err = json.Unmarshal([]byte(content), &e.Entry)
	}
	if e.Kind == "chat" {
		e.Parts = quiz.Word(e.Text, s.o.Limits).Parts
	}
	return e, err
}

// append reports false for a mark that is there already.
func (s *Rooms) append(ctx context.Context, tx *db.Tx, r *Room, author string, m Mark) (added bool, err error) {
	content, err := json.Marshal(m.Entry)
	if err != nil {
		return false, err
	}
	rows, err := tx.Exec(ctx, `INSERT INTO room_events (room_id, seq, id, author, content, created_at) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (room_id, id) DO NOTHING`,
		r.ID, r.Version+1, m.ID, author, string(content), s.o.Now())
	if err != nil {
		return false, fmt.Errorf("store a room's event: %w", err)
	}
	r.Version += int(rows)
	return rows == 1, nil
}

func (s *Rooms) note(ctx context.Context, tx *db.Tx, r *Room, e Entry) error {
	_, err := s.append(ctx, tx, r, meno, Mark{db.NewID(), e})
	return err
}

func (s *Rooms) say(ctx context.Context, caller op.Caller, in saying) (op.None, error) {
	text := strings.TrimSpace(in.Text)
	if text == "" {
		return op.None{}, op.Errorf(op.Invalid, "Type a message first.")
	}
	return s.post(ctx, caller, in.ID, Mark{cmp.Or(in.EventID, db.NewID()), Entry{Kind: "chat", Text: text}})
}

func (s *Rooms) draw(ctx context.Context, caller op.Caller, in drawing) (op.None, error) {
	for i, m := range in.Marks {
		if !m.isDrawn() {
			return op.None{}, op.Errorf(op.Invalid, "Mark %d is not a whole mark within the board. Check its kind, points, text and targets.", i+1)
		}
	}
	return s.post(ctx, caller, in.ID, in.Marks...)
}

// post stores what one side sent. Signs of harm are answered and raised whatever else would be refused.
func (s *Rooms) post(ctx context.Context, caller op.Caller, id string, marks ...Mark) (op.None, error) {
	concerns := map[string]safety.Concern{}
	for _, m := range marks {
		if m.Text != "" && !account.IsTeacher(caller) {
			concerns[m.ID] = s.o.Safety.Screen(ctx, caller, m.Text)
		}
	}
	var refusal error
	_, err := s.change(ctx, caller, id, func(tx *db.Tx, r *Room) error {
		for _, m := range marks {
			if concern := concerns[m.ID]; concern != "" {
				if err := s.care(ctx, tx, r, m, concern); err != nil {
					return err
				}
			} else if refused := r.refuses(m); refused != nil {
				refusal = refused
			} else if _, err := s.append(ctx, tx, r, r.Side, m); err != nil {
				return err
			}
		}
		return nil
	})
	return op.None{}, cmp.Or(err, refusal)
}

func (r *Room) refuses(m Mark) error {
	switch {
	case r.Status == ended:
		return errEnded
	case r.Side == learner && r.Status == invited:
		return op.Errorf(op.Conflict, "Join the room first.")
	case r.Side == learner && !r.MayDraw && m.Kind != "chat":
		return op.Errorf(op.Forbidden, "Your pen is switched off just now.")
	case r.Version >= mostEvents:
		return op.Errorf(op.Conflict, "This room is full: it holds %d marks and messages. Start another.", mostEvents)
	}
	return nil
}

// care puts the words in the chat, even if they were written on the board, with the fixed reply under them.
func (s *Rooms) care(ctx context.Context, tx *db.Tx, r *Room, m Mark, concern safety.Concern) error {
	if added, err := s.append(ctx, tx, r, r.Side, Mark{m.ID, Entry{Kind: "chat", Text: m.Text}}); !added {
		return err
	}
	return cmp.Or(s.note(ctx, tx, r, Entry{Kind: "care", Text: s.o.Safety.Reply(concern)}),
		s.o.Safety.Raise(ctx, tx, safety.Alert{Learner: r.learnerID, Concern: concern, Place: "room", SourceID: r.ProblemID, Text: m.Text}))
}

// isDrawn reports whether an entry is a well-formed mark.
func (e Entry) isDrawn() bool {
	const mostTextChars, longestID = 200, 40
	ranges, points, hasText, targets := []int{boardWidth, boardHeight}, len(e.Points), e.Text != "", len(e.Targets)
	var whole bool
	switch e.Kind {
	case "pen":
		ranges, whole = append(ranges, 100), points > 0 && points%3 == 0 && !hasText && targets == 0
	case "line", "rectangle", "ellipse":
		whole = points == 4 && !hasText && targets == 0
	case "text":
		whole = points == 2 && hasText && utf8.RuneCountInString(e.Text) <= mostTextChars && targets == 0
	case "erase", "undo":
		whole = points == 0 && !hasText && targets > 0 && !slices.ContainsFunc(e.Targets, func(id string) bool { return len(id) > longestID })
	case "clear":
		whole = points == 0 && !hasText && targets == 0
	}
	for i, value := range e.Points {
		whole = whole && value >= 0 && value <= ranges[i%len(ranges)]
	}
	return whole
}
