package factor

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	takeOutCommon   = wording.Rule("take-out-common-factor")
	takeOutMinus    = wording.Rule("take-out-minus")
	takeOutFraction = wording.Rule("take-out-fraction")
	takeOutBracket  = wording.Rule("take-out-bracket")
	takeOutLowest   = wording.Rule("take-out-lowest-power")

	factorDropped = wording.Rule("factor-dropped")
	oneLost       = wording.Rule("whole-term-lost")
	takenFromOne  = wording.Rule("taken-out-of-one-term")
	signsKept     = wording.Rule("signs-kept-after-minus")
	bracketTwice  = wording.Rule("common-bracket-twice")
	notGreatest   = wording.Rule("factor-not-greatest")
)

// commonFactor is what can be seen in every term: 1/2 in x/2 + 3/2, but nothing in x/4 + 1/9.
func commonFactor(terms []algebra.Monomial) algebra.Monomial {
	m := polynomials.CommonTerm(terms)
	if slices.ContainsFunc(terms, func(t algebra.Monomial) bool { return t.Coefficient.Denom().Cmp(m.Coefficient.Denom()) != 0 }) {
		m.Coefficient = new(big.Rat).SetInt(m.Coefficient.Num())
	}
	return m
}

func divided(terms []algebra.Monomial, by algebra.Monomial) []algebra.Monomial {
	rest := make([]algebra.Monomial, len(terms))
	for i, m := range terms {
		rest[i], _ = polynomials.Over(m, by)
	}
	return rest
}

func (s sum) commonTerm() (step.Step, bool) {
	common := commonFactor(s.terms)
	// The trinomial 6 - x - x² is easier once its square is positive.
	if len(s.terms) == 3 && isNegative(standard(s.terms)[0]) && !isPrime(s.terms) && isUnit(common) {
		s.terms = standard(s.terms)
	}
	switch {
	case !isNegative(s.terms[0]):
		return s.takeOut(takeOutCommon, common), !isUnit(common)
	case isUnit(common):
		next := s.takeOut(takeOutMinus, minus(common))
		next.Accepts = nil
		return next, true
	default:
		return s.takeOut(takeOutCommon, minus(common)), true
	}
}

// commonFraction leaves whole numbers in the bracket, for when no pattern fits the fractions.
func (s sum) commonFraction() (step.Step, bool) {
	next := s.takeOut(takeOutFraction, polynomials.CommonTerm(s.terms))
	next.Accepts = nil
	return next, !isWhole(s.terms)
}

func (s sum) takeOut(rule *step.Rule, common algebra.Monomial) step.Step {
	rest, outside := divided(s.terms, common), s.write(common)
	times := func(inside ...algebra.Monomial) *expr.Node {
		if isUnit(minus(common)) {
			return expr.New(expr.Neg, s.write(inside...))
		}
		return expr.Beside(outside, s.write(inside...))
	}
	next := step.Change(rule, s.node, times(rest...))
	next.A = outside
	next.Accepts = func(claim *expr.Node) bool { return same(claim, outside) || same(claim, s.write(minus(common))) }
	next.Slips = func() []step.Slip {
		slips := []step.Slip{
			step.Slipped(oneLost, times(slices.DeleteFunc(slices.Clone(rest), func(m algebra.Monomial) bool { return isUnit(m) || isUnit(minus(m)) })...)),
			step.Slipped(factorDropped, s.write(rest...)),
		}
		if isNegative(common) {
			slips = append(slips, step.Slipped(signsKept, times(slices.Concat(rest[:1], divided(s.terms[1:], minus(common)))...)))
		}
		slips = append(slips, step.Slipped(takenFromOne, times(slices.Concat(rest[:1], s.terms[1:])...)))
		for _, lesser := range lesserFactors(common) {
			slips = append(slips, step.Slip{Mistake: notGreatest, Result: s.write(lesser), Whole: true})
		}
		return append(slips, s.sumOfSquaresSlips(rest, func(n *expr.Node) *expr.Node { return expr.Beside(outside, n) })...)
	}
	return next
}

// lesserFactors are common factors that a learner may stop at.
func lesserFactors(greatest algebra.Monomial) []algebra.Monomial {
	const largestTried = 12
	size := new(big.Rat).Abs(greatest.Coefficient)
	var lesser []algebra.Monomial
	if greatest.Degree() > 0 {
		lesser = append(lesser, algebra.Monomial{Coefficient: size})
	}
	for _, p := range greatest.Powers {
		short, _ := polynomials.Over(algebra.Monomial{Coefficient: size, Powers: greatest.Powers}, algebra.Monomial{Coefficient: one, Powers: []algebra.Power{{Letter: p.Letter, Exponent: 1}}})
		lesser = append(lesser, short)
	}
	for k := int64(1); k <= largestTried; k++ {
		if by := big.NewRat(k, 1); by.Cmp(size) < 0 && new(big.Rat).Quo(size, by).IsInt() {
			lesser = append(lesser, algebra.Monomial{Coefficient: by}, algebra.Monomial{Coefficient: by, Powers: greatest.Powers})
		}
	}
	return lesser
}

// commonBracket takes out a bracket that every term has, or the lowest of a
// base's negative or fractional powers, and with it whatever else they share.
func commonBracket(n *expr.Node) (step.Step, bool) {
	var terms []Product
	for _, t := range n.Terms() {
		p, ok := ProductOf(t.Signed())
		if !ok || p.Number.Sign() == 0 {
			return step.Step{}, false
		}
		terms = append(terms, p)
	}
	common, rule := terms[0], takeOutBracket
	for _, p := range terms[1:] {
		common = common.Shared(p)
	}
	if slices.ContainsFunc(common.Powers, func(p Power) bool { return !p.Exponent.IsInt() || p.Exponent.Sign() < 0 }) {
		rule = takeOutLowest
	} else if len(brackets(common)) == 0 {
		return step.Step{}, false
	}
	var rest []expr.Term
	for _, p := range terms {
		rest = append(rest, expr.TermOf(p.Over(common).Node()))
	}
	outside := common.Node()
	s := step.Change(rule, n, expr.Beside(outside, expr.Sum(rest)))
	s.A = outside
	s.Accepts = func(claim *expr.Node) bool { return same(claim, outside) }
	s.Slips = func() []step.Slip {
		kept := slices.DeleteFunc(slices.Clone(rest), func(t expr.Term) bool { return t.Node.Is(1) })
		return []step.Slip{
			step.Slipped(oneLost, expr.Beside(outside, expr.Sum(kept))),
			step.Slipped(factorDropped, expr.Sum(rest)),
			step.Slipped(bracketTwice, expr.Beside(squared(outside), expr.Sum(rest))),
		}
	}
	return s, true
}
