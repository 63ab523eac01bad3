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

func truth(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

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
