package solve

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	percentToDecimal  = worded("percent-to-decimal")
	mixedToImproper   = worded("mixed-to-improper")
	decimalToFraction = worded("decimal-to-fraction")
	commonDenominator = worded("common-denominator")
	addFractions      = worded("add-fractions")
	subtractFractions = worded("subtract-fractions")
	multiplyFractions = worded("multiply-fractions")
	divideFractions   = worded("divide-fractions")
	lowestTerms       = worded("lowest-terms")
	signOfFraction    = worded("sign-of-fraction")

	addedDenominators = worded("added-denominators")
	numeratorsKept    = worded("numerators-not-scaled")
	notFlipped        = worded("divisor-not-flipped")
	wrongFlipped      = worded("wrong-fraction-flipped")
	wholeTimesBoth    = worded("multiplied-top-and-bottom")
)

func isFraction(n *expr.Node) bool {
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
func conversion(n *expr.Node) (Step, bool) {
	if n.IsSum() && n.Args[0].Kind == expr.Percent && n.Args[1].Kind == expr.Percent || n.Kind == expr.Neg {
		return Step{}, false
	}
	binary := rankOf(n) != rankPower
	for i, arg := range n.Args {
		var s Step
		switch size, _ := arg.WithoutMinus(); {
		case size.Kind == expr.Percent:
			s = change(percentToDecimal, size, expr.Decimal(valueOf(size))).inside(n, size)
		case size.Kind == expr.Mixed:
			s = change(mixedToImproper, size, expr.Fraction(valueOf(size))).inside(n, size)
		case size.IsDecimal() && binary && isFraction(n.Args[1-i]):
			s = change(decimalToFraction, size, expr.Fraction(size.Val)).inside(n, size)
		default:
			continue
		}
		s.effort = 50 // more than the other route that a different conversion may lead to
		return s, true
	}
	return Step{}, false
}

// fractionOperation works on two fractions, either of which may be a whole number.
func fractionOperation(n *expr.Node) Step {
	a, b := partsOf(n.Args[0])
	c, d := partsOf(n.Args[1])
	switch n.Kind {
	case expr.Add, expr.Sub:
		return fractionSum(n, a, b, c, d)
	case expr.Mul:
		s := change(multiplyFractions, n, fraction(times(a, c), times(b, d)))
		s.effort = 2
		s.slips = func() []slip {
			if !isFraction(n.Args[0]) {
				return []slip{{wholeTimesBoth, n.Args[1]}}
			} else if !isFraction(n.Args[1]) {
				return []slip{{wholeTimesBoth, n.Args[0]}}
			}
			return nil
		}
		return s
	default:
		s := change(divideFractions, n, expr.New(expr.Mul, n.Args[0].Bare(), fraction(d, c)))
		s.accepts = func(v *big.Rat) bool { return v.Cmp(new(big.Rat).SetFrac(d, c)) == 0 }
		s.slips = func() []slip {
			return []slip{{notFlipped, expr.New(expr.Mul, n.Args...)}, {wrongFlipped, expr.New(expr.Div, n.Args[1], n.Args[0])}}
		}
		return s
	}
}

func fractionSum(n *expr.Node, a, b, c, d *big.Int) Step {
	combine, rule := (*big.Int).Add, addFractions
	if n.Kind == expr.Sub {
		combine, rule = (*big.Int).Sub, subtractFractions
	}
	top, shared := combine(new(big.Int), a, c), algebra.LCM(b, d)
	s := change(rule, n, fraction(top, b))
	s.effort = 2
	if b.Cmp(d) != 0 {
		scaled := func(num, den *big.Int) *expr.Node {
			top := expr.New(expr.Frac, expr.Whole(new(big.Int).Abs(times(num, new(big.Int).Quo(shared, den)))), expr.Whole(shared))
			if num.Sign() < 0 {
				return expr.New(expr.Neg, top)
			}
			return top
		}
		s = change(commonDenominator, n, n.With(scaled(a, b), scaled(c, d)))
		s.effort, s.accepts = 4, multipleOf(shared)
		if b.Cmp(shared) != 0 && d.Cmp(shared) != 0 {
			s.effort *= 2 // rewriting either fraction is progress
		}
	}
	s.slips = func() []slip {
		across := expr.New(expr.Frac, expr.Whole(top), expr.Whole(combine(new(big.Int), b, d)))
		return []slip{{addedDenominators, across}, {numeratorsKept, fraction(top, shared)}, {numeratorsKept, fraction(top, times(b, d))}}
	}
	return s
}

func multipleOf(m *big.Int) func(*big.Rat) bool {
	return func(v *big.Rat) bool {
		return v.IsInt() && v.Sign() > 0 && new(big.Int).Rem(v.Num(), m).Sign() == 0
	}
}

// tidyNumber is the step for a numeral that is not yet in its simplest form.
func tidyNumber(n *expr.Node) (Step, bool) {
	value := valueOf(n)
	num, den, isParts := n.Parts()
	switch {
	case isTidyNumber(n):
		return Step{}, false
	case n.HasKind(expr.Percent):
		return change(percentToDecimal, n, expr.Decimal(value)), true
	case n.HasKind(expr.Mixed):
		return change(mixedToImproper, n, expr.Fraction(value)), true
	case !isParts || !isFraction(n):
		return change(opposite, n, expr.Fraction(value)), true
	case value.IsInt():
		return numberOperation(expr.New(expr.Frac, expr.Whole(num), expr.Whole(den)), value), true
	}
	shared := new(big.Int).GCD(nil, nil, num, den)
	if shared.BitLen() == 1 {
		return change(signOfFraction, n, expr.Fraction(value)), true
	}
	s := change(lowestTerms, n, expr.Fraction(value))
	s.a, s.b = expr.Whole(new(big.Int).Abs(num)), expr.Whole(new(big.Int).Abs(den))
	s.accepts = func(v *big.Rat) bool {
		return v.IsInt() && v.Num().BitLen() > 1 && v.Sign() > 0 && new(big.Int).Rem(shared, v.Num()).Sign() == 0
	}
	s.aside = func() string {
		by := expr.Whole(shared)
		return chain(expr.New(expr.Frac, expr.New(expr.Div, s.a, by), expr.New(expr.Div, s.b, by)), expr.Fraction(new(big.Rat).Abs(value)))
	}
	return s, true
}

// isTidyNumber reports whether n is a number in its simplest form: 3, -0.5, 5/4 or 1 1/4.
func isTidyNumber(n *expr.Node) bool {
	negative := n.Kind == expr.Neg
	if negative {
		n = n.Args[0]
	}
	switch n.Kind {
	case expr.Num:
		return !negative || n.Val.Sign() != 0
	case expr.Mixed:
		return !n.Args[0].Is(0) && n.Args[1].Val.Cmp(n.Args[2].Val) < 0 && isTidyNumber(expr.New(expr.Frac, n.Args[1:]...))
	case expr.Frac:
		num, den, ok := n.Parts()
		return ok && (num.Sign() > 0 || !negative) && den.BitLen() > 1 && den.Sign() > 0 && new(big.Int).GCD(nil, nil, num, den).BitLen() == 1
	default:
		return false
	}
}
