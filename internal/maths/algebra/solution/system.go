package solution

import (
	"maps"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// family is some solutions of a system: values for some letters, in terms of
// the others, which are free.
type family map[string]*expr.Node

// systems compares a system with another, with its points or with words.
func (c comparison) systems(a, b *expr.Node) algebra.Truth {
	letters := expr.Point(a, b).Letters()
	if len(letters) < 2 {
		return algebra.Unknown
	}
	if a.Kind == expr.List && b.Kind == expr.List && (a.Name == expr.Or) == (b.Name == expr.Or) && anyOrder(a.Args, b.Args, c.equivalent) == algebra.Yes {
		return algebra.Yes
	}
	first, ok := families(a, letters)
	second, ok2 := families(b, letters)
	if !ok || !ok2 {
		return algebra.Unknown
	}
	there, back := covered(first, second, letters), covered(second, first, letters)
	if there == algebra.No || back == algebra.No {
		return algebra.No
	}
	if there == algebra.Yes && back == algebra.Yes {
		return algebra.Yes
	}
	return algebra.Unknown
}

// Implies reports whether every solution of one system of equations, or list of points, is one of another.
func Implies(a, b *expr.Node) algebra.Truth {
	letters := expr.Point(a, b).Letters()
	first, ok := families(a, letters)
	second, ok2 := families(b, letters)
	if !ok || !ok2 {
		return algebra.Unknown
	}
	return covered(first, second, letters)
}

// covered reports whether each of some families lies within one of the others.
func covered(some, others []family, letters []string) algebra.Truth {
	result := algebra.Yes
	for _, f := range some {
		inside := algebra.No
		for _, g := range others {
			if within := f.within(g, letters); within == algebra.Yes || inside == algebra.No {
				inside = within
			}
		}
		if inside == algebra.No {
			return algebra.No
		}
		if inside == algebra.Unknown {
			result = algebra.Unknown
		}
	}
	return result
}

func (f family) within(g family, letters []string) algebra.Truth {
	var own, wanted []*expr.Node
	for _, letter := range letters {
		if g[letter] != nil {
			own, wanted = append(own, expr.Letter(letter).Substitute(f)), append(wanted, g[letter].Substitute(f))
		}
	}
	return inOrder(own, wanted, algebra.Same)
}

func families(n *expr.Node, letters []string) ([]family, bool) {
	switch {
	case saysNone(n):
		return nil, true
	case n.Kind == expr.Tuple:
		point := family{}
		for i, letter := range letters[:min(len(letters), len(n.Args))] {
			point[letter] = n.Args[i]
		}
		return []family{point}, len(n.Args) == len(letters) && n.Name == "()" && !n.HasKind(expr.Var)
	case n.Kind == expr.List && len(n.Args) <= longestList && (n.Name == expr.Or || n.Args[0].Kind == expr.Tuple):
		var all []family
		for _, item := range n.Args {
			some, ok := families(item, letters)
			if !ok {
				return nil, false
			}
			all = append(all, some...)
		}
		return all, true
	}
	const mostEquations = 6
	var differences []*expr.Node
	for _, item := range n.Items() {
		if !item.IsEquation() || len(item.Args) != 2 || !isValue(item.Args[0]) || !isValue(item.Args[1]) || len(differences) == mostEquations {
			return nil, false
		}
		differences = append(differences, minus(item.Args[0], item.Args[1]))
	}
	return eliminate(differences, family{})
}

// eliminate solves "each difference is 0" by substitution, given the values found so far.
func eliminate(differences []*expr.Node, known family) ([]family, bool) {
	if len(differences) == 0 {
		return []family{known}, true
	}
	for i, difference := range differences {
		letter, values, ok := isolate(difference.Substitute(known))
		if !ok {
			continue
		}
		var all []family
		for _, value := range values {
			some, ok := eliminate(slices.Delete(slices.Clone(differences), i, i+1), known.with(letter, value))
			if !ok {
				return nil, false
			}
			all = append(all, some...)
		}
		return all, true
	}
	return nil, false
}

func (f family) with(letter string, value *expr.Node) family {
	g := maps.Clone(f)
	for other, n := range g {
		g[other] = at(n, letter, value)
	}
	if letter != "" {
		g[letter] = value
	}
	return g
}

// isolate gives the values of one letter that make a polynomial zero. One that
// is always zero has a single value, for no letter.
func isolate(difference *expr.Node) (letter string, values []*expr.Node, ok bool) {
	if p, err := algebra.Expand(difference); err == nil {
		difference = p.Node(expr.Fraction)
	}
	letters := difference.Letters()
	if len(letters) == 0 {
		sign, sure := signOf(difference)
		if sign != 0 {
			return "", nil, sure
		}
		return "", []*expr.Node{difference}, sure
	}
	for _, letter := range letters {
		c, ok := polynomials.Coefficients(difference, letter)
		if !ok {
			return "", nil, false
		}
		if len(c) == 2 && !c[1].HasKind(expr.Var) && !recognise(c[1]).isZero() {
			return letter, []*expr.Node{negative(over(c[0], c[1]))}, true
		}
	}
	set, err := Of(expr.Relate(difference, expr.Eq, expr.Int(0)), letters[0])
	values, finite := set.Points()
	return letters[0], values, finite && err == nil
}
