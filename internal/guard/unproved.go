package guard

import (
	"math"
	"slices"

	"meno/internal/maths/expr"
)

// implied gives the numbers that a word of a problem stands for.
var implied = map[string][]float64{
	"twice": {2}, "double": {2}, "doubled": {2}, "pair": {2}, "couple": {2}, "both": {2}, "halve": {2, 0.5}, "halved": {2, 0.5},
	"thrice": {3}, "triple": {3}, "tripled": {3}, "treble": {3}, "quadruple": {4}, "quadrupled": {4}, "quarter": {4, 0.25},
	"percent": {100}, "percentage": {100}, "cent": {100}, "week": {7}, "fortnight": {14}, "decade": {10}, "century": {100},
}

// vouched is the maths that a reply may hold while the key is unproved.
type vouched struct {
	parts maths
	sizes []float64
}

func newVouched(k *known, draft reading) *vouched {
	v := &vouched{parts: slices.Clone(k.parts)}
	for _, m := range draft.mentions {
		v.parts = v.parts.with(m.node)
	}
	for _, n := range v.parts {
		if n.IsNumeral() {
			v.sizes = append(v.sizes, math.Abs(value(n)))
		}
		if n.Kind == expr.Percent {
			v.sizes = append(v.sizes, 100, 1)
		}
	}
	for _, word := range wordsOf(k.problem.text + " " + draft.text) {
		v.sizes = append(v.sizes, implied[stem(word)]...)
	}
	return v
}

// unvouched looks for a number that the lesson has not reached. The key cannot
// clear it, for the key may be wrong and the number right.
func (g *Guard) unvouched(r reading) string {
	if g.vouched == nil {
		return ""
	}
	for _, m := range r.mentions {
		if !m.isOrdinary(g.known.counts) && (!m.worded || !m.isUnitAsked()) && !g.vouched.allows(m) {
			return reasonUnproved
		}
	}
	return ""
}

func (v *vouched) allows(m mention) bool {
	switch n := m.node; {
	case v.parts.has(n):
		return true
	case n.Kind == expr.Frac && isWhole(value(n)) && m.isAsked() && !m.isOffered(): // a division
		return v.holds(n.Args[0]) && v.holds(n.Args[1])
	case n.IsEquation() && len(n.Args) == 2 && n.Args[0].IsNumeral() && n.Args[1].IsNumeral(): // "a dozen is 12"
		return v.holds(n)
	case n.Kind == expr.Relation && resultOf(n).IsNumeral() && (isolated(n) != nil || !hasLetters(n)),
		!n.IsNumeral() && isConstant(n) && m.isIdentified():
		return false // old numbers, but a new result
	default:
		return v.holds(n)
	}
}

// holds reports whether every number in n is vouched for.
func (v *vouched) holds(n *expr.Node) bool {
	switch {
	case n.IsNumeral():
		return slices.ContainsFunc(v.sizes, func(size float64) bool { return agree(math.Abs(value(n)), size) })
	case n.Kind == expr.Pow && hasLetters(n.Args[0]) && (n.Args[1].Is(2) || n.Args[1].Is(3)):
		return v.holds(n.Args[0])
	case n.Kind == expr.Root:
		return v.holds(n.Args[0])
	default:
		return !slices.ContainsFunc(n.Args, func(part *expr.Node) bool { return !v.holds(part) })
	}
}
