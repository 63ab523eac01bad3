package factor

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	greatestOfTerms    = wording.Rule("greatest-factor-of-terms")
	greatestOfBrackets = wording.Rule("greatest-factor-of-brackets")

	highestPowers = wording.Rule("highest-powers-taken")
)

// greatestCommonFactor is that of several expressions, or of the terms of one.
func greatestCommonFactor(items []*expr.Node) *task.Task {
	if len(items) == 1 && items[0].Kind == expr.List {
		items = items[0].Args
	}
	shown := expr.Join(expr.Commas, items...).AsProducts()
	if items = shown.Items(); shown.IsSum() {
		items = nil
		for _, t := range shown.Terms() {
			items = append(items, t.Node)
		}
	}
	if len(items) < 2 || !shown.HasKind(expr.Var) {
		return nil
	}
	var polys []algebra.Poly
	var greatest algebra.Poly
	for _, n := range items {
		p, err := algebra.Expand(n)
		if err == nil {
			greatest, err = polynomials.GCD(greatest, p)
		}
		if err != nil || len(p) == 0 {
			return nil
		}
		polys = append(polys, p)
	}
	result, ok := Complete(greatest.Node(expr.Fraction))
	if !ok {
		return nil
	}
	s := step.Change(greatestOfBrackets, shown, result)
	if len(slices.Concat(polys...)) == len(polys) {
		s = greatestTerm(shown, slices.Concat(polys...), greatest[0])
	}
	stage := task.AskValue(s)
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if shown.IsSum() && same(claim, shown) { // the factor taken out, which is more than was asked
			if p, ok := ProductOf(claim); ok && !claim.IsSum() && hasNoCommonFactor(p.Node()) {
				return task.Standing{Fit: task.Follows, Line: result}
			}
			return task.Standing{Fit: task.Aside}
		}
		return relate(line, claim)
	}
	return &task.Task{Kind: task.Find, Skill: greatestOfTerms.Field("skill"), Stages: []task.Stage{stage}}
}

func greatestTerm(shown *expr.Node, terms []algebra.Monomial, greatest algebra.Monomial) step.Step {
	s := step.Change(greatestOfTerms, shown, greatest.Node(expr.Fraction))
	s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Cmp(greatest.Coefficient) == 0 })
	s.Slips = func() []step.Slip {
		highest := algebra.Monomial{Coefficient: greatest.Coefficient}
		for _, letter := range polynomials.Letters(terms) {
			exponent := 0
			for _, m := range terms {
				exponent = max(exponent, polynomials.Exponent(m, letter))
			}
			highest.Powers = append(highest.Powers, algebra.Power{Letter: letter, Exponent: exponent})
		}
		slips := []step.Slip{step.Slipped(highestPowers, highest.Node(expr.Fraction))}
		for _, lesser := range lesserFactors(greatest) {
			slips = append(slips, step.Slipped(notGreatest, lesser.Node(expr.Fraction)))
		}
		return slips
	}
	return s
}
