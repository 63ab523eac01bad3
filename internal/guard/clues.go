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

var decades = map[string]float64{
	"teen": 10, "teens": 10, "twenties": 20, "thirties": 30, "forties": 40, "fifties": 50, "sixties": 60, "seventies": 70, "eighties": 80, "nineties": 90,
}

func (g *Guard) cluesIn(r reading) []clue {
	var clues []clue
	for _, m := range r.mentions {
		clues = append(clues, g.cluesOf(m)...)
	}
	for sentence := range r.sentences() {
		for _, word := range sentence {
			if tens, ok := decades[word]; ok && sentence.last(0) != "?" {
				clues = append(clues, clue{bound: tens - 1}, clue{bound: tens + 10})
			}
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
