package library

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"meno/internal/library/extract"
	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
)

// Ship stores the documents that come with Meno, when the library is first used.
func (l *Library) Ship(ctx context.Context) error {
	l.shipping.Lock()
	defer l.shipping.Unlock()
	if l.shipped {
		return nil
	}
	names, err := fs.Glob(l.o.Shipped, "*.md")
	for _, name := range names {
		err = cmp.Or(err, l.shipOne(db.WithoutRider(ctx), name))
	}
	if l.shipped = err == nil; err != nil {
		return fmt.Errorf("store the built-in documents: %w", err)
	}
	return nil
}

// shipOne keeps a document's id from one version to the next, so that what was made from it stays.
func (l *Library) shipOne(ctx context.Context, name string) error {
	data, err := fs.ReadFile(l.o.Shipped, name)
	id, digest := strings.TrimSuffix(name, ".md"), digestOf(data)
	var current bool
	if err = cmp.Or(err, l.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM documents WHERE id = $1 AND digest = $2)`, id, digest).Scan(&current)); err != nil || current {
		return err
	}
	texts, err := extract.Pages(extract.Markdown, data, extract.Limits{Pages: len(data)})
	if err != nil {
		return err
	}
	pages := numbered(texts)
	x := indexPages(id, pages)
	entries, source := outline.Find(nil, forOutline(pages))
	return l.o.DB.Write(ctx, func(tx *db.Tx) error {
		// The earliest time puts them after everybody's own in a list.
		_, err := tx.Exec(ctx, `
			INSERT INTO documents (id, digest, name, title, kind, bytes, status, created_at, used_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8)
			ON CONFLICT (id) DO UPDATE SET digest = $2, title = $4, bytes = $6, pages_done = 0, passages = 0, terms = 0, space = ''`,
			id, digest, name, prose.Stretches(texts[0])[0].Text, extract.Markdown, len(data), Ready, time.UnixMicro(1))
		for _, table := range []string{"document_pages", "passages", "postings", "passage_vectors"} {
			_, deleteErr := tx.Exec(ctx, `DELETE FROM `+table+` WHERE document_id = $1`, id)
			err = cmp.Or(err, deleteErr)
		}
		return cmp.Or(err, insertPages(ctx, tx, id, len(pages), pages, x), storeOutline(ctx, tx, id, entries, source),
			storeRoles(ctx, tx, id, findRoles(pages, entries)), l.queueEmbedding(ctx, tx, task{Document: id}), l.o.Outlined(ctx, tx, id, llm.Spender{}))
	})
}
