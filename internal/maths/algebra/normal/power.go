package normal

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// raise gives s to any power.
func (p *pass) raise(s, exponent sum) sum {
	if e, ok := exponent.rational(); ok {
		return p.power(s, e)
	}
	if s = p.opened(s); s.is(one) {
		return s
	}
	if undone, ok := p.undoLogarithm(s, exponent); ok {
		return undone
	}
	if f, ok := s.lone(); ok && (f.exponent.is(one) || p.positive(f.base)) {
		return p.settle(factor{f.base, p.opened(p.product(f.exponent, exponent))})
	}
	if v, ok := s.rational(); ok {
		return atom(numeral, p.number(v), s).to(exponent)
	}
	return p.bracket(s).to(exponent)
}

// power gives s to a rational power. An odd root of a negative number is the real one.
func (p *pass) power(s sum, e *big.Rat) sum {
	if !e.IsInt() && s.has(func(f factor) bool { return f.class == bracket && !f.varies() }) {
		s = p.opened(s)
	}
	switch {
	case len(s) == 0 && e.Sign() <= 0, e.Denom().Cmp(big.NewInt(maxIndex*maxIndex)) > 0, !p.spend(1 + bitLen(e)/100):
		return p.fail()
	case len(s) == 0 || e.Cmp(one) == 0:
		return s
	case e.Sign() == 0:
		return number(one)
	case e.IsInt():
		return p.eachTo(p.shut(s), e)
	case len(s) > 1 || s.has(factor.isImaginary):
		return p.bracket(s).to(number(e))
	case isEven(e.Denom()):
		return p.evenRoot(s[0], e)
	default:
		return p.eachTo(s[0], e)
	}
}

// eachTo raises each part of a term to the power.
func (p *pass) eachTo(t term, e *big.Rat) sum {
	s := p.numberTo(t.coefficient, e)
	for _, f := range t.factors {
		s = p.product(s, p.settle(factor{f.base, f.exponent.scaled(e)}))
	}
	return s
}

// evenRoot minds signs: √(x²) is |x|, and √(xy) is not √x√y if both are negative.
func (p *pass) evenRoot(t term, e *big.Rat) sum {
	doubtful, sure := t.split(func(f factor) bool { return !p.positive(f.base) && !f.underEvenRoot() })
	s, odd := number(one), term{coefficient: big.NewRat(int64(t.coefficient.Sign()), 1)}
	sure.coefficient = new(big.Rat).Abs(t.coefficient)
	for _, f := range doubtful {
		if k, ok := f.exponent.rational(); ok && isEven(k.Num()) {
			s = p.product(s, p.power(p.abs(p.opened(f.sum())), new(big.Rat).Mul(k, e)))
		} else {
			odd.factors = append(odd.factors, f)
		}
	}
	s = p.product(s, p.eachTo(sure, e))
	negative := odd.coefficient.Sign() < 0
	switch {
	case negative && len(odd.factors) == 0 && !t.has(factor.varies) && e.Denom().Cmp(big.NewInt(2)) == 0:
		return p.product(s, p.settle(factor{constant(expr.I), number(new(big.Rat).SetInt(e.Num()))}))
	case negative && !t.has(factor.varies):
		return p.fail()
	case negative || len(odd.factors) > 1 || odd.has(func(f factor) bool { return f.exponent.has(factor.varies) }):
		return p.bracket(sum{t}).to(number(e))
	default:
		return p.product(s, p.eachTo(odd, e))
	}
}

func (f factor) underEvenRoot() bool {
	e, ok := f.exponent.rational()
	return ok && isEven(e.Denom())
}

// positive reports whether a base is known, or assumed, not to be negative.
func (p *pass) positive(b base) bool {
	switch b.class {
	case pi, euler:
		return true
	case letter:
		return p.assume != algebra.AnyReal
	default:
		return b.node.Kind == expr.Abs || signOf(b.node) > 0
	}
}

// numberTo gives a number other than 0 to a power. What is left under a root
// is primes, each with an exponent between 0 and 1.
func (p *pass) numberTo(v, e *big.Rat) sum {
	if e.IsInt() {
		return p.exactly(v, e.Num())
	}
	s := number(one)
	if v.Sign() < 0 && !isEven(e.Num()) {
		s = number(minusOne)
	}
	for _, f := range p.primes(v) {
		k := new(big.Rat).Mul(big.NewRat(f.times, 1), e)
		whole := new(big.Int).Div(k.Num(), k.Denom())
		prime := new(big.Rat).SetInt(f.prime)
		left := atom(numeral, expr.Fraction(prime), number(prime)).to(number(k.Sub(k, new(big.Rat).SetInt(whole))))
		s = p.product(p.product(s, p.exactly(prime, whole)), left)
	}
	return s
}

// exactly sizes a whole power before working it out.
func (p *pass) exactly(v *big.Rat, e *big.Int) sum {
	times := new(big.Int).Abs(e)
	if bitLen(v) == 1 {
		times.SetUint64(uint64(times.Bit(0)))
	}
	if times.BitLen() > 31 || int64(bitLen(v)-1)*times.Int64() > maxBits {
		return p.fail()
	}
	top, bottom := new(big.Int).Exp(v.Num(), times, nil), new(big.Int).Exp(v.Denom(), times, nil)
	if e.Sign() < 0 {
		top, bottom = bottom, top
	}
	return p.sized(number(new(big.Rat).SetFrac(top, bottom)))
}

// abs gives the absolute value of s, which for a complex number is its modulus.
func (p *pass) abs(s sum) sum {
	n := p.write(s)
	switch sign := signOf(n); {
	case len(s) == 0 || sign > 0:
		return s
	case sign < 0:
		return s.scaled(minusOne)
	case s.has(factor.isImaginary) && s.isSurd():
		return p.power(p.distribute(s, s.conjugate()), half)
	case len(s) > 1 || s.has(factor.isImaginary):
		return atom(opaque, expr.New(expr.Abs, n), s).sum()
	}
	doubtful, rest := s[0].split(func(f factor) bool {
		e, ok := f.exponent.rational()
		even := ok && (isEven(e.Num()) || isEven(e.Denom()))
		return !even && (!p.positive(f.base) || f.class == letter && p.assume != algebra.Positive)
	})
	rest.coefficient = new(big.Rat).Abs(rest.coefficient)
	if len(doubtful) == 0 {
		return sum{rest}
	}
	inner := sum{{one, doubtful}}
	return p.product(sum{rest}, atom(opaque, expr.New(expr.Abs, p.write(inner)), inner).sum())
}

func (s sum) conjugate() sum {
	conjugate := make(sum, len(s))
	for i, t := range s {
		if conjugate[i] = t; t.has(factor.isImaginary) {
			conjugate[i].coefficient = new(big.Rat).Neg(t.coefficient)
		}
	}
	return conjugate
}

// signOf is the sign of a real constant, and 0 where that is not sure.
func signOf(n *expr.Node) int {
	if n.HasKind(expr.Var) {
		return 0
	}
	if sign, sure := algebra.Sign(n); sure {
		return sign
	}
	return 0
}
