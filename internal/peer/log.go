package peer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"go.yaml.in/yaml/v4"

	"meno/internal/account/class"
	"meno/internal/peer/research"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Record is a session in brief.
type Record struct {
	ID          string     `json:"id" yaml:"session,omitempty"`
	LearnerID   string     `json:"learner_id" yaml:"learner_id,omitempty"`
	Learner     string     `json:"learner" yaml:"learner"`
	Exercise    string     `json:"exercise" yaml:"exercise"`
	Title       string     `json:"title" yaml:"title"`
	Version     string     `json:"version" yaml:"exercise_version"`
	Consented   bool       `json:"consented" yaml:"consented"`
	Latest      bool       `json:"latest" yaml:"latest"`
	StartedAt   time.Time  `json:"started_at" yaml:"started_at"`
	WorkedAt    time.Time  `json:"worked_at" yaml:"worked_at"`
	CompletedAt *time.Time `json:"completed_at,omitempty" yaml:"completed_at,omitempty"`

	pseudonym string
}

// Log is a session in full.
type Log struct {
	Record `yaml:",inline"`
	Events []Event `json:"events" yaml:"events"`
}

// Filter chooses sessions. The zero value chooses everybody's.
type Filter struct {
	Class, Learner, Exercise, Session string
	// From and Until bound when a session began. Until is not included.
	From, Until time.Time
	// Consented keeps those of learners who have agreed to the class's study, or with no class to any.
	Consented bool
}

// records reads the sessions that come before a place, in the order of when they began, newest first.
func records(ctx context.Context, from db.Reader, f Filter, before op.Cursor, limit int) ([]Record, error) {
	const consented = `EXISTS (SELECT 1 FROM (` + research.Consenting + `) y WHERE y.account_id = s.account_id AND ($1 = '' OR y.class_id = $1))`
	return db.All(ctx, from, func(row db.Row) (r Record, err error) {
		var completed time.Time
		err = row.Scan(&r.ID, &r.LearnerID, &r.Learner, &r.pseudonym, &r.Exercise, &r.Title, &r.Version, &r.Consented, &r.Latest, &r.StartedAt, &r.WorkedAt, &completed)
		if !completed.IsZero() {
			r.CompletedAt = &completed
		}
		return r, err
	}, `
		SELECT s.id, a.id, COALESCE((SELECT name FROM class_members WHERE class_id = $1 AND account_id = a.id), a.name), p.pseudonym,
			s.exercise_id, s.title, s.version, `+consented+`, s.latest, s.created_at, s.updated_at, s.completed_at
		FROM peer_sessions s JOIN accounts a ON a.id = s.account_id JOIN pseudonyms p ON p.account_id = a.id
		WHERE ($1 = '' OR s.account_id IN (SELECT learner_id FROM taught WHERE class_id = $1 AND s.updated_at < ended_at))
			AND ($2 = '' OR a.id = $2) AND ($3 = '' OR s.exercise_id = $3) AND ($4 = '' OR s.id = $4) AND s.created_at >= $5 AND s.created_at < $6
			AND (NOT $7 OR `+consented+`) AND (s.created_at, s.id) < ($8, $9)
		ORDER BY s.created_at DESC, s.id DESC LIMIT $10`,
		f.Class, f.Learner, f.Exercise, f.Session, cmp.Or(f.From, time.UnixMicro(1)), cmp.Or(f.Until, op.Newest.At), f.Consented, before.At, before.ID, limit)
}

func placeOf(r Record) op.Cursor { return op.Cursor{At: r.StartedAt, ID: r.ID} }

func readLog(ctx context.Context, from db.Reader, r Record) (Log, error) {
	events, err := readEvents(ctx, from, r.ID, `kind <> $2`, cared)
	return Log{r, events}, err
}

// Export writes each session as a YAML document, newest first, and counts them. With pseudonyms it leaves out every name and id.
func Export(ctx context.Context, from db.Reader, out io.Writer, f Filter, pseudonyms bool) (count int, err error) {
	const page = 200
	for before := op.Newest; ; {
		found, err := records(ctx, from, f, before, page)
		if err != nil || len(found) == 0 {
			return count, err
		}
		for _, r := range found {
			log, err := readLog(ctx, from, r)
			if before = placeOf(r); pseudonyms {
				log.ID, log.LearnerID, log.Learner = "", "", r.pseudonym
			}
			text, dumpErr := yaml.Dump(log, yaml.WithIndent(2), yaml.WithLineWidth(-1))
			if err = cmp.Or(err, dumpErr); err == nil {
				_, err = fmt.Fprintf(out, "---\n%s", text)
			}
			if err != nil {
				return count, fmt.Errorf("export a session: %w", err)
			}
			count++
		}
	}
}

type recordPage struct {
	class.ID
	Learner  string `query:"learner" maxLength:"64"`
	Exercise string `query:"exercise" maxLength:"300"`
	op.Page
}

// Records is a page of sessions.
type Records struct {
	Sessions   []Record `json:"sessions"`
	NextCursor string   `json:"next_cursor,omitempty"`
}

func (t *Teach) listRecords(ctx context.Context, caller op.Caller, in recordPage) (list Records, err error) {
	if _, err := class.Taught(ctx, t.o.DB, caller.ID, in.ClassID); err != nil {
		return Records{}, err
	}
	list.Sessions, list.NextCursor, err = op.ReadPage(in.Page, func(before op.Cursor, limit int) ([]Record, error) {
		return records(ctx, t.o.DB, Filter{Class: in.ClassID, Learner: in.Learner, Exercise: in.Exercise}, before, limit)
	}, placeOf)
	return list, err
}

type recordID struct {
	class.ID
	Session string `path:"session" doc:"The session's id."`
}

func (t *Teach) getLog(ctx context.Context, caller op.Caller, in recordID) (Log, error) {
	_, classErr := class.Taught(ctx, t.o.DB, caller.ID, in.ClassID)
	found, err := records(ctx, t.o.DB, Filter{Class: in.ClassID, Session: in.Session}, op.Newest, 1)
	if err := cmp.Or(classErr, err); err != nil || len(found) == 0 {
		return Log{}, cmp.Or(err, op.Errorf(op.NotFound, "That work isn't by one of this class's learners."))
	}
	return readLog(ctx, t.o.DB, found[0])
}

type exportQuery struct {
	class.ID
	Exercise   string `query:"exercise" maxLength:"300"`
	Consented  bool   `query:"consented" doc:"Only learners who have agreed to the class's study."`
	Pseudonyms bool   `query:"pseudonyms" doc:"Put a stable pseudonym in place of each name and id."`
}

func (t *Teach) export(ctx context.Context, caller op.Caller, in exportQuery) (op.Download, error) {
	_, err := class.Taught(ctx, t.o.DB, caller.ID, in.ClassID)
	return op.Download{MediaType: "application/yaml; charset=utf-8", Name: "meno-sessions.yaml", Write: func(w io.Writer) error {
		_, err := Export(ctx, t.o.DB, w, Filter{Class: in.ClassID, Exercise: in.Exercise, Consented: in.Consented}, in.Pseudonyms)
		return err
	}}, err
}
