package normal

import (
	"math/big"
	"slices"
)

// product multiplies two sums. A sum of several terms is shut in a bracket first.
func (p *pass) product(a, b sum) sum {
	switch {
	case len(a) == 0 || len(b) == 0:
		return nil
	case a.is(one):
		return b
	case b.is(one):
		return a
	default:
		return p.times(p.shut(a), p.shut(b))
	}
}

// shut makes a sum one term. When brackets are to be multiplied out, the
// common number comes out in front, so that 2x + 2 and -x - 1 can cancel.
func (p *pass) shut(s sum) term {
	if len(s) == 1 {
		return s[0]
	}
	content := one
	if p.expand {
		if content = s.content(); ordered(s)[0].coefficient.Sign() < 0 {
			content.Neg(content)
		}
	}
	return p.bracket(s.scaled(new(big.Rat).Inv(content))).sum().scaled(content)[0]
}

func (p *pass) bracket(s sum) base {
	b := atom(bracket, p.writeInside(s), s)
	b.key = s.key()
	if b.place = slices.Index(p.brackets, b.key); b.place < 0 {
		b.place, p.brackets = len(p.brackets), append(p.brackets, b.key)
	}
	p.spend(len(b.key) / 20)
	return b
}

// times multiplies two terms by adding the exponents of like bases.
func (p *pass) times(a, b term) sum {
	if !p.spend(1) {
		return nil
	}
	t := term{new(big.Rat).Mul(a.coefficient, b.coefficient), slices.Clone(a.factors)}
	var met []factor
	for _, f := range b.factors {
		i, found := slices.BinarySearchFunc(t.factors, f, func(f, g factor) int { return f.compare(g.base) })
		if !found {
			t.factors = slices.Insert(t.factors, i, f)
			continue
		}
		met = append(met, factor{f.base, total(t.factors[i].exponent, f.exponent)})
		t.factors = slices.Delete(t.factors, i, i+1)
	}
	s := p.sized(sum{t})
	for _, f := range met {
		s = p.product(s, p.settle(f))
	}
	return s
}

// settle works out what it can of a power whose exponent has changed.
func (p *pass) settle(f factor) sum {
	e, rational := f.exponent.rational()
	switch {
	case !rational || e.Sign() == 0:
		return f.to(f.exponent)
	case f.class == numeral:
		return p.power(f.inner, e)
	case f.class == imaginary && e.IsInt():
		turns := new(big.Int).Mod(e.Num(), big.NewInt(4)).Int64()
		return f.to(number(big.NewRat(turns%2, 1))).scaled(big.NewRat(1-turns/2*2, 1))
	case f.class == bracket && len(f.inner) == 1 && e.IsInt():
		return p.power(f.inner, e)
	case f.class == opaque && f.inner != nil && e.IsInt() && isEven(e.Num()) && !f.isImaginary():
		return p.power(f.inner, e) // |x|² is x²
	default:
		return f.to(f.exponent)
	}
}

// opened multiplies out the brackets of a product. Where the rules forbid that,
// it still opens a bracket that stands alone or holds only numbers.
func (p *pass) opened(s sum) sum {
	parts := make([]sum, len(s))
	for i, t := range s {
		brackets, rest := t.split(func(f factor) bool { return p.opens(f, t) })
		parts[i] = sum{rest}
		for _, f := range brackets {
			parts[i] = p.distribute(parts[i], p.wholePower(f))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return total(parts...)
}

func (p *pass) opens(f factor, in term) bool {
	e, ok := f.exponent.rational()
	switch {
	case !ok || f.class != bracket || !e.IsInt() || e.Num().CmpAbs(big.NewInt(maxPower)) > 0:
		return false
	case e.Sign() < 0:
		return p.expand && f.inner.isSurd()
	default:
		alone := len(in.factors) == 1 && e.Cmp(one) == 0 && in.coefficient.IsInt() && bitLen(in.coefficient) == 1
		return p.expand || alone
	}
}

// wholePower multiplies out a whole power of a bracket.
func (p *pass) wholePower(f factor) sum {
	e, _ := f.exponent.rational()
	times, inner := e.Num().Int64(), f.inner
	if times < 0 {
		times, inner = -times, p.reciprocal(inner)
	}
	s := inner
	for range times - 1 {
		s = p.distribute(s, inner)
	}
	return s
}

// distribute multiplies every term of one sum by every term of the other.
func (p *pass) distribute(a, b sum) sum {
	var parts []sum
	for _, s := range a {
		for _, t := range b {
			if p.failed {
				return nil
			}
			parts = append(parts, p.opened(p.times(s, t)))
		}
	}
	return total(parts...)
}

// isSurd reports whether the sum is made of numbers, their square roots and i.
func (s sum) isSurd() bool {
	return !s.has(func(f factor) bool {
		surd := f.class == numeral && f.exponent.is(half) || f.class == imaginary && f.exponent.is(one)
		return !surd
	})
}

// reciprocal rationalises 1/s. Each conjugate clears the denominator of one root, or of i.
func (p *pass) reciprocal(s sum) sum {
	top := number(one)
	for len(s) > 1 && !p.failed {
		i := slices.IndexFunc(s, func(t term) bool { return len(t.factors) > 0 })
		root, conjugate := s[i].factors[0], slices.Clone(s)
		for j, t := range s {
			if t.has(func(f factor) bool { return f.key == root.key }) {
				conjugate[j].coefficient = new(big.Rat).Neg(t.coefficient)
			}
		}
		top, s = p.distribute(top, conjugate), p.distribute(s, conjugate)
	}
	return p.distribute(top, p.power(s, minusOne))
}

func isEven(n *big.Int) bool {
	return n.Bit(0) == 0
}
