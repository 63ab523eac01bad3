package solution

import (
	"math"
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// number is a real constant as it is written, with its value if that is rational.
type number struct {
	node     *expr.Node
	rational *big.Rat
}

func rational(v *big.Rat) number {
	return number{expr.Fraction(v), v}
}

// Simplest writes a constant as simply as it can. It finds rationals in
// disguise, such as ln 9 ÷ (ln 6 - ln 2), by guessing and then checking.
func Simplest(constant *expr.Node) *expr.Node { return recognise(constant).node }

func recognise(n *expr.Node) number {
	if v, err := algebra.Value(n); err == nil {
		return rational(v)
	}
	n = normal.Simplify(n, algebra.AnyReal)
	if v, err := algebra.Value(n); err == nil {
		return rational(v)
	}
	if !n.Has(mayHideRational) {
		return number{node: n}
	}
	if guess := nearFraction(n); guess != nil && algebra.Same(n, expr.Fraction(guess)) == algebra.Yes {
		return rational(guess)
	}
	return number{node: n}
}

// mayHideRational finds what simplifying cannot always see through.
func mayHideRational(n *expr.Node) bool {
	return n.Kind == expr.Call || n.Kind == expr.Pow || n.Kind == expr.Root && !n.Args[0].IsWhole()
}

// nearFraction gives the simple fraction that n is very near, if there is one.
func nearFraction(n *expr.Node) *big.Rat {
	const largestBottom, largestTop, slack = 360, 1e9, 1e-9
	f, ok := algebra.Float(n)
	if !ok {
		return new(big.Rat) // what cancels to nothing has no leading digit to find
	}
	for bottom := 1.0; bottom <= largestBottom; bottom++ {
		if top := math.Round(f * bottom); math.Abs(top) < largestTop && math.Abs(f*bottom-top) < slack*max(1, math.Abs(top)) {
			return big.NewRat(int64(top), int64(bottom))
		}
	}
	return nil
}

func (a number) isZero() bool {
	return a.rational != nil && a.rational.Sign() == 0
}

func (a number) compare(b number) (order int, sure bool) {
	if a.rational != nil && b.rational != nil {
		return a.rational.Cmp(b.rational), true
	}
	return compare(a.node, b.node)
}

// compare orders two real constants.
func compare(a, b *expr.Node) (order int, sure bool) {
	if expr.Equal(a, b) {
		return 0, true
	}
	if order, sure = algebra.Sign(minus(a, b)); sure {
		return order, true
	}
	if algebra.Same(a, b) == algebra.Yes {
		return 0, true
	}
	// The root of something that cancels to nothing defeats estimates until it is simplified.
	return algebra.Sign(normal.Simplify(minus(a, b), algebra.AnyReal))
}

func signOf(n *expr.Node) (sign int, sure bool) {
	return compare(n, expr.Int(0))
}

// between picks a number above low and below high. A nil end is infinite.
func between(low, high *number) *expr.Node {
	switch {
	case low == nil && high == nil:
		return expr.Int(0)
	case low == nil:
		return minus(high.node, expr.Int(1))
	case high == nil:
		return plus(low.node, expr.Int(1))
	default:
		return over(plus(low.node, high.node), expr.Int(2))
	}
}

func plus(a, b *expr.Node) *expr.Node  { return expr.New(expr.Add, a, b) }
func minus(a, b *expr.Node) *expr.Node { return expr.New(expr.Sub, a, b) }
func times(a, b *expr.Node) *expr.Node { return expr.New(expr.Mul, a, b) }
func over(a, b *expr.Node) *expr.Node  { return expr.New(expr.Frac, a, b) }
func negative(a *expr.Node) *expr.Node { return expr.New(expr.Neg, a) }
func ln(a *expr.Node) *expr.Node       { return expr.Function("ln", a) }

func power(base *expr.Node, exponent int) *expr.Node {
	switch exponent {
	case 0:
		return expr.Int(1)
	case 1:
		return base
	default:
		return expr.New(expr.Pow, base, expr.Int(int64(exponent)))
	}
}

func root(radicand *expr.Node, index int) *expr.Node {
	if index == 1 {
		return radicand
	}
	return expr.New(expr.Root, radicand, expr.Int(int64(index)))
}

func mentions(n *expr.Node, letter string) bool {
	return n.Has(func(m *expr.Node) bool { return m.Kind == expr.Var && m.Name == letter })
}

func at(n *expr.Node, letter string, value *expr.Node) *expr.Node {
	return n.Substitute(map[string]*expr.Node{letter: value})
}

// small gives a whole number that is safe to use as a degree or an index.
func small(i *big.Int) (int, bool) {
	if !i.IsInt64() || i.Int64() > highestDegree || i.Int64() < -highestDegree {
		return 0, false
	}
	return int(i.Int64()), true
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func truth(proved bool) algebra.Truth {
	if proved {
		return algebra.Yes
	}
	return algebra.No
}
