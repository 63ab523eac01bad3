package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
)

// The kinds of digest. They are stored.
const (
	ofSummary = "summary"
	ofCards   = "cards"
)

// Progress is how far a summary or a deck has been made.
type Progress struct {
	Status      string    `json:"status" enum:"none,working,ready"`
	Calls       int       `json:"calls" doc:"How many calls a model would take to make it, or is taking. It is 0 if none is connected."`
	CallsDone   int       `json:"calls_done"`
	Note        string    `json:"note,omitempty" doc:"Why it has paused, or is partly built in."`
	PausedUntil time.Time `json:"paused_until,omitzero"`
}

// digest is a row of digests. A model reads a document in parts, one to a step, so that all of it is covered and none is paid for twice.
type digest struct {
	id, learner, document, kind string
	parts                       [][2]int
	steps, done                 int
	note                        string
	pausedAt                    time.Time
	summary                     summary
}

type digestOrder struct {
	library.ID
	UseModel bool `json:"use_model,omitempty" doc:"Spend the calls that the last answer named. Otherwise it is built in, and made at once."`
}

func loadDigest(ctx context.Context, from db.Reader, where string, args ...any) (d digest, err error) {
	var parts, made string
	err = from.Row(ctx, `SELECT id, account_id, document_id, kind, parts, steps, steps_done, note, paused_at, summary FROM digests WHERE `+where, args...).
		Scan(&d.id, &d.learner, &d.document, &d.kind, &parts, &d.steps, &d.done, &d.note, &d.pausedAt, &made)
	if err != nil {
		return d, err
	}
	return d, cmp.Or(json.Unmarshal([]byte(parts), &d.parts), json.Unmarshal([]byte(made), &d.summary))
}

// progress reads a learner's digest of a document that they may still read.
func (s *Study) progress(ctx context.Context, learner, document, kind string) (digest, Progress, error) {
	spine, err := s.o.Library.Spine(ctx, learner, document)
	if err != nil {
		return digest{}, Progress{}, err
	}
	d, err := loadDigest(ctx, s.o.DB, `account_id = $1 AND document_id = $2 AND kind = $3`, learner, document, kind)
	p := Progress{Status: "ready", Calls: d.steps, CallsDone: d.done, Note: d.note, PausedUntil: d.pausedAt}
	switch {
	case errors.Is(err, db.ErrNoRows):
		p.Status = "none"
	case err != nil:
		return d, p, err
	case d.done < d.steps:
		p.Status = "working"
		return d, p, nil
	}
	if p.Calls = 0; s.o.Model.Connected() && spine.Status == library.Ready {
		next := digest{learner: learner, document: document, kind: kind}
		if err := s.divide(ctx, &next); !isGone(err) {
			p.Calls = next.steps
			return d, p, err
		}
	}
	return d, p, nil
}

// divide cuts a document into parts that a model can take in.
func (s *Study) divide(ctx context.Context, d *digest) error {
	const roomiest = 12_000 // past this, a model skims
	m, err := s.o.Library.Material(ctx, d.learner, d.document, "")
	pieces, rolesErr := s.o.Library.Pieces(ctx, m.Passages)
	room, used := min(roomiest, s.o.Model.Room()), 0
	for _, p := range pieces {
		if p.Role != "" {
			continue
		}
		if used += len(p.Text); len(d.parts) == 0 || used > room {
			d.parts, used = append(d.parts, [2]int{p.Passage}), len(p.Text)
		}
		d.parts[len(d.parts)-1][1] = p.Passage
	}
	if d.steps = len(d.parts); d.kind == ofSummary && d.steps > 1 {
		d.steps++ // to sum up the parts
	}
	return cmp.Or(err, rolesErr)
}

// begin replaces a digest. A built-in one is stored whole; a model's is left to its job.
func (s *Study) begin(ctx context.Context, caller op.Caller, in digestOrder, kind string) error {
	d := digest{id: db.NewID(), learner: caller.ID, document: in.DocumentID, kind: kind}
	r, err := s.read(ctx, caller.ID, d.document, "")
	var cards []gist.Card
	switch {
	case err != nil:
	case len(r.Teaching) == 0:
		err = op.Errorf(op.Conflict, "That document has only exercises or answers. Take an exercise to Solve instead.")
	case in.UseModel && !s.o.Model.Connected():
		err = op.Errorf(op.Conflict, "No AI model is connected. Meno can make a simpler one by itself.")
	case in.UseModel:
		err = s.divide(ctx, &d)
	case kind == ofSummary:
		d.summary.extract(r, mostPoints)
	default:
		cards = gist.Cards(r.Teaching, builtInCards)
	}
	if err != nil {
		return err
	}
	return s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := library.Touch(ctx, tx, d.document, s.o.Now()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO digests (account_id, document_id, kind, id, parts, steps, steps_done, note, summary, created_at) VALUES ($1, $2, $3, $4, $5, $6, 0, '', $7, $8)
			ON CONFLICT (document_id, account_id, kind) DO UPDATE SET id = $4, parts = $5, steps = $6, steps_done = 0, note = '', paused_at = NULL, summary = $7, created_at = $8`,
			d.learner, d.document, kind, d.id, encode(d.parts), d.steps, encode(d.summary), s.o.Now())
		if err == nil && kind == ofCards {
			_, err = tx.Exec(ctx, `DELETE FROM flashcards WHERE account_id = $1 AND document_id = $2 AND NOT edited AND due_day IS NULL`, d.learner, d.document)
		}
		if err == nil && d.steps > 0 {
			return s.digesting.Queue(ctx, tx, task{d.id, account.Spender(caller)})
		}
		return cmp.Or(err, s.addCards(ctx, tx, d, cards))
	})
}

// encode is for values that always marshal.
func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// digestPart is the job that takes one step, and queues itself for the next.
func (s *Study) digestPart(ctx context.Context, t task) error {
	d, err := loadDigest(ctx, s.o.DB, `id = $1`, t.ID)
	if err != nil || d.done >= d.steps {
		return op.Found(err, nil)
	}
	was := d.done
	if d.done++; !d.pausedAt.IsZero() {
		d.note, d.pausedAt = "", time.Time{}
	}
	cards, err := s.step(ctx, t, &d, was)
	switch until := llm.PausedUntil(err, s.o.Now()); {
	case !until.IsZero():
		_, storeErr := s.o.DB.Exec(ctx, `UPDATE digests SET note = $2, paused_at = $3 WHERE id = $1`, d.id, llm.Excuse(err), until)
		return cmp.Or(storeErr, jobs.Later(until))
	case isGone(err):
		d.done, d.note = d.steps, err.Error()
	case err != nil && !jobs.LastTry(ctx, err) && !errors.Is(err, llm.ErrBadReply) && !errors.Is(err, llm.ErrTooLong):
		return err
	case err != nil:
		d.note = llm.Excuse(err) + " Meno has done some of this by itself."
	}
	ctx = context.WithoutCancel(ctx)
	return s.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `UPDATE digests SET steps_done = $3, note = $4, paused_at = NULL, summary = $5 WHERE id = $1 AND steps_done = $2`,
			d.id, was, d.done, d.note, encode(d.summary))
		if err != nil || changed == 0 {
			return err
		}
		if err := s.addCards(ctx, tx, d, cards); err != nil || d.done == d.steps {
			return err
		}
		return s.digesting.Queue(ctx, tx, t)
	})
}

// giveUpDigest keeps the parts that were made.
func (s *Study) giveUpDigest(ctx context.Context, t task) error {
	_, err := s.o.DB.Exec(ctx, `UPDATE digests SET steps_done = steps, note = $2, paused_at = NULL WHERE id = $1 AND steps_done < steps`,
		t.ID, "This was not finished. "+jobs.OwnFault)
	return err
}

// step gives what is built in along with a model's error, in case the model is not to be asked again.
func (s *Study) step(ctx context.Context, t task, d *digest, part int) ([]gist.Card, error) {
	request := llm.Request{For: t.For, Purpose: d.kind, Background: true, Fast: true, MaxTokens: 1200}
	if part == len(d.parts) {
		return nil, s.sumUp(ctx, request, &d.summary)
	}
	passages, err := s.o.Library.Passages(ctx, d.learner, d.document, d.parts[part][0], d.parts[part][1])
	r, sortErr := s.sort(ctx, passages...)
	level, levelErr := account.LevelOf(ctx, s.o.DB, d.learner)
	if err := cmp.Or(err, sortErr, levelErr); err != nil || len(r.Teaching) == 0 {
		return nil, err
	}
	values := prompt.Values{"passages": gist.Quote(r.Teaching), "manner": level.Manner()}
	if d.kind == ofCards {
		return s.writeCards(ctx, s.o.Prompts.Fill("doc_flashcards", values).In(request), r)
	}
	return nil, s.summarisePart(ctx, s.o.Prompts.Fill("doc_summary", values).In(request), r, d)
}
