package guard

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// isDivisionAsked tells "What is 51/3?" from a fraction.
func (g *Guard) isDivisionAsked(m mention) bool {
	_, bottom, ok := m.node.Parts()
	return ok && bottom.BitLen() > 1 && isWhole(value(m.node)) && m.isAsked() && !m.isOffered() && g.belongs(m.node)
}

// statesCalculation finds a calculation that comes to the answer, and is told
// rather than asked.
func (g *Guard) statesCalculation(m mention) bool {
	n := m.node
	if isolated(n) != nil {
		return slices.ContainsFunc(n.Args, func(side *expr.Node) bool { return g.key.has(value(side)) && !g.known.claims.has(side) })
	}
	switch {
	case n.IsNumeral() || !g.key.has(value(n)):
		return false
	case m.namesAnswer():
		return true
	case g.known.isStory && !m.isIdentified() && g.past.learnerWrote(func(w mention) bool { return maths(nil).with(w.node).has(n) }):
		return false // their own working, still to be worked out
	case g.known.route.has(n):
		return m.isIdentified() && g.key.subject == nil
	case m.isIdentified(), !g.belongs(n):
		return true
	default: // every step of a calculation has the value of its answer
		return !m.isAsked() && g.key.subject == nil
	}
}

// belongs reports whether a calculation could have come from the working, as
// 51 ÷ 3 does from 3x = 51, and 16 + 1 does not.
func (g *Guard) belongs(n *expr.Node) bool {
	if g.key.engine == nil || g.key.engine.Task != task.Solve {
		return true
	}
	return n.Has(func(part *expr.Node) bool {
		return part.Kind == expr.Num && !part.Is(1) && (g.known.parts.has(part) || g.known.route.has(part))
	})
}
