package simplify

import (
	"slices"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// skillOf names what a problem as a whole is about. It is empty where the steps say that best.
func skillOf(n *expr.Node, given map[string]*expr.Node) string {
	if len(given) > 0 || isArithmetic(n) {
		return ""
	}
	p := productOf(n)
	below := func(test func(*expr.Node) bool) bool {
		return slices.ContainsFunc(p.bottom, func(f *expr.Node) bool { return f.Has(test) })
	}
	isRoot := func(m *expr.Node) bool { return m.Kind == expr.Root }
	isComplex, several := n.Has(isImaginaryUnit) || n.Has(isEvenRootOfNegative), len(p.rest().top) > 1 || n.Kind == expr.Pow && n.Args[0].IsSum()
	for _, c := range []struct {
		fits  bool
		skill string
	}{
		{n.Has(isInverseTrigonometric), "inverse-trigonometry"},
		{n.Has(isTrigonometric) && n.HasKind(expr.Var), "trigonometric-identities"},
		{n.Has(isTrigonometric), "exact-trigonometric-values"},
		{n.Has(normal.IsLogarithm), "logarithms"},
		{n.Has(func(m *expr.Node) bool { return m.Kind == expr.Factorial || m.Name == "binom" || m.Name == "perm" }), "factorials"},
		{below(isImaginaryUnit), "dividing-complex-numbers"},
		{isComplex && several, "multiplying-complex-numbers"},
		{isComplex, "complex-numbers"},
		{below(isRoot), "rationalising"},
		{n.Has(isRoot) && n.IsSum(), "adding-radicals"},
		{n.Has(isRoot) && several, "multiplying-radicals"},
		{n.Has(isRoot), "simplifying-radicals"},
		{n.Has(func(m *expr.Node) bool { return m.Kind == expr.Pow && m.Args[1].HasKind(expr.Frac) }), "rational-exponents"},
		{n.Has(hasNegativeExponent), "negative-exponents"},
		{manner{}.wantsBinomialTheorem(n), "binomial-theorem"},
	} {
		if c.fits {
			return c.skill
		}
	}
	return ""
}
