package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/rational"
)

// isArithmetic reports whether n and all of its parts are rational numbers.
func isArithmetic(n *expr.Node) bool {
	return !n.Has(func(m *expr.Node) bool {
		switch m.Kind {
		case expr.Num, expr.Mixed, expr.Percent, expr.Neg, expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Frac, expr.Abs:
			return false
		case expr.Pow, expr.Root:
			if m.Kind == expr.Pow && m.Args[1].IsWhole() {
				return false
			}
			_, err := algebra.Value(m)
			return err != nil
		default:
			return true
		}
	})
}

// isPolynomial reports whether n is written with letters only added, multiplied and raised to whole powers.
func isPolynomial(n *expr.Node) bool {
	switch n.Kind {
	case expr.Var:
		return true
	case expr.Neg, expr.Add, expr.Sub, expr.Mul:
		return !slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return !isPolynomial(arg) })
	case expr.Div, expr.Frac:
		return isPolynomial(n.Args[0]) && isArithmetic(n.Args[1])
	case expr.Pow:
		return isPolynomial(n.Args[0]) && n.Args[1].IsWhole() || isArithmetic(n)
	default:
		return isArithmetic(n)
	}
}

// isRationalExpression finds a quotient of polynomials that is more than the laws
// of exponents can do. A sum with one such term, as 3 + 1/(x - 2), may stay a sum.
func isRationalExpression(n *expr.Node) bool {
	var fractions, sums int
	for _, t := range n.Terms() {
		if t.Node.Has(polynomial.IsSumOfLetters) {
			sums++
		}
		if !isPolynomial(t.Node) {
			fractions++
		}
	}
	return sums > 0 && (!n.IsSum() || fractions > 1) && rational.Applies(n)
}
