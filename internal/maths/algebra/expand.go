package algebra

import (
	"errors"

	"meno/internal/maths/expr"
)

// Expand multiplies n out. It gives ErrBeyond if n is no polynomial.
func Expand(n *expr.Node) (Poly, error) {
	e := newExpander()
	q := e.quotient(n)
	switch {
	case e.err != nil:
		return nil, e.err
	case e.opaque || len(e.divisors) > 0:
		return nil, ErrBeyond
	default:
		return q.top, nil
	}
}

// quotient is one polynomial over another. A constant bottom is always 1.
type quotient struct{ top, bottom Poly }

func whole(p Poly) quotient {
	return quotient{p, Poly{{Coefficient: one}}}
}

// expander turns expressions into quotients within a budget of work. After its
// first error it only returns zeros.
type expander struct {
	budget int
	err    error
	// unfolder has a budget of its own, for writing out series and determinants.
	unfolder *calculator
	// opaque is set once something such as |x| or √2 has been treated as a new variable.
	opaque bool
	// divisors are the polynomials that were divided by, and so must not be zero.
	divisors []Poly
}

func newExpander() *expander {
	const budget = 50000 // products of two small terms: about 30 ms
	return &expander{budget: budget, unfolder: sized(MaxDigits)}
}

func (e *expander) fail(err error) quotient {
	if e.err == nil {
		e.err = err
	}
	return whole(nil)
}

func (e *expander) quotient(n *expr.Node) quotient {
	switch n.Kind {
	case expr.Var:
		return variable(n.Name)
	case expr.Neg:
		return negated(e.quotient(n.Args[0]))
	case expr.Add:
		return e.add(e.quotient(n.Args[0]), e.quotient(n.Args[1]))
	case expr.Sub:
		return e.add(e.quotient(n.Args[0]), negated(e.quotient(n.Args[1])))
	case expr.Mul:
		return e.multiply(e.quotient(n.Args[0]), e.quotient(n.Args[1]))
	case expr.Div, expr.Frac:
		return e.multiply(e.quotient(n.Args[0]), e.invert(e.quotient(n.Args[1])))
	case expr.Percent:
		return e.quotient(expr.New(expr.Div, n.Args[0], expr.Int(100)))
	case expr.Relation, expr.Tuple, expr.Words:
		return e.fail(ErrBeyond)
	default:
		return e.leaf(n)
	}
}

// leaf handles a number, a power, and whatever cannot be multiplied out.
func (e *expander) leaf(n *expr.Node) quotient {
	if e.err != nil {
		return whole(nil)
	}
	v, err := Value(n)
	if err == nil {
		return whole(constant(v))
	}
	if !errors.Is(err, ErrBeyond) {
		return e.fail(err)
	}
	if written, err := e.unfolder.unfold(n); err == nil {
		return e.quotient(written)
	}
	if n.Kind == expr.Pow {
		if exponent, err := Value(n.Args[1]); err == nil && exponent.IsInt() {
			const widestExponent = 20 // bits, so that degrees cannot overflow
			if exponent.Num().BitLen() > widestExponent {
				return e.fail(ErrTooBig)
			}
			return e.power(e.quotient(n.Args[0]), int(exponent.Num().Int64()))
		}
	}
	e.opaque = true
	return variable("(" + n.String() + ")")
}

func variable(name string) quotient {
	return whole(Poly{{Coefficient: one, Powers: []Power{{name, 1}}}})
}

func negated(q quotient) quotient {
	return quotient{q.top.Scaled(minusOne), q.bottom}
}

func (e *expander) add(a, b quotient) quotient {
	if a.bottom.Degree() == 0 && b.bottom.Degree() == 0 {
		return whole(a.top.Plus(b.top))
	}
	return quotient{e.times(a.top, b.bottom).Plus(e.times(b.top, a.bottom)), e.times(a.bottom, b.bottom)}
}

func (e *expander) multiply(a, b quotient) quotient {
	return quotient{e.times(a.top, b.top), e.times(a.bottom, b.bottom)}
}

func (e *expander) invert(q quotient) quotient {
	switch {
	case len(q.top) == 0:
		return e.fail(ErrUndefined)
	case q.top.Degree() == 0:
		return whole(q.bottom.Scaled(inverse(q.top[0].Coefficient)))
	default:
		e.divisors = append(e.divisors, q.top)
		return quotient{q.bottom, q.top}
	}
}

func (e *expander) power(base quotient, exponent int) quotient {
	if exponent < 0 {
		base, exponent = e.invert(base), -exponent
	}
	result := whole(constant(one))
	for ; exponent > 0 && e.err == nil; exponent /= 2 {
		if exponent%2 == 1 {
			result = e.multiply(result, base)
		}
		if exponent > 1 {
			base = e.multiply(base, base)
		}
	}
	return result
}

func (e *expander) times(p, q Poly) Poly {
	const bitsPerUnit, highestDegree = 64, 1 << 24
	e.budget -= len(p) * len(q) * (1 + (widest(p)+widest(q))/bitsPerUnit)
	if e.budget < 0 || p.Degree()+q.Degree() > highestDegree {
		e.fail(ErrTooBig)
	}
	if e.err != nil {
		return nil
	}
	terms := make([]Monomial, 0, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			terms = append(terms, a.Times(b))
		}
	}
	return standard(terms)
}

func widest(p Poly) int {
	bits := 0
	for _, m := range p {
		bits = max(bits, bitLen(m.Coefficient))
	}
	return bits
}
