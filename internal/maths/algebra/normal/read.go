package normal

import (
	"errors"
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// read gives the value of n, multiplied out if the rules say so.
func (p *pass) read(n *expr.Node) sum {
	return p.opened(p.closed(n))
}

// closed gives the value of n with the brackets of a product still shut, so that they can cancel.
func (p *pass) closed(n *expr.Node) sum {
	if !p.spend(1) {
		return nil
	}
	switch n.Kind {
	case expr.Num:
		return number(n.Val)
	case expr.Var:
		return atom(letter, n, nil).sum()
	case expr.Const:
		return constant(n).sum()
	case expr.Percent:
		return p.closed(n.Args[0]).scaled(big.NewRat(1, 100))
	case expr.Neg:
		return p.product(number(minusOne), p.closed(n.Args[0]))
	case expr.Add, expr.Sub:
		return p.terms(n)
	case expr.Mul:
		return p.product(p.closed(n.Args[0]), p.closed(n.Args[1]))
	case expr.Div, expr.Frac:
		return p.product(p.closed(n.Args[0]), p.power(p.closed(n.Args[1]), minusOne))
	case expr.Pow:
		return p.raise(p.closed(n.Args[0]), p.read(n.Args[1]))
	case expr.Root:
		return p.root(n)
	case expr.Abs:
		return p.abs(p.read(n.Args[0]))
	case expr.Call:
		return p.call(n)
	case expr.Mixed, expr.Factorial, expr.Degrees, expr.Apply:
		return p.valueOf(p.withArgsWritten(n))
	default:
		return p.valueOf(n)
	}
}

func constant(n *expr.Node) base {
	switch n.Name {
	case expr.I.Name:
		return atom(imaginary, n, nil)
	case expr.E.Name:
		return atom(euler, n, nil)
	default:
		return atom(pi, n, nil)
	}
}

func (p *pass) terms(n *expr.Node) sum {
	var parts []sum
	for _, t := range n.Terms() {
		part := p.closed(t.Node)
		if t.Minus {
			part = p.product(number(minusOne), part)
		}
		parts = append(parts, p.opened(part))
	}
	return p.sized(total(parts...))
}

func (p *pass) root(n *expr.Node) sum {
	index, ok := p.read(n.Args[1]).rational()
	switch {
	case !ok:
		return p.valueOf(p.withArgsWritten(n))
	case index.Sign() <= 0 || !index.IsInt():
		return p.fail()
	default:
		return p.power(p.closed(n.Args[0]), new(big.Rat).Inv(index))
	}
}

func (p *pass) withArgsWritten(n *expr.Node) *expr.Node {
	args := make([]*expr.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = p.write(p.read(arg))
	}
	return n.With(args...)
}

// valueOf gives n as a number if it is one, and otherwise as something opaque.
func (p *pass) valueOf(n *expr.Node) sum {
	if p.failed {
		return nil
	}
	if n.Kind == expr.Degrees {
		return p.degrees(n)
	}
	v, err := algebra.Value(n)
	switch {
	case err == nil:
		return p.sized(number(v))
	case errors.Is(err, algebra.ErrBeyond):
		return atom(opaque, n, nil).sum()
	default:
		return p.fail()
	}
}

// sized fails the pass if a coefficient has grown too long. Long ones count as more work.
func (p *pass) sized(s sum) sum {
	for _, t := range s {
		bits := bitLen(t.coefficient)
		if bits > maxBits || !p.spend(bits/100) {
			return p.fail()
		}
	}
	return s
}

func bitLen(v *big.Rat) int {
	return max(v.Num().BitLen(), v.Denom().BitLen())
}
