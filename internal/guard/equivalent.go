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
	const mostJudged, largest, spare = 3, 30, 2
	judged := 0
	for _, m := range r.mentions {
		n := m.node
		if !g.isInAnswersLetters(n) || g.known.parts.has(n) || g.known.route.has(n) || g.known.isClaimed(n) || m.isOrdinary(nil) {
			continue
		}
		if g.key.isCurve(n) && !slices.ContainsFunc(g.known.lines, g.key.isCurve) {
			return reasonAnswer
		}
		if judged < mostJudged && n.Size() <= largest && !n.HasKind(expr.Series) && !n.HasKind(expr.Factorial) && powers(n) <= powers(g.key.engine.Answer())+spare {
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

// powers measures how much there is to multiply out. It is NaN if an exponent has letters.
func powers(n *expr.Node) float64 {
	total := 0.0
	for _, arg := range n.Args {
		total += powers(arg)
	}
	if n.Kind == expr.Pow {
		return max(total, 1) * math.Abs(value(n.Args[1]))
	}
	return total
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
