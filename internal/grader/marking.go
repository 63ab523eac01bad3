package grader

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

func (g *Grader) taskOf(b *bundle, label string) *mark.Task {
	q, _ := b.question(label)
	return mark.New(q.Text, q.Max, b.guides[label], g.o.Maths)
}

// texts are the lines that are judged.
func (a *answer) texts() []string {
	if a.Corrected != nil {
		return paper.Texts(typedLines(*a.Corrected, ""))
	}
	return paper.Texts(a.Lines)
}

func (a *answer) has(is func(paper.Line) bool) bool {
	return a.Corrected == nil && slices.ContainsFunc(a.Lines, is)
}

func isUnclear(l paper.Line) bool { return l.Unclear }
func isFigure(l paper.Line) bool {
	return l.IsDrawing() || l.Role == paper.Sketch && strings.HasPrefix(l.Text, diagram)
}

// isPictured reports whether a model read the answer from a picture, and so should score it from that.
func (a *answer) isPictured() bool {
	return a.has(func(l paper.Line) bool { return l.Role == paper.Works || l.Role != "" && isFigure(l) })
}

// check marks an answer by code, and leaves it queued if a model has something to add. A script with signs of harm goes to no model.
func (g *Grader) check(b *bundle, a *answer, worrying bool) {
	t := g.taskOf(b, a.label)
	found := t.Check(a.texts())
	a.state, a.Mark = done, a.doubted(b, found.Mark)
	switch {
	case !t.WantsOpinion(found, a.isPictured()):
	case worrying:
		if !found.Decided() {
			a.Mark.Doubt("It was not sent to the AI model.")
		}
	case g.o.Model.Connected():
		a.state, a.Mark = queued, mark.Mark{Judge: mark.Nobody}
	case !found.Decided():
		a.state = failed
		if a.Mark.Review == "" {
			a.Mark.Doubt("Meno can't mark this by itself. It needs a teacher, a key or an AI model.")
		}
	case t.Rubric != "":
		a.Mark.Doubt("No AI model is connected, so the rubric was not applied.")
	}
}

// doubted takes back a mark that may be low only because something could not be read.
func (a *answer) doubted(b *bundle, m mark.Mark) mark.Mark {
	q, _ := b.question(a.label)
	short := m.Score != nil && *m.Score < q.Max
	withhold := func(reason string) {
		if short {
			m = mark.Mark{Judge: mark.Nobody, Feedback: "Some of this could not be read, so it has not been marked.", Review: m.Review}
		}
		m.Doubt(reason)
	}
	switch unread := a.has(paper.Line.IsDrawing); {
	case a.has(isUnclear):
		withhold("Some of the writing could not be read for sure.")
	case slices.ContainsFunc(q.Lines, isUnclear):
		withhold("Some of the question could not be read for sure.")
	case unread && short:
		withhold("There is a drawing or handwriting here that Meno has not read.")
	case a.Incomplete && a.Corrected == nil && short && m.WrongLine == 0:
		withhold("The answer, or the rest of it, may be on a page that could not be read.")
		return m
	case a.Astray && a.Corrected == nil:
		m = mark.Mark{Judge: mark.Nobody, Feedback: "Meno could not find the answer to this, so it has not been marked."}
	}
	if a.Doubt != "" && a.Corrected == nil {
		m.Doubt(a.Doubt)
	}
	return m
}

// startSet is for a learner's own paper, on which a guess at set work counts as it would in Solve.
func (g *Grader) startSet(ctx context.Context, b *bundle) error {
	if b.owner == "" {
		return nil
	}
	var texts []string
	for _, q := range b.questions {
		texts = append(texts, mark.Problem(q.Text, g.o.Maths))
	}
	return g.o.StartSet(ctx, op.Caller{ID: b.owner}, texts)
}

// countGuess holds a learner's own answer to Solve's limit on guessing, past which right and wrong get the same reply.
func (g *Grader) countGuess(ctx context.Context, tx *db.Tx, b *bundle, a *answer) error {
	q, _ := b.question(a.label)
	if b.owner == "" || a.Mark.Score == nil && a.Mark.WrongLine == 0 || len(a.texts()) == 0 {
		return nil
	}
	open, judged, err := g.o.Tutor.CountGuess(ctx, tx, b.owner, mark.Problem(q.Text, g.o.Maths), a.Mark.Score != nil && *a.Mark.Score == q.Max)
	if a.InSolve = open; !judged {
		a.state, a.Mark = done, mark.Mark{Judge: mark.Nobody, Feedback: "I won't mark guess after guess. This problem is open in Solve: show me a step there."}
	}
	return err
}

// store saves an answer that has just been checked or scored, and queues it if it waits for a model.
func (g *Grader) store(ctx context.Context, tx *db.Tx, b *bundle, s *script, a *answer) error {
	s.answers[a.label], a.pausedAt = a, time.Time{}
	if a.state == queued {
		return cmp.Or(a.save(ctx, tx, s), g.scoring.Queue(ctx, tx, task{b.id, s.id, a.label}))
	}
	return cmp.Or(g.countGuess(ctx, tx, b, a), a.save(ctx, tx, s))
}

// settle saves a script, raises any alert that was waiting for its learner, and brings memory into line with its marks.
func (g *Grader) settle(ctx context.Context, tx *db.Tx, b *bundle, s *script) (err error) {
	if s.unraised != "" && s.learner != "" {
		err = g.o.Safety.Raise(ctx, tx, safety.Alert{Learner: s.learner, Concern: s.concern, Place: "grade", SourceID: s.id, Text: s.unraised})
		s.unraised = ""
	}
	for _, q := range b.questions {
		a := s.answers[q.Label]
		if a == nil || a.Fed == a.outcome(s, q) {
			continue
		}
		if err = cmp.Or(err, a.unfeed(ctx, tx, s)); a.outcome(s, q) != "" {
			a.Fed, a.FedAt = a.outcome(s, q), g.o.Now()
			err = cmp.Or(err, memory.Record(ctx, tx, a.evidence(s.learner, q, a.Fed, a.FedAt)))
		}
		err = cmp.Or(err, a.save(ctx, tx, s))
	}
	return cmp.Or(err, s.save(ctx, tx))
}

// outcome is what an answer shows of its learner. One that is blank, doubtful or not yet released shows nothing.
func (a *answer) outcome(s *script, q question) string {
	switch m := a.standing(); {
	case !s.released || a.InSolve || m.Score == nil || m.Review != "" || a.Mark.Skill+q.Concept == "" || len(a.texts()) == 0 && *m.Score == 0:
		return ""
	case *m.Score == q.Max:
		return memory.Right
	}
	return memory.Wrong
}

func (a *answer) evidence(learner string, q question, outcome string, at time.Time) memory.Evidence {
	e := memory.Evidence{Learner: learner, Kind: memory.Paper, SourceID: a.id, Skill: a.Mark.Skill, Item: q.Text, Outcome: outcome, At: at}
	if e.Skill == "" {
		e.Skill, e.Name = q.Concept, q.ConceptName
	}
	if outcome == memory.Wrong {
		e.Mistake = a.Mark.Mistake
	}
	return e
}

func (a *answer) unfeed(ctx context.Context, tx *db.Tx, s *script) error {
	if a.Fed == "" {
		return nil
	}
	a.Fed = ""
	return memory.Retract(ctx, tx, s.learner, a.id, a.FedAt)
}
