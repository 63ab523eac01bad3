package polynomial

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
)

// monomial reads a term that needs no more work: 5, -x, 3x^2y, (2/3)x or 2x/3.
func monomial(n *expr.Node) (algebra.Monomial, bool) {
	if arithmetic.IsTidy(n) {
		return algebra.Monomial{Coefficient: arithmetic.ValueOf(n)}, true
	}
	size, negative := n.WithoutMinus()
	m, ok := unsignedMonomial(size, !negative)
	if ok && negative {
		m = m.Scaled(big.NewRat(-1, 1))
	}
	return m, ok
}

func unsignedMonomial(n *expr.Node, mayHaveSign bool) (algebra.Monomial, bool) {
	if n.Kind != expr.Frac {
		return productOfLetters(n)
	}
	top, negative := n.Args[0].WithoutMinus()
	m, ok := productOfLetters(top)
	if !ok || negative && !mayHaveSign || !m.Coefficient.IsInt() ||
		!arithmetic.IsTidy(expr.New(expr.Frac, expr.Fraction(m.Coefficient), n.Args[1])) {
		return m, false
	}
	by := new(big.Rat).Inv(n.Args[1].Val)
	if negative {
		by.Neg(by)
	}
	return m.Scaled(by), true
}

// productOfLetters reads an optional positive number and then different letters.
func productOfLetters(n *expr.Node) (algebra.Monomial, bool) {
	m := algebra.Monomial{Coefficient: big.NewRat(1, 1)}
	if n.Has(func(part *expr.Node) bool { return part != n && part.Bracketed && part.Kind == expr.Mul }) {
		return m, false
	}
	for i, f := range n.Factors() {
		if i == 0 && arithmetic.IsTidy(f) && arithmetic.ValueOf(f).Sign() > 0 {
			m.Coefficient = arithmetic.ValueOf(f)
			continue
		}
		p, ok := letterPower(f)
		if !ok || slices.ContainsFunc(m.Powers, func(q algebra.Power) bool { return q.Letter == p.Letter }) {
			return m, false
		}
		m = m.Times(algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: []algebra.Power{p}})
	}
	return m, len(m.Powers) > 0
}

func letterPower(n *expr.Node) (algebra.Power, bool) {
	if n.Kind == expr.Var {
		return algebra.Power{Letter: n.Name, Exponent: 1}, true
	}
	if n.Kind != expr.Pow || n.Args[0].Kind != expr.Var || !n.Args[1].IsWhole() {
		return algebra.Power{}, false
	}
	exponent := n.Args[1].Val.Num()
	const widest = 24 // bits
	return algebra.Power{Letter: n.Args[0].Name, Exponent: int(exponent.Int64())}, exponent.Sign() > 0 && exponent.BitLen() <= widest
}

// TermValue is the monomial of a term with its sign.
func TermValue(t expr.Term) (algebra.Monomial, bool) {
	m, ok := monomial(t.Node)
	if ok && t.Minus {
		m = m.Scaled(big.NewRat(-1, 1))
	}
	return m, ok
}

// Collected reads a sum of unlike monomials, in the order written.
func Collected(n *expr.Node) ([]algebra.Monomial, bool) {
	terms := n.Terms()
	list := make([]algebra.Monomial, 0, len(terms))
	for _, t := range terms {
		m, ok := TermValue(t)
		_, negative := t.Node.WithoutMinus()
		if !ok || t.Minus && negative || m.Coefficient.Sign() == 0 && len(terms) > 1 || slices.ContainsFunc(list, m.Like) {
			return nil, false
		}
		list = append(list, m)
	}
	return list, true
}

// Finished reports whether n is a polynomial with nothing left to multiply out or collect.
func Finished(n *expr.Node) bool {
	_, ok := Collected(n)
	return ok
}

// IsOneFraction reports whether n is like (27a - 32)/36, with nothing to cancel.
func IsOneFraction(n *expr.Node) bool {
	if n.Kind != expr.Frac || !n.Args[1].IsWhole() || n.Args[1].Is(1) {
		return false
	}
	terms, ok := Collected(n.Args[0])
	shared := new(big.Int).Set(n.Args[1].Val.Num())
	for _, m := range terms {
		ok = ok && m.Coefficient.IsInt()
		shared.GCD(nil, nil, shared, m.Coefficient.Num())
	}
	return ok && shared.BitLen() == 1
}

// Written joins monomials in the order given, leaving out zeros.
func Written(terms []algebra.Monomial, write func(*big.Rat) *expr.Node) *expr.Node {
	var list []expr.Term
	for _, m := range terms {
		if m.Coefficient.Sign() != 0 {
			list = append(list, expr.TermOf(m.Node(write)))
		}
	}
	return expr.Sum(list)
}
