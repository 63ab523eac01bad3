package library

import (
	"cmp"
	"context"
	"fmt"

	"meno/internal/library/index"
	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
)

// Where a page's text came from, or why it has none. These are stored.
const (
	fromFile  = "file"
	fromModel = "model"
	unread    = "unread"
	damaged   = "damaged"
)

type page struct {
	number                      int
	label, margin, source, text string
	hidden                      bool
}

// PassageChars is the most characters in a passage.
const PassageChars = 1500

// perPage makes a passage's number tell its page, so that a search can skip pages without reading rows.
const perPage = 256

// indexed is pages made ready to store, so that the work is done outside the transaction.
type indexed struct {
	size               index.Size
	passages, postings [][]any
}

func passagesOf(page string) []string {
	texts := prose.Pack(prose.Stretches(page), PassageChars, func(prose.Stretch, int) bool { return true })
	if len(texts) > perPage {
		texts = prose.Pack(prose.Stretches(page), PassageChars, func(prose.Stretch, int) bool { return false })
	}
	return texts[:min(len(texts), perPage)]
}

// indexPages names the batch by its first passage.
func indexPages(id string, pages []page) (x indexed) {
	var batch index.Batch
	for _, p := range pages {
		for i, text := range passagesOf(p.text) {
			batch.Add(p.number*perPage+i, text)
			x.passages = append(x.passages, []any{id, p.number*perPage + i, text})
		}
	}
	for bucket, data := range batch.Buckets() {
		x.postings = append(x.postings, []any{id, bucket, x.passages[0][1], data})
	}
	x.size = index.Size{Passages: batch.Passages, Terms: batch.Terms}
	return x
}

func (x indexed) store(ctx context.Context, tx *db.Tx, id string) error {
	_, err := tx.Exec(ctx, `UPDATE documents SET passages = passages + $2, terms = terms + $3 WHERE id = $1`, id, x.size.Passages, x.size.Terms)
	return cmp.Or(err,
		tx.Insert(ctx, "passages (document_id, number, text)", x.passages),
		tx.Insert(ctx, "postings (document_id, bucket, batch, data)", x.postings))
}

// storeBatch adds a document's next pages, unless another run of the job has.
func (l *Library) storeBatch(ctx context.Context, id string, total int, pages []page) error {
	x := indexPages(id, pages)
	return l.change(ctx, id, func(tx *db.Tx, d record) error {
		if d.PagesDone != pages[0].number-1 {
			return fmt.Errorf("store page %d: the document is at page %d", pages[0].number, d.PagesDone)
		}
		return insertPages(ctx, tx, id, total, pages, x)
	})
}

func insertPages(ctx context.Context, tx *db.Tx, id string, total int, pages []page, x indexed) error {
	rows := make([][]any, len(pages))
	for i, p := range pages {
		rows[i] = []any{id, p.number, p.label, p.margin, p.source, p.text}
	}
	_, err := tx.Exec(ctx, `UPDATE documents SET pages = $2, pages_done = pages_done + $3 WHERE id = $1`, id, total, len(pages))
	return cmp.Or(err, tx.Insert(ctx, "document_pages (document_id, number, label, margin, source, text)", rows), x.store(ctx, tx, id))
}

func readPages(ctx context.Context, from db.Reader, id string) ([]page, error) {
	return db.All(ctx, from, func(row db.Row) (p page, err error) {
		err = row.Scan(&p.number, &p.label, &p.margin, &p.source, &p.text)
		return p, err
	}, `SELECT number, label, margin, source, text FROM document_pages WHERE document_id = $1 ORDER BY number`, id)
}

func forOutline(pages []page) []outline.Page {
	all := make([]outline.Page, len(pages))
	for i, p := range pages {
		all[i] = outline.Page{Text: p.text, Label: p.label}
	}
	return all
}
