package algebra

import (
	"math/big"

	"meno/internal/maths/expr"
)

// Solutions finds the values of the letter that make a relation true. It gives
// ErrBeyond unless the relation comes down to something linear in that letter alone.
func Solutions(relation *expr.Node, letter string) (Set, error) {
	all := Reals()
	for i, sign := range relation.Signs {
		s, err := solutions(expr.New(expr.Sub, relation.Args[i], relation.Args[i+1]), sign, letter)
		if err != nil {
			return nil, err
		}
		all = all.Intersect(s)
	}
	return all, nil
}

// solutions solves "difference sign 0".
func solutions(difference *expr.Node, sign expr.Sign, letter string) (Set, error) {
	e := newExpander()
	q := e.quotient(difference)
	if e.err != nil {
		return nil, e.err
	}
	if len(e.divisors) > 0 && sign != expr.Eq {
		return nil, ErrBeyond
	}
	s, err := linear(q.top, sign, letter)
	if err != nil {
		return nil, err
	}
	for _, divisor := range e.divisors {
		allowed, err := linear(divisor, expr.Ne, letter)
		if err != nil {
			return nil, err
		}
		s = s.Intersect(allowed)
	}
	if e.opaque { // it cancelled, but may have narrowed the domain
		return nil, ErrBeyond
	}
	return s, nil
}

// linear solves "p sign 0".
func linear(p Poly, sign expr.Sign, letter string) (Set, error) {
	for _, m := range p {
		if m.Degree() > 1 || m.Degree() == 1 && m.Powers[0].Letter != letter {
			return nil, ErrBeyond
		}
	}
	slope, offset := p.Coefficient(Power{letter, 1}), p.Coefficient()
	if slope.Sign() == 0 {
		if sign.Holds(offset.Sign()) {
			return Reals(), nil
		}
		return nil, nil
	}
	zero := new(big.Rat).Quo(offset, slope)
	zero.Neg(zero)
	var s Set
	if sign.Holds(-slope.Sign()) {
		s = Between(End{}, End{At: zero})
	}
	if sign.Holds(0) {
		s = s.Union(Only(zero))
	}
	if sign.Holds(slope.Sign()) {
		s = s.Union(Between(End{At: zero}, End{}))
	}
	return s, nil
}

// SetOf gives the values of the letter that n stands for, whether n is a
// relation, an interval such as (-∞, 3], an answer in words or a single value.
func SetOf(n *expr.Node, letter string) (Set, error) {
	switch {
	case n.Kind == expr.Relation:
		return Solutions(n, letter)
	case n.Kind == expr.Tuple && len(n.Args) == 2:
		return interval(n)
	case expr.Equal(n, expr.NoSolution):
		return nil, nil
	case expr.Equal(n, expr.AllReals):
		return Reals(), nil
	}
	v, err := Value(n)
	if err != nil {
		return nil, err
	}
	return Only(v), nil
}

func interval(tuple *expr.Node) (Set, error) {
	ends := [2]End{{Closed: tuple.Name[0] == '['}, {Closed: tuple.Name[1] == ']'}}
	for i, n := range tuple.Args {
		size, negative := n.WithoutMinus()
		if size.Kind == expr.Const && size.Name == "inf" {
			if negative != (i == 0) {
				return nil, nil
			}
			continue
		}
		v, err := Value(n)
		if err != nil {
			return nil, err
		}
		ends[i].At = v
	}
	return Between(ends[0], ends[1]), nil
}
