package algebra

import (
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
	return SameIf(a, b, EitherWay)
}

// Holds reports whether a relation with no variables is true. One that divides
// by zero is not.
func Holds(relation *expr.Node) Truth {
	result := Yes
	for i, sign := range relation.Signs {
		difference := expr.New(expr.Sub, relation.Args[i], relation.Args[i+1])
		side, sure := Sign(difference)
		switch {
		case sure && !sign.Holds(side), IsReal(difference) == No:
			return No
		case !sure:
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
