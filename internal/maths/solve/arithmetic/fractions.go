package arithmetic

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	percentToDecimal  = wording.Rule("percent-to-decimal")
	mixedToImproper   = wording.Rule("mixed-to-improper")
	decimalToFraction = wording.Rule("decimal-to-fraction")
	commonDenominator = wording.Rule("common-denominator")
	addFractions      = wording.Rule("add-fractions")
	subtractFractions = wording.Rule("subtract-fractions")
	multiplyFractions = wording.Rule("multiply-fractions")
	divideFractions   = wording.Rule("divide-fractions")
	lowestTerms       = wording.Rule("lowest-terms")
	signOfFraction    = wording.Rule("sign-of-fraction")

	addedDenominators = wording.Rule("added-denominators")
	numeratorsKept    = wording.Rule("numerators-not-scaled")
	notFlipped        = wording.Rule("divisor-not-flipped")
	wrongFlipped      = wording.Rule("wrong-fraction-flipped")
	wholeTimesBoth    = wording.Rule("multiplied-top-and-bottom")
)

// IsFraction reports whether there is a fraction bar anywhere in n.
func IsFraction(n *expr.Node) bool {
	return n.HasKind(expr.Frac)
}

// fraction writes num/den as it stands, with any sign in front.
func fraction(num, den *big.Int) *expr.Node {
	n := expr.Whole(new(big.Int).Abs(num))
	if den.CmpAbs(big.NewInt(1)) != 0 {
		n = expr.New(expr.Frac, n, expr.Whole(new(big.Int).Abs(den)))
	}
	if num.Sign()*den.Sign() < 0 {
		return expr.New(expr.Neg, n)
	}
	return n
}

func times(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// partsOf is Parts with the sign moved to the numerator.
func partsOf(n *expr.Node) (num, den *big.Int) {
	num, den, _ = n.Parts()
	return times(num, big.NewInt(int64(den.Sign()))), new(big.Int).Abs(den)
}

// conversion rewrites an operand that the operation cannot use as it stands.
func conversion(n *expr.Node) (step.Step, bool) {
	if n.IsSum() && n.Args[0].Kind == expr.Percent && n.Args[1].Kind == expr.Percent || n.Kind == expr.Neg {
		return step.Step{}, false
	}
	binary := rankOf(n) != rankPower
	for i, arg := range n.Args {
		var s step.Step
		switch size, _ := arg.WithoutMinus(); {
		case size.Kind == expr.Percent:
			s = step.Change(percentToDecimal, size, expr.Decimal(ValueOf(size))).Inside(n, size)
		case size.Kind == expr.Mixed:
			s = step.Change(mixedToImproper, size, expr.Fraction(ValueOf(size))).Inside(n, size)
		case size.IsDecimal() && binary && IsFraction(n.Args[1-i]):
			s = step.Change(decimalToFraction, size, expr.Fraction(size.Val)).Inside(n, size)
		default:
			continue
		}
		s.Effort = 50 // more than the other route that a different conversion may lead to
		return s, true
	}
	return step.Step{}, false
}

// fractionOperation works on two fractions, either of which may be a whole number.
func fractionOperation(n *expr.Node) step.Step {
	a, b := partsOf(n.Args[0])
	c, d := partsOf(n.Args[1])
	switch n.Kind {
	case expr.Add, expr.Sub:
		return fractionSum(n, a, b, c, d)
	case expr.Mul:
		s := step.Change(multiplyFractions, n, fraction(times(a, c), times(b, d)))
		s.Effort = 2
		s.Slips = func() []step.Slip {
			if !IsFraction(n.Args[0]) {
				return []step.Slip{step.Slipped(wholeTimesBoth, n.Args[1])}
			} else if !IsFraction(n.Args[1]) {
				return []step.Slip{step.Slipped(wholeTimesBoth, n.Args[0])}
			}
			return nil
		}
		return s
	default:
		s := step.Change(divideFractions, n, expr.New(expr.Mul, n.Args[0].Bare(), fraction(d, c)))
		s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Cmp(new(big.Rat).SetFrac(d, c)) == 0 })
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(notFlipped, expr.New(expr.Mul, n.Args...)), step.Slipped(wrongFlipped, expr.New(expr.Div, n.Args[1], n.Args[0]))}
		}
		return s
	}
}

func fractionSum(n *expr.Node, a, b, c, d *big.Int) step.Step {
	combine, rule := (*big.Int).Add, addFractions
	if n.Kind == expr.Sub {
		combine, rule = (*big.Int).Sub, subtractFractions
	}
	top, shared := combine(new(big.Int), a, c), algebra.LCM(b, d)
	s := step.Change(rule, n, fraction(top, b))
	s.Effort = 2
	if b.Cmp(d) != 0 {
		scaled := func(num, den *big.Int) *expr.Node {
			top := expr.New(expr.Frac, expr.Whole(new(big.Int).Abs(times(num, new(big.Int).Quo(shared, den)))), expr.Whole(shared))
			if num.Sign() < 0 {
				return expr.New(expr.Neg, top)
			}
			return top
		}
		s = step.Change(commonDenominator, n, n.With(scaled(a, b), scaled(c, d)))
		s.Effort, s.Accepts, s.ByOperand = 4, MultipleOf(shared), true
		if b.Cmp(shared) != 0 && d.Cmp(shared) != 0 {
			s.Effort *= 2 // rewriting either fraction is progress
		}
	}
	s.Slips = func() []step.Slip {
		across := expr.New(expr.Frac, expr.Whole(top), expr.Whole(combine(new(big.Int), b, d)))
		return []step.Slip{step.Slipped(addedDenominators, across), step.Slipped(numeratorsKept, fraction(top, shared)), step.Slipped(numeratorsKept, fraction(top, times(b, d)))}
	}
	return s
}

// MultipleOf accepts any common denominator, where m is the lowest.
func MultipleOf(m *big.Int) func(*expr.Node) bool {
	return step.Numbers(func(v *big.Rat) bool {
		return v.IsInt() && v.Sign() > 0 && new(big.Int).Rem(v.Num(), m).Sign() == 0
	})
}

// tidyNumber is the step for a numeral that is not yet in its simplest form.
func tidyNumber(n *expr.Node) (step.Step, bool) {
	value := ValueOf(n)
	num, den, isParts := n.Parts()
	switch {
	case IsTidy(n):
		return step.Step{}, false
	case n.HasKind(expr.Percent):
		return step.Change(percentToDecimal, n, expr.Decimal(value)), true
	case n.HasKind(expr.Mixed):
		return step.Change(mixedToImproper, n, expr.Fraction(value)), true
	case !isParts || !IsFraction(n):
		return step.Change(opposite, n, expr.Fraction(value)), true
	case value.IsInt():
		return numberOperation(expr.New(expr.Frac, expr.Whole(num), expr.Whole(den)), value), true
	}
	shared := new(big.Int).GCD(nil, nil, num, den)
	if shared.BitLen() == 1 {
		return step.Change(signOfFraction, n, expr.Fraction(value)), true
	}
	s := step.Change(lowestTerms, n, expr.Fraction(value))
	s.A, s.B = expr.Whole(new(big.Int).Abs(num)), expr.Whole(new(big.Int).Abs(den))
	s.Accepts = step.Numbers(func(v *big.Rat) bool {
		return v.IsInt() && v.Num().BitLen() > 1 && v.Sign() > 0 && new(big.Int).Rem(shared, v.Num()).Sign() == 0
	})
	s.Working = func() string {
		by := expr.Whole(shared)
		return step.Chain(expr.New(expr.Frac, expr.New(expr.Div, s.A, by), expr.New(expr.Div, s.B, by)), expr.Fraction(new(big.Rat).Abs(value)))
	}
	return s, true
}

// IsTidy reports whether n is a number in its simplest form: 3, -0.5, 5/4 or 1 1/4.
func IsTidy(n *expr.Node) bool {
	negative := n.Kind == expr.Neg
	if negative {
		n = n.Args[0]
	}
	switch n.Kind {
	case expr.Num:
		return !negative || n.Val.Sign() != 0
	case expr.Mixed:
		return !n.Args[0].Is(0) && n.Args[1].Val.Cmp(n.Args[2].Val) < 0 && IsTidy(expr.New(expr.Frac, n.Args[1:]...))
	case expr.Frac:
		num, den, ok := n.Parts()
		return ok && (num.Sign() > 0 || !negative) && den.BitLen() > 1 && den.Sign() > 0 && new(big.Int).GCD(nil, nil, num, den).BitLen() == 1
	default:
		return false
	}
}
