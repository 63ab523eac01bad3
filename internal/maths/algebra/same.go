package algebra

import (
	"math/big"

	"meno/internal/maths/expr"
)

// Truth is an answer that may be missing.
type Truth uint8

// Yes and No are both proved.
const (
	Unknown Truth = iota
	Yes
	No
)

// Same reports whether two expressions have the same value wherever both have one.
func Same(a, b *expr.Node) Truth {
	difference := expr.New(expr.Sub, a, b)
	e := newExpander()
	q := e.quotient(difference)
	switch {
	case e.err == nil && len(q.top) == 0:
		return Yes
	case e.err == nil && !e.opaque, differsSomewhere(difference):
		return No
	default:
		return Unknown
	}
}

// differsSomewhere looks for an exact counterexample. Finding none proves nothing.
func differsSomewhere(difference *expr.Node) bool {
	samples := []int64{4, -1, 9, 1, -8, 0, 2}
	letters := difference.Letters()
	c := sized(MaxDigits)
	c.at = make(map[string]*big.Rat, len(letters))
	for round := range samples {
		for i, letter := range letters {
			c.at[letter] = big.NewRat(samples[(round+2*i)%len(samples)], 1)
		}
		if v, err := c.value(difference); err == nil && v.Sign() != 0 {
			return true
		}
	}
	return false
}

// Holds reports whether a relation with no variables is true. One that divides
// by zero is not.
func Holds(relation *expr.Node) Truth {
	result := Yes
	for i, sign := range relation.Signs {
		difference, err := Value(expr.New(expr.Sub, relation.Args[i], relation.Args[i+1]))
		switch {
		case err == nil && !sign.Holds(difference.Sign()), isUndefined(err):
			return No
		case err != nil:
			result = Unknown
		}
	}
	return result
}

// SameEquation compares two polynomial equations in any letters. One must be
// the other rearranged or scaled, which for linear equations is the only way.
func SameEquation(a, b *expr.Node) Truth {
	var sides [2]Poly
	for i, n := range []*expr.Node{a, b} {
		if !n.IsEquation() || len(n.Args) != 2 {
			return Unknown
		}
		p, err := Expand(expr.New(expr.Sub, n.Args...))
		if err != nil || p.Degree() == 0 {
			return Unknown
		}
		sides[i] = p.Scaled(inverse(p[0].Coefficient))
	}
	switch {
	case len(sides[0].Plus(sides[1].Scaled(minusOne))) == 0:
		return Yes
	case sides[0].Degree() == 1 && sides[1].Degree() == 1:
		return No
	default:
		return Unknown
	}
}
