package polynomial

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	distribute      = wording.Rule("distribute")
	multiplySums    = wording.Rule("multiply-brackets")
	minusBracket    = wording.Rule("minus-before-brackets")
	plusBracket     = wording.Rule("drop-brackets")
	splitFraction   = wording.Rule("divide-each-term")
	powerOfSum      = wording.Rule("power-of-brackets")
	multiplyTerms   = wording.Rule("multiply-terms")
	simplifyTerm    = wording.Rule("simplify-term")
	powerOfMonomial = wording.Rule("power-of-a-term")

	firstTermOnly    = wording.Rule("distributed-to-one-term")
	signInBracket    = wording.Rule("sign-inside-brackets")
	crossTermsLost   = wording.Rule("cross-terms-lost")
	powerOverSum     = wording.Rule("power-over-a-sum")
	cancelledOnlyOne = wording.Rule("divided-one-term")
)

// multiplyOut removes the outermost brackets of a term whose parts are all
// collected. The step's result includes the term's sign.
func multiplyOut(t expr.Term) (step.Step, bool) {
	n, write := t.Node, step.WriterFor(t.Node)
	sign := big.NewRat(1, 1)
	if t.Minus {
		sign.Neg(sign)
	}
	switch {
	case !n.Has(IsSumOfLetters):
		return SimplifiedTerm(t.Signed())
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
	if n.Kind != expr.Frac && n.Kind != expr.Div || err != nil || by.Sign() == 0 {
		return step.Step{}, false
	}
	terms, _ := Collected(n.Args[0])
	by = new(big.Rat).Quo(sign, by)
	s := step.Change(splitFraction, t.Signed(), Written(scaled(terms, by), write))
	s.A, s.B, s.Effort = n.Args[0], n.Args[1], 3
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(cancelledOnlyOne, Written(slices.Concat(scaled(terms[:1], by), scaled(terms[1:], sign)), write))}
	}
	return s, true
}

// IsSumOfLetters reports whether n is a sum that cannot be worked out to a number.
func IsSumOfLetters(n *expr.Node) bool {
	return n.IsSum() && n.HasKind(expr.Var)
}

func scaled(terms []algebra.Monomial, by *big.Rat) []algebra.Monomial {
	out := make([]algebra.Monomial, len(terms))
	for i, m := range terms {
		out[i] = m.Scaled(by)
	}
	return out
}

// SimplifiedTerm multiplies out one term in a single step.
func SimplifiedTerm(n *expr.Node) (step.Step, bool) {
	p, err := algebra.Expand(n)
	if err != nil {
		return step.Step{}, false
	}
	rule := simplifyTerm
	switch size, _ := n.WithoutMinus(); {
	case size.Kind == expr.Mul && len(size.Factors()) > 1 && !Finished(size):
		rule = multiplyTerms
	case size.Kind == expr.Pow && size.Args[0].Kind != expr.Var:
		rule = powerOfMonomial
	}
	return step.Change(rule, n, p.Node(step.WriterFor(n))), true
}

func unbracket(focus, sum *expr.Node, sign *big.Rat) step.Step {
	terms, _ := Collected(sum)
	s := step.Change(plusBracket, focus, Written(scaled(terms, sign), step.WriterFor(sum)))
	s.A, s.Effort = sum, 2
	if sign.Sign() < 0 {
		s.Rule = minusBracket
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(signInBracket, Written(slices.Concat(scaled(terms[:1], sign), terms[1:]), expr.Fraction))}
		}
	}
	return s
}

// distributed multiplies each term of one factor by each of the other, and leaves like terms apart.
func distributed(t expr.Term, sign *big.Rat) step.Step {
	outside, inside := t.Node.Args[0], t.Node.Args[1]
	if !inside.IsSum() {
		outside, inside = inside, outside
	}
	left, _ := Collected(outside)
	right, _ := Collected(inside)
	left = scaled(left, sign)
	var products []algebra.Monomial
	for _, a := range left {
		for _, b := range right {
			products = append(products, a.Times(b))
		}
	}
	s := step.Change(distribute, t.Signed(), Written(products, step.WriterFor(t.Node)))
	s.A, s.B, s.Effort = expr.Term{Minus: t.Minus, Node: outside}.Signed(), inside, 3*len(products)
	if outside.IsSum() {
		s.Rule, s.A = multiplySums, outside
	}
	s.Slips = func() []step.Slip {
		if outside.IsSum() {
			return []step.Slip{step.Slipped(crossTermsLost, Written([]algebra.Monomial{products[0], products[len(products)-1]}, expr.Fraction))}
		}
		return []step.Slip{
			step.Slipped(firstTermOnly, Written(slices.Concat(products[:1], right[1:]), expr.Fraction)),
			step.Slipped(signInBracket, Written(slices.Concat(products[:1], scaled(products[1:], big.NewRat(-1, 1))), expr.Fraction)),
		}
	}
	return s
}

// writtenOut turns (x + 1)^2 into (x + 1)(x + 1).
func writtenOut(t expr.Term) (step.Step, bool) {
	const mostBrackets = 8
	base, exponent := t.Node.Args[0], t.Node.Args[1]
	if !exponent.IsWhole() || exponent.Val.Cmp(big.NewRat(mostBrackets, 1)) > 0 {
		return step.Step{}, false
	}
	signed := func(n *expr.Node) *expr.Node {
		if t.Minus {
			return expr.New(expr.Neg, n)
		}
		return n
	}
	if exponent.Is(0) {
		return step.Change(arithmetic.ZeroPower, t.Signed(), signed(expr.Int(1))), true
	}
	count := int(exponent.Val.Num().Int64())
	s := step.Change(powerOfSum, t.Signed(), signed(arithmetic.Product(slices.Repeat([]*expr.Node{base}, count), expr.Implicit)))
	s.A, s.B = base, exponent
	s.Slips = func() []step.Slip {
		each, kept := base.Terms(), base.Terms()
		for i, term := range each {
			each[i] = expr.Term{Node: expr.New(expr.Pow, term.Signed(), exponent)}
			kept[i].Node = expr.New(expr.Pow, term.Node, exponent)
		}
		return []step.Slip{step.Slipped(powerOverSum, signed(expr.Sum(each))), step.Slipped(powerOverSum, signed(expr.Sum(kept)))}
	}
	return s, true
}
