package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	openBrackets  = wording.Rule("open-brackets")
	joinSigns     = wording.Rule("join-signs")
	likeRadicals  = wording.Rule("like-radicals")
	likeImaginary = wording.Rule("imaginary-parts")
	likeOthers    = wording.Rule("like-multiples")
	likeNumbers   = wording.Rule("plain-numbers")

	firstSignOnly  = wording.Rule("only-first-sign-changed")
	radicandsAdd   = wording.Rule("radicands-added")
	unlikeRadicals = wording.Rule("unlike-radicals-added")
	partsMixed     = wording.Rule("real-and-imaginary-joined")
)

func (c *search) sum(n *expr.Node) (step.Step, bool) {
	s, ok := firstOf(n, c.wholeTerm, c.eachTerm, withoutBrackets, likeTerms, splitATerm, withSignsJoined, exactSumOfLogarithms, sumOfAngles)
	return then(s, realPartFirst), ok
}

// underOneRoot is the √(a + b) that a learner may make of √a + √b.
func underOneRoot(n *expr.Node) []step.Slip {
	terms := n.Terms()
	first := terms[0].Node
	for i, t := range terms {
		if len(terms) == 1 || t.Node.Kind != expr.Root || !expr.Equal(t.Node.Args[1], first.Args[1]) {
			return nil
		}
		terms[i].Node = t.Node.Args[0]
	}
	return []step.Slip{{Mistake: unlikeRadicals, Result: rootLike(first, expr.Sum(terms)), Whole: true}}
}

func (c *search) eachTerm(n *expr.Node) (step.Step, bool) {
	terms := n.Terms()
	for i, t := range terms {
		if s, ok := c.visit(t.Node); ok {
			return then(s, func(m *expr.Node) *expr.Node { return spliced(terms, i, m) }), true
		}
	}
	return none()
}

// spliced puts n in place of a term, keeping the sign that stood before it.
func spliced(terms []expr.Term, i int, n *expr.Node) *expr.Node {
	in := polynomial.Spliced(n.Bare())
	switch {
	case terms[i].Node.IsSum() && n.IsSum() || terms[i].Minus && n.IsSum():
		in = []expr.Term{{Minus: terms[i].Minus, Node: n}}
	case terms[i].Minus:
		in[0].Minus = !in[0].Minus
	}
	return expr.Sum(slices.Concat(terms[:i], in, terms[i+1:]))
}

func signedTerms(n *expr.Node, minus bool) []expr.Term {
	terms := polynomial.Spliced(n.Bare())
	for i := range terms {
		terms[i].Minus = terms[i].Minus != minus
	}
	return terms
}

func withoutBrackets(n *expr.Node) (step.Step, bool) {
	var open, faulty []expr.Term
	for _, t := range n.Terms() {
		inner := signedTerms(t.Node, t.Minus)
		open, faulty = append(open, inner...), slices.Concat(faulty, inner[:1], t.Node.Terms()[1:])
	}
	if len(open) == len(n.Terms()) {
		return none()
	}
	s := step.Change(openBrackets, n, expr.Sum(open))
	s.Slips = slipOf(firstSignOnly, expr.Sum(faulty))
	return s, true
}

func withSignsJoined(n *expr.Node) (step.Step, bool) {
	terms := n.Terms()
	for i, t := range terms {
		if t.Minus && productOf(t.Node).negative {
			return step.Change(joinSigns, n, spliced(terms, i, productOf(t.Node).node())), true
		}
	}
	return none()
}

// likeTerms joins the first group of them, or drops a term of 0.
func likeTerms(n *expr.Node) (step.Step, bool) {
	terms := n.Terms()
	keys := make([]string, len(terms))
	for i, t := range terms {
		keys[i] = productOf(t.Node).key()
	}
	for first, key := range keys {
		var group, rest []expr.Term
		total := new(big.Rat)
		for i, t := range terms {
			if keys[i] != key {
				rest = append(rest, t)
				continue
			}
			group = append(group, t)
			total.Add(total, productOf(t.Signed()).coefficient())
		}
		if len(group) == 1 && total.Sign() != 0 {
			continue
		}
		s := collected(expr.Sum(group), productOf(group[0].Node), total)
		s.Put = func(result *expr.Node) *expr.Node {
			if result.Is(0) {
				return expr.Sum(rest)
			}
			return expr.Sum(slices.Concat(rest[:first], polynomial.Spliced(result), rest[first:]))
		}
		if len(group) == 1 {
			s = step.Change(tidyTerm, n, expr.Sum(rest))
		}
		return s, true
	}
	return none()
}

func collected(group *expr.Node, like product, total *big.Rat) step.Step {
	s := step.Change(likeOthers, group, productOf(step.WriterFor(group)(total)).times(like.rest()).withNumbersJoined().node())
	s.A = like.rest().node()
	switch {
	case s.A.Is(1):
		s.Rule = likeNumbers
	case s.A.Has(isImaginaryUnit):
		s.Rule, s.Slips = likeImaginary, slipOf(partsMixed, expr.Fraction(total))
	case s.A.Kind == expr.Root:
		radicand := expr.New(expr.Mul, expr.Int(int64(len(group.Terms()))), s.A.Args[0])
		s.Rule, s.Slips = likeRadicals, slipOf(radicandsAdd, productOf(rootLike(s.A, radicand)).withCoefficient(total).node())
	case s.A.HasKind(expr.Root):
		s.Rule = likeRadicals
	}
	return s
}

// splitATerm opens (1 + √5)/2 when other terms are waiting to join its parts.
func splitATerm(n *expr.Node) (step.Step, bool) {
	terms := n.Terms()
	for i, t := range terms {
		if s, ok := splitFraction(t.Node); ok && len(productOf(t.Node).rest().bottom) == 0 {
			s = then(s, func(m *expr.Node) *expr.Node { return spliced(terms, i, m) })
			all := expr.Sum(slices.Concat(terms[:i], s.Result.Terms(), terms[i+1:]))
			if _, joins := likeTerms(all); joins || slices.ContainsFunc(terms[i+1:], func(t expr.Term) bool { return t.Node.Has((*expr.Node).IsSum) }) {
				return s, true
			}
		}
	}
	return none()
}

// sumOfAngles works out 180° - 30°.
func sumOfAngles(n *expr.Node) (step.Step, bool) {
	if !n.HasKind(expr.Degrees) {
		return none()
	}
	total := normal.Tidy(n)
	size, _ := total.WithoutMinus()
	return step.Change(likeNumbers, n, total), size.Kind == expr.Degrees
}
