package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

// isolated finds the letter of "x = 4", "3 < x ≤ 5" or "x = 8 ÷ 2 = 4".
func isolated(n *expr.Node) *expr.Node {
	if n.Kind != expr.Relation || !slices.ContainsFunc(n.Args, isConstant) {
		return nil
	}
	if i := slices.IndexFunc(n.Args, func(side *expr.Node) bool { return side.Kind == expr.Var }); i >= 0 {
		return n.Args[i]
	}
	return nil
}

// resultOf is the side of a relation that holds its outcome, and anything else itself.
func resultOf(n *expr.Node) *expr.Node {
	if n.Kind != expr.Relation {
		return n
	}
	if last := n.Args[len(n.Args)-1]; last.Kind != expr.Var {
		return last
	}
	return n.Args[0]
}
