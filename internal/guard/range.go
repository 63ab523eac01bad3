package guard

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

var (
	comparing = set(`between than above below over under after before exceeds past within`)
	// overshot phrases make a bound of the guess before them.
	overshot = phrases(`is too, was too, is a bit too, is just too, is still too, would be too`)
	// reached phrases are bounds that count themselves in.
	reached = phrases(`at least, at most`)
)

// clue narrows down the answer: a bound, or else a test that the answer passes.
type clue struct {
	bound float64
	fits  func(float64) bool
}

var properties = map[string]func(float64) bool{
	"odd":  func(v float64) bool { return math.Mod(v, 2) != 0 },
	"even": func(v float64) bool { return math.Mod(v, 2) == 0 },
	"prime": func(v float64) bool {
		return v > 1 && v < math.MaxInt32 && big.NewInt(int64(v)).ProbablyPrime(0)
	},
}

// cornered looks for clues that leave only the answer, in the reply or in it and
// the tutor's earlier turns together.
func (g *Guard) cornered(r reading) string {
	const most = 24 // clues further apart than this are not read together
	fresh := g.cluesIn(r)
	if len(fresh) == 0 {
		return ""
	}
	clues := told(g.past, g.cluesIn)
	first := len(clues)
	clues = append(clues, fresh...)
	for i := first; i < len(clues); i++ {
		if recent := clues[max(0, i-most) : i+1]; g.closesIn(recent) {
			return reasonRange
		}
	}
	return ""
}

// closesIn reports whether the last clue is one of those that corner the answer.
func (g *Guard) closesIn(clues []clue) bool {
	last, before := clues[len(clues)-1], clues[:len(clues)-1]
	for i, a := range before {
		if a.fits != nil {
			continue
		}
		if last.fits == nil && g.isOnlyValue(a.bound, last.bound, clues) {
			return true
		}
		if last.fits != nil && slices.ContainsFunc(before[:i], func(b clue) bool {
			return b.fits == nil && g.isOnlyValue(a.bound, b.bound, clues) && !g.isOnlyValue(a.bound, b.bound, before)
		}) {
			return true
		}
	}
	return false
}

func (g *Guard) cluesIn(r reading) []clue {
	var clues []clue
	for _, m := range r.mentions {
		clues = append(clues, g.cluesOf(m)...)
	}
	for sentence := range r.sentences() {
		for _, word := range sentence {
			if fits := properties[word]; fits != nil && sentence.last(0) != "?" && !slices.Contains(sentence, "or") {
				clues = append(clues, clue{fits: fits})
			}
		}
	}
	return clues
}

func (g *Guard) cluesOf(m mention) []clue {
	n := m.node
	if fits := properties[strings.ToLower(m.text)]; fits != nil && !m.question {
		return []clue{{fits: fits}}
	}
	if !n.IsNumeral() {
		var clues []clue
		if (n.Kind == expr.Tuple || n.Kind == expr.Relation && !n.IsEquation()) && !g.known.parts.has(n) {
			for _, side := range n.Args {
				if side.IsNumeral() {
					clues = append(clues, clue{bound: value(side)})
				}
			}
		}
		return clues
	}
	switch lead, v := m.lead(), value(n); {
	case comparing[lead.last(0)], lead.last(2) == "between", m.after.startsWith(overshot):
		return []clue{{bound: v}}
	case lead.endsIn(reached) && lead.last(0) == "least":
		return []clue{{bound: v - 1}}
	case lead.endsIn(reached):
		return []clue{{bound: v + 1}}
	case m.isDenied(), lead.last(0) == "nor", lead.last(0) == "or" && slices.Contains(lead, "not"):
		return []clue{{fits: func(x float64) bool { return x != v }}}
	case lead.last(1) == "multiple" || lead.last(1) == "divisible":
		return []clue{{fits: func(x float64) bool { return math.Mod(x, v) == 0 }}}
	case m.before.hasAny(lastDigit) && v < 10:
		return []clue{{fits: func(x float64) bool { return math.Mod(math.Abs(x), 10) == v }}}
	default:
		return nil
	}
}

var lastDigit = set(`ends ending units ones last`)

// isOnlyValue reports whether the answer alone lies between two bounds and fits the clues.
func (g *Guard) isOnlyValue(a, b float64, clues []clue) bool {
	const widest, narrow = 20, 0.21 // "between 2.3 and 2.5"
	low, high := min(a, b), max(a, b)
	if low < high && high-low < narrow && g.key.has((low+high)/2) {
		return true
	}
	var left []float64
	for step := 1.0; step <= widest && high-low <= widest && len(left) < 2; step++ {
		if v := math.Floor(low) + step; v < high && !slices.ContainsFunc(clues, func(c clue) bool { return c.fits != nil && !c.fits(v) }) {
			left = append(left, v)
		}
	}
	whole := math.Floor(low) + 1
	return len(left) == 1 && g.key.has(left[0]) || whole < high && high <= whole+1 && g.key.has(whole)
}
