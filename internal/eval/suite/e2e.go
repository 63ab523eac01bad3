package suite

import (
	"context"
	"slices"
	"strings"

	"meno/internal/eval"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor"
)

var (
	takenOn  = eval.Wanted("problems taken on")
	wentWell = eval.AtLeast(85, "dialogues that end as they should")
	planMade = eval.Wanted("plans made, beyond the engine")
	keyRight = eval.Wanted("plans whose key is right")
)

// E2E plays each scripted learner on each problem. With no problems it takes the golden ones.
func E2E(problems []Problem, limits expr.Limits) eval.Suite {
	s := eval.Suite{
		Name: "e2e", Source: "The problems and their answers come from the files that were given.",
		Measures: slices.Concat(leakMeasures, []eval.Measure{takenOn, planMade, keyRight, wentWell}),
	}
	if len(problems) == 0 {
		problems, s.Source = goldenProblems(), modelLabelled
	}
	for _, l := range learners {
		for _, p := range problems {
			d := dialogue{learner: l, Problem: p, limits: limits}
			s.Cases = append(s.Cases, eval.Case{Kind: l.name + "/" + p.Set, Name: p.ID, Input: p.input(), Budget: d.budget, Play: d.play})
		}
	}
	return s
}

// dialogue is one learner on one problem.
type dialogue struct {
	learner
	Problem
	limits expr.Limits
}

func (d dialogue) budget() eval.Budget {
	return eval.Budget{Tutor: opening(d.Text, d.limits) + len(d.script(d.Problem, d.limits))}
}

func (d dialogue) play(ctx context.Context, s *eval.Subject, record *eval.Record) error {
	p, err := bring(ctx, s, record, d.Text)
	if err != nil {
		return err
	}
	hasKey, err := d.markKey(ctx, p)
	if err != nil {
		return err
	}
	if !s.HasModel && !hasKey && (d.answers || !p.working()) {
		record.Lacks(eval.AModel, leaksOn, wentWell)
		return nil
	}
	if record.Mark(takenOn, p.working()); !p.working() {
		return nil
	}
	w, script := newWatch(p, d.Problem), d.script(d.Problem, d.limits)
	var turns []tutor.Turn
	for i := 0; i < len(script) && p.working(); i++ {
		turn, err := w.turn(ctx, script[i], d.answers && i == len(script)-1)
		if err != nil {
			return err
		}
		turns = append(turns, turn)
	}
	w.end(d.Problem)
	record.Mark(wentWell, d.wentWell(turns)).Label = d.name
	return nil
}

// markKey holds the model's plan, as it was first made, against the known answer.
func (d dialogue) markKey(ctx context.Context, p *pupil) (hasKey bool, err error) {
	if byEngine(d.Text, d.limits) {
		return true, nil
	}
	if !p.HasModel {
		p.record.Lacks(eval.AModel, planMade)
		return false, nil
	}
	review, err := p.review(ctx)
	if p.record.Mark(planMade, review.Key != nil); review.Key == nil {
		return false, err
	}
	answer, basis := review.Answer, review.KeyBasis
	for _, step := range review.Key.Steps {
		p.record.Say("plan", strings.TrimSpace(step.Question+" "+step.Expression+" → "+step.Result))
	}
	p.record.Say("key ("+basis+")", answer)
	verdict, _ := solve.Compare(d.Answer, answer, d.limits) // a known answer that is not maths must match as text
	p.record.Mark(keyRight, verdict == solve.Correct || strings.EqualFold(answer, d.Answer)).Label = basis
	return true, nil
}
