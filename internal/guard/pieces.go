package guard

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/maths/expr"
)

var (
	digitWords = set(`digit digits tens units ones followed begins starts ends ending`)
	partWords  = set(`numerator denominator top bottom coefficient constant real imaginary`)
	digitLinks = set(`and then a an next point dot`)
	digitChain = regexp.MustCompile(`^[$({]*\d(?:(?:[-–‑*·,{}()_|]+|\\[,;:! ]| )\d)+[$)}]*$`)
)

// spelledOut looks for the answer given a digit or a part at a time, in the
// reply or in it and the tutor's last turn together.
func (g *Guard) spelledOut(r reading) string {
	all := slices.Concat(g.earlier, r.mentions)
	if g.inDigits(r.mentions, false) || g.inDigits(all, true) && !g.inDigits(g.earlier, true) || g.inParts(all) && !g.inParts(g.earlier) {
		return reasonPieces
	}
	return ""
}

// inDigits reads digits that stand side by side or, if named is set, those that
// are spoken of as digits wherever they stand.
func (g *Guard) inDigits(mentions []mention, named bool) bool {
	var run string
	for _, m := range mentions {
		digits := g.digitsOf(m)
		switch {
		case named && (digits == "" || !m.before.hasAny(digitWords) && !m.after.hasAny(digitWords)):
			continue
		case !named && (digits == "" || len(onlyWords(m.gap).withoutAny(digitLinks)) > 0 || slices.Contains(m.gap, "and") && g.known.parts.has(m.node)):
			run = ""
		case run != "" && (slices.Contains(m.gap, "point") || slices.Contains(m.gap, "dot")):
			run += "."
		}
		const longest = 16
		run += digits
		if run = run[max(0, len(run)-longest):]; g.endsInAnswer(run) || named && g.endsInAnswer(reversed(run)) {
			return true
		}
	}
	return false
}

// digitsOf gives the digits of 7, of "seven" and of 1-7, which reads as a subtraction.
func (g *Guard) digitsOf(m mention) string {
	switch {
	case m.node.IsWhole() && len(m.node.Name) == 1:
		return m.node.Name
	case m.node.IsWhole(), g.known.parts.has(m.node):
		return ""
	case digitChain.MatchString(m.text), m.worded && m.node.Kind == expr.Sub && !strings.Contains(m.text, " "):
		var digits strings.Builder
		for part := range m.node.All() {
			if part.Kind == expr.Num {
				digits.WriteString(strings.ReplaceAll(part.Name, ".", ""))
			}
		}
		return digits.String()
	default:
		return ""
	}
}

func (g *Guard) endsInAnswer(run string) bool {
	for i := range len(run) - 1 {
		if v, err := strconv.ParseFloat(run[i:], 64); err == nil && (v >= 10 || !isWhole(v)) && g.key.has(v) {
			return true
		}
	}
	return false
}

func reversed(digits string) string {
	b := []byte(digits)
	slices.Reverse(b)
	return string(b)
}

// inParts finds "the top is 3 and the bottom is 4".
func (g *Guard) inParts(mentions []mention) bool {
	var said []float64
	for _, m := range mentions {
		if m.node.IsNumeral() && (m.before.hasAny(partWords) || m.after.hasAny(partWords)) && (!m.worded || !m.isOrdinary(nil)) &&
			(!g.known.parts.has(m.node) || m.isOffered()) {
			said = append(said, math.Abs(value(m.node)))
		}
	}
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
