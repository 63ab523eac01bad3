package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// isTermOfFormula recognises the 4ac of b² - 4ac: small numbers that multiply
// or divide letters which the lesson does not use.
func (g *Guard) isTermOfFormula(n *expr.Node) bool {
	const largest = 4
	if n.Kind != expr.Mul && n.Kind != expr.Frac || !n.HasKind(expr.Var) {
		return false
	}
	return !n.Has(func(part *expr.Node) bool {
		return part.IsSum() || part.Kind == expr.Var && g.known.parts.has(part) || part.Kind == expr.Num && (!part.IsWhole() || value(part) > largest)
	})
}

// namesCoefficient finds the "c = 2" that reads a quadratic as ax² + bx + c.
func (g *Guard) namesCoefficient(m mention) bool {
	letter := isolated(m.node)
	if letter == nil || len(m.node.Args) != 2 || !slices.Contains([]string{"a", "b", "c"}, letter.Name) || g.known.parts.has(letter) {
		return false
	}
	result := resultOf(m.node)
	quadratic := slices.ContainsFunc(g.known.parts, func(n *expr.Node) bool { return n.Kind == expr.Pow && n.Args[1].Is(2) && hasLetters(n) })
	return quadratic && !m.example && !m.namesAnswer() && (g.known.parts.has(result) || math.Abs(value(result)) == 1)
}
