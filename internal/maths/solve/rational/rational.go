// Package rational works with fractions that have letters in their
// denominators: it simplifies them, divides polynomials, and finds partial
// fractions. Other topics use Next and Finished inside their own steps.
package rational

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	positivePowers = wording.Rule("write-negative-powers-as-fractions")
	asOneFraction  = wording.Rule("write-as-one-fraction")

	powerOfEachTerm = wording.Rule("reciprocal-of-each-term")
)

// Applies reports whether n is a quotient of polynomials that divides by a letter somewhere.
func Applies(n *expr.Node) bool {
	if !n.Has(dividesByLetter) {
		return false
	}
	_, _, err := polynomials.Quotient(n)
	return err == nil
}

func dividesByLetter(n *expr.Node) bool {
	return isQuotient(n) && n.Args[1].HasKind(expr.Var) || isNegativePower(n) && n.Args[0].HasKind(expr.Var)
}

func isQuotient(n *expr.Node) bool { return n.Kind == expr.Frac || n.Kind == expr.Div }

func isNegativePower(n *expr.Node) bool {
	if n.Kind != expr.Pow {
		return false
	}
	exponent, err := algebra.Value(n.Args[1])
	return err == nil && exponent.Sign() < 0
}

// Finished reports whether n is a polynomial, or one fraction in lowest terms.
// A polynomial, a top or a bottom may be factored or multiplied out.
func Finished(n *expr.Node) bool {
	if polynomial.Finished(n) || isTidy(n) {
		return true
	}
	if parts := n.Factors(); len(parts) > 1 { // (1/2)(x + 1)
		top, bottom, ok := parts[0].Parts()
		rest := arithmetic.Product(parts[1:], expr.Implicit)
		return ok && rest.HasKind(expr.Var) && isTidy(rest) && bottom.BitLen() > 1 && productOf(rest).Number.Cmp(one) == 0 &&
			!(fraction{top: product(expr.Whole(top), rest), bottom: expr.Whole(bottom)}).cancels()
	}
	f, ok := fractionOf(n)
	return ok && !isPlain(n) && isTidy(f.top) && isTidy(f.bottom) && !f.hasSpareSigns() && !f.bottom.Is(1) && !f.cancels()
}

// isTidy reports whether n is a collected polynomial or a product of them, with no fraction in it.
func isTidy(n *expr.Node) bool {
	return isPlain(n) && (polynomial.Finished(n) || factor.IsTidy(n) && uncollected(n) == nil && !n.Has(isZeroth))
}

func isZeroth(n *expr.Node) bool { return n.Kind == expr.Pow && n.Args[1].Is(0) || n.Is(0) }

// uncollected finds a sum that has brackets to multiply out or like terms to join.
func uncollected(n *expr.Node) *expr.Node {
	for part := range n.All() {
		if part.IsSum() && !polynomial.Finished(part) {
			return part
		}
	}
	return nil
}

// Next is the next step in simplifying n. It fails once n is Finished, and for
// what is no quotient of polynomials.
func Next(n *expr.Node) (step.Step, bool) {
	top, bottom, err := polynomials.Quotient(n)
	if err != nil || Finished(n) {
		return step.Step{}, false
	}
	if s, ok := within(n); ok && !expr.Equal(s.Put(s.Result), n) {
		return s, true
	}
	return step.Change(asOneFraction, n, over(top.Node(expr.Fraction), bottom.Node(expr.Fraction))), true
}

// within takes a step toward making n one fraction, working from the inside out.
func within(n *expr.Node) (step.Step, bool) {
	if f, ok := fractionOf(n); ok && n.HasKind(expr.Var) {
		return f.simplified(n)
	}
	switch {
	case !n.HasKind(expr.Var):
		return polynomial.Next(n)
	case n.Has(isNegativePower):
		return withPositivePowers(n), true
	}
	for _, part := range operands(n) {
		if f, ok := fractionOf(part); !ok || !n.IsSum() && !f.isCollected() {
			s, ok := within(part)
			return s.Inside(n, part), ok
		}
	}
	switch n.Kind {
	case expr.Add, expr.Sub:
		return added(n)
	case expr.Mul:
		return multiplied(n), true
	case expr.Div, expr.Frac:
		return divided(n), true
	case expr.Pow:
		return raised(n), true
	default:
		return step.Step{}, false
	}
}

func operands(n *expr.Node) []*expr.Node {
	switch n.Kind {
	case expr.Add, expr.Sub:
		var parts []*expr.Node
		for _, t := range n.Terms() {
			parts = append(parts, t.Node)
		}
		return parts
	case expr.Mul:
		return n.Factors()
	default:
		return n.Args
	}
}

// withPositivePowers turns each 3x⁻² into 3/x² at once.
func withPositivePowers(n *expr.Node) step.Step {
	s := step.Change(positivePowers, n, n.Rewrite(flipped))
	s.Slips = func() []step.Slip {
		each := n.Rewrite(func(part *expr.Node) *expr.Node {
			if !isNegativePower(part) || !part.Args[0].IsSum() {
				return nil
			}
			terms := part.Args[0].Terms()
			for i, t := range terms {
				terms[i].Node = expr.New(expr.Pow, t.Node, part.Args[1])
			}
			return expr.Sum(terms)
		})
		return []step.Slip{step.Slipped(powerOfEachTerm, each)}
	}
	return s
}

func flipped(n *expr.Node) *expr.Node {
	size, negative := n.WithoutMinus()
	if !slices.ContainsFunc(size.Factors(), isNegativePower) {
		return nil
	}
	var tops, bottoms []*expr.Node
	for _, part := range size.Factors() {
		if !isNegativePower(part) {
			tops = append(tops, part.Rewrite(flipped))
			continue
		}
		base := part.Args[0].Rewrite(flipped)
		if exponent, _ := algebra.Value(expr.New(expr.Neg, part.Args[1])); exponent.Cmp(one) != 0 {
			base = expr.New(expr.Pow, base, expr.Fraction(exponent))
		}
		bottoms = append(bottoms, base)
	}
	return fraction{negative, product(tops...), product(bottoms...)}.node()
}
