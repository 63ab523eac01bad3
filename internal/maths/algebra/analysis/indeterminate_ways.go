package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

func (a approach) vanishes(n *expr.Node) bool {
	value := a.tend(n)
	return value != nil && isZero(value)
}

// byConjugate clears the square roots from a factor in which two terms cancel.
func (a approach) byConjugate(n *expr.Node) *expr.Node {
	f := factorsOf(n)
	for i, factor := range f.all() {
		terms := factor.Terms()
		at := slices.IndexFunc(terms, func(t expr.Term) bool {
			return slices.ContainsFunc(t.Node.Factors(), func(m *expr.Node) bool { return m.Kind == expr.Root && m.Args[1].Is(2) && a.moves(m) })
		})
		if len(terms) < 2 || at < 0 {
			continue
		}
		if value, form := a.byLaws(factor); form == "" && (value == nil || !isZero(value)) {
			continue
		}
		flipped := slices.Clone(terms)
		for j := range flipped {
			flipped[j].Minus = flipped[j].Minus != (j == at != (at == 0))
		}
		conjugate := expr.Sum(flipped)
		cleared := normal.Simplify(Formula("u v", factor, conjugate), algebra.Positive)
		if algebra.SameIf(cleared, Formula("u v", factor, conjugate), algebra.AnyReal) == algebra.No {
			return nil
		}
		if i < len(f.top) {
			f.top[i], f.bottom = cleared, append(f.bottom, conjugate)
		} else {
			f.bottom[i-len(f.top)], f.top = cleared, append(f.top, conjugate)
		}
		return f.node()
	}
	return nil
}

// byStandardLimit uses that sin(u)/u and tan(u)/u tend to 1 as u tends to 0.
func (a approach) byStandardLimit(n *expr.Node) *expr.Node {
	f := factorsOf(n)
	changed := false
	for _, factors := range [][]*expr.Node{f.top, f.bottom} {
		for i, factor := range factors {
			if base, exponent := asPower(factor); isCall(base, "sin", "tan") && !a.moves(exponent) && a.vanishes(base.Args[0]) {
				factors[i], changed = expr.New(expr.Pow, base.Args[0], exponent), true
			}
		}
	}
	if !changed {
		return nil
	}
	return normal.Tidy(f.node())
}

func (a approach) byHopital(n *expr.Node) *expr.Node {
	f := factorsOf(n)
	top, bottom := product(f.top...), product(f.bottom...)
	if isQuotient(n) && a.moves(n.Args[1]) {
		top, bottom = n.Args[0], n.Args[1]
	}
	above, below := a.tend(top), a.tend(bottom)
	if above == nil || below == nil || (Infinite(above) == 0 || Infinite(below) == 0) && (!isZero(above) || !isZero(below)) {
		return nil
	}
	if top, bottom = a.Derivative(top), a.Derivative(bottom); top == nil || bottom == nil || a.sign(bottom) == 0 {
		return nil
	}
	quotient := expr.New(expr.Frac, top, bottom)
	if tidy := normal.Tidy(quotient); tidy.Size() < quotient.Size() {
		return tidy
	}
	return quotient
}

// overReciprocal writes a product as a quotient, keeping on top what gets simpler when differentiated.
func (a approach) overReciprocal(n *expr.Node) *expr.Node {
	if plain := withoutPoles(n); plain != n {
		return asOneQuotient(plain)
	}
	stays := func(m *expr.Node) bool { return !a.moves(m) || isRational(m) }
	switch {
	case n.Has(normal.IsLogarithm):
		stays = func(m *expr.Node) bool { return !a.moves(m) || m.Has(normal.IsLogarithm) }
	case Infinite(a.target) == 0 || n.HasKind(expr.Call) || n.Has(isQuotient):
		stays = func(m *expr.Node) bool { return !a.moves(m) || !isRational(m) }
	}
	kept, sent := factorsOf(n).split(stays)
	return expr.New(expr.Frac, kept.node(), normal.Tidy(Formula("1/u", sent.node())))
}

// asOneQuotient puts n over a common denominator.
func asOneQuotient(n *expr.Node) *expr.Node {
	top, bottom := overCommon(withoutPoles(n))
	if bottom = normal.Tidy(bottom); bottom.Is(1) {
		return nil
	}
	return expr.New(expr.Frac, Neat(top), bottom)
}

func overCommon(n *expr.Node) (top, bottom *expr.Node) {
	if n.Kind == expr.Neg || n.Kind == expr.Pow && n.Args[1].IsWhole() {
		top, bottom = overCommon(n.Args[0])
		if n.Kind == expr.Neg {
			return expr.Negate(top), bottom
		}
		return n.With(top, n.Args[1]), n.With(bottom, n.Args[1])
	}
	if !n.IsSum() && n.Kind != expr.Mul && !isQuotient(n) || n.Size() > largest/20 {
		return n, expr.Int(1)
	}
	a, b := overCommon(n.Args[0])
	c, d := overCommon(n.Args[1])
	switch {
	case n.IsSum():
		return n.With(product(a, d), product(c, b)), product(b, d)
	case n.Kind == expr.Mul:
		return product(a, c), product(b, d)
	default:
		return product(a, d), product(b, c)
	}
}

// largestOut takes the first term out of a difference, or joins two logarithms.
func largestOut(n *expr.Node) *expr.Node {
	if n.Kind == expr.Sub && isCall(n.Args[0], "ln") && isCall(n.Args[1], "ln") {
		return Formula("ln(u/v)", n.Args[0].Args[0], n.Args[1].Args[0])
	}
	return expr.Beside(n.Args[0], n.Bare().With(expr.Int(1), Formula("u/v", n.Args[1], n.Args[0])))
}

func asExponential(n *expr.Node) *expr.Node {
	base, exponent := asPower(n)
	return Formula("e^u", normal.Tidy(Formula("u ln(v)", exponent, base)))
}
