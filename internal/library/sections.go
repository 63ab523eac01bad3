package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
)

func readOutline(ctx context.Context, from db.Reader, id string) ([]outline.Entry, error) {
	return db.All(ctx, from, func(row db.Row) (e outline.Entry, err error) {
		err = row.Scan(&e.ID, &e.Title, &e.Depth, &e.Page, &e.LastPage)
		return e, err
	}, `SELECT id, title, depth, page, last_page FROM sections WHERE document_id = $1 ORDER BY position`, id)
}

// storeOutline names a new section by its title and page, so that finding the outline again keeps its id.
func storeOutline(ctx context.Context, tx *db.Tx, id string, entries []outline.Entry, source string) error {
	const idLength = 12
	rows, taken := make([][]any, len(entries)), map[string]bool{}
	for i, e := range entries {
		for e.ID == "" || taken[e.ID] {
			e.ID = digestOf(fmt.Append(nil, e.ID, e.Page, e.Title))[:idLength]
		}
		rows[i], taken[e.ID] = []any{id, i, e.ID, e.Depth, e.Title, e.Page, e.LastPage}, true
	}
	_, deleteErr := tx.Exec(ctx, `DELETE FROM sections WHERE document_id = $1`, id)
	_, updateErr := tx.Exec(ctx, `UPDATE documents SET outline_source = $2 WHERE id = $1`, id, source)
	return cmp.Or(deleteErr, updateErr, tx.Insert(ctx, "sections (document_id, position, id, depth, title, page, last_page)", rows))
}

// OutlineRow is a section as it is edited.
type OutlineRow struct {
	ID    string `json:"id,omitempty" pattern:"^[0-9a-f]{0,12}$" doc:"Keep it for a section that was there before."`
	Title string `json:"title" maxLength:"200"`
	Depth int    `json:"depth" minimum:"0" maximum:"16" doc:"0 for a chapter, 1 for a part of one, and so on."`
	Page  int    `json:"page"`
}

type outlineEdit struct {
	ID
	// Positions let a long outline be edited in a small request.
	From     int          `json:"from,omitempty" minimum:"0" doc:"How many sections, in reading order, stay before these."`
	Replace  *int         `json:"replace,omitempty" minimum:"0" doc:"How many these take the place of. By default all the rest."`
	Sections []OutlineRow `json:"sections" doc:"In reading order."`
}

func (l *Library) editOutline(ctx context.Context, caller op.Caller, in outlineEdit) (Document, error) {
	d, err := l.own(ctx, caller.ID, in.DocumentID)
	if err := cmp.Or(err, d.mustBeReady()); err != nil {
		return Document{}, err
	}
	var given []outline.Entry
	for i, row := range in.Sections {
		if prose.Clean(row.Title) == "" || row.Page < 1 || row.Page > d.Pages {
			return Document{}, op.Errorf(op.Invalid, "Section %d needs a title, and a page from 1 to %d.", in.From+i+1, d.Pages)
		}
		given = append(given, outline.Entry{ID: row.ID, Title: row.Title, Depth: row.Depth, Page: row.Page})
	}
	entries, entriesErr := readOutline(ctx, l.o.DB, d.ID)
	pages, pagesErr := readPages(ctx, l.o.DB, d.ID)
	if err := cmp.Or(entriesErr, pagesErr); err != nil {
		return Document{}, err
	}
	from := min(in.From, len(entries))
	entries = slices.Replace(entries, from, from+min(len(entries)-from, *cmp.Or(in.Replace, new(len(entries)))), given...)
	if len(entries) == 0 {
		return Document{}, op.Errorf(op.Invalid, "An outline needs at least one section.")
	}
	entries = outline.Tidy(entries, forOutline(pages))
	roles := findRoles(pages, entries)
	err = l.change(ctx, d.ID, func(tx *db.Tx, _ record) error {
		return cmp.Or(storeOutline(ctx, tx, d.ID, entries, outline.Edited), storeRoles(ctx, tx, d.ID, roles), l.o.Outlined(ctx, tx, d.ID, llm.Spender{}))
	})
	if err != nil {
		return Document{}, err
	}
	return l.get(ctx, caller, in.ID)
}

func (d record) mustBeReady() error {
	switch d.Status {
	case Processing:
		return op.Errorf(op.Conflict, "That document is still being read. Try again in a moment.")
	case Failed:
		return op.Errorf(op.Conflict, "That document could not be read. %s", d.Error)
	}
	return nil
}

type modelOutline struct {
	Sections []struct {
		Title string `json:"title"`
		Page  int    `json:"page"`
		Level int    `json:"level"`
	} `json:"sections" maxItems:"60"`
}

// outlineByModel is the job for a document with no structure of its own. If it fails, the ranges of pages stand.
func (l *Library) outlineByModel(ctx context.Context, t task) error {
	const leastChars, mostChars, maxTokens = 120, 400, 1500
	pages, err := readPages(ctx, l.o.DB, t.Document)
	if err != nil || len(pages) == 0 {
		return err
	}
	room := l.o.Model.Room()
	var openings strings.Builder
	for i, step := 0, 1+len(pages)*leastChars/room; i < len(pages); i += step {
		fmt.Fprintf(&openings, "%d: %s\n", i+1, prose.Line(pages[i].text, min(mostChars, room*step/len(pages))))
	}
	var entries []outline.Entry
	asked := l.o.Prompts.Fill("doc_outline", prompt.Values{"openings": openings.String()})
	_, _, err = llm.Structured(ctx, l.o.Model, asked.In(llm.Request{
		For: t.spender(), Purpose: "outline", Background: true, Fast: true, MaxTokens: maxTokens,
	}), func(o modelOutline) error {
		entries = nil
		for _, s := range o.Sections {
			entries = append(entries, outline.Entry{Title: s.Title, Depth: s.Level, Page: s.Page})
		}
		slices.SortStableFunc(entries, func(a, b outline.Entry) int { return a.Page - b.Page })
		if entries = outline.Tidy(entries, forOutline(pages)); len(entries) < 2 {
			return errors.New("give at least two sections, each with a title and one of the page numbers")
		}
		return nil
	})
	if until := llm.PausedUntil(err, l.o.Now()); !until.IsZero() {
		return jobs.Later(until)
	}
	if err != nil {
		return ctx.Err()
	}
	return l.change(ctx, t.Document, func(tx *db.Tx, d record) error {
		if d.outlineSource != outline.Ranges {
			return nil
		}
		return cmp.Or(storeOutline(ctx, tx, d.ID, entries, outline.Model), storeRoles(ctx, tx, d.ID, findRoles(pages, entries)),
			l.o.Outlined(ctx, tx, d.ID, llm.Spender{}))
	})
}
