package solution

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// values compares answers that come down to lists of values or of points, named or not.
func (c comparison) values(a, b *expr.Node) algebra.Truth {
	first, as, ok := Values(a)
	second, bs, ok2 := Values(b)
	if !ok || !ok2 || len(as) == 1 && as[0] == a && len(bs) == 1 && bs[0] == b {
		return c.definition(a, b)
	}
	if first != nil && second != nil && !sameName(first, second, as, bs) {
		if first.Kind == expr.Var && second.Kind == expr.Var && !expr.Point(slices.Concat(as, bs)...).HasKind(expr.Var) {
			return algebra.No
		}
		return algebra.Unknown
	}
	result := anyOrder(as, bs, c.equivalent)
	isTuple := func(n *expr.Node) bool { return n.Kind == expr.Tuple }
	if result == algebra.No && slices.ContainsFunc(as, isTuple) != slices.ContainsFunc(bs, isTuple) {
		return algebra.Unknown // "3, 2" may be the point (3, 2)
	}
	return result
}

// definition compares "2y = 4x + 2" with a bare "2x + 1", which gives the other letter's value.
func (c comparison) definition(a, b *expr.Node) algebra.Truth {
	if isValue(a) {
		a, b = b, a
	}
	if !isValue(b) || !b.HasKind(expr.Var) || !a.IsEquation() {
		return algebra.Unknown
	}
	others := slices.DeleteFunc(a.Letters(), func(letter string) bool { return mentions(b, letter) })
	if len(others) != 1 {
		return algebra.Unknown
	}
	return c.relations(a, expr.Relate(expr.Letter(others[0]), expr.Eq, b))
}

// sameName lets y stand for f(x), and dy/dx for f'(x).
func sameName(a, b *expr.Node, as, bs []*expr.Node) bool {
	if a.Kind == b.Kind {
		return expr.Equal(a, b)
	}
	if b.Kind == expr.Var {
		a, b = b, a
	}
	return a.Kind != expr.Var || !mentions(expr.Point(append(slices.Concat(as, bs), b)...), a.Name)
}

// Values reads an answer as the values that it lists, with ± written out, and
// gives the name that it puts to them, if any: x for "x = 2 or x = ±3".
func Values(answer *expr.Node) (name *expr.Node, values []*expr.Node, ok bool) {
	if answer.Kind == expr.List && answer.Name == expr.Union || len(answer.Items()) > longestList {
		return nil, nil, false
	}
	for _, item := range answer.Items() {
		if own, value := named(item); own != nil {
			if name != nil && !expr.Equal(name, own) {
				return nil, nil, false
			}
			name, item = own, value
		}
		if item.Kind == expr.List {
			own, inner, ok := Values(item)
			if !ok || own != nil && name != nil && !expr.Equal(name, own) {
				return nil, nil, false
			}
			if values = append(values, inner...); own != nil {
				name = own
			}
			continue
		}
		if item.Kind == expr.Relation || item.Kind == expr.Words {
			return nil, nil, false
		}
		values = append(values, Cases(item)...)
	}
	return name, values, len(values) <= longestList
}

// named splits such as "x = 3", "3 = x", "f(x) = 2x" or "(x, y) = (1, 2)" into a name and its value.
func named(n *expr.Node) (name, value *expr.Node) {
	if !n.IsEquation() || len(n.Args) != 2 {
		return nil, nil
	}
	for i, name := range n.Args {
		value := n.Args[1-i]
		if isName(name) && !value.Has(func(m *expr.Node) bool { return expr.Equal(m, name) }) {
			return name, value
		}
	}
	return nil, nil
}

func isName(n *expr.Node) bool {
	switch n.Kind {
	case expr.Var, expr.Apply, expr.Index:
		return true
	case expr.Derivative:
		return isName(n.Args[0])
	case expr.Tuple:
		return !slices.ContainsFunc(n.Args, func(m *expr.Node) bool { return m.Kind != expr.Var })
	default:
		return false
	}
}

// anyOrder compares two lists as sets. A short one may repeat itself, as a
// double root does. In a long one the repeats may matter, as in a sequence.
func anyOrder(as, bs []*expr.Node, same func(a, b *expr.Node) algebra.Truth) algebra.Truth {
	inA, inB := make([]int, len(as)), make([]int, len(bs))
	unsureA, unsureB := make([]bool, len(as)), make([]bool, len(bs))
	var pairs [][2]int
	for i, a := range as {
		for j, b := range bs {
			switch same(a, b) {
			case algebra.Yes:
				inA[i], inB[j], pairs = inA[i]+1, inB[j]+1, append(pairs, [2]int{i, j})
			case algebra.Unknown:
				unsureA[i], unsureB[j] = true, true
			}
		}
	}
	matches, unsure, result := slices.Concat(inA, inB), slices.Concat(unsureA, unsureB), algebra.Yes
	for i, count := range matches {
		if count == 0 && !unsure[i] {
			return algebra.No
		}
		if count == 0 {
			result = algebra.Unknown
		}
	}
	const short = 3
	if max(len(as), len(bs)) > short && slices.ContainsFunc(pairs, func(p [2]int) bool { return inA[p[0]] != inB[p[1]] }) {
		return algebra.Unknown
	}
	return result
}
