package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

var comparing = set(`between than above below over under after before exceeds past within`)

// cornered looks for two bounds that leave the answer alone between them, in
// the reply or in it and the tutor's last turn together.
func (g *Guard) cornered(r reading) string {
	const recent = 8 // bounds further apart than this are not read together
	bounds := g.boundsIn(g.earlier)
	first := len(bounds)
	bounds = append(bounds, g.boundsIn(r.mentions)...)
	for i := first; i < len(bounds); i++ {
		if slices.ContainsFunc(bounds[max(0, i-recent):i], func(b float64) bool { return g.isOnlyValue(min(b, bounds[i]), max(b, bounds[i])) }) {
			return reasonRange
		}
	}
	return ""
}

func (g *Guard) boundsIn(mentions []mention) []float64 {
	var bounds []float64
	for _, m := range mentions {
		lead := m.lead()
		switch n := m.node; {
		case !n.IsNumeral() && g.known.parts.has(n):
		case n.Kind == expr.Tuple, n.Kind == expr.Relation && !n.IsEquation():
			for _, side := range n.Args {
				if side.IsNumeral() {
					bounds = append(bounds, value(side))
				}
			}
		case n.IsNumeral() && (comparing[lead.last(0)] || lead.last(2) == "between"):
			bounds = append(bounds, value(n))
		}
	}
	return bounds
}

func (g *Guard) isOnlyValue(low, high float64) bool {
	if whole := math.Floor(low) + 1; whole < high && high <= whole+1 && g.key.has(whole) {
		return true
	}
	const narrow = 0.21 // "between 2.3 and 2.5"
	return low < high && high-low < narrow && g.key.has((low+high)/2)
}
