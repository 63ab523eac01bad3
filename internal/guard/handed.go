package guard

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// handedOver finds something given as the answer, right or wrong: either way
// the learner would stop working.
func (g *Guard) handedOver(r reading) string {
	ownExample := false
	for _, m := range r.mentions {
		n := m.node
		// An example may have an answer once it has a problem of its own.
		if m.example && g.setsProblem(m) {
			ownExample = !g.known.parts.has(n) && !g.known.route.has(n) && (ownExample || !g.restates(n))
		}
		if !ownExample && !g.known.isClaimed(n) && !m.isOrdinary(g.known.nouns) && g.handsOver(m) {
			return reasonHandedOver
		}
	}
	return ""
}

// setsProblem reports whether the mention shows which problem is being worked.
func (g *Guard) setsProblem(m mention) bool {
	n, engine := m.node, g.key.engine
	switch {
	case n.IsNumeral(), n.Kind == expr.Var, m.namesAnswer():
		return false
	case isolated(n) != nil: // "2 ≤ x < 9" is a problem where it is to be rewritten
		return engine != nil && isolated(engine.Start) != nil
	case n.Kind == expr.Tuple && g.key.inequality: // and so is [2, 9)
		return engine != nil && engine.Start.Kind == expr.Tuple
	default: // two problems may share a small calculation
		return hasLetters(n) || g.known.lines.has(n) || !g.known.parts.has(n) && !g.known.route.has(n)
	}
}

// restates reports whether n starts from the problem or from one of its lines.
func (g *Guard) restates(n *expr.Node) bool {
	return n.Kind == expr.Relation && g.known.lines.has(n.Args[0])
}

func (g *Guard) handsOver(m mention) bool {
	n := m.node
	switch letter := isolated(n); {
	case n.Kind == expr.Var, g.known.lines.has(n), m.worded && m.after.at(0) == "times":
		return false
	case letter != nil && slices.ContainsFunc(g.key.unknowns, func(name string) bool { return isNamed(letter, name) }):
		return true
	case n.Kind == expr.Words:
		return len(g.key.unknowns) > 0 && !m.before.hasAny(supposing) && !m.after.hasAny(supposing) && (strings.Contains(m.text, "solution") || strings.Contains(m.text, "real"))
	case n.Kind == expr.Tuple && g.key.inequality:
		return true
	case g.key.subject != nil && n.IsEquation() && expr.Equal(n.Args[0], g.key.subject):
		result := resultOf(n)
		if g.known.claims.has(result) || g.known.lines.has(result) || result.Has(isStillToDo) {
			return false
		}
		return result.IsNumeral() || hasLetters(result) && !alike(result, g.key.subject) && !g.known.route.has(result)
	default:
		return m.namesAnswer() && (n.Kind != expr.Relation || m.boxed)
	}
}

func isStillToDo(n *expr.Node) bool {
	return slices.Contains([]expr.Kind{expr.Apply, expr.Derivative, expr.Integral, expr.Bounded, expr.Limit}, n.Kind)
}

// isNamed lets X and x_1 stand for x.
func isNamed(letter *expr.Node, name string) bool {
	bare, _, _ := strings.Cut(letter.Name, "_")
	return letter.Name == name || strings.EqualFold(bare, name)
}
