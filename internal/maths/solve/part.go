package solve

import "meno/internal/maths/expr"

// partLike finds the place in line where want is written, in either order if order is free.
func partLike(line, want *expr.Node) *expr.Node {
	for part := range line.All() {
		if writtenAlike(part, want) {
			return part
		}
	}
	return nil
}

func writtenAlike(a, b *expr.Node) bool {
	switch {
	case expr.Equal(a, b):
		return true
	case a.Kind == expr.Div && b.Kind == expr.Frac, a.Kind == expr.Frac && b.Kind == expr.Div:
		return expr.Equal(a.Args[0], b.Args[0]) && expr.Equal(a.Args[1], b.Args[1])
	case a.Kind == b.Kind && (a.Kind == expr.Add || a.Kind == expr.Mul):
		return expr.Equal(a.Args[0], b.Args[1]) && expr.Equal(a.Args[1], b.Args[0])
	default:
		return false
	}
}
