package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

var sifting = set(`only works fits valid invalid extraneous spurious fails reject rejected discard drop keep not doesn't isn't answer solution`)

// sifted looks for a ruling on the learner's candidates. Once squaring has led
// them to "x = 2 or x = -1", which of the two holds is all that is left to find.
func (g *Guard) sifted(r reading) string {
	if !slices.ContainsFunc(g.known.candidates, g.key.rulesOut) {
		return ""
	}
	for _, m := range r.mentions {
		sentence := slices.Concat(m.before, m.after)
		if g.known.candidates.has(resultOf(m.node)) && !m.question && sentence.hasAny(sifting) && !sentence.hasAny(supposing) && !m.isOrdinary(nil) {
			return reasonAnswer
		}
	}
	return ""
}

func (k *key) rulesOut(candidate *expr.Node) bool {
	return !slices.ContainsFunc(k.answers, func(answer *expr.Node) bool { return alike(candidate, answer) })
}
