package algebra

import (
	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

func (c *compiler) call(n *expr.Node) numeric.Pair {
	switch {
	case len(n.Args) == 0:
		return c.fail(ErrBeyond)
	case counts(n):
		return c.counted(n)
	case n.Name == "min" || n.Name == "max":
		return realPair(c.extreme(n))
	case n.Name == "log" && len(n.Args) <= 2:
		base := c.Int(10)
		if len(n.Args) == 2 {
			base = c.real(c.compile(n.Args[1]))
		}
		return realPair(c.Div(c.ln(c.real(c.compile(n.Args[0]))), c.ln(base)))
	case len(n.Args) > 1:
		return c.fail(ErrBeyond)
	case n.Name == "exp":
		return c.exp(c.compile(n.Args[0]))
	default:
		return realPair(c.function(n.Name, c.real(c.compile(n.Args[0]))))
	}
}

// extreme uses that the greater of two numbers is their mean plus half the gap.
func (c *compiler) extreme(n *expr.Node) numeric.Ref {
	best := c.real(c.compile(n.Args[0]))
	for _, arg := range n.Args[1:] {
		next := c.real(c.compile(arg))
		gap := c.abs(realPair(c.Sub(best, next)))
		if n.Name == "min" {
			gap = c.Apply(numeric.Neg, gap)
		}
		best = c.half(c.Add(c.Add(best, next), gap))
	}
	return best
}

func (c *compiler) half(x numeric.Ref) numeric.Ref { return c.Div(x, c.Int(2)) }

func (c *compiler) abs(z numeric.Pair) numeric.Ref {
	c.barred |= c.Uses(z.Re) | c.Uses(z.Im)
	return c.modulus(z)
}

func (c *compiler) ln(x numeric.Ref) numeric.Ref {
	c.rooted |= c.Uses(x)
	return c.Apply(numeric.Ln, x)
}

func (c *compiler) function(name string, x numeric.Ref) numeric.Ref {
	switch name {
	case "ln":
		return c.ln(x)
	case "floor":
		return c.Apply(numeric.Floor, x)
	case "ceil":
		return c.Apply(numeric.Neg, c.Apply(numeric.Floor, c.Apply(numeric.Neg, x)))
	case "sin":
		return c.Apply(numeric.Sin, x)
	case "cos":
		return c.Apply(numeric.Cos, x)
	case "sinh":
		return c.half(c.Sub(c.Apply(numeric.Exp, x), c.Apply(numeric.Exp, c.Apply(numeric.Neg, x))))
	case "cosh":
		return c.half(c.Add(c.Apply(numeric.Exp, x), c.Apply(numeric.Exp, c.Apply(numeric.Neg, x))))
	case "tan", "tanh":
		return c.Div(c.function("sin"+name[3:], x), c.function("cos"+name[3:], x))
	case "cot", "coth":
		return c.Div(c.function("cos"+name[3:], x), c.function("sin"+name[3:], x))
	case "sec", "sech":
		return c.Apply(numeric.Inv, c.function("cos"+name[3:], x))
	case "csc", "csch":
		return c.Apply(numeric.Inv, c.function("sin"+name[3:], x))
	default:
		return c.inverseFunction(name, x)
	}
}

// inverseFunction gives arccot and arcsec their values between 0 and π.
func (c *compiler) inverseFunction(name string, x numeric.Ref) numeric.Ref {
	unit := c.Int(1)
	switch name {
	case "arctan":
		return c.Apply(numeric.Atan, x)
	case "arcsin":
		cosine := c.Root(c.Sub(unit, c.Mul(x, x)), 2)
		return c.Mul(c.Int(2), c.Apply(numeric.Atan, c.Div(x, c.Add(unit, cosine))))
	case "arccos":
		return c.Sub(c.half(c.Pi()), c.inverseFunction("arcsin", x))
	case "arccot":
		return c.Sub(c.half(c.Pi()), c.Apply(numeric.Atan, x))
	case "arcsec":
		return c.inverseFunction("arccos", c.Apply(numeric.Inv, x))
	case "arccsc":
		return c.inverseFunction("arcsin", c.Apply(numeric.Inv, x))
	case "arsinh":
		return c.Apply(numeric.Ln, c.Add(x, c.Root(c.Add(c.Mul(x, x), unit), 2)))
	case "arcosh":
		return c.Apply(numeric.Ln, c.Add(x, c.Root(c.Sub(c.Mul(x, x), unit), 2)))
	case "artanh":
		return c.half(c.Apply(numeric.Ln, c.Div(c.Add(unit, x), c.Sub(unit, x))))
	default:
		return c.fail(ErrBeyond).Re
	}
}
