package grader

import (
	"cmp"
	"context"
	"errors"
	"time"

	"meno/internal/grader/mark"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/unusable"
)

// advance queues all that can be done next for a paper, and for those of its scripts that are loaded. Doing it twice is harmless.
func (g *Grader) advance(ctx context.Context, tx *db.Tx, b *bundle) (err error) {
	if b.stage == held && b.files.areRead() { // a typed paper costs nothing, so there is nothing to ask
		b.stage = reading
		err = b.save(ctx, tx)
	}
	if b.stage == reading {
		if err = cmp.Or(err, g.queuePages(ctx, tx, b, b.files)); b.files.areRead() {
			err = cmp.Or(err, g.splitting.Queue(ctx, tx, task{Paper: b.id}))
		}
	}
	for _, s := range b.scripts {
		if s.stage != reading {
			continue
		}
		if err = cmp.Or(err, g.queuePages(ctx, tx, b, s.files)); b.stage == ready && s.files.areRead() {
			err = cmp.Or(err, g.pairing.Queue(ctx, tx, task{Paper: b.id, Grading: s.id}))
		}
	}
	return err
}

func (g *Grader) queuePages(ctx context.Context, tx *db.Tx, b *bundle, fs files) (err error) {
	for _, p := range fs.pages(held) {
		p.state = queued
		err = cmp.Or(err, p.save(ctx, tx), g.transcribing.Queue(ctx, tx, task{b.id, p.file.grading, p.id}))
	}
	return err
}

// resume starts what is held, and sends back what has failed. Whatever was finished is kept.
func (g *Grader) resume(ctx context.Context, tx *db.Tx, b *bundle) (err error) {
	retry := func(fs files) bool {
		pages := g.retriable(fs)
		for _, p := range pages {
			p.state, p.note = held, ""
			err = cmp.Or(err, p.save(ctx, tx))
		}
		return len(pages) > 0
	}
	first := b.stage != ready && b.class != "" // the scripts' cost is not known until the questions are
	if retry(b.files) || b.stage == held {
		b.stage, b.version = reading, b.version+1
		err = cmp.Or(err, b.save(ctx, tx))
	}
	for _, s := range b.scripts {
		if !first && (retry(s.files) || s.stage == held || b.stage != ready || len(g.unfinished(s)) > 0) {
			s.stage, s.version = reading, s.version+1
			err = cmp.Or(err, s.save(ctx, tx))
		}
	}
	return cmp.Or(err, g.advance(ctx, tx, b))
}

// retriable lists the pages that a model could have another go at.
func (g *Grader) retriable(fs files) []*page {
	if !g.o.Model.SeesImages() {
		return nil
	}
	return fs.pages(failed)
}

// unfinished lists the answers that a model has failed on, or that were waiting for one to be connected.
func (g *Grader) unfinished(s *script) (answers []*answer) {
	for _, a := range s.answers {
		if a.state == failed && a.Override == nil && (g.o.Model.Connected() || a.Mark.Review == jobs.OwnFault) {
			answers = append(answers, a)
		}
	}
	return answers
}

// putOff decides what a job does about a model's error. It gives the error with which the job should end
// for now, having noted any pause, or nil if the part has failed for good.
func (g *Grader) putOff(ctx context.Context, cause error, table, id string) error {
	switch until := llm.PausedUntil(cause, g.o.Now()); {
	case !until.IsZero():
		_, err := g.o.DB.Exec(ctx, `UPDATE `+table+` SET paused_at = $2 WHERE id = $1`, id, until)
		return cmp.Or(err, jobs.Later(time.Now().Add(until.Sub(g.o.Now()))))
	case ctx.Err() != nil && !jobs.LastTry(ctx, cause) || errors.Is(ctx.Err(), context.Canceled):
		return cause
	case jobs.LastTry(ctx, cause), unusable.Why(cause) != "", errors.Is(cause, llm.ErrBadReply), errors.Is(cause, llm.ErrTooLong), errors.Is(cause, llm.ErrNotConnected):
		return nil
	}
	return cause
}

// whileThere ends a job quietly once its paper has been deleted.
func whileThere(work func(context.Context, task) error) func(context.Context, task) error {
	return func(ctx context.Context, t task) error {
		if err := work(ctx, t); !errors.Is(err, errGone) {
			return err
		}
		return nil
	}
}

// giveUp fails a job's part, so that no paper is "processing" for ever.
func (g *Grader) giveUp(ctx context.Context, t task) error {
	return g.change(ctx, t.Paper, cmp.Or(t.Grading, allScripts), func(tx *db.Tx, b *bundle) error { return g.failPart(ctx, tx, b, t) })
}

func (g *Grader) failPart(ctx context.Context, tx *db.Tx, b *bundle, t task) (err error) {
	const sendAgain = jobs.OwnFault + " Send the file again to retry."
	switch f, p := b.file(t.Part), b.allFiles().page(t.Part); {
	case f != nil && f.opened, p != nil && p.state != queued, t == task{Paper: b.id} && b.stage != reading:
		return nil // the program ended just after the work was stored
	case f != nil:
		f.opened = true
		_, err = tx.Exec(ctx, `UPDATE paper_files SET opened = TRUE, error = $2 WHERE id = $1`, f.id, sendAgain)
	case p != nil:
		p.state, p.note = failed, jobs.OwnFault
		err = p.save(ctx, tx)
	case t.Grading == "":
		b.stage, b.note = ready, sendAgain
		err = b.save(ctx, tx)
	default:
		s := b.scripts[0]
		for _, q := range b.questions {
			if a := cmp.Or(s.answers[q.Label], &answer{id: db.NewID(), label: q.Label, state: queued}); a.state == queued && (t.Part == "" || t.Part == q.Label) {
				a.state, a.Mark = failed, mark.Mark{Judge: mark.Nobody, Feedback: "This has not been marked yet.", Review: jobs.OwnFault}
				err = cmp.Or(err, a.save(ctx, tx, s))
			}
		}
		if t.Part == "" {
			s.stage = ready
			err = cmp.Or(err, s.save(ctx, tx))
		}
	}
	return cmp.Or(err, g.advance(ctx, tx, b))
}
