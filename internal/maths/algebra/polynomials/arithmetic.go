// Package polynomials divides and factors polynomials over the rationals, in
// one letter or several. Its work is bounded: where it cannot be sure within
// the bound it gives algebra.ErrTooBig.
package polynomials

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
)

// Constant makes a polynomial of a number.
func Constant(v *big.Rat) algebra.Poly {
	return algebra.Poly(nil).Plus(algebra.Poly{{Coefficient: v}})
}

func one() algebra.Poly {
	return algebra.Poly{{Coefficient: big.NewRat(1, 1)}}
}

// Equal reports whether p and q are the same polynomial.
func Equal(p, q algebra.Poly) bool {
	return slices.EqualFunc(p, q, func(a, b algebra.Monomial) bool {
		return a.Like(b) && a.Coefficient.Cmp(b.Coefficient) == 0
	})
}

// Negated changes every sign.
func Negated(p algebra.Poly) algebra.Poly {
	return p.Scaled(big.NewRat(-1, 1))
}

// Times multiplies two polynomials.
func Times(p, q algebra.Poly) algebra.Poly {
	terms := make(algebra.Poly, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			terms = append(terms, a.Times(b))
		}
	}
	return terms.Plus(nil)
}

// Divide does long division: p = quotient × q + remainder, where the first
// term of q goes into no term of the remainder.
func Divide(p, q algebra.Poly) (quotient, remainder algebra.Poly, err error) {
	if len(q) == 0 {
		return nil, nil, algebra.ErrUndefined
	}
	w := newWork()
	quotient, remainder = w.divide(p, q)
	return quotient, remainder, w.err()
}

// Over divides one term by another, if that leaves no negative exponent.
func Over(m, by algebra.Monomial) (algebra.Monomial, bool) {
	powers := slices.Clone(m.Powers)
	for _, p := range by.Powers {
		i := slices.IndexFunc(powers, func(o algebra.Power) bool { return o.Letter == p.Letter })
		if i < 0 || powers[i].Exponent < p.Exponent {
			return algebra.Monomial{}, false
		}
		powers[i].Exponent -= p.Exponent
	}
	powers = slices.DeleteFunc(powers, func(p algebra.Power) bool { return p.Exponent == 0 })
	return algebra.Monomial{Coefficient: new(big.Rat).Quo(m.Coefficient, by.Coefficient), Powers: powers}, true
}

// work is what is left of the budget for one call from outside. Once it is
// spent, loops stop and results mean nothing.
type work struct{ left int }

func newWork() *work {
	const budget = 100_000 // operations on small terms: about 30 ms
	return &work{left: budget}
}

func (w *work) spend(units int) bool {
	w.left -= units
	return w.left >= 0
}

func (w *work) err() error {
	if w.left < 0 {
		return algebra.ErrTooBig
	}
	return nil
}

// weight is how many small terms the widest term of p counts as.
func weight(p algebra.Poly) int {
	const bitsPerUnit = 128
	bits := 0
	for _, m := range p {
		bits = max(bits, m.Coefficient.Num().BitLen()+m.Coefficient.Denom().BitLen())
	}
	return 1 + bits/bitsPerUnit
}

func (w *work) times(p, q algebra.Poly) algebra.Poly {
	if !w.spend(1 + len(p)*len(q)*weight(p)*weight(q)) {
		return one()
	}
	return Times(p, q)
}

func (w *work) divide(p, q algebra.Poly) (quotient, remainder algebra.Poly) {
	minusQ := Negated(q)
	for len(p) > 0 && w.spend(len(p)) {
		if m, ok := Over(p[0], q[0]); ok {
			quotient, p = append(quotient, m), p.Plus(w.times(minusQ, algebra.Poly{m}))
		} else {
			remainder, p = append(remainder, p[0]), p[1:]
		}
	}
	return quotient, remainder
}

// over divides p by one of its factors.
func (w *work) over(p, factor algebra.Poly) algebra.Poly {
	if factor.Degree() == 0 && factor[0].Coefficient.Cmp(big.NewRat(1, 1)) == 0 {
		return p
	}
	quotient, _ := w.divide(p, factor)
	if w.err() != nil {
		return one()
	}
	return quotient
}
