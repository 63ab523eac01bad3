package algebra

import (
	"errors"
	"math/big"

	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// power compiles base^exponent. A fraction in the exponent is a root, so (-8)^(2/3) is 4.
func (c *compiler) power(base, exponent *expr.Node) numeric.Pair {
	if base.Kind == expr.Const && base.Name == expr.E.Name {
		return c.exp(c.compile(exponent))
	}
	z := c.compile(base)
	v, err := c.exact.value(exponent)
	switch {
	case errors.Is(err, ErrBeyond):
		return c.anyPower(z, c.compile(exponent))
	case err != nil:
		return c.fail(err)
	}
	if !v.IsInt() {
		z = c.root(z, v.Denom())
	}
	const widest = 40 // bits
	if v.Num().BitLen() <= widest {
		return c.raised(z, v.Num().Int64())
	}
	// Only 1, -1 and their like stay within bounds, and they repeat every 24 powers.
	const period = 24
	if !c.isOne(c.raised(z, period)) {
		return c.fail(ErrTooBig)
	}
	return c.raised(z, new(big.Int).Mod(v.Num(), big.NewInt(period)).Int64())
}

func (c *compiler) isOne(z numeric.Pair) bool {
	z = c.settled(z)
	sign, sure := c.sign(c.Sub(z.Re, c.Int(1)))
	return sure && sign == 0 && z.Im == numeric.Zero
}

func (c *compiler) radical(radicand, index *expr.Node) numeric.Pair {
	z := c.compile(radicand)
	switch v, err := c.exact.value(index); {
	case errors.Is(err, ErrBeyond):
		return c.anyPower(z, c.reciprocal(c.compile(index)))
	case err != nil:
		return c.fail(err)
	case v.Sign() <= 0 || !v.IsInt():
		return c.fail(ErrUndefined)
	default:
		return c.root(z, v.Num())
	}
}

// root is real where it can be. Otherwise, for a constant, it is the principal root.
func (c *compiler) root(z numeric.Pair, index *big.Int) numeric.Pair {
	if index.BitLen() == 1 {
		return z
	}
	z = c.settled(z)
	c.rooted |= c.Uses(z.Re)
	sign, sure := c.sign(z.Re)
	notReal := z.Im != numeric.Zero || sure && sign < 0 && index.Bit(0) == 0
	switch {
	case z.Im == numeric.Zero && index.BitLen() == 2 && index.Bit(0) == 0 && (notReal || c.reading == imaginary && !sure):
		return c.imaginaryRoot(z.Re, notReal)
	case notReal:
		return c.exp(c.scaled(c.principalLn(z), c.Apply(numeric.Inv, c.Whole(index))))
	case index.IsInt64() && index.Int64() <= numeric.MaxIndex:
		return realPair(c.Root(z.Re, index.Int64()))
	case index.Bit(0) == 1 && !sure: // a logarithm would lose the negative half of the domain
		return c.fail(ErrTooBig)
	default:
		return c.anyPower(z, realPair(c.Apply(numeric.Inv, c.Whole(index))))
	}
}

// imaginaryRoot is the square root of a real number that is, or may be, negative.
func (c *compiler) imaginaryRoot(x numeric.Ref, negative bool) numeric.Pair {
	if negative {
		c.sawI = true
		return numeric.Pair{Im: c.Root(c.Apply(numeric.Neg, x), 2)}
	}
	size := c.Apply(numeric.Abs, x)
	return numeric.Pair{Re: c.Root(c.half(c.Add(size, x)), 2), Im: c.Root(c.half(c.Sub(size, x)), 2)}
}

// anyPower takes an exponent that is not known to be a fraction. A base that holds
// letters then has a power only where it is positive.
func (c *compiler) anyPower(base, exponent numeric.Pair) numeric.Pair {
	if base = c.settled(base); base.Im != numeric.Zero {
		if c.Uses(exponent.Re) != 0 { // i^n is meant for whole n
			return c.fail(ErrUndefined)
		}
		return c.exp(c.product(exponent, c.principalLn(base)))
	}
	switch sign, sure := c.sign(base.Re); {
	case sure && sign == 0: // zero, for a positive exponent
		return realPair(c.Mul(base.Re, c.Apply(numeric.Ln, c.real(exponent))))
	case sure && sign < 0 && c.Uses(exponent.Re) == 0: // the exponent may be a whole number in disguise
		return c.fail(ErrBeyond)
	default:
		return c.exp(c.scaled(exponent, c.Apply(numeric.Ln, base.Re)))
	}
}
