package number

import (
	"math/big"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	divideOut      = wording.Rule("fraction-as-decimal")
	hundredths     = wording.Rule("percent-as-decimal")
	makePercent    = wording.Rule("write-as-percent")
	overHundred    = wording.Rule("percent-as-fraction")
	overPowerOfTen = wording.Rule("decimal-as-fraction")
	endlessDigits  = wording.Rule("recurring-as-fraction")
	makeImproper   = wording.Rule("mixed-as-improper")
	makeMixed      = wording.Rule("improper-as-mixed")
	overOne        = wording.Rule("whole-as-fraction")
	pointWrongWay  = wording.Rule("point-moved-the-wrong-way")
	pointWrongFar  = wording.Rule("point-moved-too-far-or-not-enough")
	dividedWrongly = wording.Rule("bottom-divided-by-top")
	digitsCopied   = wording.Rule("fraction-read-as-digits")
	wholeMisused   = wording.Rule("whole-part-not-multiplied")
)

func pointSlips(v *big.Rat, places int, write func(*big.Rat) *expr.Node) func() []step.Slip {
	return func() []step.Slip {
		return []step.Slip{
			step.Slipped(pointWrongWay, write(times(v, tenTo(-2*places)))),
			step.Slipped(pointWrongFar, write(times(v, tenTo(1)))),
			step.Slipped(pointWrongFar, write(times(v, tenTo(-1)))),
			step.Slipped(pointWrongFar, write(times(v, tenTo(-places)))),
		}
	}
}

func decimalStep(n *expr.Node, v *big.Rat) step.Step {
	if n.Kind == expr.Percent {
		s := step.Change(hundredths, n, recurring(v))
		s.Slips = pointSlips(v, -2, expr.Decimal)
		return s
	}
	s := step.Change(divideOut, n, recurring(v))
	s.Slips = func() []step.Slip {
		if n.Kind != expr.Frac || v.Sign() == 0 {
			return nil
		}
		slips := []step.Slip{step.Slipped(dividedWrongly, expr.Decimal(new(big.Rat).Inv(v)))}
		for _, typed := range []string{n.Args[0].Name + "." + n.Args[1].Name, "0." + n.Args[0].Name + n.Args[1].Name, "0." + n.Args[1].Name} {
			if copied, ok := new(big.Rat).SetString(typed); ok {
				slips = append(slips, step.Slipped(digitsCopied, expr.Decimal(copied)))
			}
		}
		return slips
	}
	return s
}

func percentStep(n *expr.Node, v *big.Rat) step.Step {
	if _, ends := v.FloatPrec(); ends && n.Kind != expr.Num && n.Kind != expr.Percent {
		return decimalStep(n, v)
	}
	s := step.Change(makePercent, n, asPercent(v))
	s.Slips = pointSlips(v, 2, asPercent)
	return s
}

func fractionStep(n *expr.Node, v *big.Rat) step.Step {
	switch places, ends := v.FloatPrec(); {
	case n.Kind == expr.Percent && n.Args[0].IsWhole():
		return step.Change(overHundred, n, expr.New(expr.Frac, n.Args[0], expr.Int(100)))
	case n.Kind == expr.Percent:
		return step.Change(overHundred, n, expr.Fraction(v))
	case n.Kind == expr.Mixed:
		bottom := n.Args[2].Val
		s := step.Change(makeImproper, n, expr.New(expr.Frac, expr.Fraction(times(v, bottom)), n.Args[2]))
		s.B, s.Accepts = n.Args[2], hasValue(times(n.Args[0].Val, bottom), times(v, bottom))
		s.Slips = func() []step.Slip {
			return []step.Slip{
				step.Slipped(wholeMisused, expr.Fraction(over(plus(n.Args[0].Val, n.Args[1].Val), bottom))),
				step.Slipped(wholeMisused, expr.Fraction(over(times(n.Args[0].Val, n.Args[1].Val), bottom))),
			}
		}
		return s
	case n.IsWhole():
		return step.Change(overOne, n, expr.New(expr.Frac, expr.Fraction(v), expr.Int(1)))
	case n.Kind == expr.Num && !ends:
		return step.Change(endlessDigits, n, expr.Fraction(v))
	case n.Kind == expr.Num:
		s := step.Change(overPowerOfTen, n, expr.New(expr.Frac, expr.Fraction(times(v, tenTo(places))), expr.Fraction(tenTo(places))))
		s.Accepts = hasValue(tenTo(places))
		return s
	default:
		return reducing(n, v)
	}
}

// reducing cancels a fraction, or works out one whose parts are not whole.
func reducing(n *expr.Node, v *big.Rat) step.Step {
	s, ok := arithmetic.Next(n)
	if !ok || !n.IsNumeral() {
		return step.Change(overPowerOfTen, n, expr.Fraction(v))
	}
	return s
}

func mixedStep(n *expr.Node, v *big.Rat) step.Step {
	if !isLowest(n) {
		return fractionStep(n, v)
	}
	s := step.Change(makeMixed, n, asMixed(v))
	s.Accepts = hasValue(new(big.Rat).SetInt(new(big.Int).Quo(v.Num(), v.Denom())))
	return s
}
