package polynomials

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Quotient writes n as one polynomial over another in lowest terms. Their
// coefficients are whole, so x/2 has the bottom 2, and the bottom starts with a
// positive one. It gives algebra.ErrBeyond if n is no such quotient.
func Quotient(n *expr.Node) (top, bottom algebra.Poly, err error) {
	w := newWork()
	f, err := w.fraction(n)
	if err != nil {
		return nil, nil, err
	}
	scale := new(big.Rat).Inv(CommonTerm(slices.Concat(f.top, f.bottom)).Coefficient)
	if f.bottom[0].Coefficient.Sign() < 0 {
		scale.Neg(scale)
	}
	return f.top.Scaled(scale), f.bottom.Scaled(scale), nil
}

// fraction has a top and a bottom that share no factor with a letter in it.
type fraction struct{ top, bottom algebra.Poly }

func (w *work) fraction(n *expr.Node) (fraction, error) {
	switch n.Kind {
	case expr.Neg:
		f, err := w.fraction(n.Args[0])
		return fraction{Negated(f.top), f.bottom}, err
	case expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Frac:
		a, err := w.fraction(n.Args[0])
		if err != nil {
			return a, err
		}
		b, err := w.fraction(n.Args[1])
		if err != nil {
			return b, err
		}
		return w.combine(n.Kind, a, b)
	case expr.Pow:
		if len(n.Args[0].Letters()) > 0 {
			return w.power(n.Args[0], n.Args[1])
		}
	}
	p, err := algebra.Expand(n)
	return fraction{p, one()}, err
}

func (w *work) combine(kind expr.Kind, a, b fraction) (fraction, error) {
	switch kind {
	case expr.Sub:
		return w.combine(expr.Add, a, fraction{Negated(b.top), b.bottom})
	case expr.Add:
		if Equal(a.bottom, b.bottom) {
			return w.reduce(a.top.Plus(b.top), a.bottom)
		}
		return w.reduce(w.times(a.top, b.bottom).Plus(w.times(b.top, a.bottom)), w.times(a.bottom, b.bottom))
	case expr.Mul:
		return w.reduce(w.times(a.top, b.top), w.times(a.bottom, b.bottom))
	default:
		return w.combine(expr.Mul, a, fraction{b.bottom, b.top})
	}
}

func (w *work) reduce(top, bottom algebra.Poly) (fraction, error) {
	if len(bottom) == 0 {
		return fraction{}, algebra.ErrUndefined
	}
	if bottom.Degree() > 0 {
		shared := w.gcd(top, bottom)
		top, bottom = w.over(top, shared), w.over(bottom, shared)
	}
	return fraction{top, bottom}, w.err()
}

func (w *work) power(base, exponent *expr.Node) (fraction, error) {
	const widestExponent, highest = 20, 1 << 24 // so that degrees cannot overflow
	v, err := algebra.Value(exponent)
	if err != nil {
		return fraction{}, err
	}
	f, err := w.fraction(base)
	switch {
	case err != nil:
		return f, err
	case !v.IsInt():
		return f, algebra.ErrBeyond
	case len(f.top) == 0 && v.Sign() <= 0:
		return f, algebra.ErrUndefined
	case v.Sign() < 0:
		f = fraction{f.bottom, f.top}
	}
	times := new(big.Int).Abs(v.Num())
	if times.BitLen() > widestExponent || times.Int64()*int64(max(f.top.Degree(), f.bottom.Degree())) > highest ||
		max(len(f.top), len(f.bottom)) > 1 && times.Int64() > highestDegree {
		return f, algebra.ErrTooBig
	}
	result := fraction{one(), one()}
	for bit := times.BitLen() - 1; bit >= 0; bit-- {
		result = fraction{w.times(result.top, result.top), w.times(result.bottom, result.bottom)}
		if times.Bit(bit) == 1 {
			result = fraction{w.times(result.top, f.top), w.times(result.bottom, f.bottom)}
		}
	}
	return result, w.err()
}
