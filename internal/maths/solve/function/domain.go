package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	domainCondition = wording.Rule("domain-condition")
	domainIntervals = wording.Rule("domain-intervals")
	readRange       = wording.Rule("read-range")
	endMisjudged    = wording.Rule("end-misjudged")
	domainForRange  = wording.Rule("domain-for-range")
)

func domainAndRange(s *Setting) *task.Task {
	if s.isRelation() {
		return s.ofRelation()
	}
	d := s.subject()
	if d == nil || !s.IsSpent() || len(d.Body.Letters()) > 1 {
		return nil
	}
	domain, ok := d.Domain()
	if !ok || domain.IsEmpty() {
		return nil
	}
	t := Finding("domain-and-range")
	if s.Wants("domain") {
		t.Stages = append(t.Stages, s.domainStage(d, domain))
	}
	if s.Wants("range") {
		values, ok := analysis.By(d.Letter).Range(d.Body, domain)
		if !ok {
			return nil
		}
		reading := step.Change(readRange, d.Equation(), values.Intervals())
		stage := s.setStage(d.Equation(), values, func(*expr.Node) (step.Step, bool) { return reading, true })
		relate := stage.Relate
		stage.Relate = func(line, claim *expr.Node) task.Standing {
			standing := relate(line, claim)
			if claimed, ok := setOf(claim); ok && standing.Fit == task.Differs && claimed.Equal(domain) == algebra.Yes {
				standing.Mistake = domainForRange
			}
			return standing
		}
		t.Stages = append(t.Stages, stage)
	}
	return t
}

// subject is the one function asked about, which may be made from several: the f(g(x)) of "the domain of f(g(x))".
func (s *Setting) subject() *Definition {
	if len(s.Functions) == 0 || len(s.Rest) != 1 {
		return s.TakeFunction()
	}
	body := s.Meaning(s.Rest[0])
	if s.Rest = nil; body.HasKind(expr.Apply) || letterOf(body) == "" || slices.ContainsFunc(s.Functions, func(d *Definition) bool { return d.Where != nil }) {
		return nil
	}
	return &Definition{Letter: letterOf(body), Body: body}
}

// conditions lists what must hold for a formula to have a value.
func conditions(d *Definition) []*expr.Node {
	var all []*expr.Node
	add := func(n *expr.Node, sign expr.Sign) {
		if analysis.Mentions(n, d.Letter) {
			all = append(all, expr.Relate(n.Bare(), sign, expr.Int(0)))
		}
	}
	for n := range d.Body.All() {
		switch {
		case n.Kind == expr.Frac, n.Kind == expr.Div:
			add(n.Args[1], expr.Ne)
		case n.Kind == expr.Root && n.Args[1].IsWhole() && n.Args[1].Val.Num().Bit(0) == 0:
			add(n.Args[0], expr.Ge)
		case normal.IsLogarithm(n):
			add(n.Args[0], expr.Gt)
		}
	}
	return all
}

func (s *Setting) domainStage(d *Definition, domain solution.Set) task.Stage {
	start, needs := d.Equation(), conditions(d)
	stage := s.setStage(start, domain, func(line *expr.Node) (step.Step, bool) {
		if !expr.Equal(line, start) {
			return step.Change(domainIntervals, line, domain.Intervals()), true
		}
		result := domain.Intervals()
		if len(needs) > 0 {
			if met, ok := setOf(expr.Join(expr.And, needs...)); ok && met.Equal(domain) == algebra.Yes && !s.isWrittenOut(expr.Join(expr.And, needs...)) {
				result = expr.Join(expr.And, needs...)
			}
		}
		return step.Change(domainCondition, line, result), true
	})
	relate := stage.Relate
	stage.Letter = d.Letter
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		claimed, ok := setOf(claim)
		if !ok || standing.Fit != task.Differs {
			return standing
		}
		_, finite := claimed.Points()
		isOneNeed := func(need *expr.Node) bool {
			met, ok := setOf(need)
			return ok && met.Equal(claimed) == algebra.Yes && claim.Kind == expr.Relation
		}
		if finite && !claimed.IsEmpty() && claimed.Intersect(domain).IsEmpty() || slices.ContainsFunc(needs, isOneNeed) {
			return task.Standing{Fit: task.Aside} // the numbers to leave out, or one of several conditions
		}
		return standing
	}
	return stage
}

// setOf reads a claim as a set of numbers, whatever its letter.
func setOf(claim *expr.Node) (solution.Set, bool) {
	if claim.IsEquation() && claim.Args[0].Kind == expr.Var && claim.Args[1].Has(func(n *expr.Node) bool { return n.Kind == expr.Tuple }) { // D = (0, ∞)
		claim = claim.Args[1]
	}
	claim = claim.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind == expr.Apply || n.Kind == expr.Var {
			return expr.Letter("x")
		}
		return nil
	})
	if claim.Kind == expr.List && claim.Name == expr.Commas && claim.Args[0].Kind == expr.Relation && claim.Args[0].Signs[0] == expr.Ne {
		all := slices.Clone(claim.Args)
		for i, item := range all {
			if item.Kind != expr.Relation { // x ≠ 2, 3
				all[i] = expr.Relate(claim.Args[0].Args[0], expr.Ne, item)
			}
		}
		claim = expr.Join(expr.And, all...)
	}
	set, err := solution.Of(claim, "x")
	return set, err == nil
}

// isWrittenOut reports whether a set is in a form that answers the problem.
func (s *Setting) isWrittenOut(line *expr.Node) bool {
	return !line.Has(func(n *expr.Node) bool {
		return n.Kind == expr.Relation && (s.Mentions("interval") || n.IsEquation() && n.Args[1].Kind != expr.Tuple || slices.ContainsFunc(n.Args, func(side *expr.Node) bool {
			return side.Kind != expr.Var && side.Kind != expr.Apply && side.HasKind(expr.Var)
		}))
	})
}

// setStage is a stage whose lines all describe one set of numbers.
func (s *Setting) setStage(start *expr.Node, want solution.Set, next func(*expr.Node) (step.Step, bool)) task.Stage {
	return task.Stage{
		Start: start, Next: next, AnyLetters: true,
		Finished: func(line *expr.Node) bool { return !expr.Equal(line, start) && s.isWrittenOut(line) },
		Relate: func(_, claim *expr.Node) task.Standing {
			claimed, ok := setOf(claim)
			switch {
			case expr.Equal(claim, start):
				return task.Standing{Fit: task.Aside}
			case !ok || claimed.Equal(want) == algebra.Unknown:
				return task.Standing{}
			case claimed.Equal(want) == algebra.Yes:
				return task.Standing{Fit: task.Follows}
			}
			if _, onlyEnds := claimed.Without(want).Union(want.Without(claimed)).Points(); onlyEnds && solution.Only(claimed.Ends()...).Equal(solution.Only(want.Ends()...)) == algebra.Yes {
				return task.Standing{Fit: task.Differs, Mistake: endMisjudged}
			}
			return task.Standing{Fit: task.Differs}
		},
	}
}
