package coordinate

import (
	"errors"
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	readSlope          = wording.Rule("read-the-slope")
	levelSlope         = wording.Rule("slope-of-level-or-upright")
	noRun              = wording.Rule("slope-with-no-run")
	perpendicularSlope = wording.Rule("perpendicular-slope")
	interceptForSlope  = wording.Rule("intercept-taken-for-slope")
	levelForUpright    = wording.Rule("horizontal-and-vertical-confused")
	onlyFlipped        = wording.Rule("slope-only-flipped")
	onlyNegated        = wording.Rule("slope-only-negated")

	slopeFormula = formula{wording.Rule("slope-formula"), []string{"m = (y_2 - y_1)/(x_2 - x_1)"}, []fault{
		{wording.Rule("run-over-rise"), "(x_2 - x_1)/(y_2 - y_1)"},
		{wording.Rule("subtracted-in-different-orders"), "(y_2 - y_1)/(x_1 - x_2)"},
		{wording.Rule("coordinates-added"), "(y_2 + y_1)/(x_2 + x_1)"},
	}}
)

func primitive(p algebra.Poly) algebra.Poly {
	if _, p = polynomials.Primitive(p); p[0].Coefficient.Sign() < 0 {
		return polynomials.Negated(p)
	}
	return p
}

// coefficient is that of a power of one letter.
func coefficient(p algebra.Poly, letter string, exponent int) *big.Rat {
	return p.Coefficient(algebra.Power{Letter: letter, Exponent: exponent})
}

func slopeBetween(p, q *expr.Node) *finding {
	values, subject := coordinates(p, q), expr.Join(expr.Commas, p, q)
	if !same(p.Args[0], q.Args[0]) {
		return slopeFormula.calculate(subject, values)
	}
	first := slopeFormula.step(subject, values, true)
	return worked(slopeFormula.leadInto(first, task.Stage{
		Start: first.Result, Label: expr.Letter("m"),
		Next:     func(line *expr.Node) (step.Step, bool) { return step.Change(noRun, line, expr.Undefined), true },
		Finished: func(line *expr.Node) bool { return line.Kind == expr.Words },
		Same: func(claim *expr.Node) algebra.Truth {
			if expr.Equal(claim, expr.Undefined) || errors.Is(algebra.Fits(claim, algebra.MaxDigits), algebra.ErrUndefined) {
				return algebra.Yes
			}
			return algebra.No
		},
	}))
}

// slope is nil unless the curve is a straight line.
func (c curve) slope() *finding {
	p, ok := system.Difference(c.equation)
	switch {
	case !ok || p.Degree() != 1:
		return nil
	case coefficient(p, c.y, 1).Sign() == 0:
		return readOff(levelSlope, c.equation, []fact{{expr.Undefined}}, step.Slipped(levelForUpright, expr.Int(0)))
	case coefficient(p, c.x, 1).Sign() == 0:
		return readOff(levelSlope, c.equation, []fact{{expr.Int(0)}}, step.Slipped(levelForUpright, expr.Undefined))
	}
	solved := worked(c.rewriting(solvedFor(c.y), nil))
	if solved == nil {
		return nil
	}
	right, _ := algebra.Expand(solved.value().Args[1]) // it is multiplied out
	write := step.WriterFor(c.equation)
	return readOff(readSlope, solved.value(), []fact{{write(coefficient(right, c.x, 1))}}, step.Slipped(interceptForSlope, write(right.Coefficient()))).after(solved)
}

// perpendicular goes on from a slope to the one at right angles to it.
func perpendicular(slope *finding) *finding {
	if slope == nil {
		return nil
	}
	m := slope.value()
	values := letters{"m": m}
	switch {
	case m.Kind == expr.Words:
		return readOff(perpendicularSlope, m, []fact{{expr.Int(0)}}).after(slope)
	case isZero(m):
		return readOff(perpendicularSlope, m, []fact{{expr.Undefined}}).after(slope)
	default:
		return readOff(perpendicularSlope, m, []fact{{exactly("-1/m", values)}},
			step.Slipped(onlyFlipped, exactly("1/m", values)), step.Slipped(onlyNegated, exactly("-m", values))).after(slope)
	}
}

func known(value *expr.Node) *finding { return &finding{answer: []fact{{value}}} }

// slopeOf finds the slope of the line that is asked about, and lists the points that it has not used up.
func (g *givens) slopeOf() (slope *finding, left []*expr.Node) {
	left = g.called("")
	if b := g.numbers["y-intercept"]; b != nil {
		left = append(left, expr.Point(expr.Int(0), b))
	}
	if a := g.numbers["x-intercept"]; a != nil {
		left = append(left, expr.Point(a, expr.Int(0)))
	}
	related := g.Mentions("parallel", "perpendicular")
	switch {
	case len(g.curves) > 1 || g.Mentions("parallel") && g.Mentions("perpendicular"):
	case len(g.curves) == 1:
		slope = g.curves[0].slope()
	case g.numbers["slope"] != nil:
		slope = known(g.numbers["slope"])
	case len(left) == 1 && (g.HasWord("horizontal") || g.Mentions("x-axis") && related):
		slope = known(expr.Int(0))
	case len(left) == 1 && (g.HasWord("vertical", "undefined") || g.Mentions("y-axis") && related):
		slope = known(expr.Undefined)
	case len(left) == 2 || len(left) == 3 && related:
		if slope = slopeBetween(left[0], left[1]); related { // the point to pass through is named last
			left = nil
			if len(g.points) == 3 {
				left = []*expr.Node{g.points[2].Node}
			}
		} else {
			left = left[:1]
		}
	}
	if g.Mentions("perpendicular") {
		slope = perpendicular(slope)
	}
	return slope, left
}
