package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/platform/unusable"
)

// score is the job that has a model score one answer. If that fails for good, whatever code found still stands.
func (g *Grader) score(ctx context.Context, t task) error {
	b, err := g.load(ctx, t.Paper, t.Grading)
	if err != nil {
		return err
	}
	a := b.scripts[0].answers[t.Part]
	if a == nil || a.state != queued {
		return nil
	}
	asked := encode(a)
	request := llm.Request{For: b.spender(), Background: true}
	images, err := g.pagesFor(ctx, b, g.worthSeeing(b, a))
	if err == nil {
		err = g.consult(ctx, request, b, a, images)
	}
	if err != nil {
		if later := g.putOff(ctx, err, "marks", a.id); later != nil {
			return later
		}
		g.doWithout(b, a, err)
	}
	ctx = context.WithoutCancel(ctx) // it has been paid for
	return g.change(ctx, t.Paper, t.Grading, func(tx *db.Tx, b *bundle) error {
		s := b.scripts[0]
		if now := s.answers[a.label]; now == nil || now.state != queued || encode(now) != asked { // it has been corrected meanwhile
			return nil
		}
		return cmp.Or(g.store(ctx, tx, b, s, a), g.settle(ctx, tx, b, s))
	})
}

// worthSeeing is an answer that was read from a picture, and a question that has a figure.
func (g *Grader) worthSeeing(b *bundle, a *answer) (regions []paper.Region) {
	if !g.o.Model.SeesImages() {
		return nil
	}
	if a.isPictured() {
		regions = paper.Regions(a.Lines)
	}
	if q, _ := b.question(a.label); slices.ContainsFunc(q.Lines, isFigure) {
		regions = append(regions, paper.Regions(q.Lines)...)
	}
	return regions
}

// consult marks an answer with a model's opinion.
func (g *Grader) consult(ctx context.Context, request llm.Request, b *bundle, a *answer, images []llm.Image) error {
	const maxTokens, longestFeedback = 600, 400
	t := g.taskOf(b, a.label)
	found := t.Check(a.texts())
	var lines []string
	for i, text := range a.texts() {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, text))
	}
	asked := g.o.Prompts.Fill("paper_score", prompt.Values{
		"label": a.label, "marks": mark.Figure(t.Max), "question": t.Question, "key": t.Expected(), "rubric": t.Rubric, "answer": strings.Join(lines, "\n"),
	})
	request.Purpose, request.MaxTokens, request.Temperature = "mark", maxTokens, new(0.0)
	opinion, _, err := llm.Structured(ctx, g.o.Model, asked.In(request, images...), t.Vet)
	if err != nil {
		return err
	}
	if opinion.Feedback = prose.Line(opinion.Feedback, longestFeedback); len(images) == 0 {
		opinion.Legible, opinion.Faithful = true, true
	}
	a.state, a.Mark = done, a.doubted(b, t.Settle(found, opinion))
	return nil
}

// doWithout leaves an answer with code's own mark, and says why.
func (g *Grader) doWithout(b *bundle, a *answer, cause error) {
	found := g.taskOf(b, a.label).Check(a.texts())
	if a.state, a.Mark = failed, a.doubted(b, found.Mark); len(a.texts()) == 0 {
		a.Mark = mark.Mark{Judge: mark.Nobody, Feedback: "This has not been marked yet."}
	}
	a.Mark.Doubt(cmp.Or(unusable.Why(cause), llm.Excuse(cause)))
}
