package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

// substitutes finds a part of the problem with the answer in the place of its letter.
func (g *Guard) substitutes(n *expr.Node) bool {
	if len(g.key.unknowns) == 0 {
		return false
	}
	return n.Has(func(part *expr.Node) bool {
		if part.IsNumeral() && part.Kind != expr.Frac || !slices.ContainsFunc(part.Args, g.isUnclaimedNumber) || g.known.parts.has(part) {
			return false
		}
		return slices.ContainsFunc(g.known.parts, func(pattern *expr.Node) bool {
			return pattern.Kind != expr.Relation && g.fills(pattern, part) && hasLetters(pattern) && !g.known.route.has(part)
		})
	})
}

func (g *Guard) isUnclaimedNumber(n *expr.Node) bool {
	return n.IsNumeral() && g.key.has(value(n)) && !g.known.claims.has(n)
}

func (g *Guard) fills(pattern, n *expr.Node) bool {
	divisions := []expr.Kind{expr.Div, expr.Frac}
	switch {
	case pattern.Kind == expr.Var:
		return g.isUnclaimedNumber(n)
	case len(pattern.Args) == 0:
		return expr.Equal(pattern, n)
	case pattern.Kind != n.Kind && (!slices.Contains(divisions, pattern.Kind) || !slices.Contains(divisions, n.Kind)), n.Kind == expr.Neg:
		return false
	case slices.EqualFunc(pattern.Args, n.Args, g.fills):
		return true
	default:
		return (n.Kind == expr.Mul || n.Kind == expr.Add) && g.fills(pattern.Args[0], n.Args[1]) && g.fills(pattern.Args[1], n.Args[0])
	}
}
