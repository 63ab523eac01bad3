package calculus

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	bothSides     = wording.Rule("differentiate-both-sides")
	isolateRate   = wording.Rule("isolate-the-derivative")
	putRatesIn    = wording.Rule("put-rates-in")
	rateForgotten = wording.Rule("dependence-forgotten")
)

const implicitSkill = "implicit-differentiation"

// takeCurve takes the one equation in x and y, or gives nil.
func (p problem) takeCurve() *expr.Node {
	if len(p.Functions) > 0 || len(p.Facts) != 1 || !p.Facts[0].IsEquation() || len(p.Facts[0].Args) != 2 || !slices.Equal(p.Facts[0].Letters(), []string{"x", "y"}) || p.Facts[0].HasKind(expr.Derivative) {
		return nil
	}
	curve := p.Facts[0]
	p.Facts = nil
	return curve
}

// implicit finds dy/dx on a curve, or one rate from others.
func (p problem) implicit() *task.Task {
	if slices.ContainsFunc(p.Facts, isRate) {
		return p.relatedRates()
	}
	slope := analysis.By("x").Of(expr.Letter("y"))
	if len(p.Values) > 0 || len(p.Pairs) > 1 || p.orderInWords() != 1 || slices.ContainsFunc(p.Rest, func(n *expr.Node) bool { return !expr.Equal(n, slope) }) {
		return nil
	}
	curve := p.takeCurve()
	if curve == nil {
		return nil
	}
	stages, _ := p.slopeOn(curve)
	return function.Finding(implicitSkill, stages...)
}

// slopeOn finds dy/dx, and its value at the problem's point if it has one. It gives no stages if it cannot.
func (p problem) slopeOn(curve *expr.Node) ([]task.Stage, *expr.Node) {
	x := analysis.Variable{Letter: "x", Dependent: []string{"y"}}
	rate := x.Of(expr.Letter("y"))
	first, rates := differentiatingSides(x, curve)
	slope := solvedFor(rates, rate)
	if slope == nil {
		return nil, nil
	}
	isolating := task.Ask(step.Change(isolateRate, rates, expr.Relate(rate, expr.Eq, slope)), func(claim *expr.Node) algebra.Truth {
		if claim.IsEquation() && expr.Equal(claim.Args[0], rate) {
			claim = claim.Args[len(claim.Args)-1]
		}
		if claim.Kind == expr.Relation {
			return algebra.Unknown
		}
		truth := algebra.Same(claim, slope)
		if truth == algebra.No && !slices.Equal(claim.Letters(), slope.Letters()) && claim.HasKind(expr.Var) {
			return algebra.Unknown // the curve's own equation may have been used
		}
		return truth
	})
	if len(p.Pairs) == 0 {
		return []task.Stage{first, isolating}, slope
	}
	point := map[string]*expr.Node{"x": p.Pairs[0].Args[0], "y": p.Pairs[0].Args[1]}
	if algebra.Holds(curve.Substitute(point)) != algebra.Yes || algebra.IsReal(slope.Substitute(point)) != algebra.Yes {
		return nil, nil
	}
	value := p.Stage(slope, point)
	value.Label = rate
	return []task.Stage{first, isolating, value}, value.End()
}

// differentiatingSides asks for the equation of rates, which is nil if it cannot be found.
func differentiatingSides(x analysis.Variable, curve *expr.Node) (task.Stage, *expr.Node) {
	left, right := x.Derivative(curve.Args[0]), x.Derivative(curve.Args[1])
	if left == nil || right == nil {
		return task.Stage{}, nil
	}
	rates := expr.Relate(left, expr.Eq, right)
	s := step.Change(bothSides, curve, rates)
	s.C = expr.Letter(x.Letter)
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(rateForgotten, rates.Rewrite(func(n *expr.Node) *expr.Node {
			if n.Kind == expr.Derivative {
				return expr.Int(1)
			}
			return nil
		}))}
	}
	stage := task.Ask(s, func(claim *expr.Node) algebra.Truth {
		if !claim.IsEquation() || len(claim.Args) != 2 {
			return algebra.No
		}
		if solvedLike(rates, claim) {
			return algebra.Yes
		}
		return algebra.No
	})
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		standing.Like = func(faulty *expr.Node) bool {
			return claim.IsEquation() && algebra.SameEquation(faulty, claim) == algebra.Yes
		}
		return standing
	}
	return stage, rates
}

// solvedLike reports whether two equations give the same value for a rate.
func solvedLike(a, b *expr.Node) bool {
	rate := innermost(a, expr.Derivative)
	if rate == nil {
		return false
	}
	own, other := solvedFor(a, rate), solvedFor(b, rate)
	return own != nil && other != nil && algebra.Same(ratesAsLetters(own), ratesAsLetters(other)) == algebra.Yes
}

func ratesAsLetters(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Derivative || m.Args[0].Kind != expr.Var {
			return nil
		}
		return expr.Letter(m.Args[0].Name + "_" + m.Args[1].Name)
	})
}

// solvedFor solves an equation that is linear in a rate, or gives nil.
func solvedFor(equation, rate *expr.Node) *expr.Node {
	if equation == nil {
		return nil
	}
	gap := func(value int64) *expr.Node {
		return expr.New(expr.Sub, equation.Args...).Rewrite(replacing(rate, expr.Int(value)))
	}
	times := normal.Simplify(analysis.Formula("u - v", gap(1), gap(0)), algebra.AnyReal)
	if algebra.Same(ratesAsLetters(times), expr.Int(0)) != algebra.No || algebra.Same(ratesAsLetters(analysis.Formula("u - v", gap(2), gap(1))), ratesAsLetters(times)) != algebra.Yes {
		return nil
	}
	return analysis.Neat(analysis.Formula("u/v", normal.Simplify(expr.New(expr.Neg, gap(0)), algebra.AnyReal), times))
}

func isRate(n *expr.Node) bool {
	return n.IsEquation() && n.Args[0].Kind == expr.Derivative && n.Args[0].Args[0].Kind == expr.Var && len(n.Args[0].Args) == 2 && !n.Args[1].HasKind(expr.Var)
}

// relatedRates finds dy/dt from an equation, the other rates and the letters' values.
func (p problem) relatedRates() *task.Task {
	equations := slices.DeleteFunc(slices.Clone(p.Facts), isRate)
	for _, d := range p.Functions {
		equations = append(equations, d.Equation())
	}
	if len(equations) != 1 || !equations[0].IsEquation() || len(p.Rest) != 1 || p.Rest[0].Kind != expr.Derivative || orderOf(p.Rest[0]) != 1 {
		return nil
	}
	wanted, t := p.Rest[0], p.Rest[0].Args[1].Name
	dependent := slices.DeleteFunc(equations[0].Letters(), func(letter string) bool { return letter == t })
	first, rates := differentiatingSides(analysis.Variable{Letter: t, Dependent: dependent}, equations[0])
	value := solvedFor(rates, wanted)
	if value == nil {
		return nil
	}
	for _, fact := range p.Facts {
		if isRate(fact) {
			value = value.Rewrite(replacing(fact.Args[0], fact.Args[1]))
		}
	}
	if value = p.Meaning(value.Substitute(p.Given())).Substitute(p.Given()); algebra.IsReal(value) != algebra.Yes {
		return nil
	}
	last := step.Change(putRatesIn, rates, normal.Simplify(value, algebra.AnyReal))
	last.C = wanted
	return function.Finding(implicitSkill, first, task.Ask(last, func(claim *expr.Node) algebra.Truth {
		if claim.IsEquation() && expr.Equal(claim.Args[0], wanted) {
			claim = claim.Args[len(claim.Args)-1]
		}
		return algebra.Same(claim, value)
	}))
}
