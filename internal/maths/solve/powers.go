package solve

import (
	"math/big"
	"slices"

	"meno/internal/maths/expr"
)

var (
	wholePower      = worded("power")
	zeroPower       = worded("zero-power")
	negativePower   = worded("negative-power")
	fractionalPower = worded("fractional-power")
	squareRoot      = worded("square-root")
	otherRoot       = worded("root")
	productOfPowers = worded("product-of-powers")
	ratioOfPowers   = worded("quotient-of-powers")
	powerOfPower    = worded("power-of-a-power")

	powerAsProduct = worded("power-as-product")
	rootAsHalf     = worded("root-as-half")
)

func power(n *expr.Node, value *big.Rat) Step {
	base, exponent := n.Args[0], valueOf(n.Args[1])
	switch {
	case exponent.Sign() == 0:
		return change(zeroPower, n, expr.Int(1))
	case exponent.Sign() < 0:
		size := expr.Fraction(new(big.Rat).Neg(exponent))
		if isFraction(base) {
			return change(negativePower, n, raised(expr.Fraction(new(big.Rat).Inv(valueOf(base))), size))
		}
		return change(negativePower, n, expr.New(expr.Frac, expr.Int(1), raised(base, size)))
	case !exponent.IsInt():
		return change(fractionalPower, n, raised(expr.New(expr.Root, base.Bare(), expr.Whole(exponent.Denom())), expr.Whole(exponent.Num())))
	}
	s := change(wholePower, n, writerFor(base)(value))
	const shortEnoughToWrite = 6
	if count := exponent.Num(); count.IsInt64() && count.Int64() > 1 && count.Int64() <= shortEnoughToWrite {
		// Writing the power out as a product is progress.
		s.effort = 1000 * int(count.Int64())
		s.aside = func() string {
			return chain(n, product(slices.Repeat([]*expr.Node{base}, int(count.Int64())), expr.Times), s.result)
		}
	}
	s.slips = func() []slip {
		slips := []slip{{powerAsProduct, expr.New(expr.Mul, n.Args...)}}
		if valueOf(base).Sign() < 0 {
			slips = append(slips, slip{signOfProduct, expr.New(expr.Neg, n)})
		}
		return slips
	}
	return s
}

func raised(base, exponent *expr.Node) *expr.Node {
	if exponent.Is(1) {
		return base
	}
	return expr.New(expr.Pow, base, exponent)
}

func product(factors []*expr.Node, style expr.Style) *expr.Node {
	n := factors[0]
	for _, f := range factors[1:] {
		n = &expr.Node{Kind: expr.Mul, Style: style, Args: []*expr.Node{n, f}}
	}
	return n
}

func root(n *expr.Node, value *big.Rat) Step {
	s := change(otherRoot, n, writerFor(n)(value))
	if n.Args[1].Is(2) {
		s.rule = squareRoot
	}
	s.aside = func() string { return chain(expr.New(expr.Pow, s.result, n.Args[1]), n.Args[0]) }
	s.slips = func() []slip { return []slip{{rootAsHalf, expr.New(expr.Div, n.Args...)}} }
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

// followsPowerLaw reports whether n is better done by a law of exponents than
// by working out each power.
func followsPowerLaw(n *expr.Node) bool {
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

func powerLaw(n *expr.Node) Step {
	base, first, _ := asPower(n.Args[0])
	_, second, _ := asPower(n.Args[1])
	rule, exponent := ratioOfPowers, new(big.Rat).Sub(first, second)
	switch n.Kind {
	case expr.Pow:
		rule, exponent = powerOfPower, exponent.Mul(first, valueOf(n.Args[1]))
	case expr.Mul:
		rule, exponent = productOfPowers, exponent.Add(first, second)
	default:
	}
	s := change(rule, n, raised(base, expr.Fraction(exponent)))
	s.a = base
	s.accepts = func(v *big.Rat) bool { return v.Cmp(exponent) == 0 }
	return s
}

// isOnePower reports whether n is written like 6^9, 7^-2 or 1/7^2.
func isOnePower(n *expr.Node) bool {
	if n.Kind == expr.Frac && n.Args[0].Is(1) {
		n = n.Args[1]
	}
	base, exponent, ok := asPower(n)
	return ok && isTidyNumber(base) && exponent.Sign() != 0 && exponent.Cmp(big.NewRat(1, 1)) != 0
}
