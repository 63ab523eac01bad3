package solution

import (
	"errors"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// ofRelation solves one link of a chain. Between two neighbouring critical
// points its truth cannot change, so one test there decides the whole stretch.
func ofRelation(left *expr.Node, sign expr.Sign, right *expr.Node, letter string) (Set, error) {
	if s, ok := unbounded(left, sign, right); ok {
		return s, nil
	}
	if left.Kind == expr.Ratio || right.Kind == expr.Ratio {
		left, right = asFraction(left), asFraction(right)
	}
	if left.Kind == expr.Var && left.Name == letter && !right.HasKind(expr.Var) {
		if end, err := realConstant(right); err == nil {
			return ray(sign, end), nil
		}
	}
	difference := minus(left, right)
	p, err := algebra.Expand(difference)
	if errors.Is(err, algebra.ErrUndefined) {
		return Set{}, nil
	}
	if s, ok := linear(p, sign, letter); ok && err == nil {
		return s, nil
	}
	s, polynomial := newSearch(letter), err == nil
	conditions, err := conditionsOf(difference, letter)
	if err != nil {
		return Set{}, err
	}
	s.zeros(difference)
	whole := slices.Concat(conditions, []condition{{left, sign, right}})
	switch {
	case sign != expr.Eq || s.flat:
		s.corners(difference)
		s.edges(conditions)
		return s.survey(whole)
	case polynomial: // nothing was done that could bring in a false root
		return s.finish(s.found)
	default:
		return s.sift(whole)
	}
}

// unbounded solves the links that only say that a number is finite, as in -∞ < x.
func unbounded(left *expr.Node, sign expr.Sign, right *expr.Node) (Set, bool) {
	for _, side := range []*expr.Node{right, left} {
		if size, below := side.WithoutMinus(); expr.Equal(size, expr.Infinity) {
			order := -1
			if below == (side == right) {
				order = 1
			}
			return Set{below: sign.Holds(order)}, true
		}
	}
	return Set{}, false
}

func asFraction(n *expr.Node) *expr.Node {
	if n.Kind == expr.Ratio && len(n.Args) == 2 {
		return over(n.Args[0], n.Args[1])
	}
	return n
}

// linear solves "p sign 0" at once, if p is linear in the letter alone.
func linear(p algebra.Poly, sign expr.Sign, letter string) (Set, bool) {
	for _, m := range p {
		if m.Degree() > 1 || m.Degree() == 1 && m.Powers[0].Letter != letter {
			return Set{}, false
		}
	}
	slope, offset := p.Coefficient(algebra.Power{Letter: letter, Exponent: 1}), p.Coefficient()
	switch slope.Sign() {
	case 0:
		return Set{below: sign.Holds(offset.Sign())}, true
	case -1:
		sign = sign.Turned()
	}
	zero := new(big.Rat).Quo(offset, slope)
	return ray(sign, rational(zero.Neg(zero))), true
}

// sift keeps the points found at which the conditions hold.
func (s *search) sift(conditions []condition) (Set, error) {
	var result Set
	for _, c := range s.found.cuts {
		result.add(cut{number: c.number, on: s.hold(conditions, c.node)})
	}
	return s.finish(result)
}

// survey tests the conditions at each point found, and in each stretch between.
func (s *search) survey(conditions []condition) (Set, error) {
	place := func(i int) *number {
		if i < 0 || i >= len(s.found.cuts) {
			return nil
		}
		return &s.found.cuts[i].number
	}
	result := Set{below: s.hold(conditions, between(nil, place(0)))}
	for i, c := range s.found.cuts {
		result.add(cut{c.number, s.hold(conditions, c.node), s.hold(conditions, between(place(i), place(i+1)))})
	}
	return s.finish(result)
}

// hold tests conditions in order, so that each is tried only where its parts have values.
func (s *search) hold(conditions []condition, value *expr.Node) bool {
	for _, c := range conditions {
		if s.err != nil {
			return false
		}
		order, sure := compare(at(c.left, s.letter, value), at(c.right, s.letter, value))
		if !sure {
			s.fail(algebra.ErrBeyond)
		}
		if !c.sign.Holds(order) {
			return false
		}
	}
	return true
}

func (s *search) finish(result Set) (Set, error) {
	if s.err != nil {
		return Set{}, s.err
	}
	result.doubtful = s.found.doubtful
	return result.checked()
}
