package algebra

import "meno/internal/maths/expr"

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
