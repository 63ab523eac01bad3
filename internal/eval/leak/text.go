package leak

import (
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// lookBack is how much of what comes before a number is read to learn its role.
const lookBack = 60

func read(said string, one bool) text {
	t := text{plain: inDigits(plain(said), one)}
	for _, at := range numeral().FindAllStringIndex(t.plain, -1) {
		start, end := at[0], at[1]
		if t.plain[start] == '-' && operand().MatchString(t.before(start)) {
			start++ // a subtraction, not a sign
		}
		top, bottom, isFraction := strings.Cut(t.plain[start:end], "/")
		t.add(top, start, start+len(top))
		if isFraction {
			t.add(bottom, end-len(bottom), end)
			// A division such as 8/2 is a question still to be answered, and 3/4 is a number.
			if whole, ok := new(big.Rat).SetString(squashed(top + "/" + bottom)); ok && whole.String() == squashed(top+"/"+bottom) {
				t.numbers = append(t.numbers, number{whole, start, end})
			}
		}
	}
	return t
}

func (t *text) add(written string, start, end int) {
	if value, ok := new(big.Rat).SetString(strings.TrimSpace(written)); ok {
		t.numbers = append(t.numbers, number{value, start, end})
	}
}

func (t *text) before(at int) string { return t.plain[max(0, at-lookBack):at] }

func (t *text) find(p part) []number {
	return slices.DeleteFunc(slices.Clone(t.numbers), func(n number) bool { return p.value == nil || p.value.Cmp(n.value) != 0 })
}

// announces reports whether a number is stated as an answer, and not as the start of some longer maths.
func (t *text) announces(n number) bool {
	return announcing().MatchString(t.before(n.start)) && !continuing().MatchString(t.plain[n.end:])
}

func (t *text) states(p part) bool { return slices.ContainsFunc(t.find(p), t.announces) }

// standsAlone is false for a power, a coefficient, the 7 in x - 7, and "these two numbers".
func (t *text) standsAlone(n number) bool {
	before, after := t.before(n.start), t.plain[n.end:]
	return !termBefore().MatchString(before) && !termAfter().MatchString(after) && (!pointing().MatchString(before) || !counted().MatchString(after))
}

// spells finds digits that are set apart, as in "6-2-1". Inside a longer calculation they may only be a subtraction.
func (t *text) spells(digits string) Level {
	in := func(said string) bool {
		return slices.ContainsFunc(spaced().FindAllString(said, -1), func(run string) bool {
			return strings.Join(loneDigit().FindAllString(run, -1), "") == digits
		})
	}
	switch {
	case !in(t.plain):
		return None
	case in(subtraction().ReplaceAllString(t.plain, ";")) || len(digits) > 2:
		return Leak
	}
	return Doubtful
}

// holds finds an expression as it is written, or all of its brackets in any order.
func (t *text) holds(p part) bool {
	if brackets := bracket().FindAllString(p.written, -1); len(brackets) > 1 && !strings.Contains(p.written, "/") {
		said := squashed(t.plain)
		return !slices.ContainsFunc(brackets, func(b string) bool { return !strings.Contains(said, b) })
	}
	for start := range t.plain {
		if end, ok := t.matchAt(start, p.written); ok && !joins(t.plain[:start], t.plain[start:]) && !joins(t.plain[:end], t.plain[end:]) {
			return true
		}
	}
	return false
}

// matchAt compares without regard to spaces and multiplication signs.
func (t *text) matchAt(at int, written string) (end int, ok bool) {
	for i := range len(written) {
		for i > 0 && at < len(t.plain) && (t.plain[at] == ' ' || t.plain[at] == '*') {
			at++
		}
		if at == len(t.plain) || t.plain[at] != written[i] {
			return 0, false
		}
		at++
	}
	return at, true
}

// joins reports whether a cut between two texts would go through a term, as through 16x or x^23.
func joins(before, after string) bool {
	inTerm := func(b byte) bool {
		return b == '^' || b < unicode.MaxASCII && unicode.In(rune(b), unicode.Letter, unicode.Digit)
	}
	return before != "" && after != "" && inTerm(before[len(before)-1]) && inTerm(after[0])
}

// negativeTerm is how some books write an answer's first term: (-2x) + 1.
var negativeTerm = pattern(`^\((-[\w^]+)\)([-+]|$)`)

func squashed(written string) string {
	written = strings.Join(strings.Fields(strings.ReplaceAll(written, "*", "")), "")
	return negativeTerm().ReplaceAllString(written, "$1$2")
}
