package solution

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Equivalent reports whether two answers say the same thing, whatever their
// form: values, lists in any order, points, intervals, equations, inequalities,
// systems, matrices, ratios or words. (2, 5) is an interval when it is compared
// with an inequality or a union, and otherwise a point.
func Equivalent(a, b *expr.Node, assume algebra.Assume) algebra.Truth {
	if expr.Equal(a, b) {
		return algebra.Yes
	}
	if isValue(a) && isValue(b) {
		return sameValue(a, b, assume)
	}
	a, b = alike(a, b)
	c := comparison{assume}
	for _, way := range []func(a, b *expr.Node) algebra.Truth{c.words, c.matrices, c.ratios, c.points, c.values, c.sets, c.relations} {
		if result := way(a, b); result != algebra.Unknown {
			return result
		}
	}
	return algebra.Unknown
}

// comparison holds the ways of comparing. Each says Unknown of what is not its kind.
type comparison struct{ assume algebra.Assume }

func (c comparison) equivalent(a, b *expr.Node) algebra.Truth {
	return Equivalent(a, b, c.assume)
}

func isValue(n *expr.Node) bool {
	return isExpression(n) && !n.HasKind(expr.PlusMinus)
}

func isInfinite(n *expr.Node) bool {
	size, _ := n.WithoutMinus()
	return expr.Equal(size, expr.Infinity)
}

func sameValue(a, b *expr.Node, assume algebra.Assume) algebra.Truth {
	if isInfinite(a) || isInfinite(b) {
		return truth(expr.Equal(a, b))
	}
	return algebra.SameIf(a, b, assume)
}

// alike forgives the capital X that a tablet types, where there is only one letter.
func alike(a, b *expr.Node) (*expr.Node, *expr.Node) {
	first, second := a.Letters(), b.Letters()
	if len(first) == 1 && len(second) == 1 && first[0] != second[0] && strings.EqualFold(first[0], second[0]) {
		return a, at(b, second[0], expr.Letter(first[0]))
	}
	return a, b
}

func (c comparison) words(a, b *expr.Node) algebra.Truth {
	if a.Kind != expr.Words {
		a, b = b, a
	}
	switch {
	case a.Kind != expr.Words:
		return algebra.Unknown
	case saysNone(a) && saysNone(b):
		return algebra.Yes
	case expr.Equal(a, expr.Infinitely) || expr.Equal(b, expr.Infinitely):
		if saysNone(a) || saysNone(b) || !b.HasKind(expr.Var) && isExpression(b) {
			return algebra.No
		}
		return algebra.Unknown // it may be true, but does not say which
	case b.Kind == expr.Words, isValue(b) && (b.HasKind(expr.Var) || algebra.IsReal(b) == algebra.Yes):
		return algebra.No
	default:
		return algebra.Unknown
	}
}

func (c comparison) matrices(a, b *expr.Node) algebra.Truth {
	if a.Kind != expr.Matrix || b.Kind != expr.Matrix {
		return algebra.Unknown
	}
	return inOrder(a.Args, b.Args, func(p, q *expr.Node) algebra.Truth { return inOrder(p.Items(), q.Items(), c.equivalent) })
}

func (c comparison) ratios(a, b *expr.Node) algebra.Truth {
	if a.Kind != expr.Ratio || b.Kind != expr.Ratio {
		if a, b = asFraction(a), asFraction(b); isValue(a) && isValue(b) {
			return sameValue(a, b, c.assume)
		}
		return algebra.Unknown
	}
	pivot := slices.IndexFunc(a.Args, func(n *expr.Node) bool { return algebra.Same(n, expr.Int(0)) == algebra.No })
	switch {
	case len(a.Args) != len(b.Args):
		return algebra.No
	case pivot < 0:
		return algebra.Unknown
	case algebra.Same(b.Args[pivot], expr.Int(0)) != algebra.No:
		return algebra.No
	}
	return inOrder(a.Args, b.Args, func(p, q *expr.Node) algebra.Truth {
		return sameValue(times(p, b.Args[pivot]), times(q, a.Args[pivot]), c.assume)
	})
}

// points compares tuples with each other, and with such as "x = 3, y = 2",
// whose letters go in alphabetical order.
func (c comparison) points(a, b *expr.Node) algebra.Truth {
	if a.Kind != expr.Tuple {
		a, b = b, a
	}
	if a.Kind != expr.Tuple || slices.ContainsFunc(a.Args, isInfinite) || a.HasKind(expr.PlusMinus) || b.HasKind(expr.PlusMinus) {
		return algebra.Unknown
	}
	if coordinates, ok := coordinatesOf(b); ok {
		b = expr.Point(coordinates...)
	}
	switch {
	case b.Kind != expr.Tuple:
		return algebra.Unknown
	case a.Name != b.Name:
		return algebra.No
	default:
		return inOrder(a.Args, b.Args, c.equivalent)
	}
}

func coordinatesOf(n *expr.Node) ([]*expr.Node, bool) {
	if n.Kind != expr.List || n.Name == expr.Or {
		return nil, false
	}
	var letters []string
	values := map[string]*expr.Node{}
	for _, item := range n.Args {
		name, value := named(item)
		if name == nil || name.Kind != expr.Var || values[name.Name] != nil {
			return nil, false
		}
		letters, values[name.Name] = append(letters, name.Name), value
	}
	slices.Sort(letters)
	coordinates := make([]*expr.Node, len(letters))
	for i, letter := range letters {
		coordinates[i] = values[letter]
	}
	return coordinates, true
}

// sets compares two statements about at most one letter by their solutions.
func (c comparison) sets(a, b *expr.Node) algebra.Truth {
	letters := expr.Point(a, b).Letters()
	if len(letters) > 1 || len(letters) == 0 && a.Name == expr.Commas && b.Name == expr.Commas && isValue(a.Args[0]) && isValue(b.Args[0]) {
		return algebra.Unknown // two bare lists may be sequences, whose repeats matter
	}
	letter := append(letters, "x")[0]
	first, err := Of(a, letter)
	if err != nil {
		return algebra.Unknown
	}
	second, err := Of(b, letter)
	if err != nil {
		return algebra.Unknown
	}
	if first.IsEmpty() && second.IsEmpty() && a.IsEquation() && b.IsEquation() {
		return sameComplexRoots(a, b, letter)
	}
	return first.Equal(second)
}

// sameComplexRoots keeps x² = -4 apart from x² = -9, though neither has a real root.
func sameComplexRoots(a, b *expr.Node, letter string) algebra.Truth {
	first, err := Roots(a, letter)
	second, err2 := Roots(b, letter)
	if err != nil || err2 != nil {
		return algebra.Unknown
	}
	return anyOrder(first, second, algebra.Same)
}

func inOrder(as, bs []*expr.Node, same func(a, b *expr.Node) algebra.Truth) algebra.Truth {
	if len(as) != len(bs) {
		return algebra.No
	}
	result := algebra.Yes
	for i := range as {
		switch same(as[i], bs[i]) {
		case algebra.No:
			return algebra.No
		case algebra.Unknown:
			result = algebra.Unknown
		}
	}
	return result
}
