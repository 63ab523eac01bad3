package algebra

import (
	"cmp"
	"errors"

	"meno/internal/maths/expr"
)

// Holds reports whether a relation with no variables is true. One with a side
// that has no value is not, nor is an inequality between numbers that are not real.
func Holds(relation *expr.Node) Truth {
	if relation.Kind != expr.Relation {
		return Unknown
	}
	result := Yes
	for i, sign := range relation.Signs {
		switch holds(relation.Args[i], sign, relation.Args[i+1]) {
		case No:
			return No
		case Unknown:
			result = Unknown
		}
	}
	return result
}

func holds(a *expr.Node, sign expr.Sign, b *expr.Node) Truth {
	if x, y := infinite(a), infinite(b); x != 0 || y != 0 {
		if x == 0 && IsReal(a) != Yes || y == 0 && IsReal(b) != Yes {
			return Unknown
		}
		return truth(sign.Holds(cmp.Compare(x, y)))
	}
	difference := expr.New(expr.Sub, a, b)
	if sign == expr.Eq || sign == expr.Ne {
		difference = expr.New(expr.Abs, difference) // real, even if the sides are not
	} else if IsReal(a) == No {
		return No
	}
	switch side, err := signOf(difference); {
	case err == nil:
		return truth(sign.Holds(side))
	case errors.Is(err, ErrUndefined):
		return No
	default:
		return Unknown
	}
}

func truth(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

// infinite is 1 for ∞, -1 for -∞, and otherwise 0.
func infinite(n *expr.Node) int {
	switch {
	case n.Kind == expr.Neg:
		return -infinite(n.Args[0])
	case n.Kind == expr.Const && n.Name == expr.Infinity.Name:
		return 1
	default:
		return 0
	}
}
