package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	oneFraction    = wording.Rule("compare-one-fraction-with-zero")
	criticalPoints = wording.Rule("find-critical-points")
	testIntervals  = wording.Rule("test-the-intervals")

	bottomMayBeNegative = wording.Rule("multiplied-by-unknown-sign")
	rootedLikeEquation  = wording.Rule("inequality-solved-like-an-equation")
	wrongIntervals      = wording.Rule("opposite-intervals")
)

// byCriticalPoints solves an inequality by finding where it can change between true and false.
func (p *problem) byCriticalPoints(line *expr.Node) (step.Step, bool) {
	difference := expr.New(expr.Sub, line.Args...)
	f, rational := fractionOf(difference)
	faced := facing(line, func(side *expr.Node) bool { return !side.Is(0) })
	if faced == nil {
		return step.Step{}, false
	}
	set, err := solution.Of(line, p.letter)
	if err != nil {
		return step.Step{}, false
	}
	s := step.Change(testIntervals, line, set.Inequalities(p.letter))
	if line == p.start || p.start.Kind == expr.Relation && len(p.start.Args) == 2 && set.Equal(p.answer.real) == algebra.Yes {
		s.Result = p.written(set)
	}
	side, zeroed := faced.Args[0], faced.Args[1].Is(0)
	switch factored := p.factoredLine(faced); {
	case !rational:
		if isolating, ok := p.peel(line); ok && p.keepsDomain(line, isolating) {
			return isolating, true
		}
	case !zeroed && !dividesByLetter(line):
		if s, ok := p.tidySides(line); ok {
			return s, true
		}
		s, _ = p.toOneSide(line)
	case (!zeroed || side.IsSum() && dividesByLetter(side)) && f.bottom.Degree() > 0:
		// Cancelling a factor would fill in a hole, and the intervals are then tested on the line as it is.
		if joined := line.With(expr.New(expr.Frac, f.top.Node(p.write), inFactors(f.bottom)), expr.Int(0)); p.allows(joined, set) {
			s = step.Change(oneFraction, line, joined)
		}
	case zeroed && factored != nil && !p.isFactored(side) && p.allows(factored, set):
		s = step.Change(criticalPoints, line, factored)
		s.A = side
	}
	own := s.Slips
	s.Effort, s.Slips = step.MoveEffort, func() []step.Slip {
		all := p.signSlips(line, set)
		if own != nil {
			all = append(all, own()...)
		}
		return all
	}
	return s, s.Result != nil
}

func (p *problem) allows(line *expr.Node, set solution.Set) bool {
	own, err := solution.Of(line, p.letter)
	return err == nil && own.Equal(set) == algebra.Yes
}

// isFactored reports whether the critical points can be read off a side.
func (p *problem) isFactored(n *expr.Node) bool {
	if _, isPower := exponentOf(n); isPower || n.Kind == expr.Neg {
		return p.isFactored(n.Args[0])
	}
	if n.Kind == expr.Mul || isQuotient(n) {
		return p.isFactored(n.Args[0]) && p.isFactored(n.Args[1])
	}
	c, ok := polynomials.Coefficients(n, p.letter)
	return ok && len(c) <= 2 || p.allows(equals(n, expr.Int(0)), solution.Set{})
}

// factoredLine writes "side sign 0" with a factor for each critical point. It is nil if that cannot be done.
func (p *problem) factoredLine(line *expr.Node) *expr.Node {
	top, bottom := topAndBottom(line.Args[0])
	if top, bottom = p.realFactors(top), p.realFactors(bottom); top == nil || bottom == nil || !line.Args[1].Is(0) {
		return nil
	}
	if !bottom.Is(1) {
		top = expr.New(expr.Frac, top, bottom)
	}
	return line.With(top, line.Args[1])
}

func (p *problem) realFactors(n *expr.Node) *expr.Node {
	poly, err := algebra.Expand(n)
	if err != nil {
		return nil
	}
	return inFactors(poly).Rewrite(func(f *expr.Node) *expr.Node {
		if !f.IsSum() {
			return nil
		}
		given, quadratic := p.coefficients(f)
		zeros, err := solution.Of(equals(f, expr.Int(0)), p.letter)
		if !quadratic || err != nil || zeros.IsEmpty() {
			return f
		}
		factors := []*expr.Node{given["a"]}
		for _, zero := range zeros.Ends() {
			factors = append(factors, sum([]term{{expr.Int(1), p.x()}, {k: negated(zero)}}))
		}
		return productOf(factors)
	})
}

// critical gives the points at which the sides of an inequality are equal, or stop having values.
func (p *problem) critical(line *expr.Node) (zeros, all solution.Set, ok bool) {
	if line.Kind != expr.Relation || len(line.Args) != 2 || line.IsEquation() || isLinear(line) {
		return zeros, all, false
	}
	zeros, err := solution.Of(equals(line.Args[0], line.Args[1]), p.letter)
	domain, err2 := solution.Domain(line, p.letter)
	return zeros, solution.Only(slices.Concat(zeros.Ends(), domain.Ends())...), err == nil && err2 == nil
}

func (p *problem) signSlips(line *expr.Node, set solution.Set) []step.Slip {
	sign := line.Signs[0]
	all := slips(wrongIntervals, expr.Relate(line.Args[0], sign.Turned(), line.Args[1]))()
	if a, b := topAndBottom(line.Args[0]); dividesByLetter(line) {
		c, d := topAndBottom(line.Args[1])
		return append(all, step.Slipped(bottomMayBeNegative, line.With(times(a, d), times(c, b))))
	}
	for _, end := range set.Ends() {
		all = append(all, step.Slipped(rootedLikeEquation, line.With(p.x(), end)))
	}
	return all
}
