package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	firstPower      = wording.Rule("first-power")
	powerRule       = wording.Rule("power-rule-of-exponents")
	powerOfProduct  = wording.Rule("power-of-a-product")
	powerOfQuotient = wording.Rule("power-of-a-quotient")
	turnOver        = wording.Rule("reciprocal-of-the-base")

	zeroPowerAsZero      = wording.Rule("zero-exponent-gives-zero")
	zeroPowerIgnored     = wording.Rule("zero-exponent-ignored")
	exponentsAddedAbove  = wording.Rule("exponents-added-in-a-power")
	exponentRaised       = wording.Rule("exponent-raised")
	coefficientNotRaised = wording.Rule("coefficient-not-raised")
	coefficientTimes     = wording.Rule("coefficient-times-exponent")
	bottomNotRaised      = wording.Rule("denominator-not-raised")
)

func (c *search) power(n *expr.Node) (step.Step, bool) {
	return firstOf(n,
		plainExponent, c.powerOfPower, powerOfLogarithm, powerOfRoot, c.arguments,
		powerOfI, c.powerOfTerm, c.powerOfSum, c.numberAsRoot)
}

func plainExponent(n *expr.Node) (step.Step, bool) {
	base, exponent := asPower(n)
	switch {
	case exponent.Is(0) && !normal.Tidy(base).Is(0):
		s := step.Change(arithmetic.ZeroPower, n, expr.Int(1))
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(zeroPowerAsZero, expr.Int(0)), step.Slipped(zeroPowerIgnored, base)}
		}
		return s, true
	case exponent.Is(1) && n.Kind == expr.Pow:
		return step.Change(firstPower, n, base.Bare()), true
	default:
		return none()
	}
}

// isEvenRoot reports whether an exponent takes an even root, or for all we know may.
func isEvenRoot(exponent *expr.Node) bool {
	return !exponent.IsNumeral() || arithmetic.ValueOf(exponent).Denom().Bit(0) == 0
}

// positive reports whether n is known, or assumed, not to be negative.
func (m manner) positive(n *expr.Node) bool {
	switch {
	case !n.HasKind(expr.Var):
		sign, sure := algebra.Sign(n)
		return sure && sign >= 0
	case n.Kind == expr.Var:
		return m.assume != algebra.AnyReal
	case n.Kind == expr.Pow, n.Kind == expr.Root:
		return m.positive(n.Args[0])
	case n.Kind == expr.Mul, n.Kind == expr.Frac:
		return m.positive(n.Args[0]) && m.positive(n.Args[1])
	default:
		return n.Kind == expr.Abs
	}
}

func (c *search) powerOfPower(n *expr.Node) (step.Step, bool) {
	if n.Kind != expr.Pow || n.Args[0].Kind != expr.Pow {
		return none()
	}
	base, inner := asPower(n.Args[0])
	outer := n.Args[1]
	exponent := worked(expr.Mul, inner, outer)
	if isEvenRoot(outer) && !c.positive(base) && inner.IsNumeral() && arithmetic.ValueOf(inner).Num().Bit(0) == 0 {
		if base.HasKind(expr.Const) {
			return none()
		}
		base = expr.New(expr.Abs, base.Bare()) // (x²)^(1/2) is |x|
	}
	s := step.Change(powerRule, n, arithmetic.Raised(base, exponent))
	s.Effort, s.Accepts = 5, func(m *expr.Node) bool { return expr.Equal(m, exponent) }
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(exponentsAddedAbove, arithmetic.Raised(base, worked(expr.Add, inner, outer))),
			step.Slipped(exponentRaised, arithmetic.Raised(base, worked(expr.Pow, inner, outer))),
		}
	}
	return s, true
}

// powerOfTerm raises each factor of a product or a quotient.
func (c *search) powerOfTerm(n *expr.Node) (step.Step, bool) {
	base, exponent := asPower(n)
	p := productOf(base)
	doubtful := without(p.factors(), c.positive)
	switch {
	case base.IsNumeral() || !exponent.IsNumeral() || len(p.factors()) == 1 && !p.negative:
		return none()
	case isEvenRoot(exponent) && (p.negative || len(doubtful) > 1 && slices.ContainsFunc(doubtful, isOddPower)):
		return none()
	case isNegative(exponent):
		return turnedOver(n, p), true
	case !exponent.IsWhole() && !slices.ContainsFunc(p.factors(), func(f *expr.Node) bool { return f.Kind == expr.Pow || isArithmetic(arithmetic.Raised(f, exponent)) }):
		return none() // (5y)^(1/2) gains nothing
	}
	apart := eachRaised(p, func(f *expr.Node) *expr.Node { return arithmetic.Raised(f, exponent) })
	s := step.Change(powerOfProduct, n, eachRaised(p, func(f *expr.Node) *expr.Node { return c.raisedAtOnce(f, exponent) }))
	s.Result, s.Effort = productOf(s.Result).node(), 5000*len(p.factors()) // so that giving each factor its exponent is progress
	if !expr.Equal(apart, s.Result) {
		s.Working = func() string { return step.Chain(n, apart, s.Result) }
	}
	if len(p.bottom) > 0 {
		s.Rule = powerOfQuotient
	}
	s.Slips = func() []step.Slip { return powerOfTermSlips(p, exponent) }
	return s, true
}

// raisedAtOnce works out a power of a number or of a power, where nothing else is left to do.
func (c *search) raisedAtOnce(f, exponent *expr.Node) *expr.Node {
	const fewDigits = 12
	n := arithmetic.Raised(f, exponent)
	if f.IsNumeral() && algebra.Fits(n, fewDigits) == nil && isArithmetic(n) {
		return step.WriterFor(f)(arithmetic.ValueOf(n))
	}
	if s, ok := firstOf(n, c.powerOfPower, powerOfRoot); ok {
		return s.Result
	}
	return n
}

func isOddPower(n *expr.Node) bool {
	_, exponent := asPower(n)
	return !exponent.IsWhole() || exponent.Val.Num().Bit(0) == 1
}

func turnedOver(n *expr.Node, base product) step.Step {
	size := opposite(n.Args[1])
	s := step.Change(turnOver, n, arithmetic.Raised(base.flipped().node(), size))
	if len(base.bottom) == 0 {
		s.Result = expr.New(expr.Frac, expr.Int(1), arithmetic.Raised(n.Args[0], size))
	}
	s.Slips = slipOf(exponentAsSign, expr.New(expr.Neg, arithmetic.Raised(n.Args[0], size)))
	return s
}

// eachRaised keeps a minus sign with the number in front, as in (-3)³y³.
func eachRaised(p product, raise func(*expr.Node) *expr.Node) *expr.Node {
	top := slices.Clone(p.top)
	switch {
	case p.negative && top[0].IsNumeral():
		top[0] = expr.Negate(top[0])
	case p.negative:
		top = slices.Insert(top, 0, expr.Int(-1))
	}
	side := func(factors []*expr.Node) []*expr.Node {
		var powers []*expr.Node
		for _, f := range without(factors, func(f *expr.Node) bool { return f.Is(1) }) {
			powers = append(powers, raise(f))
		}
		return powers
	}
	return product{top: side(top), bottom: side(p.bottom)}.node()
}

func powerOfTermSlips(p product, exponent *expr.Node) []step.Slip {
	unless := func(test func(*expr.Node) bool, instead func(*expr.Node) *expr.Node) *expr.Node {
		return eachRaised(p, func(f *expr.Node) *expr.Node {
			if test(f) {
				return instead(f)
			}
			return arithmetic.Raised(f, exponent)
		})
	}
	same := func(f *expr.Node) *expr.Node { return f }
	return []step.Slip{
		step.Slipped(coefficientNotRaised, unless((*expr.Node).IsNumeral, same)),
		step.Slipped(coefficientTimes, unless((*expr.Node).IsNumeral, func(f *expr.Node) *expr.Node { return worked(expr.Mul, f, exponent) })),
		step.Slipped(bottomNotRaised, unless(func(f *expr.Node) bool { return slices.Contains(p.bottom, f) }, same)),
		step.Slipped(exponentsAddedAbove, unless(func(f *expr.Node) bool { return f.Kind == expr.Pow }, func(f *expr.Node) *expr.Node {
			return arithmetic.Raised(f.Args[0], worked(expr.Add, f.Args[1], exponent))
		})),
	}
}

// smallWhole gives the value of a whole number that is no more than most.
func smallWhole(n *expr.Node, most int64) (int64, bool) {
	if !n.IsWhole() || n.Val.Cmp(big.NewRat(most, 1)) > 0 {
		return 0, false
	}
	return n.Val.Num().Int64(), true
}
