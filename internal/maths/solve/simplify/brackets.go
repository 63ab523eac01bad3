package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	multiplyEach  = wording.Rule("multiply-each-term")
	multiplyPairs = wording.Rule("multiply-each-pair")
	writeOut      = wording.Rule("write-power-out")
	divideEach    = wording.Rule("split-the-fraction")
	cancelCommon  = wording.Rule("cancel-from-every-term")

	firstTermOnly    = wording.Rule("only-first-term-multiplied")
	middleTermsLost  = wording.Rule("middle-terms-lost")
	powerOfEachTerm  = wording.Rule("each-term-raised")
	cancelledOneTerm = wording.Rule("cancelled-from-one-term")
)

// distribute multiplies out the top of a term. Over a sum, factors are left as they are.
func (c *search) distribute(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	i := slices.IndexFunc(p.top, (*expr.Node).IsSum)
	if i < 0 || c.keepsBrackets || slices.ContainsFunc(p.bottom, func(f *expr.Node) bool { return f.Has((*expr.Node).IsSum) }) {
		return none()
	}
	if _, cancels := cancelCommonFactor(n); len(p.top) == 1 && (len(p.bottom) > 0 && !p.negative || cancels) || p.top[0].Is(1) {
		return none()
	}
	inside, outside := p.top[i], product{negative: p.negative, top: p.top}.with(nil, i).node()
	rest := product{bottom: p.bottom}
	if j := slices.IndexFunc(p.top[i+1:], (*expr.Node).IsSum); j >= 0 {
		outside, inside, rest = inside, p.top[i+1+j], p.with(nil, i, i+1+j)
	}
	var products []expr.Term
	for _, a := range outside.Terms() {
		for _, b := range inside.Terms() {
			products = append(products, expr.TermOf(c.multiplied(productOf(a.Signed()), productOf(b.Signed())).node()))
		}
	}
	s := step.Change(multiplyEach, expr.Beside(outside, inside), expr.Sum(products))
	s.Put = func(result *expr.Node) *expr.Node { return product{top: []*expr.Node{result}}.times(rest).node() }
	slips := []step.Slip{step.Slipped(firstTermOnly, expr.Sum(slices.Concat(products[:1], inside.Terms()[1:])))}
	if outside.IsSum() {
		s.Rule, slips[0] = multiplyPairs, step.Slipped(middleTermsLost, expr.Sum([]expr.Term{products[0], products[len(products)-1]}))
	}
	s.Effort, s.Slips = 10*len(products), func() []step.Slip { return slips }
	return s, true
}

func (c *search) powerOfSum(n *expr.Node) (step.Step, bool) {
	const mostBrackets = 4
	base, exponent := asPower(n)
	if !base.IsSum() || !exponent.IsWhole() || c.keepsBrackets {
		return none()
	}
	count, short := smallWhole(exponent, mostBrackets)
	var s step.Step
	switch {
	case c.wantsBinomialTheorem(n):
		s = byBinomialTheorem(n)
	case short && count > 1:
		s = step.Change(writeOut, n, arithmetic.Product(slices.Repeat([]*expr.Node{base}, int(count)), expr.Implicit))
	default:
		c.stuck = true
		return none()
	}
	return withSlips(s, func() []step.Slip {
		each, kept := base.Terms(), base.Terms()
		for i, t := range each {
			each[i], kept[i].Node = expr.Term{Node: arithmetic.Raised(t.Signed(), exponent)}, arithmetic.Raised(t.Node, exponent)
		}
		return []step.Slip{step.Slipped(powerOfEachTerm, expr.Sum(each)), step.Slipped(powerOfEachTerm, expr.Sum(kept))}
	}), true
}

func inOrder(factors []*expr.Node) *expr.Node {
	if len(factors) == 0 {
		return expr.Int(1)
	}
	return arithmetic.Product(factors, expr.Implicit)
}

// overOneTerm sees a sum over a denominator that has no sum in it.
func overOneTerm(n *expr.Node) (terms []product, bottom product, ok bool) {
	p := productOf(n)
	top := without(p.top, func(f *expr.Node) bool { return f.Is(1) })
	if len(top) != 1 || !top[0].IsSum() || len(p.bottom) == 0 || row(p.bottom).Has((*expr.Node).IsSum) {
		return nil, product{}, false
	}
	for _, t := range top[0].Terms() {
		terms = append(terms, productOf(t.Signed()))
	}
	bottom = product{negative: p.negative, top: p.bottom}
	return terms, bottom, bottom.coefficient().Sign() != 0
}

// splitFraction gives each term of the top its own denominator.
func splitFraction(n *expr.Node) (step.Step, bool) {
	terms, bottom, ok := overOneTerm(n)
	if !ok {
		return none()
	}
	var parts []expr.Term
	for _, t := range terms {
		parts = append(parts, expr.TermOf(t.times(bottom.flipped()).withNumbersJoined().node()))
	}
	s := step.Change(divideEach, n, expr.Sum(parts))
	s.B = bottom.node()
	s.Slips = slipOf(cancelledOneTerm, expr.Sum(slices.Concat(parts[:1], row(productOf(n).top).Terms()[1:])))
	return s, true
}

// cancelCommonFactor reduces (6 + 3√5)/6. It splits a fraction whose terms can be divided in other ways.
func cancelCommonFactor(n *expr.Node) (step.Step, bool) {
	terms, bottom, ok := overOneTerm(n)
	if !ok {
		return none()
	}
	below := bottom.coefficient()
	common, everyTerm := new(big.Int).Abs(below.Num()), len(bottom.rest().top) > 0
	for _, t := range terms {
		if !t.coefficient().IsInt() || !below.IsInt() || len(t.bottom) > 0 {
			return splitFraction(n)
		}
		_, _, shares := t.rest().times(bottom.flipped()).pair(arePowersToJoin)
		everyTerm = everyTerm && shares
		common.GCD(nil, nil, common, t.coefficient().Num())
	}
	if everyTerm {
		return splitFraction(n)
	}
	if common.BitLen() <= 1 {
		return none()
	}
	by := new(big.Rat).SetInt(common.Mul(common, big.NewInt(int64(below.Sign()))))
	divided := func(count int) *expr.Node {
		var parts []expr.Term
		for i, t := range terms {
			if i < count {
				t = t.withCoefficient(new(big.Rat).Quo(t.coefficient(), by))
			}
			parts = append(parts, expr.TermOf(t.node()))
		}
		return productOf(expr.Sum(parts)).times(bottom.withCoefficient(new(big.Rat).Quo(below, by)).flipped()).node()
	}
	s := step.Change(cancelCommon, n, divided(len(terms)))
	s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Cmp(new(big.Rat).Abs(by)) == 0 })
	s.Effort, s.Slips = 20, slipOf(cancelledOneTerm, divided(1))
	return s, true
}
