package library

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"meno/internal/library/gist"
	"meno/internal/library/outline"
	"meno/internal/platform/op"
)

// Visible is the SQL condition that the account $1 may see the passage of a row that has document_id and passage.
func Visible(row string) string {
	return fmt.Sprintf(`NOT EXISTS (SELECT 1 FROM document_pages hid JOIN documents its ON its.id = hid.document_id
		WHERE hid.hidden AND hid.document_id = %[1]s.document_id AND hid.number = %[1]s.passage / %[2]d AND its.account_id <> $1)`, row, perPage)
}

// PageOf gives the page that a passage is on.
func PageOf(passage int) int { return passage / perPage }

// Span is a section with the numbers of its first and last passages.
type Span struct {
	outline.Entry
	First, Last int
}

// Spans are in reading order.
type Spans []Span

// Around gives the id of the section that a passage is in. Like [Library.SectionOf], it goes no deeper than a chapter's parts.
func (spans Spans) Around(passage int) (id string) {
	for _, s := range spans {
		if s.Depth <= 1 && s.First <= passage && passage <= s.Last {
			id = s.ID
		}
	}
	return id
}

func spansOf(passages []Passage, entries []outline.Entry) (spans Spans) {
	for at, e := range entries {
		if from, to := bounds(passages, entries, at); from < to {
			spans = append(spans, Span{e, passages[from].Number, passages[to-1].Number})
		}
	}
	return spans
}

// Whole is all of a document, hidden pages included. It is for jobs, and never for a reader.
type Whole struct {
	Spans  Spans
	Pieces []gist.Piece
}

// Whole reads a document as its owner would.
func (l *Library) Whole(ctx context.Context, id string) (Whole, error) {
	passages, spans, err := l.stretch(ctx, id, 0, math.MaxInt32)
	pieces, rolesErr := l.Pieces(ctx, passages)
	return Whole{spans, pieces}, cmp.Or(err, rolesErr)
}

// Spans places the sections that have passages in a range.
func (l *Library) Spans(ctx context.Context, id string, first, last int) (Spans, error) {
	_, spans, err := l.stretch(ctx, id, PageOf(first)*perPage, (PageOf(last)+1)*perPage-1)
	return spans, err
}

func (l *Library) stretch(ctx context.Context, id string, first, last int) ([]Passage, Spans, error) {
	d, err := load(ctx, l.o.DB, id)
	if err != nil {
		return nil, nil, err
	}
	passages, err := l.Passages(ctx, d.owner, id, first, last)
	entries, outlineErr := readOutline(ctx, l.o.DB, id)
	return passages, spansOf(passages, entries), cmp.Or(err, outlineErr)
}

// Outline lists the sections of a document that a reader may see, in reading order.
func (l *Library) Outline(ctx context.Context, reader, id string) (entries []outline.Entry, err error) {
	d, err := l.get(ctx, op.Caller{ID: reader}, ID{id})
	var walk func(sections []Section, depth int)
	walk = func(sections []Section, depth int) {
		for _, s := range sections {
			entries = append(entries, outline.Entry{ID: s.ID, Title: s.Title, Depth: depth, Page: s.Page, LastPage: s.LastPage})
			walk(s.Children, depth+1)
		}
	}
	walk(d.Outline, 0)
	return entries, err
}
