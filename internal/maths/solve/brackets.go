package solve

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	distribute      = worded("distribute")
	multiplySums    = worded("multiply-brackets")
	minusBracket    = worded("minus-before-brackets")
	plusBracket     = worded("drop-brackets")
	splitFraction   = worded("divide-each-term")
	powerOfSum      = worded("power-of-brackets")
	multiplyTerms   = worded("multiply-terms")
	simplifyTerm    = worded("simplify-term")
	powerOfMonomial = worded("power-of-a-term")

	firstTermOnly    = worded("distributed-to-one-term")
	signInBracket    = worded("sign-inside-brackets")
	crossTermsLost   = worded("cross-terms-lost")
	powerOverSum     = worded("power-over-a-sum")
	cancelledOnlyOne = worded("divided-one-term")
)

// multiplyOut removes the outermost brackets of a term whose parts are all
// collected. The step's result includes the term's sign.
func multiplyOut(t expr.Term) (Step, bool) {
	n, write := t.Node, writerFor(t.Node)
	sign := big.NewRat(1, 1)
	if t.Minus {
		sign.Neg(sign)
	}
	switch {
	case !n.Has(isSumOfLetters):
		return simplifiedTerm(t.Signed())
	case n.IsSum():
		return unbracket(t.Signed(), n, sign), true
	case n.Kind == expr.Neg:
		return unbracket(t.Signed(), n.Args[0], sign.Neg(sign)), true
	case n.Kind == expr.Mul:
		return distributed(t, sign), true
	case n.Kind == expr.Pow:
		return writtenOut(t)
	}
	by, err := algebra.Value(n.Args[len(n.Args)-1])
	if n.Kind != expr.Frac && n.Kind != expr.Div || err != nil {
		return Step{}, false
	}
	terms, _ := collected(n.Args[0])
	by = new(big.Rat).Quo(sign, by)
	s := change(splitFraction, t.Signed(), written(scaled(terms, by), write))
	s.a, s.b, s.effort = n.Args[0], n.Args[1], 3
	s.slips = func() []slip {
		return []slip{{cancelledOnlyOne, written(slices.Concat(scaled(terms[:1], by), scaled(terms[1:], sign)), write)}}
	}
	return s, true
}

func isSumOfLetters(n *expr.Node) bool {
	return n.IsSum() && n.HasKind(expr.Var)
}

func scaled(terms []algebra.Monomial, by *big.Rat) []algebra.Monomial {
	out := make([]algebra.Monomial, len(terms))
	for i, m := range terms {
		out[i] = m.Scaled(by)
	}
	return out
}

func simplifiedTerm(n *expr.Node) (Step, bool) {
	p, err := algebra.Expand(n)
	if err != nil {
		return Step{}, false
	}
	rule := simplifyTerm
	switch size, _ := n.WithoutMinus(); {
	case size.Kind == expr.Mul && len(size.Factors()) > 1 && !isCollected(size):
		rule = multiplyTerms
	case size.Kind == expr.Pow && size.Args[0].Kind != expr.Var:
		rule = powerOfMonomial
	}
	return change(rule, n, p.Node(writerFor(n))), true
}

func unbracket(focus, sum *expr.Node, sign *big.Rat) Step {
	terms, _ := collected(sum)
	s := change(plusBracket, focus, written(scaled(terms, sign), writerFor(sum)))
	s.a, s.effort = sum, 2
	if sign.Sign() < 0 {
		s.rule = minusBracket
		s.slips = func() []slip {
			return []slip{{signInBracket, written(slices.Concat(scaled(terms[:1], sign), terms[1:]), expr.Fraction)}}
		}
	}
	return s
}

// distributed multiplies each term of one factor by each of the other, and leaves like terms apart.
func distributed(t expr.Term, sign *big.Rat) Step {
	outside, inside := t.Node.Args[0], t.Node.Args[1]
	if !inside.IsSum() {
		outside, inside = inside, outside
	}
	left, _ := collected(outside)
	right, _ := collected(inside)
	left = scaled(left, sign)
	var products []algebra.Monomial
	for _, a := range left {
		for _, b := range right {
			products = append(products, a.Times(b))
		}
	}
	s := change(distribute, t.Signed(), written(products, writerFor(t.Node)))
	s.a, s.b, s.effort = expr.Term{Minus: t.Minus, Node: outside}.Signed(), inside, 3*len(products)
	if outside.IsSum() {
		s.rule, s.a = multiplySums, outside
	}
	s.slips = func() []slip {
		if outside.IsSum() {
			return []slip{{crossTermsLost, written([]algebra.Monomial{products[0], products[len(products)-1]}, expr.Fraction)}}
		}
		return []slip{
			{firstTermOnly, written(slices.Concat(products[:1], right[1:]), expr.Fraction)},
			{signInBracket, written(slices.Concat(products[:1], scaled(products[1:], big.NewRat(-1, 1))), expr.Fraction)},
		}
	}
	return s
}

// writtenOut turns (x + 1)^2 into (x + 1)(x + 1).
func writtenOut(t expr.Term) (Step, bool) {
	const mostBrackets = 8
	base, exponent := t.Node.Args[0], t.Node.Args[1]
	if !exponent.IsWhole() || exponent.Val.Cmp(big.NewRat(mostBrackets, 1)) > 0 {
		return Step{}, false
	}
	signed := func(n *expr.Node) *expr.Node {
		if t.Minus {
			return expr.New(expr.Neg, n)
		}
		return n
	}
	if exponent.Is(0) {
		return change(zeroPower, t.Signed(), signed(expr.Int(1))), true
	}
	count := int(exponent.Val.Num().Int64())
	s := change(powerOfSum, t.Signed(), signed(product(slices.Repeat([]*expr.Node{base}, count), expr.Implicit)))
	s.a, s.b = base, exponent
	s.slips = func() []slip {
		each, kept := base.Terms(), base.Terms()
		for i, term := range each {
			each[i] = expr.Term{Node: expr.New(expr.Pow, term.Signed(), exponent)}
			kept[i].Node = expr.New(expr.Pow, term.Node, exponent)
		}
		return []slip{{powerOverSum, signed(expr.Sum(each))}, {powerOverSum, signed(expr.Sum(kept))}}
	}
	return s, true
}
