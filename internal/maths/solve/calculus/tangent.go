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
	touchingHeight = wording.Rule("height-of-contact")
	normalSlope    = wording.Rule("slope-of-normal")
	lineFormula    = wording.Rule("tangent-formula")
	writeTangent   = wording.Rule("write-tangent")
	timesChange    = wording.Rule("write-differential")
	slopeLeftOpen  = wording.Rule("slope-not-evaluated")
)

// tangent finds the equation of a tangent or a normal.
func (p problem) tangent() *task.Task {
	stages, slope, point := p.contact()
	if slope == nil || algebra.IsReal(slope) != algebra.Yes {
		return nil
	}
	if p.Wants("normal-line") {
		across := normal.Simplify(analysis.Formula("-1/u", slope), algebra.AnyReal)
		if algebra.IsReal(across) != algebra.Yes {
			return nil
		}
		stages, slope = append(stages, task.AskValue(step.Change(normalSlope, slope, across))), across
	}
	x, y := expr.Letter(stages[0].Letter), expr.Letter("y")
	if x.Name == "" {
		x = expr.Letter("x")
	}
	through := func(m *expr.Node) *expr.Node {
		return expr.Relate(y, expr.Eq, normal.Simplify(analysis.Formula("u(v - w) + z", m, x, point.Args[0], point.Args[1]), algebra.AnyReal))
	}
	formulas := []*expr.Node{task.Maths("y - y_1 = m(x - x_1)"), task.Maths("y = m x + b")}
	writing := step.Change(writeTangent, formulas[0], through(slope))
	writing.A, writing.B = slope, point
	if first := stages[0].End(); first.Kind != expr.Relation {
		writing.Slips = func() []step.Slip { return []step.Slip{step.Slipped(slopeLeftOpen, through(first))} }
	}
	line := task.Ask(writing, func(claim *expr.Node) algebra.Truth {
		if !claim.IsEquation() {
			return algebra.Same(claim, writing.Result.Args[1])
		}
		if left := claim.Args[0]; left.Kind == expr.Mul && (left.Args[0].Name == "L" || left.Args[0].Name == "T") || left.Kind == expr.Apply { // L(x) = …
			claim = expr.Relate(y, expr.Eq, claim.Args[1])
		}
		return algebra.SameEquation(claim, writing.Result)
	})
	return function.Finding("tangent-lines", append(stages, task.Formula(lineFormula, point, formulas...), line)...)
}

// contact finds the slope of a curve at the problem's point, and that point.
func (p problem) contact() (stages []task.Stage, slope, point *expr.Node) {
	if len(p.Pairs) == 1 && len(p.Values)+len(p.Rest) == 0 {
		if curve := p.takeCurve(); curve != nil {
			stages, slope = p.slopeOn(curve)
			return stages, slope, p.Pairs[0]
		}
	}
	d, pointGiven := p.TakeFunction(), len(p.Pairs) > 0
	if d == nil {
		return nil, nil, nil
	}
	at := p.takeInput(d, nil)
	stages, derivative := p.derivativeStages(d, 1)
	if at == nil || derivative == nil || !p.IsSpent() || !p.isSmooth(d, derivative, at) {
		return nil, nil, nil
	}
	steepness, height := p.valueStage(derivative, d, at), normal.Simplify(d.At(at), algebra.AnyReal)
	if stages = append(stages, steepness); !pointGiven {
		s := step.Change(touchingHeight, d.Equation(), height)
		s.C = expr.Relate(expr.Letter(d.Letter), expr.Eq, at)
		stages = append(stages, task.Ask(s, func(claim *expr.Node) algebra.Truth {
			if claim.Kind == expr.Tuple && algebra.Same(claim.Args[0], at) == algebra.Yes || claim.IsEquation() {
				claim = claim.Args[len(claim.Args)-1]
			}
			return algebra.Same(claim, height)
		}))
	}
	return stages, steepness.End(), expr.Point(at, height)
}

// differential finds dy, and its value if x and dx are given.
func (p problem) differential() *task.Task {
	d := p.TakeFunction()
	if d == nil {
		return nil
	}
	dx, dy := expr.Beside(expr.Letter("d"), expr.Letter(d.Letter)), expr.Beside(expr.Letter("d"), expr.Letter("y"))
	at, change := p.takeInput(d, nil), dx
	p.Rest = slices.DeleteFunc(p.Rest, func(n *expr.Node) bool { return expr.Equal(n, dy) })
	if len(p.Facts) == 1 && p.Facts[0].IsEquation() && expr.Equal(p.Facts[0].Args[0], dx) {
		change, p.Facts = p.Facts[0].Args[1], nil
	}
	stages, slope := p.derivativeStages(d, 1)
	if slope == nil || !p.IsSpent() || (at == nil) != (change == dx) {
		return nil
	}
	result := expr.Beside(slope, dx)
	if at != nil {
		steepness := p.valueStage(slope, d, at)
		if slope = steepness.End(); slope == nil || algebra.IsReal(slope) != algebra.Yes {
			return nil
		}
		stages, result = append(stages, steepness), normal.Simplify(expr.Beside(slope, change), algebra.AnyReal)
	}
	s := step.Change(timesChange, slope, result)
	s.C = change
	return function.Finding("tangent-lines", append(stages, task.Ask(s, func(claim *expr.Node) algebra.Truth {
		if claim.IsEquation() {
			claim = claim.Args[len(claim.Args)-1]
		}
		return algebra.Same(claim, result)
	}))...)
}
