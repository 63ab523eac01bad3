package algebra

import "meno/internal/maths/algebra/numeric"

// Complex arithmetic, in real steps. Real numbers take no more steps than they would alone.

func (c *compiler) negated(z numeric.Pair) numeric.Pair {
	if z.Im != numeric.Zero {
		z.Im = c.Apply(numeric.Neg, z.Im)
	}
	z.Re = c.Apply(numeric.Neg, z.Re)
	return z
}

func (c *compiler) sum(z, w numeric.Pair) numeric.Pair {
	if z.Im == numeric.Zero && w.Im == numeric.Zero {
		return realPair(c.Add(z.Re, w.Re))
	}
	return numeric.Pair{Re: c.Add(z.Re, w.Re), Im: c.Add(z.Im, w.Im)}
}

func (c *compiler) scaled(z numeric.Pair, by numeric.Ref) numeric.Pair {
	if z.Im != numeric.Zero {
		z.Im = c.Mul(z.Im, by)
	}
	z.Re = c.Mul(z.Re, by)
	return z
}

func (c *compiler) product(z, w numeric.Pair) numeric.Pair {
	switch {
	case w.Im == numeric.Zero:
		return c.scaled(z, w.Re)
	case z.Im == numeric.Zero:
		return c.scaled(w, z.Re)
	default:
		return numeric.Pair{
			Re: c.Sub(c.Mul(z.Re, w.Re), c.Mul(z.Im, w.Im)),
			Im: c.Add(c.Mul(z.Re, w.Im), c.Mul(z.Im, w.Re)),
		}
	}
}

// norm is the square of the modulus.
func (c *compiler) norm(z numeric.Pair) numeric.Ref {
	return c.Add(c.Mul(z.Re, z.Re), c.Mul(z.Im, z.Im))
}

func (c *compiler) modulus(z numeric.Pair) numeric.Ref {
	if z.Im == numeric.Zero {
		return c.Apply(numeric.Abs, z.Re)
	}
	return c.Root(c.norm(z), 2)
}

func (c *compiler) reciprocal(z numeric.Pair) numeric.Pair {
	if z.Im == numeric.Zero {
		return realPair(c.Apply(numeric.Inv, z.Re))
	}
	conjugate := numeric.Pair{Re: z.Re, Im: c.Apply(numeric.Neg, z.Im)}
	return c.scaled(conjugate, c.Apply(numeric.Inv, c.norm(z)))
}

func (c *compiler) raised(z numeric.Pair, k int64) numeric.Pair {
	switch {
	case k == 1:
		return z
	case z.Im == numeric.Zero:
		return realPair(c.Power(z.Re, k))
	case k == 0:
		return realPair(c.Power(c.norm(z), 0))
	case k < 0:
		return c.raised(c.reciprocal(z), -k)
	case k%2 == 0:
		return c.raised(c.product(z, z), k/2)
	default:
		return c.product(z, c.raised(z, k-1))
	}
}

func (c *compiler) exp(z numeric.Pair) numeric.Pair {
	size := c.Apply(numeric.Exp, z.Re)
	if z.Im == numeric.Zero {
		return realPair(size)
	}
	return c.scaled(numeric.Pair{Re: c.Apply(numeric.Cos, z.Im), Im: c.Apply(numeric.Sin, z.Im)}, size)
}

// principalLn is the logarithm of a number that is negative or not real, with its angle in (-π, π].
func (c *compiler) principalLn(z numeric.Pair) numeric.Pair {
	modulus := c.modulus(z)
	if z.Im == numeric.Zero {
		return numeric.Pair{Re: c.Apply(numeric.Ln, modulus), Im: c.Pi()}
	}
	halfAngle := c.Apply(numeric.Atan, c.Div(z.Im, c.Add(modulus, z.Re)))
	return numeric.Pair{Re: c.Apply(numeric.Ln, modulus), Im: c.Add(halfAngle, halfAngle)}
}
