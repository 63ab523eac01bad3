package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"meno/internal/library"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Subtopic is what a conversation is remembered under.
type Subtopic struct {
	Document string `query:"document" maxLength:"40" doc:"The document's id."`
	Section  string `query:"section" maxLength:"40" doc:"The section's id, or none for what was said outside any."`
}

// Event is one thing that was said or done.
type Event struct {
	Role string    `json:"role" enum:"learner,tutor,note" doc:"A note is Meno's own record, such as a checkpoint's mark."`
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

// The roles. They are stored.
const (
	ByLearner = "learner"
	ByTutor   = "tutor"
	Note      = "note"
)

const (
	// SummaryChars is the most that a summary holds.
	SummaryChars = 12_000
	// FullTool is the name by which a model asks for the log.
	FullTool = "get_subtopic_memory_full"
)

// Remember adds to a subtopic's log, in the transaction that stores the turn.
func Remember(ctx context.Context, tx *db.Tx, learner, sourceID string, under Subtopic, events []Event) error {
	rows := make([][]any, len(events))
	for i, e := range events {
		rows[i] = []any{db.NewID(), learner, under.Document, under.Section, sourceID, e.Role, e.Text, e.brief(), e.At}
	}
	return tx.Insert(ctx, "subtopic_events (id, account_id, document_id, section_id, source_id, role, text, brief, created_at)", rows)
}

// brief is an event's line of the summary. It keeps more of the learner than of the tutor, whose words the book has anyway.
func (e Event) brief() string {
	const longest, longestOfTutor = 240, 160
	var words []string
	for _, s := range prose.Stretches(e.Text) {
		words = append(words, strings.ReplaceAll(s.Text, "**", ""))
	}
	switch text := strings.Join(words, " "); e.Role {
	case ByLearner:
		return "Learner: " + prose.Line(text, longest)
	case ByTutor:
		return "Tutor: " + prose.Line(text, longestOfTutor)
	default:
		return prose.Line(text, longest)
	}
}

// ForgetSource deletes what was said in a chat that is being deleted.
func ForgetSource(ctx context.Context, tx *db.Tx, learner, sourceID string) error {
	_, err := tx.Exec(ctx, `DELETE FROM subtopic_events WHERE account_id = $1 AND source_id = $2`, learner, sourceID)
	return err
}

const ofSubtopic = ` FROM subtopic_events WHERE account_id = $1 AND document_id = $2 AND section_id = $3`

// Summary gives the newest lines that fit in so many characters, oldest first. It is made from the log each time, so it rolls on
// with no model call, and what is erased is gone from it too.
func (m *Memory) Summary(ctx context.Context, learner string, of Subtopic, chars int) ([]string, error) {
	const shortestLine = 40 // on average, at least
	chars = min(chars, SummaryChars)
	lines, err := db.All(ctx, m.o.DB, db.Column[string], `SELECT brief`+ofSubtopic+` ORDER BY id DESC LIMIT $4`, learner, of.Document, of.Section, chars/shortestLine)
	for i, line := range lines {
		if chars -= utf8.RuneCountInString(line) + 1; chars < 0 {
			lines = lines[:i]
			break
		}
	}
	slices.Reverse(lines)
	return lines, err
}

// Log is the end of a subtopic's log, word for word.
type Log struct {
	Events     []Event `json:"events" doc:"Oldest first."`
	NextCursor string  `json:"next_cursor,omitempty" doc:"Present if there are older events. Send it as cursor to get them."`
}

type logQuery struct {
	Subtopic
	Chars  int    `query:"max_chars" default:"24000" minimum:"200" maximum:"48000" doc:"The newest events that fit are given. One that alone is too long is cut."`
	Cursor string `query:"cursor" maxLength:"40"`
}

func (m *Memory) getLog(ctx context.Context, caller op.Caller, in logQuery) (log Log, err error) {
	const mostEvents = 400
	if _, err := m.o.Library.Spine(ctx, caller.ID, in.Document); err != nil {
		return log, err
	}
	var ids []string
	events, err := db.All(ctx, m.o.DB, func(row db.Row) (e Event, err error) {
		ids = append(ids, "")
		err = row.Scan(&ids[len(ids)-1], &e.Role, &e.Text, &e.At)
		return e, err
	}, `SELECT id, role, text, created_at`+ofSubtopic+` AND ($4 = '' OR id < $4) ORDER BY id DESC LIMIT $5`, caller.ID, in.Document, in.Section, in.Cursor, mostEvents+1)
	for i, e := range events {
		length := utf8.RuneCountInString(e.Text)
		if i > 0 && (length > in.Chars || i == mostEvents) {
			log.NextCursor = ids[i-1]
			break
		}
		if length > in.Chars {
			e.Text = prose.Line(e.Text, in.Chars)
		}
		log.Events, in.Chars = append(log.Events, e), in.Chars-length
	}
	slices.Reverse(log.Events)
	return log, err
}

// Recollection is a subtopic's summary.
type Recollection struct {
	Summary string `json:"summary" doc:"At most 12,000 characters, with the newest last. A model with a small context is given less."`
}

func (m *Memory) getSummary(ctx context.Context, caller op.Caller, in Subtopic) (Recollection, error) {
	if _, err := m.o.Library.Spine(ctx, caller.ID, in.Document); err != nil {
		return Recollection{}, err
	}
	lines, err := m.Summary(ctx, caller.ID, in, SummaryChars)
	return Recollection{strings.Join(lines, "\n")}, err
}

// Remembered is a subtopic that has a log.
type Remembered struct {
	Place
	Events    int       `json:"events"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Subtopics is a page of them.
type Subtopics struct {
	Subtopics  []Remembered `json:"subtopics"`
	NextCursor string       `json:"next_cursor,omitempty"`
}

func (m *Memory) listSubtopics(ctx context.Context, caller op.Caller, in op.Page) (list Subtopics, err error) {
	list.Subtopics, list.NextCursor, err = op.ReadPage(in, func(before op.Cursor, limit int) ([]Remembered, error) {
		return db.All(ctx, m.o.DB, func(row db.Row) (r Remembered, err error) {
			err = row.Scan(&r.Document, &r.Title, &r.Section, &r.SectionTitle, &r.Events, &r.UpdatedAt)
			r.SectionTitle = cmp.Or(r.SectionTitle, r.Title)
			return r, err
		}, `
			SELECT d.id, d.title, e.section_id, COALESCE((SELECT title FROM sections s WHERE s.document_id = d.id AND s.id = e.section_id), ''), e.events, e.latest
			FROM (SELECT document_id, section_id, COUNT(*) AS events, MAX(created_at) AS latest FROM subtopic_events WHERE account_id = $1 GROUP BY document_id, section_id) e
			JOIN documents d ON d.id = e.document_id WHERE d.id IN (`+library.Readable+`) AND (e.latest, d.id || e.section_id) < ($2, $3)
			ORDER BY e.latest DESC, d.id || e.section_id DESC LIMIT $4`, caller.ID, before.At, before.ID, limit)
	}, func(r Remembered) op.Cursor { return op.Cursor{At: r.UpdatedAt, ID: r.Document + r.Section} })
	return list, err
}

func (m *Memory) eraseSubtopic(ctx context.Context, caller op.Caller, in Subtopic) (op.None, error) {
	rows, err := m.o.DB.Exec(ctx, `DELETE`+ofSubtopic, caller.ID, in.Document, in.Section)
	return op.Changed(rows, err, op.Errorf(op.NotFound, "Meno remembers nothing there. It may have been erased already."))
}

func (m *Memory) eraseAll(ctx context.Context, caller op.Caller, _ op.None) (op.None, error) {
	_, err := m.o.DB.Exec(ctx, `DELETE FROM subtopic_events WHERE account_id = $1`, caller.ID)
	return op.None{}, err
}
