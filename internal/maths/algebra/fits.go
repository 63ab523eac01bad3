package algebra

import (
	"errors"

	"meno/internal/maths/expr"
)

// Fits reports ErrTooBig if any number in n, or on the way to its value, would
// have more digits than given, and ErrUndefined if any divides by zero.
func Fits(n *expr.Node, digits int) error {
	exact := sized(digits)
	if _, err := exact.value(n); !errors.Is(err, ErrBeyond) {
		return err
	}
	c := newCompiler()
	defer c.release()
	if !c.fits(n, exact.bits) {
		return ErrTooBig
	}
	return nil
}

// fits sizes the constants in n that exact arithmetic cannot, such as e^(10^6).
func (c *compiler) fits(n *expr.Node, bits int) bool {
	if !n.Has(grows) {
		return true
	}
	if n.Kind == expr.Series || !n.HasKind(expr.Var) {
		c.restart()
		z := c.compile(n)
		switch {
		case errors.Is(c.err, ErrTooBig):
			return false
		case c.err == nil && c.Uses(z.Re)|c.Uses(z.Im) == 0:
			return c.Within(bits)
		}
	}
	for _, arg := range n.Args {
		if !c.fits(arg, bits) {
			return false
		}
	}
	return true
}

// grows reports whether n can be far larger or smaller than its parts.
func grows(n *expr.Node) bool {
	return n.Kind == expr.Pow || n.Kind == expr.Call || n.Kind == expr.Factorial
}
