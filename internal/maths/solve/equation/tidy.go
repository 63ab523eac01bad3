package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
)

// isTidy reports whether a constant is worked out as far as an answer should
// be. It allows each of the forms that books print, such as 1/2 + √5/2 and (1 + √5)/2.
func isTidy(n *expr.Node) bool {
	switch size, _ := n.WithoutMinus(); {
	case hasLetter(n), n.Kind == expr.Tuple, n.Kind == expr.List, n.Kind == expr.Relation:
		return false
	case n.Kind == expr.Degrees:
		return isTidy(n.Args[0])
	case isRational(n):
		return arithmetic.IsTidy(n)
	case size.Kind == expr.Const:
		return true
	case n.HasKind(expr.PlusMinus):
		plus := solution.Cases(n)[0]
		return untidyPart(n) == nil && !spreadOf(n).Is(0) && (isTidy(plus) || !isRational(plus) && expr.Equal(n, overOneBottom(n)))
	}
	simple := simplest(n)
	return rootOfNegative(n) == nil && (expr.Equal(n, simple) || !isRational(simple) && isPlain(n))
}

func isPlain(n *expr.Node) bool {
	parts := n.Args
	switch {
	case n.Kind == expr.Root:
		return false
	case n.Kind == expr.Neg && n.Args[0].Kind == expr.Neg:
		return false
	case n.IsSum():
		return isPlainSum(n)
	case n.Kind == expr.Mul:
		parts = n.Factors()
		if count(parts, isRational) > 1 || count(parts, isRadical) > 1 || count(parts, func(f *expr.Node) bool { return f.Is(1) || f.IsSum() }) > 0 {
			return false
		}
	case isQuotient(n) && !isPlainFraction(n):
		return false
	case n.Kind == expr.Pow && !expr.Equal(n.Args[0], expr.E) && n.Args[1].IsWhole():
		return false
	}
	return count(parts, isTidy) == len(parts)
}

func isPlainSum(n *expr.Node) bool {
	var seen []*expr.Node
	for i, t := range n.Bare().Terms() {
		alike := func(old *expr.Node) bool { return isRational(simplest(expr.New(expr.Frac, t.Node, old))) }
		if t.Node.Is(0) || t.Node.IsSum() || !isTidy(t.Node) || i > 0 && expr.TermOf(t.Node).Minus || slices.ContainsFunc(seen, alike) {
			return false
		}
		seen = append(seen, t.Node)
	}
	return true
}

func isPlainFraction(n *expr.Node) bool {
	top, bottom := n.Args[0], n.Args[1]
	if _, minus := bottom.WithoutMinus(); minus || bottom.Is(1) || bottom.Has(isRadical) {
		return false
	}
	common := new(big.Int)
	for _, t := range slices.Concat(top.Bare().Terms(), bottom.Bare().Terms()) {
		k := numberIn(t.Node)
		if size, _ := t.Node.WithoutMinus(); isQuotient(size) {
			return false
		}
		if !k.IsInt() {
			return true // a decimal, as in ln(5)/0.42
		}
		common.GCD(nil, nil, common, k.Num())
	}
	return common.BitLen() == 1
}

func isRadical(n *expr.Node) bool { return n.Kind == expr.Root }

func count(nodes []*expr.Node, test func(*expr.Node) bool) int {
	return len(slices.DeleteFunc(slices.Clone(nodes), func(n *expr.Node) bool { return !test(n) }))
}

// numberIn gives the rational factor that is written in a term: 3/2 for 3√5/2.
func numberIn(n *expr.Node) *big.Rat {
	if v, err := algebra.Value(n); err == nil && v.Sign() != 0 {
		return v
	}
	switch {
	case n.Kind == expr.Neg:
		return numberIn(n.Args[0])
	case n.Kind == expr.Mul:
		return new(big.Rat).Mul(numberIn(n.Args[0]), numberIn(n.Args[1]))
	case isQuotient(n):
		return new(big.Rat).Quo(numberIn(n.Args[0]), numberIn(n.Args[1]))
	default:
		return big.NewRat(1, 1)
	}
}
