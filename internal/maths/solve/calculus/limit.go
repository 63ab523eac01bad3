package calculus

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	limitLaws       = wording.Rule("limit-laws")
	formTakenAsIs   = wording.Rule("indeterminate-form-evaluated")
	hopitalQuotient = wording.Rule("quotient-rule-in-hopital")
	infinitySign    = wording.Rule("sign-of-limit")
	oneSideOnly     = wording.Rule("limit-from-one-side-only")
)

func isZeroOverZero(n *expr.Node) bool {
	return (n.Kind == expr.Frac || n.Kind == expr.Div) && (n.Args[0].Is(0) && n.Args[1].Is(0) || analysis.Infinite(n.Args[0])*analysis.Infinite(n.Args[1]) != 0)
}

func isKnownLimit(n *expr.Node) bool {
	return n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Limit && n.Args[0].Args[0].Kind == expr.Apply
}

func (p problem) limit() *task.Task {
	// "Show that it has the form 0/0, then evaluate it" asks for no proof.
	understood := []string{"limit", "hopital", "fraction"}
	if slices.ContainsFunc(p.Rest, isZeroOverZero) {
		understood = append(understood, "prove")
	}
	p.Rest = slices.DeleteFunc(p.Rest, func(n *expr.Node) bool { return isZeroOverZero(n) || n.IsWhole() && len(p.Facts) > 1 })
	start := p.takeLimit()
	if start == nil || !p.AsksOnly(understood...) || len(p.Values)+len(p.Pairs) > 0 || slices.ContainsFunc(p.Facts, func(n *expr.Node) bool { return !isKnownLimit(n) }) {
		return nil
	}
	stage := p.limiting(p.Meaning(start))
	steps, ok := stage.Steps(stage.Start)
	if !ok || len(steps) == 0 || stage.Same(steps[len(steps)-1].After) != algebra.Yes || mixesInfinity(steps[len(steps)-1].After) {
		return nil
	}
	return function.Finding(steps[0].Skill(), stage)
}

// takeLimit reads a limit in symbols, or as "the limit of … as x approaches 2 from the left".
func (p problem) takeLimit() *expr.Node {
	if len(p.Rest) == 1 && p.Rest[0].HasKind(expr.Limit) {
		return p.Rest[0]
	}
	d := p.TakeFunction()
	if d == nil || len(p.Rest) != 1 || p.Rest[0].HasKind(expr.Var) || !slices.Contains(p.Letters, d.Letter) || d.Where != nil {
		return nil
	}
	side := ""
	switch {
	case p.HasWord("left", "below"):
		side = "-"
	case p.HasWord("right", "above"):
		side = "+"
	}
	return analysis.LimitOf(d.Body, d.Letter, p.Rest[0], side)
}

// limitOf is the value of a Limit node, or nil.
func (p problem) limitOf(limit *expr.Node) *expr.Node {
	if limit.HasKind(expr.Apply) {
		return p.byKnownLimits(limit)
	}
	return analysis.Limit(limit.With(p.workedOut(limit.Args[0]), limit.Args[1], limit.Args[2]))
}

// byKnownLimits puts in the limits that the problem gives, if that leaves a real number.
func (p problem) byKnownLimits(limit *expr.Node) *expr.Node {
	value := limit.Args[0]
	for _, fact := range p.Facts {
		if isKnownLimit(fact) && expr.Equal(fact.Args[0], limit.With(fact.Args[0].Args[0], limit.Args[1], limit.Args[2])) {
			value = value.Rewrite(replacing(fact.Args[0].Args[0], fact.Args[1]))
		}
	}
	if value = analysis.At(value, limit.Args[1].Name, limit.Args[2]); algebra.IsReal(value) != algebra.Yes {
		return nil
	}
	return value
}

// limiting is the stage that works out the limits in an expression.
func (p problem) limiting(start *expr.Node) task.Stage {
	stage := p.routine(start, []expr.Kind{expr.Limit}, p.limitStep)
	value := p.meaning(start)
	if limit := innermost(start, expr.Limit); limit != nil {
		stage.Letter = limit.Args[1].Name
	}
	stage.Same = func(claim *expr.Node) algebra.Truth {
		if claim = p.meaning(claim); claim.HasKind(expr.Limit) || claim.Kind == expr.Relation {
			return algebra.Unknown
		}
		if claim.Kind == expr.Words && value.Kind == expr.Words && (claim.Name == expr.Undefined.Name || claim.Name == expr.NoSolution.Name) {
			return algebra.Yes
		}
		if claim.Kind == expr.Words && analysis.Infinite(value) != 0 {
			return algebra.Unknown // books differ on whether an infinite limit exists
		}
		return analysis.SameValue(claim, value)
	}
	return stage
}

func (p problem) limitStep(line *expr.Node) (step.Step, bool) {
	limit := innermost(line, expr.Limit)
	if limit.HasKind(expr.Apply) {
		value := p.byKnownLimits(limit)
		return step.Change(limitLaws, limit, value).Inside(line, limit), value != nil
	}
	move, ok := analysis.LimitMove(limit, p.Mentions("hopital"))
	if !ok {
		return step.Step{}, false
	}
	body, x := limit.Args[0], analysis.By(limit.Args[1].Name)
	s := step.Change(wording.Rule(move.Rule), limit, move.Result)
	if move.U != nil {
		// The learner may give the new function alone, without writing "lim".
		s.Result = move.U
		s.Put = func(n *expr.Node) *expr.Node {
			if !analysis.Mentions(n, x.Letter) {
				return n
			}
			return limit.With(n.Bare(), limit.Args[1], limit.Args[2])
		}
		if algebra.Same(body, move.U) == algebra.Yes {
			s.Focus = body
		} else {
			s.Focus = expr.Beside(expr.Int(1), move.U)
		}
		s.Accepts = isZeroOverZero
	}
	s.A, s.B = body, limit.Args[2]
	s.Slips = func() []step.Slip {
		whole := func(mistake *step.Rule, n *expr.Node) step.Slip {
			return step.Slip{Mistake: mistake, Result: n, Whole: true}
		}
		switch derivative := x.Derivative(body); {
		case move.Rule == "hopital" && derivative != nil:
			return []step.Slip{whole(formTakenAsIs, expr.Int(0)), whole(formTakenAsIs, expr.Int(1)), whole(hopitalQuotient, derivative)}
		case move.U != nil:
			return []step.Slip{whole(formTakenAsIs, expr.Int(0)), whole(formTakenAsIs, expr.Int(1))}
		case move.Rule == "both-sides":
			return slices.DeleteFunc([]step.Slip{
				whole(oneSideOnly, analysis.Limit(analysis.LimitOf(body, x.Letter, s.B, "+"))), whole(oneSideOnly, analysis.Limit(analysis.LimitOf(body, x.Letter, s.B, "-"))),
			}, func(slip step.Slip) bool { return slip.Result == nil })
		case analysis.Infinite(move.Result) != 0:
			return []step.Slip{whole(infinitySign, map[int]*expr.Node{1: analysis.MinusInfinity, -1: expr.Infinity}[analysis.Infinite(move.Result)])}
		default:
			return nil
		}
	}
	return s.Inside(line, limit), true
}

// mixesInfinity finds arithmetic with limits that are not numbers, such as 2 + ∞.
func mixesInfinity(n *expr.Node) bool {
	isNoNumber := func(m *expr.Node) bool { return m.Kind == expr.Words || analysis.Infinite(m) != 0 }
	return !isNoNumber(n) && n.Has(isNoNumber)
}
