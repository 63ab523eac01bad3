package rational

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	findLowest = wording.Rule("find-lcd")

	notLowest = wording.Rule("denominator-not-lowest")
)

// lowestCommon finds the least common multiple of polynomials, or of the denominators of fractions.
func lowestCommon(items []*expr.Node, denominators bool) *task.Task {
	shown := expr.Join(expr.Commas, items...)
	var all []fraction
	for _, item := range items {
		for _, n := range item.Items() {
			found, ok := []fraction{{bottom: n}}, isPlain(n) && len(expanded(n)) > 0
			if denominators && !ok {
				found, ok = fractionsOf(n)
			}
			if !ok {
				return nil
			}
			all = append(all, found...)
		}
	}
	all, ok := withFactoredBottoms(all)
	if !ok || len(all) < 2 {
		return nil
	}
	lowest := lowestDenominator(all).Node()
	if !lowest.HasKind(expr.Var) {
		return nil
	}
	s := step.Change(findLowest, shown, lowest)
	s.Words = map[string]string{"of": "expressions", "least": "least common multiple"}
	if denominators {
		s.Words = map[string]string{"of": "denominators", "least": "lowest common denominator"}
	}
	s.Slips = func() []step.Slip {
		var bottoms []*expr.Node
		for _, f := range all {
			bottoms = append(bottoms, f.bottom)
		}
		return []step.Slip{step.Slipped(notLowest, product(bottoms...))}
	}
	return &task.Task{Kind: task.Find, Skill: findLowest.Field("skill"), Stages: []task.Stage{task.Ask(s, func(claim *expr.Node) algebra.Truth {
		if same(claim, expr.New(expr.Neg, lowest)) {
			return algebra.Yes
		}
		return algebra.Same(claim, lowest)
	})}}
}

func withFactoredBottoms(all []fraction) ([]fraction, bool) {
	for i, f := range all {
		var ok bool
		if all[i].bottom, ok = factor.Complete(f.bottom); !ok || len(expanded(f.bottom)) == 0 {
			return nil, false
		}
	}
	return all, true
}
