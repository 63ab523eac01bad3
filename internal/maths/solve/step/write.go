package step

import (
	"math/big"
	"strings"

	"meno/internal/maths/expr"
)

// Dollars writes maths for a sentence.
func Dollars(n *expr.Node) string {
	return "$" + strings.TrimSpace(n.LaTeX()) + "$"
}

// Chain writes equal things in a row.
func Chain(sides ...*expr.Node) string {
	n := expr.New(expr.Relation, sides...)
	for range sides[1:] {
		n.Signs = append(n.Signs, expr.Eq)
	}
	return Dollars(n)
}

// SpelledOut shows 4(3) as 4 × 3, which is easier to read in a question.
func SpelledOut(n *expr.Node) *expr.Node {
	if n.Kind == expr.Mul && n.Style == expr.Implicit && n.Args[0].IsNumeral() && n.Args[1].IsNumeral() {
		return expr.New(expr.Mul, n.Args...)
	}
	return n
}

// WriterFor picks decimals for work that is done in decimals, and fractions otherwise.
func WriterFor(n *expr.Node) func(*big.Rat) *expr.Node {
	if n.Has((*expr.Node).IsDecimal) || n.HasKind(expr.Percent) {
		return expr.Decimal
	}
	return expr.Fraction
}
