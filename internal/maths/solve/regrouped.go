package solve

import (
	"slices"

	"meno/internal/maths/expr"
)

// regrouped is the one fraction that a learner may have meant by 3/(x + 1)(x - 2)
// or by x + 1/x - 2. It is nil for anything else.
func regrouped(claim *expr.Node) *expr.Node {
	terms := claim.Terms()
	isFraction := func(t expr.Term) bool { return t.Node.HasKind(expr.Frac) }
	i := slices.IndexFunc(terms, isFraction)
	if i < 0 || slices.ContainsFunc(terms[i+1:], isFraction) {
		return nil
	}
	factors := terms[i].Node.Factors()
	fraction, negative := factors[0].WithoutMinus()
	if fraction.Kind != expr.Frac || fraction.Bracketed || len(terms)+len(factors) == 2 {
		return nil
	}
	bottom := fraction.Args[1]
	for _, factor := range factors[1:] {
		bottom = expr.Beside(bottom, factor)
	}
	bottom = expr.Sum(append([]expr.Term{{Node: bottom}}, terms[i+1:]...))
	if !bottom.HasKind(expr.Var) || !fraction.Args[1].HasKind(expr.Var) && !bottom.Has((*expr.Node).IsSum) {
		return nil
	}
	return expr.New(expr.Frac, expr.Sum(append(terms[:i:i], expr.Term{Minus: terms[i].Minus != negative, Node: fraction.Args[0]})), bottom)
}
