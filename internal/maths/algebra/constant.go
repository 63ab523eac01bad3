package algebra

import (
	"errors"
	"math"
	"math/big"

	"meno/internal/maths/algebra/numeric"
	"meno/internal/maths/expr"
)

// realConstant compiles n. It gives ErrUndefined if n has no real value, and ErrBeyond if it holds a letter.
func (c *compiler) realConstant(n *expr.Node) (numeric.Ref, error) {
	z := c.compile(n)
	switch {
	case c.err != nil:
		return numeric.Zero, c.err
	case c.Uses(z.Re)|c.Uses(z.Im) != 0:
		return numeric.Zero, ErrBeyond
	}
	sign, err := c.Sign(z.Im)
	if sign != 0 {
		err = ErrUndefined
	}
	return z.Re, err
}

func signOf(n *expr.Node) (int, error) {
	if v, err := Value(n); err == nil {
		return v.Sign(), nil
	} else if errors.Is(err, ErrUndefined) {
		return 0, err
	}
	c := newCompiler()
	defer c.release()
	x, err := c.realConstant(n)
	if err != nil {
		return 0, err
	}
	return c.Sign(x)
}

// Sign gives the sign of a real constant, and reports whether it is sure.
func Sign(n *expr.Node) (sign int, sure bool) {
	sign, err := signOf(n)
	return sign, err == nil
}

// IsReal reports whether a constant has a value, and a real one.
func IsReal(n *expr.Node) Truth {
	switch _, err := signOf(n); {
	case err == nil:
		return Yes
	case errors.Is(err, ErrUndefined), infinite(n) != 0:
		return No
	default:
		return Unknown
	}
}

// Float gives a real constant as a float64, unless it is too large or too small for one.
func Float(n *expr.Node) (float64, bool) {
	v, err := closeValue(n)
	if err != nil {
		return 0, false
	}
	f, _ := v.Float64()
	if math.IsInf(f, 0) || f == 0 && v.Sign() != 0 {
		return 0, false
	}
	return f, true
}

// Round rounds a real constant to so many decimal places, with halves away from
// zero. To round to tens, places is -1. It gives ErrUndefined if n has no real value.
func Round(n *expr.Node, places int) (*big.Rat, error) {
	scale, err := sized(MaxDigits).power(big.NewRat(10, 1), big.NewRat(int64(places), 1))
	if err != nil {
		return nil, err
	}
	sign, err := signOf(n)
	if err != nil {
		return nil, err
	}
	scaled := expr.New(expr.Mul, expr.New(expr.Abs, n), &expr.Node{Kind: expr.Num, Val: scale})
	units, err := closeValue(expr.Function("floor", expr.New(expr.Add, scaled, expr.Fraction(big.NewRat(1, 2)))))
	if err != nil {
		return nil, err
	}
	return units.Quo(units.Mul(units, big.NewRat(int64(sign), 1)), scale), nil
}

// closeValue is the value of a real constant to more bits than a float64 holds.
// That of a floor is exact.
func closeValue(n *expr.Node) (*big.Rat, error) {
	const bits = 64
	if v, err := Value(n); !errors.Is(err, ErrBeyond) {
		return v, err
	}
	c := newCompiler()
	defer c.release()
	x, err := c.realConstant(n)
	if err != nil {
		return nil, err
	}
	v, err := c.Value(x, bits)
	if err != nil {
		return nil, err
	}
	exact, _ := v.Rat(nil)
	return exact, nil
}
