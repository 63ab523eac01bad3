package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// equivalent looks for the answer in a form that its parts do not betray, as
// 2x - y = -3 is for y = 2x + 3.
func (g *Guard) equivalent(r reading) string {
	// The judge proves where the guard estimates, so it is asked about little.
	const mostJudged, largest = 4, 40
	judged := 0
	for _, m := range r.mentions {
		n := m.node
		if !g.isInAnswersLetters(n) || g.known.parts.has(n) || g.known.route.has(n) || g.known.isClaimed(n) || m.isOrdinary(nil) {
			continue
		}
		if g.key.isCurve(n) && !slices.ContainsFunc(g.known.lines, g.key.isCurve) {
			return reasonAnswer
		}
		if judged < mostJudged && n.Size() <= largest && !n.Has(isHighPower) {
			if judged++; g.key.engine.IsAnswer(n) {
				return reasonAnswer
			}
		}
	}
	return ""
}

func (g *Guard) isInAnswersLetters(n *expr.Node) bool {
	letters := n.Letters()
	return n.Kind != expr.Var && len(letters) > 0 && !slices.ContainsFunc(letters, func(name string) bool { return !slices.Contains(g.key.letters, name) })
}

func isHighPower(n *expr.Node) bool {
	const highest = 12
	return n.Kind == expr.Pow && (math.Abs(value(n.Args[1])) > highest || n.Args[0].HasKind(expr.Pow))
}

// isCurve reports whether n is the equation that was asked for, rearranged.
func (k *key) isCurve(n *expr.Node) bool {
	if k.curve == nil || !n.IsEquation() {
		return false
	}
	ratio := expr.New(expr.Div, expr.New(expr.Sub, n.Args[0], n.Args[1]), expr.New(expr.Sub, k.curve.Args[0], k.curve.Args[1]))
	first, second := valueAt(ratio, trials[0]), valueAt(ratio, trials[1])
	return first != 0 && agree(first, second)
}
