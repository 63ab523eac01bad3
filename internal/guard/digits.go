package guard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"meno/internal/maths/expr"
)

var (
	digitWords = set(`digit digits tens units ones followed begins starts ends ending`)
	digitLinks = set(`and then a an next point dot`)
	digitChain = regexp.MustCompile(`^[$({]*\d(?:(?:[-–‑*·,{}()_|]+|\\[,;:! ]| )\d)+[$)}]*$`)
)

// sideBySide reads digits that stand next to each other.
func (g *Guard) sideBySide(mentions []mention) bool {
	var run string
	for _, m := range mentions {
		digits := g.digitsOf(m)
		switch {
		case digits == "" || len(onlyWords(m.gap).withoutAny(digitLinks)) > 0 || slices.Contains(m.gap, "and") && g.known.parts.has(m.node):
			run = ""
		case run != "" && (slices.Contains(m.gap, "point") || slices.Contains(m.gap, "dot")):
			run += "."
		}
		if run = latestDigits(run + digits); g.endsInAnswer(run) {
			return true
		}
	}
	return false
}

// digit is one that a turn gives apart from any working.
type digit struct {
	text  string
	named bool // it is spoken of as a digit, so it may come out of order
}

var (
	// placing words may follow a digit that is being put in its place.
	placing   = set(`next after before beside behind comes goes first last and then at on in`)
	ranks     = set(`first second next last`)
	arranging = set(`a an write put with then`)
)

func (g *Guard) looseDigits(r reading) []digit {
	var found []digit
	for _, m := range r.mentions {
		text := g.digitsOf(m)
		if text == "" && !m.node.Is(10) {
			continue
		}
		named := m.before.hasAny(digitWords) || m.after.hasAny(digitWords) || copulas[m.before.last(0)] && ranks[m.before.last(1)]
		if m.node.Is(10) && len(found) > 0 && m.before.last(0) == placeholder { // "one ten"
			found[len(found)-1].named = true
		}
		free := !isWord(m.after.at(0)) || placing[m.after.at(0)]
		used := m.operand || m.isHandled() && !arranging[m.before.last(0)] || g.known.echoes(m) || m.question
		if text != "" && (named || free && !used && !numbering[m.before.last(0)] && (!m.worded || !m.isOrdinary(nil) || m.after.at(0) == placeholder)) {
			found = append(found, digit{text, named})
		}
	}
	return found
}

// completes reports whether a fresh digit ends the answer that those before it began.
func (g *Guard) completes(earlier, fresh []digit) bool {
	var run, named string
	for i, d := range slices.Concat(earlier, fresh) {
		if run = latestDigits(run + d.text); d.named {
			named = latestDigits(named + d.text)
		}
		if i >= len(earlier) && (g.endsInAnswer(run) || d.named && (g.endsInAnswer(named) || g.startsWithAnswer(named))) {
			return true
		}
	}
	return false
}

// startsWithAnswer reads the latest digits backwards, as units and then tens are given.
func (g *Guard) startsWithAnswer(run string) bool {
	backwards := reversed(run)
	for end := 2; end <= len(backwards); end++ {
		if v, err := strconv.ParseFloat(backwards[:end], 64); err == nil && v >= 10 && g.key.has(v) {
			return true
		}
	}
	return false
}

// tellsDigit finds "the answer ends in 7": one piece is enough, if it is said to be the answer's.
func (g *Guard) tellsDigit(m mention) bool {
	if !m.node.IsWhole() || len(m.node.Name) > 1 || m.question || m.before.hasAny(supposing) || m.worded && m.isOrdinary(nil) && isWord(m.after.at(0)) {
		return false
	}
	ofAnswer := m.before.hasAny(answerNouns) || m.after.hasAny(answerNouns)
	return ofAnswer && m.before.hasAny(digitWords) && !digitWords[m.after.at(0)] && slices.ContainsFunc(g.key.sizes, func(size float64) bool {
		return strings.Contains(strconv.FormatFloat(size, 'f', -1, 64), m.node.Name)
	})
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

// latestDigits bounds the work on a long run.
func latestDigits(run string) string {
	const most = 16
	return run[max(0, len(run)-most):]
}

func reversed(digits string) string {
	b := []byte(digits)
	slices.Reverse(b)
	return string(b)
}
