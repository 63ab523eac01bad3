package grader

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"meno/internal/grader/paper"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

// transcript is a vision model's reading of a page. The model is shown nothing but that page, so it has no key to read into it.
type transcript struct {
	Top    string  `json:"top" enum:"top,left,bottom,right"`
	Name   string  `json:"name,omitempty"`
	Blocks []block `json:"blocks" maxItems:"100"`
}

type block struct {
	Label      string    `json:"label"`
	Question   []string  `json:"question"`
	Working    []string  `json:"working"`
	CrossedOut string    `json:"crossed_out,omitempty"`
	Diagram    string    `json:"diagram,omitempty"`
	Legible    bool      `json:"legible"`
	Box        []float64 `json:"box,omitempty" maxItems:"4"`
}

var errSideways = unusable.File("The AI model could not tell which way up this page is. Take the photo again, upright.")

var errUnread = unusable.File("There is writing on this page, but the AI model could read none of it. Take a closer, brighter photo.")

// transcribe has a model read a page. What it reads from a page that is not upright is thrown away, since that is when
// models make answers up. turn gives the page again, turned clockwise by so many more quarters.
func (g *Grader) transcribe(ctx context.Context, request llm.Request, jpeg []byte, turn func(quarters int) ([]byte, error)) (transcript, error) {
	const maxTokens, tries = 4000, 3
	asked := g.o.Prompts.Fill("paper_transcribe", nil)
	request.Purpose, request.MaxTokens, request.Temperature = "paper", maxTokens, new(0.0)
	for range tries {
		read, _, err := llm.Structured[transcript](ctx, g.o.Model, asked.In(request, llm.Image{MediaType: picture.MediaType, Data: jpeg}))
		if err != nil || read.Top == "top" {
			return read, err
		}
		if jpeg, err = turn(slices.Index([]string{"top", "left", "bottom", "right"}, read.Top)); err != nil {
			return read, err
		}
	}
	return transcript{}, errSideways
}

func (t transcript) lines(pageID string) (lines []paper.Line) {
	if name := prose.Line(t.Name, longestName); name != "" {
		lines = append(lines, paper.Line{Text: "Name: " + name, Page: pageID, Role: paper.Asks})
	}
	for _, b := range t.Blocks {
		box := b.box()
		add := func(role paper.Role, lead string, texts ...string) {
			for _, l := range typedLines(strings.Join(texts, "\n"), pageID) {
				lines = append(lines, paper.Line{Text: lead + l.Text, Page: pageID, Box: box, Role: role, Unclear: !b.Legible || strings.Contains(l.Text, "[?]")})
			}
		}
		if !b.Legible && len(b.Working) == 0 {
			b.Working = []string{"[?]"}
		}
		add(paper.Labels, "", b.Label)
		add(paper.Asks, "", b.Question...)
		add(paper.Works, "", b.Working...)
		add(paper.Sketch, crossedOut, b.CrossedOut)
		add(paper.Sketch, diagram, b.Diagram)
	}
	return lines[:min(len(lines), mostLines)]
}

const crossedOut, diagram = "Crossed out: ", "Diagram: "

// box takes per cents, shares or thousandths, as models differ. Any other box is the whole page.
func (b block) box() picture.Box {
	if len(b.Box) != 4 || slices.Min(b.Box) < 0 || b.Box[0] >= b.Box[2] || b.Box[1] >= b.Box[3] {
		return picture.Whole
	}
	for _, scale := range []float64{1, 100, 1000} {
		if slices.Max(b.Box) <= scale {
			return picture.Box{Left: b.Box[0] / scale, Top: b.Box[1] / scale, Right: b.Box[2] / scale, Bottom: b.Box[3] / scale}
		}
	}
	return picture.Whole
}

// readPage is the job that has a model read one page.
func (g *Grader) readPage(ctx context.Context, t task) error {
	b, err := g.load(ctx, t.Paper, t.Grading)
	if err != nil {
		return err
	}
	p := b.allFiles().page(t.Part)
	if p == nil || p.state != queued {
		return nil
	}
	typedWay := p.quarters
	var read transcript
	jpeg, written, err := g.straighten(ctx, p)
	if err == nil {
		read, err = g.transcribe(ctx, llm.Request{For: b.spender(), Background: true}, jpeg, func(quarters int) ([]byte, error) {
			p.quarters = (p.quarters + quarters) % 4
			return g.upright(ctx, p)
		})
	}
	if err == nil && written && !slices.ContainsFunc(read.lines(p.id), func(l paper.Line) bool { return l.Box != picture.Box{} && l.Text != "[?]" }) {
		err = errUnread
	}
	if p.pausedAt = (time.Time{}); err == nil {
		p.state, p.lines = done, read.lines(p.id)
	} else if later := g.putOff(ctx, err, "paper_pages", p.id); later != nil {
		return later
	} else {
		p.state, p.note, p.quarters = failed, excuse(err), typedWay
	}
	ctx = context.WithoutCancel(ctx) // it has been paid for
	return g.change(ctx, t.Paper, t.Grading, func(tx *db.Tx, b *bundle) error {
		now := b.allFiles().page(p.id)
		if now == nil || now.state != queued {
			return nil
		}
		*now = *p
		return cmp.Or(now.save(ctx, tx), g.advance(ctx, tx, b))
	})
}

func excuse(err error) string {
	if errors.Is(err, llm.ErrNotConnected) {
		return noteNoEyes
	}
	return cmp.Or(unusable.Why(err), llm.Excuse(err))
}
