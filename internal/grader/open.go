package grader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"meno/internal/grader/paper"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/pdf"
	"meno/internal/platform/unusable"
)

const noteNoEyes = "Reading handwriting or a scan needs an AI model that can see. Ask whoever runs Meno to connect one, or send a typed PDF."

// open is the job that finds a file's pages, and reads those that are typed. It calls no model.
func (g *Grader) open(ctx context.Context, t task) error {
	b, err := g.load(ctx, t.Paper, t.Grading)
	if err != nil {
		return err
	}
	f := b.file(t.Part)
	if f == nil || f.opened {
		return nil
	}
	var pages []*page
	if f.error == "" {
		pages, err = g.pagesOf(ctx, f, f.role == ofAnswers || f.role == ofQuestions && b.combined)
		if f.error = unusable.Why(err); err != nil && f.error == "" {
			return err
		}
	}
	return g.change(context.WithoutCancel(ctx), t.Paper, t.Grading, func(tx *db.Tx, b *bundle) error {
		now := b.file(t.Part)
		if now == nil || now.opened {
			return nil
		}
		now.opened, now.pages = true, pages
		_, err := tx.Exec(ctx, `UPDATE paper_files SET opened = TRUE, error = $2 WHERE id = $1`, f.id, f.error)
		for _, p := range pages {
			err = cmp.Or(err, p.save(ctx, tx))
		}
		for _, s := range b.scripts {
			err = cmp.Or(err, g.name(ctx, tx, b, s))
		}
		return cmp.Or(err, g.advance(ctx, tx, b))
	})
}

func (b *bundle) file(id string) *file {
	all := b.allFiles()
	if at := slices.IndexFunc(all, func(f *file) bool { return f.id == id }); at >= 0 {
		return all[at]
	}
	return nil
}

func (g *Grader) pagesOf(ctx context.Context, f *file, answered bool) (pages []*page, err error) {
	data, err := g.o.Blobs.Get(ctx, blobFolder+f.id)
	if err != nil {
		return nil, err
	}
	first := &page{id: db.NewID(), file: f, number: 1, state: done}
	switch f.kind {
	case kindText:
		first.lines = typedLines(string(data), first.id)
		return []*page{first}, nil
	case kindPhoto:
		g.leaveToModel(first)
		return []*page{first}, nil
	}
	err = g.withPDF(ctx, data, func(d *pdf.Document) error {
		if d.Pages > g.o.Limits.Pages {
			return unusable.File(fmt.Sprintf("That PDF has %d pages, and the limit is %d.", d.Pages, g.o.Limits.Pages))
		}
		for number := 1; number <= d.Pages; number++ {
			p := &page{id: db.NewID(), file: f, number: number, state: done}
			if layout, err := d.Layout(number); err == nil {
				g.readTyped(p, layout, answered)
			} else if p.state, p.note = failed, unusable.Why(err); p.note == "" {
				return err
			}
			pages = append(pages, p)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return pages, nil
}

// withPDF opens a file for as long as any sound one needs.
func (g *Grader) withPDF(ctx context.Context, data []byte, use func(*pdf.Document) error) error {
	const patience = 3 * time.Minute
	if err := g.o.PDF.Start(ctx); err != nil {
		return err
	}
	timed, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	d, err := g.o.PDF.Open(timed, data)
	if err != nil {
		return err
	}
	defer d.Close()
	if err = use(d); ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		return unusable.File("That PDF takes too long to read. Send it in parts.")
	}
	return err
}

// readTyped takes a page's own text, and leaves the page to a model if it is a scan, or has answers and is drawn on.
func (g *Grader) readTyped(p *page, layout pdf.Layout, answered bool) {
	const letterhead = 0.12
	var lines []paper.Line
	for _, c := range layout.Cells {
		if c.Text != "" || c.Box.Bottom > letterhead {
			lines = append(lines, paper.Line{Text: prose.Line(c.Text, longestLine), Page: p.id, Box: c.Box})
		}
	}
	p.lines, p.quarters = paper.Arrange(lines[:min(len(lines), mostLines)]), layout.Quarters
	drawn, typed := slices.ContainsFunc(lines, paper.Line.IsDrawing), len(paper.Texts(lines)) > 0
	switch sees := g.o.Model.SeesImages(); {
	case drawn && !typed, layout.Scanned && (answered || sees):
		p.lines = nil
		g.leaveToModel(p)
	case drawn && answered && sees:
		p.state = held
	}
}

func (g *Grader) leaveToModel(p *page) {
	if p.state = held; !g.o.Model.SeesImages() {
		p.state, p.note = failed, noteNoEyes
	}
}

// These bound a page, whatever a file or a model puts on it.
const longestLine, mostLines = 2000, 1000

func typedLines(text, pageID string) (lines []paper.Line) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if line = prose.Line(strings.TrimLeft(line, "\uFEFF"), longestLine); line != "" {
			lines = append(lines, paper.Line{Text: line, Page: pageID})
		}
	}
	return lines
}
