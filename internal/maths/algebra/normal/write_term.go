package normal

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/expr"
)

// writeTerm gives a term as one product or fraction, with positive exponents.
func (p *pass) writeTerm(t term) *expr.Node {
	if len(t.factors) == 1 && t.factors[0].key == oneDegree.key && t.factors[0].exponent.is(one) {
		return signed(expr.New(expr.Degrees, p.number(new(big.Rat).Abs(t.coefficient))), t.coefficient)
	}
	below, above := p.rootsTogether(t).split(factor.below)
	size := new(big.Rat).Abs(above.coefficient)
	top, bottom := expr.Whole(size.Num()), expr.Whole(size.Denom())
	if n := p.number(size); n.Kind == expr.Num {
		top, bottom = n, expr.Int(1)
	}
	n := beside(top, p.writeFactors(above.factors))
	if bottom = beside(bottom, p.writeFactors(inverted(below))); !bottom.Is(1) {
		n = expr.New(expr.Frac, n, bottom)
	}
	return signed(n, t.coefficient)
}

func signed(n *expr.Node, like *big.Rat) *expr.Node {
	if like.Sign() < 0 {
		return expr.Negate(n)
	}
	return n
}

// rootsTogether writes 1/√(2x) for √2/(2√x): half a rationalised denominator helps nobody.
func (p *pass) rootsTogether(t term) term {
	if p.exponents || !t.has(func(f factor) bool { return f.below() && f.underEvenRoot() }) {
		return t
	}
	t.factors = slices.Clone(t.factors)
	for i, f := range t.factors {
		if prime, _ := f.inner.rational(); f.class == numeral && f.exponent.is(half) && new(big.Int).Mod(t.coefficient.Denom(), prime.Num()).Sign() == 0 {
			t.coefficient = new(big.Rat).Mul(t.coefficient, prime)
			t.factors[i].exponent = f.exponent.scaled(minusOne)
		}
	}
	return t
}

func inverted(factors []factor) []factor {
	flipped := make([]factor, len(factors))
	for i, f := range factors {
		flipped[i] = factor{f.base, f.exponent.scaled(minusOne)}
	}
	return flipped
}

// beside multiplies factors by a number, which it leaves out if that is 1.
func beside(n *expr.Node, factors []*expr.Node) *expr.Node {
	for _, f := range factors {
		switch {
		case n.Is(1):
			n = f
		case f.Kind == expr.Pow && f.Args[0].Kind == expr.Num:
			n = expr.New(expr.Mul, n, f)
		default:
			n = expr.Beside(n, f)
		}
	}
	return n
}

// writeFactors gives powers, then i, then roots, then functions. Roots of one index share a sign.
func (p *pass) writeFactors(factors []factor) []*expr.Node {
	var powers, functions []*expr.Node
	var roots []factor
	for _, f := range factors {
		exponent := f.exponent
		if e, ok := exponent.rational(); ok && !e.IsInt() && p.asRoot(f, e) {
			whole := new(big.Rat).SetInt(new(big.Int).Quo(e.Num(), e.Denom()))
			exponent = number(whole)
			roots = append(roots, factor{f.base, number(new(big.Rat).Sub(e, whole))})
		}
		switch {
		case len(exponent) == 0:
		case f.class == opaque && f.node.Kind != expr.Abs:
			functions = append(functions, p.writePower(f.node, exponent))
		default:
			powers = append(powers, p.writePower(f.node, exponent))
		}
	}
	return slices.Concat(powers, p.writeRoots(roots), functions)
}

func (p *pass) asRoot(f factor, e *big.Rat) bool {
	switch {
	case e.Denom().Cmp(big.NewInt(maxIndex)) > 0 || f.class == numeral && p.decimals && e.Denom().BitLen() > 2:
		return false
	case f.class == bracket || f.class == euler || f.class == letter && !p.expand:
		return !p.exponents && e.Cmp(one) < 0
	default:
		return f.class == numeral || !p.exponents
	}
}

func (p *pass) writePower(n *expr.Node, exponent sum) *expr.Node {
	if exponent.is(one) {
		return n
	}
	return expr.New(expr.Pow, n, p.write(exponent))
}

func (p *pass) writeRoots(roots []factor) []*expr.Node {
	index := func(f factor) int64 { return f.exponent[0].coefficient.Denom().Int64() }
	slices.SortStableFunc(roots, func(f, g factor) int { return cmp.Compare(index(g), index(f)) })
	var nodes []*expr.Node
	for len(roots) > 0 {
		n := index(roots[0])
		under, rest := term{one, roots}.split(func(f factor) bool { return index(f) == n || n%index(f) == 0 && p.positive(f.base) })
		slices.SortFunc(under, func(f, g factor) int { return f.compare(g.base) })
		whole, others := big.NewInt(1), []*expr.Node{}
		for _, f := range under {
			times := f.exponent.scaled(big.NewRat(n, 1))
			if f.class == numeral {
				whole.Mul(whole, new(big.Int).Exp(f.inner[0].coefficient.Num(), times[0].coefficient.Num(), nil))
			} else {
				others = append(others, p.writePower(f.node, times))
			}
		}
		nodes = append(nodes, expr.New(expr.Root, beside(expr.Whole(whole), others), expr.Int(n)))
		roots = rest.factors
	}
	slices.Reverse(nodes)
	return nodes
}
