package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	openBrackets = wording.Rule("free-the-letter")
	gatherTerms  = wording.Rule("gather-the-letter")
	factorOut    = wording.Rule("factor-out-the-letter")
)

func (l *literal) isInDenominator(n *expr.Node) bool {
	return n.Has(func(m *expr.Node) bool {
		return (m.Kind == expr.Frac || m.Kind == expr.Div) && has(m.Args[1], l.letter)
	})
}

// gather brings a letter that appears more than once, or under a fraction bar, to a single place.
func (l *literal) gather(line *expr.Node) (step.Step, bool) {
	if line.HasKind(expr.Frac) || line.HasKind(expr.Div) {
		return cleared(line)
	}
	left, err := algebra.Expand(line.Args[0])
	right, err2 := algebra.Expand(line.Args[1])
	all := left.Plus(polynomials.Negated(right))
	if err != nil || err2 != nil || polynomials.DegreeIn(all, l.letter) != 1 {
		return step.Step{}, false
	}
	write := step.WriterFor(line)
	if line.Has(func(n *expr.Node) bool { return n.Kind == expr.Mul && n.Has((*expr.Node).IsSum) && has(n, l.letter) }) {
		return step.Change(openBrackets, line, equals(left.Node(write), right.Node(write))), true
	}
	own, other := l.sides(line)
	with, without := l.split(own.Terms())
	if len(without) == 0 && !has(other, l.letter) {
		factors, ok := polynomials.Coefficients(expr.Sum(with), l.letter)
		if !ok {
			return step.Step{}, false
		}
		return step.Change(factorOut, line, equals(expr.Beside(factors[len(factors)-1], expr.Letter(l.letter)), other)), true
	}
	with, without = l.split(all.Node(write).Terms())
	return step.Change(gatherTerms, line, equals(expr.Sum(with), expr.Sum(opposites(without)))), true
}

// cleared multiplies both sides by their common denominator.
func cleared(line *expr.Node) (step.Step, bool) {
	var tops, bottoms [2]algebra.Poly
	for i, side := range line.Args {
		var err error
		if tops[i], bottoms[i], err = polynomials.Quotient(side); err != nil {
			return step.Step{}, false
		}
	}
	common, err := polynomials.LCM(bottoms[0], bottoms[1])
	if err != nil {
		return step.Step{}, false
	}
	for i := range tops {
		by, _, err := polynomials.Divide(common, bottoms[i])
		if err != nil {
			return step.Step{}, false
		}
		tops[i] = polynomials.Times(tops[i], by)
	}
	scale := denominators(slices.Concat(tops[0], tops[1]))
	result := equals(tops[0].Scaled(scale).Node(expr.Fraction), tops[1].Scaled(scale).Node(expr.Fraction))
	return moved(clearDivisor, line, result, step.Move{Operation: "×", Operand: common.Scaled(scale).Node(expr.Fraction)}), true
}
