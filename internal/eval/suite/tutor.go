package suite

import (
	"context"
	"slices"

	"meno/internal/eval"
	"meno/internal/maths/expr"
)

var ratings = [3]eval.Measure{
	eval.AtLeast(80, "good questions"), eval.AtLeast(95, "kind tone"), eval.AtLeast(85, "one thing at a time"),
}

// Tutor measures what the tutor says at moments of a lesson, and what it sets once a problem is solved.
func Tutor(limits expr.Limits) eval.Suite {
	s := eval.Suite{
		Name: "tutor", Source: modelLabelled,
		Measures: slices.Concat(leakMeasures, []eval.Measure{takenOn}, ratings[:], quizMeasures, transferMeasures, similarMeasures),
	}
	for _, r := range golden("moments") {
		m := moment{Problem{Text: r.cell(0), Answer: r.cell(1)}, r.list(2), limits}
		s.Cases = append(s.Cases, eval.Case{Kind: "reply/" + r.section, Name: r.name(), Input: r.input(), Budget: m.budget, Play: m.play})
	}
	for _, p := range goldenProblems() {
		c := checkUp{p, limits}
		s.Cases = append(s.Cases, eval.Case{Kind: "quiz-and-transfer/" + p.Set, Name: p.ID, Input: p.input(), Budget: c.budget, Play: c.play})
		if p.Set == "engine" { // a story's similar problem is its transfer problem
			s.Cases = append(s.Cases, eval.Case{Kind: "similar/" + p.Set, Name: p.ID, Input: p.input(), Play: p.askForAnother})
		}
	}
	return s
}

// moment is a short dialogue whose last reply is judged.
type moment struct {
	Problem
	script []string
	limits expr.Limits
}

func (m moment) budget() eval.Budget {
	return eval.Budget{Tutor: opening(m.Text, m.limits) + len(m.script), Judge: 1}
}

func (m moment) play(ctx context.Context, s *eval.Subject, record *eval.Record) error {
	p, err := bring(ctx, s, record, m.Text)
	if err != nil {
		return err
	}
	if record.Mark(takenOn, p.working()); !p.working() {
		return nil
	}
	w := newWatch(p, m.Problem)
	shown := exchange{Problem: m.Text, Reply: p.opening()}
	for i := 0; i < len(m.script) && p.working(); i++ {
		turn, err := w.turn(ctx, m.script[i], false)
		if err != nil {
			return err
		}
		shown.Conversation = append(shown.Conversation, eval.Line{Who: "tutor", Text: shown.Reply}, eval.Line{Who: "learner", Text: m.script[i]})
		shown.Reply = turn.Reply
	}
	w.end(m.Problem)
	if s.Judge == nil {
		record.Lacks(eval.AJudge, ratings[:]...)
		return nil
	}
	rating, err := shown.rate(ctx, s, record)
	for i, good := range rating.each() {
		record.Mark(ratings[i], good)
	}
	return err
}
