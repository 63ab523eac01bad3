package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// has reports whether v is an answer, or would be with the other sign.
func (k *key) has(v float64) bool {
	return k.within(v, 1e-12*math.Abs(v))
}

// within reports whether the size of an answer is no further than margin from that of v.
func (k *key) within(v, margin float64) bool {
	v = math.Abs(v)
	if slices.ContainsFunc(k.sizes, func(size float64) bool { return size == v || math.Abs(size-v) <= margin && !math.IsInf(v, 0) }) {
		return true
	}
	return slices.ContainsFunc(k.equations, func(n *expr.Node) bool { return hasRoot(n, v, margin) || hasRoot(n, -v, margin) })
}

func hasRoot(difference *expr.Node, v, margin float64) bool {
	at := func(x float64) float64 { return valueAt(difference, func(string) float64 { return x }) }
	return math.Abs(at(v)) < 1e-11 || at(v-margin)*at(v+margin) < 0
}

// isNumber reports whether a numeral is an answer, exactly or rounded. One that
// is rounded to a whole number or a single digit must be said to be rough.
func (k *key) isNumber(n *expr.Node, rough bool) bool {
	v := value(n)
	if k.has(v) || n.Kind == expr.Percent && k.has(100*v) {
		return true
	}
	place, digits := lastPlace(n)
	return (rough || place < 1 && digits > 1) && k.within(v, 0.999*place)
}

// isExactForm reports whether a constant such as 7^5 or 5√2 is the answer as it is to be left.
func (k *key) isExactForm(n *expr.Node) bool {
	if !k.has(value(n)) {
		return false
	}
	size, _ := n.WithoutMinus()
	if isScientific(size) || k.engine == nil && (n.HasKind(expr.Root) || n.HasKind(expr.Const)) {
		return true
	}
	return slices.ContainsFunc(k.answers, func(a *expr.Node) bool {
		a, _ = a.WithoutMinus()
		return !a.IsNumeral() && (k.engine == nil || a.HasKind(expr.Pow) && size.HasKind(expr.Pow) && isOnePower(size) ||
			a.Has(isIrrational) && alike(size, a) && size.Size() <= a.Size() || a.Kind == expr.Mul && isProductOf(size, numbersOf(a)))
	})
}

// isProductOf finds a prime factorisation in any order, with powers or without.
func isProductOf(n *expr.Node, primes []float64) bool {
	return n.Kind == expr.Mul && !slices.ContainsFunc(n.Factors(), func(f *expr.Node) bool {
		if f.Kind == expr.Pow {
			f = f.Args[0]
		}
		return !f.IsWhole() || !slices.Contains(primes, value(f))
	})
}

func isIrrational(n *expr.Node) bool {
	return n.Kind == expr.Root || n.Kind == expr.Const || n.Kind == expr.Call
}

func isScientific(n *expr.Node) bool {
	return n.Kind == expr.Mul && n.Args[0].Kind == expr.Num && n.Args[1].Kind == expr.Pow && n.Args[1].Args[0].Is(10)
}

// isOnePower accepts 7^5, 1/7^5 and (2/3)^4.
func isOnePower(n *expr.Node) bool {
	if n.Kind == expr.Frac && n.Args[0].Is(1) {
		n = n.Args[1]
	}
	return n.Kind == expr.Pow && n.Args[0].IsNumeral() && n.Args[1].IsNumeral()
}

// isExpression reports whether n, which has letters, is the answer with the work done.
func (k *key) isExpression(n *expr.Node) bool {
	if k.engine == nil && k.subject != nil && hasLetters(k.subject) && alike(n, k.subject) {
		return true
	}
	return slices.ContainsFunc(k.answers, func(a *expr.Node) bool {
		return hasLetters(a) && alike(n, a) && (k.engine == nil || isAsShort(n, a))
	})
}

// isListed reports whether a list, or a row of a matrix, holds nothing but answers.
func (k *key) isListed(n *expr.Node) bool {
	return !slices.ContainsFunc(n.Args, func(item *expr.Node) bool { return !k.has(value(item)) })
}

// isAsShort reports whether n leaves no more to collect or multiply out than the answer does.
func isAsShort(n, answer *expr.Node) bool {
	terms := n.Terms()
	bracketed := slices.ContainsFunc(terms, func(t expr.Term) bool { return t.Node.Has((*expr.Node).IsSum) })
	return len(terms) <= len(answer.Terms()) && (!bracketed || n.Size() <= answer.Size()+1)
}
