package library

import (
	"cmp"
	"context"
	"errors"
	"time"

	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

// readScans is the owner's yes to one model call for each unread page.
func (l *Library) readScans(ctx context.Context, caller op.Caller, in ID) (Document, error) {
	if _, err := l.own(ctx, caller.ID, in.DocumentID); err != nil {
		return Document{}, err
	}
	if !l.o.Model.SeesImages() {
		return Document{}, op.Errorf(op.Conflict, "Reading a scan or a photo needs an AI model that can see. Ask whoever runs Meno to connect one, and try again.")
	}
	err := l.change(ctx, in.DocumentID, func(tx *db.Tx, d record) error {
		if d.scanning || d.Status != Ready {
			return nil
		}
		_, err := tx.Exec(ctx, `UPDATE documents SET scanning = TRUE, scan_note = '' WHERE id = $1`, d.ID)
		return cmp.Or(err, l.scanning.Queue(ctx, tx, taskFor(d.ID, caller)))
	})
	if err != nil {
		return Document{}, err
	}
	return l.get(ctx, caller, in)
}

// scan is the job that reads one scanned page, and queues itself for the next.
func (l *Library) scan(ctx context.Context, t task) error {
	d, err := load(ctx, l.o.DB, t.Document)
	if err != nil || !d.scanning {
		return err
	}
	p := page{source: fromModel}
	err = l.o.DB.Row(ctx, `SELECT number FROM document_pages WHERE document_id = $1 AND source = 'unread' AND number > $2 ORDER BY number LIMIT 1`,
		d.ID, t.After).Scan(&p.number)
	if errors.Is(err, db.ErrNoRows) {
		return l.finish(ctx, t, nil)
	}
	if err == nil {
		p.text, p.margin, err = l.transcribe(ctx, t, d, p.number)
	}
	switch until := llm.PausedUntil(err, l.o.Now()); {
	case err == nil:
	case !until.IsZero():
		return cmp.Or(l.noteScan(ctx, d.ID, llm.Excuse(err), until), jobs.Later(until))
	case unusable.Why(err) != "":
		p.source = damaged
	case errors.Is(err, llm.ErrBadReply), errors.Is(err, llm.ErrTooLong):
		p.source = unread // the rest need not wait for it
	case jobs.LastTry(ctx, err) || errors.Is(err, llm.ErrNotConnected):
		return cmp.Or(l.noteScan(ctx, d.ID, llm.Excuse(err), time.Time{}), l.finish(ctx, t, nil))
	default:
		return err
	}
	t.After = p.number
	x := indexPages(d.ID, []page{p})
	return l.change(ctx, d.ID, func(tx *db.Tx, _ record) error {
		changed, err := tx.Exec(ctx, `UPDATE document_pages SET source = $3, text = $4, margin = $5 WHERE document_id = $1 AND number = $2 AND source = 'unread'`,
			d.ID, p.number, p.source, p.text, p.margin)
		if err != nil || changed == 0 { // another run has read it, and has queued the next
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE documents SET scan_note = '', paused_at = NULL WHERE id = $1`, d.ID)
		return cmp.Or(err, x.store(ctx, tx, d.ID), l.scanning.Queue(ctx, tx, t))
	})
}

// giveUpScan leaves the pages unread, to be asked for again. It ends the wait first, since finishing may be what failed.
func (l *Library) giveUpScan(ctx context.Context, t task) error {
	changed, err := l.o.DB.Exec(ctx, `UPDATE documents SET status = $2, scanning = FALSE, scan_note = $3, paused_at = NULL WHERE id = $1 AND scanning`,
		t.Document, Ready, jobs.OwnFault)
	if err != nil || changed == 0 {
		return err
	}
	return l.finish(ctx, t, nil)
}

func (l *Library) noteScan(ctx context.Context, id, note string, until time.Time) error {
	_, err := l.o.DB.Exec(ctx, `UPDATE documents SET status = $2, scan_note = $3, paused_at = $4 WHERE id = $1`, id, Ready, note, until)
	return err
}

type transcript struct {
	Text       string `json:"text"`
	PageNumber string `json:"page_number,omitempty"`
}

func (l *Library) transcribe(ctx context.Context, t task, d record, number int) (text, printed string, err error) {
	const maxTokens = 4000
	jpeg, err := l.picture(ctx, d, number, picture.MaxSide)
	if err != nil {
		return "", "", err
	}
	read, _, err := llm.Structured[transcript](ctx, l.o.Model, l.o.Prompts.Fill("doc_read_page", nil).In(llm.Request{
		For: t.spender(), Purpose: "scan", Background: true, MaxTokens: maxTokens, Temperature: new(0.0),
	}, llm.Image{MediaType: picture.MediaType, Data: jpeg}))
	return prose.Clean(read.Text), prose.Line(read.PageNumber, 8), err
}
