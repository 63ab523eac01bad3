package normal

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/expr"
)

// write gives a sum as a book prints it.
func (p *pass) write(s sum) *expr.Node {
	if !p.spend(len(s)) {
		return expr.Int(0)
	}
	if p.expand {
		s = ordered(s)
	}
	return p.writeInOrder(s)
}

// writeInside is write for what stands under a root or in brackets, where 1 - x² is usual.
func (p *pass) writeInside(s sum) *expr.Node {
	if o := ordered(s); p.expand && len(o) == 2 && o[0].coefficient.Sign() < 0 && o[1].coefficient.Sign() > 0 && s.has(factor.varies) {
		return p.writeInOrder(sum{o[1], o[0]})
	}
	return p.write(s)
}

// writeInOrder puts terms over one line if they share a denominator with a bracket in
// it, or if they make one real number, as (1 + √5)/2 does.
func (p *pass) writeInOrder(s sum) *expr.Node {
	if len(s) > 1 && s.isSurd() && !s.has(factor.isImaginary) && !s.content().IsInt() && !p.decimals {
		return p.over(s, nil)
	}
	var keys []string
	groups, bottoms := map[string]sum{}, map[string][]factor{}
	for _, t := range s {
		key := t.key()
		if below, rest := t.split(factor.below); p.expand && slices.ContainsFunc(below, func(f factor) bool { return f.class == bracket }) {
			key, t = "/"+term{factors: below}.key(), rest
			bottoms[key] = below
		}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], t)
	}
	terms := make([]expr.Term, len(keys))
	for i, key := range keys {
		terms[i] = expr.TermOf(p.over(groups[key], bottoms[key]))
	}
	return expr.Sum(terms)
}

// over writes a sum times factors that have negative exponents, as one fraction.
func (p *pass) over(s sum, below []factor) *expr.Node {
	if len(s) == 1 {
		return p.writeTerm(term{s[0].coefficient, slices.Concat(s[0].factors, below)})
	}
	denominator := new(big.Rat).SetInt(s.content().Denom())
	top, bottom := p.writeInOrder(s.scaled(denominator)), p.writeTerm(term{denominator, inverted(below)})
	return expr.New(expr.Frac, top, bottom)
}

// ordered puts the highest degree first and i last. Among numbers, plain ones
// come before roots but after π and the like: 1 + √2, but π - 2.
func ordered(s sum) sum {
	s = slices.Clone(s)
	slices.SortStableFunc(s, func(a, b term) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), b.degree().Cmp(a.degree()), compareLetters(a, b))
	})
	return s
}

func (t term) rank() int {
	switch {
	case t.has(factor.isImaginary):
		return 4
	case t.has(func(f factor) bool { return f.varies() && !f.below() }):
		return 0
	case t.has(func(f factor) bool { return f.class != numeral && !f.varies() }) && t.coefficient.Sign() > 0:
		return 1
	case len(t.factors) == 0:
		return 2
	default:
		return 3
	}
}

func (t term) degree() *big.Rat {
	degree := new(big.Rat)
	for _, f := range t.factors {
		if e, ok := f.exponent.rational(); ok && f.class == letter {
			degree.Add(degree, e)
		}
	}
	return degree
}

func compareLetters(a, b term) int {
	isLetter := func(f factor) bool { return f.class == letter }
	first, _ := a.split(isLetter)
	second, _ := b.split(isLetter)
	return slices.CompareFunc(first, second, func(f, g factor) int {
		e, _ := f.exponent.rational()
		k, _ := g.exponent.rational()
		return cmp.Or(cmp.Compare(f.key, g.key), k.Cmp(e))
	})
}

func (p *pass) number(v *big.Rat) *expr.Node {
	if p.decimals {
		return expr.Decimal(v)
	}
	return expr.Fraction(v)
}
