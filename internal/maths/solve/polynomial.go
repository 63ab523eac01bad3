package solve

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	likeTerms    = worded("like-terms")
	plainNumbers = worded("collect-numbers")
	dropZero     = worded("drop-zero")

	unlikeJoined   = worded("unlike-terms-joined")
	exponentsAdded = worded("exponents-added-in-a-sum")
	termSignLost   = worded("sign-of-term-lost")
)

// tidy finds the next step that simplifies an expression: inside brackets
// first, then multiplying out, then collecting like terms.
func tidy(n *expr.Node) (Step, bool) {
	if !n.HasKind(expr.Var) {
		return arithmetic(n)
	}
	terms := n.Terms()
	for i, t := range terms {
		if _, ok := monomial(t.Node); ok && (!t.Minus || !expr.TermOf(t.Node).Minus) {
			continue
		}
		step, ok := openTerm(t)
		if !ok {
			return Step{}, false
		}
		inner := step.put
		step.put = func(result *expr.Node) *expr.Node {
			return expr.Sum(slices.Concat(terms[:i], spliced(inner(result)), terms[i+1:]))
		}
		return step, true
	}
	return collect(n, terms)
}

// spliced gives the terms that stand for n inside a longer sum.
func spliced(n *expr.Node) []expr.Term {
	terms := n.Terms()
	terms[0] = expr.TermOf(terms[0].Node)
	return terms
}

// openTerm takes a step in one term. Its put gives the term with its sign.
func openTerm(t expr.Term) (Step, bool) {
	part := firstUntidy(t.Node)
	if part == nil || part == t.Node && part.HasKind(expr.Var) && !part.IsSum() {
		return multiplyOut(t)
	}
	var step Step
	var ok bool
	if part.IsSum() || !part.HasKind(expr.Var) {
		step, ok = tidy(part)
	} else {
		step, ok = multiplyOut(expr.Term{Node: part})
	}
	if !ok {
		return Step{}, false
	}
	step = step.inside(t.Node, part)
	step.choice = false
	inner := step.put
	step.put = func(result *expr.Node) *expr.Node {
		n := inner(result)
		if t.Minus {
			return expr.Negate(n)
		}
		return expr.Sum([]expr.Term{{Node: n}})
	}
	return step, true
}

// firstUntidy finds the innermost part of a term that needs work, taking a sum
// or a calculation whole. It is nil if the term is a collected sum.
func firstUntidy(n *expr.Node) *expr.Node {
	if isCollected(n) {
		return nil
	}
	if n.IsSum() || !n.HasKind(expr.Var) {
		return n
	}
	if isProductOfMonomials(n) {
		return n
	}
	for _, arg := range n.Args {
		if part := firstUntidy(arg); part != nil {
			return part
		}
	}
	return n
}

func isProductOfMonomials(n *expr.Node) bool {
	return n.Kind == expr.Mul && !slices.ContainsFunc(n.Factors(), func(f *expr.Node) bool {
		_, ok := monomial(f)
		return !ok
	})
}

// collect joins the first group of like terms in a sum of monomials.
func collect(n *expr.Node, terms []expr.Term) (Step, bool) {
	values := make([]algebra.Monomial, len(terms))
	for i, t := range terms {
		values[i], _ = termValue(t)
	}
	for first, m := range values {
		var group, rest []expr.Term
		total, sizes := new(big.Rat), new(big.Rat)
		for i, other := range values {
			if !other.Like(m) {
				rest = append(rest, terms[i])
				continue
			}
			group = append(group, terms[i])
			total.Add(total, other.Coefficient)
			sizes.Add(sizes, new(big.Rat).Abs(other.Coefficient))
		}
		if len(group) == 1 && (total.Sign() != 0 || len(terms) == 1) {
			continue
		}
		joined := algebra.Monomial{Coefficient: total, Powers: m.Powers}
		s := change(collectRule(group, m), expr.Sum(group), joined.Node(writerFor(n)))
		s.a = group[0].Signed()
		s.put = func(result *expr.Node) *expr.Node {
			if result.Is(0) {
				return expr.Sum(rest)
			}
			return expr.Sum(slices.Concat(rest[:first], spliced(result), rest[first:]))
		}
		s.slips = func() []slip { return collectSlips(values, joined, sizes) }
		return s, true
	}
	return Step{}, false
}

func collectRule(group []expr.Term, m algebra.Monomial) *wording {
	switch {
	case len(group) == 1:
		return dropZero
	case m.Degree() == 0:
		return plainNumbers
	default:
		return likeTerms
	}
}

func collectSlips(all []algebra.Monomial, joined algebra.Monomial, sizes *big.Rat) []slip {
	unit := algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: joined.Powers}
	slips := []slip{{exponentsAdded, joined.Times(unit).Node(expr.Fraction)}, {termSignLost, unit.Scaled(sizes).Node(expr.Fraction)}}
	// Lumping a number in with the letters leaves the same as this in the group's place.
	for _, other := range all {
		if other.Degree() == 0 && joined.Degree() > 0 {
			lumped := unit.Scaled(new(big.Rat).Add(joined.Coefficient, other.Coefficient))
			slips = append(slips, slip{unlikeJoined, expr.New(expr.Sub, lumped.Node(expr.Fraction), other.Node(expr.Fraction))})
		}
	}
	return slips
}
