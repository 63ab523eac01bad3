// Package factor writes polynomials as products, by the methods that school
// teaches and in the order that it tries them. Other topics use Next and
// Finished inside their own steps.
package factor

import (
	"errors"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	tidyProduct  = wording.Rule("tidy-product")
	wholeBracket = wording.Rule("clear-bracket-of-fractions")
)

// Finished reports whether n is factored completely over the rationals. The
// factors may be in any order, with their signs moved about. A prime polynomial is finished.
func Finished(n *expr.Node) bool {
	p, ok := ProductOf(n)
	return ok && IsTidy(n) && unfinished(p) < 0 && !hasNeedlessFractions(p)
}

// unfinished is the place of the first bracket that needs work, or -1.
func unfinished(p Product) int {
	lone := len(brackets(p)) == 1 && isOne(brackets(p)[0].Exponent)
	return slices.IndexFunc(p.Powers, func(power Power) bool {
		if !power.Base.IsSum() {
			return false
		}
		terms, collected := polynomial.Collected(power.Base)
		if !collected || !power.Exponent.IsInt() {
			return !collected
		}
		// Books leave (x/2 - 1/2)(x/2 + 1/2) as it is.
		return !isUnit(commonFactor(terms)) && (lone || isWhole(terms)) || !isPrime(terms)
	})
}

func brackets(p Product) []Power {
	return slices.DeleteFunc(slices.Clone(p.Powers), func(power Power) bool { return !power.Base.IsSum() })
}

// isPrime overlooks a number that could be taken out.
func isPrime(terms []algebra.Monomial) bool {
	if isTooHigh(terms) {
		return false
	}
	f, err := polynomials.Factor(standard(terms))
	return err == nil && len(f.Factors) == 1 && f.Factors[0].Times == 1
}

// isTooHigh reports whether, with its common factor out, a sum has a degree far beyond school's.
func isTooHigh(terms []algebra.Monomial) bool {
	const highestDegree = 40
	return standard(terms).Degree()-polynomials.CommonTerm(terms).Degree() > highestDegree
}

func standard(terms []algebra.Monomial) algebra.Poly {
	return algebra.Poly(terms).Plus(nil)
}

func isWhole(terms []algebra.Monomial) bool {
	return !slices.ContainsFunc(terms, func(m algebra.Monomial) bool { return !m.Coefficient.IsInt() })
}

// hasNeedlessFractions finds 2(x + 1/2)(x + 3), which has none once it is multiplied out.
func hasNeedlessFractions(p Product) bool {
	if !slices.ContainsFunc(brackets(p), func(power Power) bool {
		terms, _ := polynomial.Collected(power.Base)
		return !isWhole(terms)
	}) {
		return false
	}
	whole, err := algebra.Expand(p.Node())
	return err == nil && isWhole(whole)
}

// Next is the next step in factoring n, which may be factored in part. It fails once n is Finished.
func Next(n *expr.Node) (step.Step, bool) {
	p, ok := ProductOf(n)
	if !ok {
		return step.Step{}, false
	}
	if i := unfinished(p); i >= 0 {
		s, ok := inSum(p.Powers[i].Base)
		return p.Within(i, s), ok
	}
	if hasNeedlessFractions(p) {
		whole, _ := algebra.Expand(n)
		f, err := polynomials.Factor(whole)
		if err != nil {
			return step.Step{}, false
		}
		return step.Change(wholeBracket, n, f.Node()), true
	}
	return step.Change(tidyProduct, n, p.joined().Node()), !IsTidy(n)
}

// Complete is where the steps from n end.
func Complete(n *expr.Node) (*expr.Node, bool) {
	stage := Stage(n)
	end := stage.End()
	return end, end != nil
}

// Within widens a step on the bracket at a place to the whole product. What
// comes out of the bracket joins the factors that are there.
func (p Product) Within(place int, s step.Step) step.Step {
	if len(p.Powers) == 1 && isOne(p.Number) && isOne(p.Powers[0].Exponent) {
		return s
	}
	inner, exponent := s.Put, p.Powers[place].Exponent
	s.Put = func(result *expr.Node) *expr.Node {
		result = inner(result)
		part, ok := ProductOf(result)
		if ok {
			part, ok = part.raised(exponent)
		}
		if !ok {
			part = Product{one, []Power{{result, exponent}}}
		}
		return Product{p.Number, p.Powers[:place]}.Times(part).Times(Product{one, p.Powers[place+1:]}).Node()
	}
	return s
}

// inSum picks the method for a sum that is not prime, or not yet collected.
func inSum(n *expr.Node) (step.Step, bool) {
	if p, err := algebra.Expand(n); errors.Is(err, algebra.ErrTooBig) || isTooHigh(p) {
		return step.Step{}, false
	}
	if terms, ok := polynomial.Collected(n); ok {
		return sum{node: n, terms: terms}.by(sum.commonTerm, sum.squares, sum.cubes, sum.perfectSquare, sum.trinomial,
			sum.grouping, sum.squareAndSquare, sum.commonFraction, sum.factorTheorem, sum.anyFactors)
	}
	if s, ok := commonBracket(n); ok {
		return s, true
	}
	if s, ok := halfGrouped(n); ok {
		return s, true
	}
	if terms, ok := loose(n); ok {
		if s, ok := (sum{node: n, terms: terms}).grouping(); ok {
			return s, true
		}
	} else if masked, ok := withStandIns(n); ok {
		if s, ok := masked.by(sum.commonTerm, sum.squares, sum.cubes, sum.perfectSquare, sum.trinomial); ok {
			return s, true
		}
	}
	return polynomial.Next(n)
}
