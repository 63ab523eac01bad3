package photo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/outage"
)

// worthWaiting is how long after a photo was sent a second reading waits for a busy model. Later, the lesson has moved on.
const worthWaiting = 15 * time.Minute

type rereadArgs struct {
	Photo       string `json:"photo"`
	Owner       string `json:"owner"`
	RemoteGuest bool   `json:"remote_guest,omitempty"`
}

func (a rereadArgs) spender() llm.Spender {
	return llm.Spender{Account: a.Owner, RemoteGuest: a.RemoteGuest}
}

func (p *Photos) queueReread(ctx context.Context, tx *db.Tx, caller op.Caller, id string) error {
	if err := setRereading(ctx, tx, caller.ID, id, true); err != nil {
		return err
	}
	return p.reread.Queue(ctx, tx, rereadArgs{Photo: id, Owner: caller.ID, RemoteGuest: account.Spender(caller).RemoteGuest})
}

// work is the job. It reads a photo again, unless that has been done, and then acts on the reading.
func (p *Photos) work(ctx context.Context, args rereadArgs) error {
	err := p.lookAgain(ctx, args)
	if err == nil {
		err = p.settle(ctx, args)
	}
	if refusal, ok := errors.AsType[*op.Error](err); ok && refusal.Code == op.NotFound {
		return p.giveUp(ctx, args) // the photo or its problem has gone
	}
	return err
}

// giveUp lets the first reading stand, so that nobody goes on waiting.
func (p *Photos) giveUp(ctx context.Context, args rereadArgs) error {
	return p.o.DB.Write(ctx, func(tx *db.Tx) error { return setRereading(ctx, tx, args.Owner, args.Photo, false) })
}

func (p *Photos) lookAgain(ctx context.Context, args rereadArgs) error {
	ph, err := readPhoto(ctx, p.o.DB, args.Owner, args.Photo)
	if err != nil {
		return err
	}
	if _, done := ph.second(); done || !ph.rereading || ph.problemID != "" && !ph.correctable() {
		return nil
	}
	jpeg, err := p.jpeg(ctx, ph)
	if err != nil {
		return err
	}
	second, err := p.transcribe(ctx, args.spender(), ph.kind, jpeg, ph.first().text)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if outage.Of(err) != "" { // the call could not be counted, so it was not made
		return err
	}
	if busy, ok := errors.AsType[*llm.Error](err); ok && !busy.Until.IsZero() && busy.Until.Before(ph.createdAt.Add(worthWaiting)) {
		return jobs.Later(busy.Until)
	}
	return p.o.DB.Write(ctx, func(tx *db.Tx) error {
		ph, err := lockPhoto(ctx, tx, ph)
		if _, done := ph.second(); err != nil || done {
			return err
		}
		return p.record(ctx, tx, ph, second)
	})
}

// settle ends the wait, and tells the lesson what the second reading found. The lock orders it against
// ConfirmProblem: either this sees the confirmation, or that sees this has finished, and queues it anew.
func (p *Photos) settle(ctx context.Context, args rereadArgs) error {
	var ph photo
	var news bool
	err := p.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if ph, err = lockPhoto(ctx, tx, photo{id: args.Photo, owner: args.Owner}); err != nil {
			return err
		}
		second, isRead := ph.second()
		if news = ph.rereading && isRead && ph.problemID != "" && (second.outcome == worrying || ph.correctable()); news {
			return nil
		}
		return setRereading(ctx, tx, ph.owner, ph.id, false)
	})
	if err != nil || !news {
		return err
	}

	finish := func(tx *db.Tx) error { return setRereading(ctx, tx, ph.owner, ph.id, false) }
	switch second, _ := ph.second(); {
	case second.outcome == worrying:
		err = p.lessons.Care(ctx, ph.owner, ph.problemID, second.note, finish)
	case second.supersedes(ph.first(), p.o.Maths):
		err = p.correct(ctx, args.spender(), ph, second.text)
	}
	if err != nil {
		return err
	}
	return p.o.DB.Write(ctx, finish)
}

func (p *Photos) correct(ctx context.Context, learner llm.Spender, ph photo, text string) error {
	var corrected bool
	err := p.lessons.Correct(ctx, learner, ph.problemID, text, func(tx *db.Tx) error {
		corrected = true
		_, err := tx.Exec(ctx, `UPDATE photos SET rereading = FALSE, corrected_at = $3 WHERE id = $1 AND account_id = $2`, ph.id, ph.owner, p.o.Now())
		return err
	})
	if err != nil {
		return fmt.Errorf("correct a problem: %w", err)
	}
	if corrected {
		p.metrics.corrections.Inc()
	}
	return nil
}
