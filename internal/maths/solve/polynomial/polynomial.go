// Package polynomial multiplies out brackets and collects like terms.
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
	likeTerms    = wording.Rule("like-terms")
	plainNumbers = wording.Rule("collect-numbers")
	dropZero     = wording.Rule("drop-zero")

	unlikeJoined   = wording.Rule("unlike-terms-joined")
	exponentsAdded = wording.Rule("exponents-added-in-a-sum")
	termSignLost   = wording.Rule("sign-of-term-lost")
)

// Next finds the next step that simplifies an expression: inside brackets
// first, then multiplying out, then collecting like terms.
func Next(n *expr.Node) (step.Step, bool) {
	if !n.HasKind(expr.Var) {
		return arithmetic.Next(n)
	}
	terms := n.Terms()
	// Dropping the first brackets of (x + 1) + (x + 2) is too little to be a step of its own.
	if first := terms[0].Node; len(terms) > 1 && first.IsSum() && Finished(first) {
		if open := expr.Sum(slices.Concat(first.Terms(), terms[1:])); !Finished(open) {
			return Next(open)
		}
	}
	for i, t := range terms {
		if _, ok := monomial(t.Node); ok && (!t.Minus || !expr.TermOf(t.Node).Minus) {
			continue
		}
		s, ok := openTerm(t)
		if !ok {
			return step.Step{}, false
		}
		inner := s.Put
		s.Put = func(result *expr.Node) *expr.Node {
			return expr.Sum(slices.Concat(terms[:i], Spliced(inner(result)), terms[i+1:]))
		}
		return s, true
	}
	return collect(n, terms)
}

// Spliced gives the terms that stand for n inside a longer sum.
func Spliced(n *expr.Node) []expr.Term {
	terms := n.Terms()
	terms[0] = expr.TermOf(terms[0].Node)
	return terms
}

// openTerm takes a step in one term. Its put gives the term with its sign.
func openTerm(t expr.Term) (step.Step, bool) {
	part := firstUntidy(t.Node)
	if part == nil || part == t.Node && part.HasKind(expr.Var) && !part.IsSum() {
		return multiplyOut(t)
	}
	var s step.Step
	var ok bool
	if part.IsSum() || !part.HasKind(expr.Var) {
		s, ok = Next(part)
	} else {
		s, ok = multiplyOut(expr.Term{Node: part})
	}
	if !ok {
		return step.Step{}, false
	}
	s = s.Inside(t.Node, part)
	s.Choice = false
	inner := s.Put
	s.Put = func(result *expr.Node) *expr.Node {
		n := inner(result)
		if t.Minus {
			return expr.Negate(n)
		}
		return expr.Sum([]expr.Term{{Node: n}})
	}
	return s, true
}

// firstUntidy finds the innermost part of a term that needs work, taking a sum
// or a calculation whole. It is nil if the term is a collected sum.
func firstUntidy(n *expr.Node) *expr.Node {
	if Finished(n) {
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
func collect(n *expr.Node, terms []expr.Term) (step.Step, bool) {
	values := make([]algebra.Monomial, len(terms))
	for i, t := range terms {
		values[i], _ = TermValue(t)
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
		s := step.Change(collectRule(group, m), expr.Sum(group), joined.Node(step.WriterFor(n)))
		s.A = group[0].Signed()
		s.Put = func(result *expr.Node) *expr.Node {
			if result.Is(0) {
				return expr.Sum(rest)
			}
			return expr.Sum(slices.Concat(rest[:first], Spliced(result), rest[first:]))
		}
		s.Slips = func() []step.Slip { return collectSlips(values, joined, sizes) }
		return s, true
	}
	return step.Step{}, false
}

func collectRule(group []expr.Term, m algebra.Monomial) *step.Rule {
	switch {
	case len(group) == 1:
		return dropZero
	case m.Degree() == 0:
		return plainNumbers
	default:
		return likeTerms
	}
}

func collectSlips(all []algebra.Monomial, joined algebra.Monomial, sizes *big.Rat) []step.Slip {
	unit := algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: joined.Powers}
	slips := []step.Slip{step.Slipped(exponentsAdded, joined.Times(unit).Node(expr.Fraction)), step.Slipped(termSignLost, unit.Scaled(sizes).Node(expr.Fraction))}
	// Lumping a number in with the letters leaves the same as this in the group's place.
	for _, other := range all {
		if other.Degree() == 0 && joined.Degree() > 0 {
			lumped := unit.Scaled(new(big.Rat).Add(joined.Coefficient, other.Coefficient))
			slips = append(slips, step.Slipped(unlikeJoined, expr.New(expr.Sub, lumped.Node(expr.Fraction), other.Node(expr.Fraction))))
		}
	}
	return slips
}
