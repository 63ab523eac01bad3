package arithmetic

import (
	"math/big"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	wholePower      = wording.Rule("power")
	negativePower   = wording.Rule("negative-power")
	fractionalPower = wording.Rule("fractional-power")
	squareRoot      = wording.Rule("square-root")
	otherRoot       = wording.Rule("root")
	productOfPowers = wording.Rule("product-of-powers")
	ratioOfPowers   = wording.Rule("quotient-of-powers")
	powerOfPower    = wording.Rule("power-of-a-power")

	powerAsProduct = wording.Rule("power-as-product")
	rootAsHalf     = wording.Rule("root-as-half")
)

// ZeroPower words raising anything to the power zero.
var ZeroPower = wording.Rule("zero-power")

func power(n *expr.Node, value *big.Rat) step.Step {
	base, exponent := n.Args[0], ValueOf(n.Args[1])
	switch {
	case exponent.Sign() == 0:
		return step.Change(ZeroPower, n, expr.Int(1))
	case exponent.Sign() < 0:
		size := expr.Fraction(new(big.Rat).Neg(exponent))
		if IsFraction(base) {
			return step.Change(negativePower, n, Raised(expr.Fraction(new(big.Rat).Inv(ValueOf(base))), size))
		}
		return step.Change(negativePower, n, expr.New(expr.Frac, expr.Int(1), Raised(base, size)))
	case !exponent.IsInt():
		return step.Change(fractionalPower, n, Raised(expr.New(expr.Root, base.Bare(), expr.Whole(exponent.Denom())), expr.Whole(exponent.Num())))
	}
	s := step.Change(wholePower, n, step.WriterFor(base)(value))
	const shortEnoughToWrite = 6
	if count := exponent.Num(); count.IsInt64() && count.Int64() > 1 && count.Int64() <= shortEnoughToWrite {
		// Writing the power out as a product is progress.
		s.Effort = 1000 * int(count.Int64())
		s.Working = func() string {
			return step.Chain(n, Product(slices.Repeat([]*expr.Node{base}, int(count.Int64())), expr.Times), s.Result)
		}
	}
	s.Slips = func() []step.Slip {
		slips := []step.Slip{step.Slipped(powerAsProduct, expr.New(expr.Mul, n.Args...))}
		if ValueOf(base).Sign() < 0 {
			slips = append(slips, step.Slipped(signOfProduct, expr.New(expr.Neg, n)))
		}
		return slips
	}
	return s
}

// Raised writes a power, leaving out an exponent of 1 and giving 1 for an exponent of 0.
func Raised(base, exponent *expr.Node) *expr.Node {
	switch {
	case exponent.Is(0):
		return expr.Int(1)
	case exponent.Is(1):
		return base.Bare()
	default:
		return expr.New(expr.Pow, base, exponent)
	}
}

// Product multiplies factors, from the left.
func Product(factors []*expr.Node, style expr.Style) *expr.Node {
	n := factors[0]
	for _, f := range factors[1:] {
		n = &expr.Node{Kind: expr.Mul, Style: style, Args: []*expr.Node{n, f}}
	}
	return n
}

func root(n *expr.Node, value *big.Rat) step.Step {
	s := step.Change(otherRoot, n, step.WriterFor(n)(value))
	if n.Args[1].Is(2) {
		s.Rule = squareRoot
	}
	s.Working = func() string { return step.Chain(expr.New(expr.Pow, s.Result, n.Args[1]), n.Args[0]) }
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(rootAsHalf, expr.New(expr.Div, n.Args...))} }
	return s
}

// asPower sees a number with a whole exponent, which may be an unwritten 1.
func asPower(n *expr.Node) (base *expr.Node, exponent *big.Rat, ok bool) {
	if n.Kind != expr.Pow {
		return n, big.NewRat(1, 1), n.IsNumeral()
	}
	exponent, ok = n.Args[1].Signed()
	return n.Args[0], exponent, ok && exponent.IsInt() && n.Args[0].IsNumeral()
}

// FollowsPowerLaw reports whether n is better done by a law of exponents than
// by working out each power.
func FollowsPowerLaw(n *expr.Node) bool {
	if n.Kind != expr.Pow && rankOf(n) != rankProduct || n.Args[0].Kind != expr.Pow && n.Args[1].Kind != expr.Pow {
		return false
	}
	first, _, ok := asPower(n.Args[0])
	if n.Kind == expr.Pow {
		outer, isNumber := n.Args[1].Signed()
		return ok && isNumber && outer.IsInt()
	}
	second, _, ok2 := asPower(n.Args[1])
	// 1/1^2 would come back as 1^-1 for ever.
	return ok && ok2 && expr.Equal(first, second) && !first.Is(1) && !first.Is(0)
}

func powerLaw(n *expr.Node) step.Step {
	base, first, _ := asPower(n.Args[0])
	_, second, _ := asPower(n.Args[1])
	rule, exponent := ratioOfPowers, new(big.Rat).Sub(first, second)
	switch n.Kind {
	case expr.Pow:
		rule, exponent = powerOfPower, exponent.Mul(first, ValueOf(n.Args[1]))
	case expr.Mul:
		rule, exponent = productOfPowers, exponent.Add(first, second)
	default:
	}
	s := step.Change(rule, n, Raised(base, expr.Fraction(exponent)))
	s.A = base
	s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Cmp(exponent) == 0 })
	return s
}

// IsOnePower reports whether n is written like 6^9, 7^-2 or 1/7^2.
func IsOnePower(n *expr.Node) bool {
	if n.Kind == expr.Frac && n.Args[0].Is(1) {
		n = n.Args[1]
	}
	base, exponent, ok := asPower(n)
	return ok && IsTidy(base) && exponent.Sign() != 0 && exponent.Cmp(big.NewRat(1, 1)) != 0
}
