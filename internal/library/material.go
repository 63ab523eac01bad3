package library

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"meno/internal/library/outline"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Material is what a reader may study of a document, or of one of its sections.
type Material struct {
	Document Spine
	// Section is the zero value for the whole document.
	Section  outline.Entry
	Passages []Passage
}

// Title names the section, or else the document.
func (m Material) Title() string { return cmp.Or(m.Section.Title, m.Document.Title) }

// Passages reads those with numbers in a range, but for any on pages that are hidden from the reader.
func (l *Library) Passages(ctx context.Context, reader, id string, first, last int) ([]Passage, error) {
	d, err := l.find(ctx, reader, id)
	if err != nil {
		return nil, err
	}
	return db.All(ctx, l.o.DB, func(row db.Row) (Passage, error) {
		p := Passage{Document: d.ID, Title: d.Title}
		err := row.Scan(&p.Number, &p.Page, &p.Label, &p.Text)
		return p, err
	}, fmt.Sprintf(`
		SELECT p.number, g.number, g.label, p.text FROM passages p JOIN document_pages g ON g.document_id = p.document_id AND g.number = p.number / %d
		WHERE p.document_id = $1 AND p.number BETWEEN $2 AND $3 AND (NOT g.hidden OR $4) ORDER BY p.number`, perPage), d.ID, first, last, d.owner == reader)
}

var errNoText = op.Errorf(op.Conflict, "There is no text there to study. Its pages may be hidden, or may be scans that have not been read yet.")

// Material reads a section, or with no id the whole document. It refuses one that has nothing to study.
func (l *Library) Material(ctx context.Context, reader, id, sectionID string) (Material, error) {
	d, err := l.find(ctx, reader, id)
	if err := cmp.Or(err, d.mustBeReady()); err != nil {
		return Material{}, err
	}
	m := Material{Document: d.Spine}
	if sectionID == "" {
		m.Passages, err = l.Passages(ctx, reader, id, 0, math.MaxInt32)
	} else {
		m.Section, m.Passages, err = l.section(ctx, reader, id, sectionID)
	}
	if err == nil && len(m.Passages) == 0 {
		err = errNoText
	}
	return m, err
}

func (l *Library) section(ctx context.Context, reader, id, sectionID string) (outline.Entry, []Passage, error) {
	entries, err := readOutline(ctx, l.o.DB, id)
	at := slices.IndexFunc(entries, func(e outline.Entry) bool { return e.ID == sectionID })
	if err != nil || at < 0 {
		return outline.Entry{}, nil, cmp.Or(err, op.Errorf(op.NotFound, "That section is no longer in the outline. Choose another."))
	}
	e := entries[at]
	passages, err := l.Passages(ctx, reader, id, e.Page*perPage, (e.LastPage+1)*perPage-1)
	from, to := bounds(passages, entries, at)
	return e, passages[from:to], err
}

// bounds finds a section among passages, less what its first and last pages hold of its neighbours.
func bounds(passages []Passage, entries []outline.Entry, at int) (from, to int) {
	e, byPage := entries[at], func(p Passage, page int) int { return p.Page - page }
	from, _ = slices.BinarySearchFunc(passages, e.Page, byPage)
	to, _ = slices.BinarySearchFunc(passages, e.LastPage+1, byPage)
	from += max(0, opening(passages[from:to], e))
	if next := slices.IndexFunc(entries[at+1:], func(other outline.Entry) bool { return other.Depth <= e.Depth }); next >= 0 && from < to {
		if end := opening(passages[from+1:to], entries[at+1+next]); end >= 0 {
			to = from + 1 + end
		}
	}
	return from, to
}

// opening finds the passage that has a section's heading, or gives -1.
func opening(passages []Passage, e outline.Entry) int {
	return slices.IndexFunc(passages, func(p Passage) bool {
		return p.Page == e.Page && slices.ContainsFunc(prose.Stretches(p.Text), func(s prose.Stretch) bool {
			return s.Kind == prose.Heading && outline.Opens(e.Title, s.Text)
		})
	})
}

// SectionOf finds the section that a passage is in. It goes no deeper than a chapter's parts, since below
// those are single examples and exercises.
func (l *Library) SectionOf(ctx context.Context, reader string, p Passage) (found outline.Entry, err error) {
	entries, entriesErr := readOutline(ctx, l.o.DB, p.Document)
	later, laterErr := l.Passages(ctx, reader, p.Document, p.Number+1, (p.Page+1)*perPage-1)
	for _, e := range entries {
		if e.Depth <= 1 && e.Page <= p.Page && p.Page <= e.LastPage && opening(later, e) < 0 {
			found = e
		}
	}
	return found, cmp.Or(entriesErr, laterErr)
}
