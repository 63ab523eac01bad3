package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	valueOfLogarithm = wording.Rule("evaluate-logarithm")
	logUndoesPower   = wording.Rule("logarithm-undoes-power")
	powerUndoesLog   = wording.Rule("power-undoes-logarithm")
	noLogarithm      = wording.Rule("logarithm-is-undefined")
	asOneLogarithm   = wording.Rule("quotient-as-one-logarithm")

	dividedByBase = wording.Rule("logarithm-as-division")
	baseSwapped   = wording.Rule("base-and-argument-swapped")
	logSignLost   = wording.Rule("sign-of-logarithm")
)

// logarithmOfPower reads the exponent off log_b(b^x), before the power is worked out.
func logarithmOfPower(n *expr.Node) (step.Step, bool) {
	if !normal.IsLogarithm(n) || n.Args[0].Kind != expr.Pow || !expr.Equal(n.Args[0].Args[0], normal.BaseOf(n)) || hasNoLogarithm(n) {
		return none()
	}
	return step.Change(logUndoesPower, n, n.Args[0].Args[1].Bare()), true
}

func powerOfLogarithm(n *expr.Node) (step.Step, bool) {
	base, exponent := asPower(n)
	p := productOf(exponent)
	rest := p.rest()
	if len(rest.top) != 1 || len(rest.bottom) > 0 {
		return none()
	}
	logarithm := rest.top[0]
	if !normal.IsLogarithm(logarithm) || !expr.Equal(normal.BaseOf(logarithm), base) || hasNoLogarithm(logarithm) {
		return none()
	}
	return step.Change(powerUndoesLog, n, arithmetic.Raised(logarithm.Args[0], expr.Fraction(p.coefficient()))), true
}

func hasNoLogarithm(n *expr.Node) bool {
	base := normal.BaseOf(n)
	return base.Is(1) || slices.ContainsFunc([]*expr.Node{n.Args[0], base}, func(m *expr.Node) bool {
		if m.HasKind(expr.Var) {
			return false
		}
		sign, sure := algebra.Sign(m)
		return sure && sign <= 0
	})
}

func (c *search) logarithm(n *expr.Node) (step.Step, bool) {
	if !normal.IsLogarithm(n) {
		return none()
	}
	if hasNoLogarithm(n) {
		return step.Change(noLogarithm, n, expr.Undefined), true
	}
	value := normal.Simplify(n, c.assume)
	if value.Has(normal.IsLogarithm) {
		return none()
	}
	s := step.Change(valueOfLogarithm, n, value)
	s.A, s.B, s.Effort = n.Args[0], normal.BaseOf(n), 10
	s.Working = func() string { return step.Chain(expr.New(expr.Pow, s.B, value), s.A) }
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(logSignLost, expr.New(expr.Neg, value)),
			step.Slipped(baseSwapped, expr.New(expr.Frac, expr.Int(1), value)),
			step.Slipped(dividedByBase, expr.New(expr.Frac, s.A, s.B)),
		}
	}
	return s, true
}

// exactSumOfLogarithms condenses log 2 + log 50, whose parts have no exact value though the whole has.
func exactSumOfLogarithms(n *expr.Node) (step.Step, bool) {
	if n.HasKind(expr.Var) || !n.Has(normal.IsLogarithm) {
		return none()
	}
	end := n
	for s, ok := condense(end); ok; s, ok = condense(end) {
		end = s.Put(s.Result)
	}
	s, ok := condense(n)
	return s, ok && !normal.Tidy(end).Has(normal.IsLogarithm)
}

// changeBaseBack reads ln 8/ln 2 as the logarithm of 8 to base 2, if that is exact.
func changeBaseBack(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	joined := func(a, b *expr.Node) *expr.Node { return expr.Function("log", a.Args[0], b.Args[0]) }
	i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool {
		return across && normal.IsLogarithm(a) && normal.IsLogarithm(b) && expr.Equal(normal.BaseOf(a), normal.BaseOf(b)) &&
			normal.Tidy(joined(a, b)).IsNumeral()
	})
	if !ok {
		return none()
	}
	a, b := p.factors()[i], p.factors()[j]
	s := step.Change(asOneLogarithm, expr.New(expr.Frac, a, b), joined(a, b))
	s.Put = func(result *expr.Node) *expr.Node { return p.with(result, i, j).node() }
	s.Slips = func() []step.Slip {
		quotient := expr.New(expr.Frac, a.Args[0], b.Args[0])
		return []step.Slip{step.Slipped(logsDivided, logarithmLike(a, quotient)), step.Slipped(logsDivided, quotient)}
	}
	return s, true
}

func logarithmLike(logarithm, argument *expr.Node) *expr.Node {
	return logarithm.Bare().With(slices.Concat([]*expr.Node{argument.Bare()}, logarithm.Args[1:])...)
}
