package simplify

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	factorialValue   = wording.Rule("factorial-value")
	factorialsCancel = wording.Rule("cancel-factorials")
	combinations     = wording.Rule("combinations-formula")
	permutations     = wording.Rule("permutations-formula")

	factorialAsSum    = wording.Rule("factorial-as-sum")
	factorialsDivided = wording.Rule("factorials-divided-as-numbers")
	orderConfused     = wording.Rule("combinations-and-permutations-swapped")
)

// longestProduct is as many factors as are worth writing out.
const longestProduct = 12

func factorialOf(n *expr.Node) *expr.Node {
	return expr.New(expr.Factorial, n)
}

// countingDown lists n, n - 1, and so on.
func countingDown(n *expr.Node, count int64) []*expr.Node {
	factors := make([]*expr.Node, count)
	for i := range factors {
		factors[i] = worked(expr.Sub, n, expr.Int(int64(i)))
	}
	return factors
}

func (c *search) factorial(n *expr.Node) (step.Step, bool) {
	if n.HasKind(expr.Var) {
		return none()
	}
	v, err := algebra.Value(n)
	if err != nil {
		c.stuck = true
		return none()
	}
	s := step.Change(factorialValue, n, expr.Fraction(v))
	if count, ok := smallWhole(n.Args[0], longestProduct); ok && count > 1 {
		s.Effort = 100 // so that writing the product out is progress
		s.Working = func() string {
			return step.Chain(n, arithmetic.Product(countingDown(n.Args[0], count), expr.Times), s.Result)
		}
		s.Slips = slipOf(factorialAsSum, expr.Fraction(big.NewRat(count*(count+1), 2)))
	}
	return s, true
}

// cancelFactorials cancels the closest pair across the bar, leaving the few factors that differ.
func cancelFactorials(n *expr.Node) (step.Step, bool) {
	if !n.HasKind(expr.Factorial) {
		return none()
	}
	p := productOf(n)
	gap := func(a, b *expr.Node) (int64, bool) {
		size, _ := worked(expr.Sub, a.Args[0], b.Args[0]).WithoutMinus()
		return smallWhole(size, longestProduct)
	}
	for wanted := range int64(longestProduct + 1) {
		i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool {
			if !across || a.Kind != expr.Factorial || b.Kind != expr.Factorial || algebra.Fits(expr.New(expr.Mul, a, b), algebra.MaxDigits) != nil {
				return false
			}
			size, small := gap(a, b)
			return small && size == wanted && (a.HasKind(expr.Var) || a.Args[0].IsWhole() && b.Args[0].IsWhole())
		})
		if !ok {
			continue
		}
		a, b := p.factors()[i], p.factors()[j]
		s := step.Change(factorialsCancel, expr.New(expr.Frac, a, b), row(countingDown(a.Args[0], wanted)))
		if isNegative(worked(expr.Sub, a.Args[0], b.Args[0])) {
			s.Result = expr.New(expr.Frac, expr.Int(1), row(countingDown(b.Args[0], wanted)))
		}
		s.Put = func(result *expr.Node) *expr.Node { return p.with(result, i, j).node() }
		s.Slips = func() []step.Slip {
			quotient := worked(expr.Div, a.Args[0], b.Args[0])
			return []step.Slip{step.Slipped(factorialsDivided, factorialOf(quotient)), step.Slipped(factorialsDivided, quotient)}
		}
		return s, true
	}
	return none()
}

// counting writes binom and perm with factorials.
func counting(n *expr.Node) (step.Step, bool) {
	if n.Name != "binom" && n.Name != "perm" || len(n.Args) != 2 || !n.Args[1].IsWhole() {
		return none()
	}
	all, chosen := n.Args[0], n.Args[1]
	left := worked(expr.Sub, all, chosen)
	if !left.IsWhole() && !all.HasKind(expr.Var) {
		return none()
	}
	ordered := expr.New(expr.Frac, factorialOf(all), factorialOf(left))
	unordered := expr.New(expr.Frac, factorialOf(all), expr.New(expr.Mul, factorialOf(chosen), factorialOf(left)))
	s := step.Change(combinations, n, unordered)
	s.Slips = slipOf(orderConfused, ordered)
	if n.Name == "perm" {
		s.Rule, s.Result, s.Slips = permutations, ordered, slipOf(orderConfused, unordered)
	}
	return s, true
}
