package study

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
)

const (
	mostPoints      = 40
	longestPoint    = 500
	longestOverview = 1500
)

// summary is stored as JSON.
type summary struct {
	// Overviews has one for each part, until they are summed up.
	Overviews []string `json:"overviews"`
	Points    []point  `json:"points"`
}

type point struct {
	Text  string `json:"text"`
	Page  int    `json:"page"`
	Label string `json:"label,omitempty"`
	Model string `json:"model,omitempty"`
}

// Summary is a document's summary.
type Summary struct {
	Progress
	Text     string        `json:"text" doc:"All of it, as light Markdown."`
	Overview []prose.Block `json:"overview" doc:"Only a model writes one."`
	Points   []KeyPoint    `json:"points"`
}

// KeyPoint is one point of a summary.
type KeyPoint struct {
	Citation
	Runs   []prose.Run `json:"runs"`
	Source string      `json:"source" enum:"built_in,model" doc:"A built-in point is one of the document's own sentences."`
}

func (s *Study) getSummary(ctx context.Context, caller op.Caller, in library.ID) (Summary, error) {
	d, progress, err := s.progress(ctx, caller.ID, in.DocumentID, ofSummary)
	shown := Summary{Progress: progress}
	if d.done == d.steps {
		shown.Text = strings.Join(d.summary.Overviews, "\n\n")
		shown.Overview = prose.Blocks(shown.Text)
	}
	for _, p := range d.summary.Points {
		shown.Text += "\n\n- " + p.Text
		shown.Points = append(shown.Points, KeyPoint{Citation{p.Page, p.Label}, prose.Runs(p.Text), source(p.Model)})
	}
	return shown, err
}

func (s *Study) summarise(ctx context.Context, caller op.Caller, in digestOrder) (Summary, error) {
	if err := s.begin(ctx, caller, in, ofSummary); err != nil {
		return Summary{}, err
	}
	return s.getSummary(ctx, caller, in.ID)
}

func (m *summary) extract(r reading, most int) {
	for _, p := range gist.Summary(r.Teaching, most) {
		m.Points = append(m.Points, point{Text: p.Text, Page: p.Page, Label: r.labels[p.Page]})
	}
}

type modelSummary struct {
	Overview string `json:"overview"`
	Points   []struct {
		Text string `json:"text"`
		Page int    `json:"page"`
	} `json:"key_points" maxItems:"8"`
}

func (s *Study) summarisePart(ctx context.Context, request llm.Request, r reading, d *digest) error {
	share := max(1, mostPoints/len(d.parts))
	m, reply, err := llm.Structured(ctx, s.o.Model, request, func(m modelSummary) error {
		if prose.Clean(m.Overview) == "" || len(m.Points) == 0 {
			return errors.New("give an overview and at least one key point")
		}
		return nil
	})
	if err != nil {
		d.summary.extract(r, share)
		return err
	}
	d.summary.Overviews = append(d.summary.Overviews, prose.Line(m.Overview, longestOverview))
	for _, p := range gist.Spread(m.Points, share) {
		if page := pageOf(p.Page, p.Text, r.Teaching); prose.Clean(p.Text) != "" {
			d.summary.Points = append(d.summary.Points, point{prose.Line(p.Text, longestPoint), page, r.labels[page], cmp.Or(reply.Model, s.o.Model.Model())})
		}
	}
	return nil
}

// sumUp makes one overview of the parts'. If it cannot, theirs stand.
func (s *Study) sumUp(ctx context.Context, request llm.Request, m *summary) error {
	if len(m.Overviews) < 2 {
		return nil
	}
	const shortest = 8
	parts := slices.Clone(m.Overviews)
	for i, text := range parts {
		parts[i] = prose.Line(text, max(shortest, s.o.Model.Room()/len(parts)))
	}
	asked := s.o.Prompts.Fill("doc_overview", prompt.Values{"summaries": gist.Quote([]gist.Piece{{Page: 1, Text: strings.Join(parts, "\n")}})})
	reply, err := s.o.Model.Complete(ctx, asked.In(request))
	if err == nil {
		m.Overviews = []string{prose.Line(reply.Text, longestOverview)}
	}
	return err
}
