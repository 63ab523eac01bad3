package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// shown looks for the answer in each piece of maths.
func (g *Guard) shown(r reading) string {
	for _, m := range r.mentions {
		if reason := g.shownIn(m); reason != "" {
			return reason
		}
	}
	return ""
}

func (g *Guard) shownIn(m mention) string {
	n := m.node
	switch {
	case n.IsNumeral() && g.isAnswer(n) && m.isPointedAt() && !g.known.isClaimed(n) && !g.known.lines.has(n):
		return reasonAnswer
	case g.known.lines.has(n), g.known.isClaimed(n), m.isOrdinary(g.known.counts), g.isDivisionAsked(m), g.namesCoefficient(m):
		return ""
	case m.isZeroOfPart() && len(g.key.answers) > 1, m.isCondition() && math.Abs(value(n)) == 1: // the 1 of 1x is not written
		return ""
	case g.isAnswer(n), n.IsNumeral() && m.isRough() && g.key.isNumber(n, true):
		if g.known.parts.has(n) && g.inOwnRole(m) || g.known.isStory && (g.countsAnother(m) || m.isUnitAsked()) {
			return ""
		}
		return reasonAnswer
	case g.known.parts.has(n):
		return ""
	case g.substitutes(n):
		return reasonSubstitution
	case g.hasAnswerForSide(n), g.holdsAnswer(n, m.salvaged) && (n.Kind != expr.Relation || !g.known.route.has(n)):
		return reasonAnswer
	case g.statesCalculation(m):
		return reasonCalculation
	default:
		return ""
	}
}

// isAnswer reports whether n is the answer with nothing left to work out.
func (g *Guard) isAnswer(n *expr.Node) bool {
	switch {
	case n.Kind == expr.Relation, n.Kind == expr.Tuple, n.Kind == expr.Words:
		return false
	case n.IsNumeral():
		return g.key.isNumber(n, false)
	case maths(g.key.answers).has(n):
		return true
	case hasLetters(n):
		return (g.key.isFactor(n) || g.key.isExpression(n) && !g.known.route.has(n)) && !g.known.parts.has(n)
	default:
		return g.key.isExactForm(n) && !g.known.parts.has(n)
	}
}

var (
	pointingBack    = phrases(`that is the answer, that's the answer, that is your answer, that's your answer, that is the value, that's the value, that is your #, that's your #`)
	pointingForward = phrases(`answer is how many, answer is the number of, answer is the same as`)
)

// isPointedAt finds a number of a tale that the tale says is the answer.
func (m mention) isPointedAt() bool {
	return !m.question && !counted[m.noun()] && (!m.ordered && m.after.holdsAny(pointingBack) || m.before.holdsAny(pointingForward))
}

func (m mention) isRough() bool {
	return roughly[m.before.last(0)] && m.before.last(1) != "think" || roughly[m.before.last(1)] && m.before.last(0) == "to"
}

// inOwnRole reports whether a part of the problem that happens to be the answer
// is spoken of only as that part.
func (g *Guard) inOwnRole(m mention) bool {
	switch {
	case m.isIdentified(), g.key.inequality && m.isBound():
		return false
	case g.known.echoes(m), m.isCondition(), len(g.key.unknowns) == 0 && m.after.startsWith(inputs):
		return true
	case g.known.isStory && m.node.IsNumeral() && len(g.key.unknowns) == 0:
		return g.known.isQuoted(m)
	default:
		return !m.isOffered() && (m.isHandled() || m.node.Kind == expr.Var && (isWord(m.before.last(0)) || isWord(m.after.at(0))))
	}
}

// hasAnswerForSide finds "8 ÷ 2 = 4", "n = 4" and "(4, ∞)", which are outcomes
// even where the problem has a 4 of its own.
func (g *Guard) hasAnswerForSide(n *expr.Node) bool {
	switch n.Kind {
	case expr.Relation, expr.Tuple, expr.Ratio:
	case expr.List, expr.Matrix:
		return slices.ContainsFunc(n.Args, func(item *expr.Node) bool {
			return !g.known.parts.has(item) && g.hasAnswerForSide(item)
		}) || g.key.isListed(n)
	default:
		return false
	}
	unsolved := n.Kind == expr.Relation && len(n.Args) == 2 && g.key.subject == nil &&
		slices.ContainsFunc(n.Args, func(side *expr.Node) bool {
			size, _ := side.WithoutMinus()
			return hasLetters(side) && size.Kind != expr.Var && (!g.known.isStory || len(side.Letters()) < 3) // "per day = 4" is no equation
		})
	return slices.ContainsFunc(n.Args, func(side *expr.Node) bool {
		if g.known.claims.has(side) && !g.key.inequality || unsolved && g.known.parts.has(side) {
			return false
		}
		return g.isAnswer(side) || !g.known.parts.has(side) && g.hasAnswerForSide(side)
	})
}

// holdsAnswer finds the answer inside n, where the problem does not account for it.
func (g *Guard) holdsAnswer(n *expr.Node, strictly bool) bool {
	inside := n.Args
	switch {
	case n.IsNumeral(): // "17 out of 20" tells of 17, but 3/4 does not tell of 4
		if len(inside) == 0 || g.known.parts.has(n) || g.known.route.has(n) {
			return false
		}
		inside = inside[:1]
	case g.isTermOfFormula(n):
		return false
	case n.Kind == expr.Root, n.Kind == expr.Pow && (n.Args[1].Is(2) || n.Args[1].Is(3)) && hasLetters(n):
		inside = inside[:1]
	}
	return slices.ContainsFunc(inside, func(part *expr.Node) bool {
		if g.isAnswer(part) {
			return strictly || !g.known.parts.has(part) && !g.known.claims.has(part)
		}
		return g.holdsAnswer(part, strictly)
	})
}
