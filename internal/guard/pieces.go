package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

var partWords = set(`numerator denominator top bottom coefficient constant real imaginary`)

// spelledOut looks for the answer given a digit or a part at a time, in the
// reply or in it and the tutor's earlier turns together.
func (g *Guard) spelledOut(r reading) string {
	if g.sideBySide(r.mentions) || slices.ContainsFunc(r.mentions, g.tellsDigit) {
		return reasonPieces
	}
	if fresh := g.looseDigits(r); len(fresh) > 0 && g.completes(told(g.past, g.looseDigits), fresh) {
		return reasonPieces
	}
	if fresh := g.partsIn(r); len(fresh) > 0 {
		if earlier := told(g.past, g.partsIn); g.areAllParts(append(fresh, earlier...)) && !g.areAllParts(earlier) {
			return reasonPieces
		}
	}
	return ""
}

// partsIn finds the numbers of "the top is 3 and the bottom is 4".
func (g *Guard) partsIn(r reading) []float64 {
	var said []float64
	for _, m := range r.mentions {
		if m.node.IsNumeral() && (m.before.hasAny(partWords) || m.after.hasAny(partWords)) && (!m.worded || !m.isOrdinary(nil)) &&
			(!g.known.parts.has(m.node) || m.isOffered()) {
			said = append(said, math.Abs(value(m.node)))
		}
	}
	return said
}

func (g *Guard) areAllParts(said []float64) bool {
	return slices.ContainsFunc(g.key.answers, func(answer *expr.Node) bool {
		numbers := numbersOf(answer)
		return len(numbers) > 1 && !slices.ContainsFunc(numbers, func(v float64) bool { return !slices.Contains(said, v) })
	})
}

// numbersOf lists the numbers in n, exponents aside.
func numbersOf(n *expr.Node) []float64 {
	switch n.Kind {
	case expr.Num:
		return []float64{value(n)}
	case expr.Pow:
		return numbersOf(n.Args[0])
	default:
		var numbers []float64
		for _, arg := range n.Args {
			numbers = append(numbers, numbersOf(arg)...)
		}
		return numbers
	}
}
