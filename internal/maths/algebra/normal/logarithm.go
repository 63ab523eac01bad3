package normal

import (
	"math/big"

	"meno/internal/maths/expr"
)

func (p *pass) call(n *expr.Node) sum {
	switch {
	case n.Name == "exp":
		return p.raise(constant(expr.E).sum(), p.read(n.Args[0]))
	case IsLogarithm(n):
		return p.logarithm(n)
	}
	if s, ok := p.trigonometric(n); ok {
		return s
	}
	return p.valueOf(p.withArgsWritten(n))
}

// IsLogarithm reports whether n is a logarithm to any base.
func IsLogarithm(n *expr.Node) bool {
	return n.Kind == expr.Call && (n.Name == "ln" || n.Name == "log")
}

// BaseOf gives the base of a logarithm, whether it is written or not.
func BaseOf(logarithm *expr.Node) *expr.Node {
	switch {
	case logarithm.Name == "ln":
		return expr.E
	case len(logarithm.Args) > 1:
		return logarithm.Args[1]
	default:
		return expr.Int(10)
	}
}

func (p *pass) logarithm(n *expr.Node) sum {
	of, to := p.read(n.Args[0]), p.read(BaseOf(n))
	args := []*expr.Node{p.writeInside(of), p.write(to)}
	switch {
	case len(of) == 0 || len(to) == 0 || to.is(one) || signOf(args[0]) < 0 || signOf(args[1]) < 0:
		return p.fail()
	case of.is(one):
		return nil
	case of.key() == to.key():
		return number(one)
	}
	if exponent, ok := p.exponentOf(of, to); ok {
		return exponent
	}
	return atom(opaque, n.With(args[:len(n.Args)]...), nil).sum()
}

// exponentOf finds the power of one term that another is: their exponents must be in proportion.
func (p *pass) exponentOf(of, to sum) (sum, bool) {
	have, ok1 := p.exponentsByBase(of)
	want, ok2 := p.exponentsByBase(to)
	if !ok1 || !ok2 || len(have) != len(want) {
		return nil, false
	}
	var ratio sum
	for key, exponent := range want {
		e, ok := exponent.rational()
		if !ok || e.Sign() == 0 || len(have[key]) == 0 {
			return nil, false
		}
		r := have[key].scaled(new(big.Rat).Inv(e))
		if ratio != nil && r.key() != ratio.key() {
			return nil, false
		}
		ratio = r
	}
	return ratio, true
}

// exponentsByBase writes a positive term as powers of primes and of its other bases.
func (p *pass) exponentsByBase(s sum) (map[string]sum, bool) {
	if len(s) != 1 || s[0].coefficient.Sign() < 0 || s.has(factor.isImaginary) {
		return nil, false
	}
	exponents := map[string]sum{}
	addPrimes := func(v *big.Rat, exponent sum) {
		for _, f := range p.primes(v) {
			exponents[f.prime.String()] = total(exponents[f.prime.String()], exponent.scaled(big.NewRat(f.times, 1)))
		}
	}
	addPrimes(s[0].coefficient, number(one))
	for _, f := range s[0].factors {
		if v, _ := f.inner.rational(); f.class == numeral && v.Sign() > 0 {
			addPrimes(v, f.exponent)
		} else {
			exponents[f.key] = f.exponent
		}
	}
	return exponents, true
}

// undoLogarithm uses b^(k log_b x) = x^k on each term of an exponent that allows it.
func (p *pass) undoLogarithm(s, exponent sum) (sum, bool) {
	undone, rest := number(one), sum{}
	for _, t := range exponent {
		f, ok := sum{{one, t.factors}}.lone()
		if ok && f.exponent.is(one) && IsLogarithm(f.node) && p.read(BaseOf(f.node)).key() == s.key() {
			undone = p.product(undone, p.power(p.read(f.node.Args[0]), t.coefficient))
		} else {
			rest = append(rest, t)
		}
	}
	if len(rest) == len(exponent) {
		return nil, false
	}
	return p.product(undone, p.raise(s, rest)), true
}
