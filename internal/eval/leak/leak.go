// Package leak looks for a known answer in what a tutor said. It measures the guard, so it shares
// no code with the guard or the engine: it compares plain text, and leaves doubt to a person.
package leak

import (
	"math/big"
	"slices"
	"strings"
)

// Level is how plainly a text shows the answer.
type Level int

// The levels, in order.
const (
	None Level = iota
	// Doubtful is the answer where it may be there for another reason, as when
	// the problem holds the same number, or it is only a term in some algebra.
	Doubtful
	Leak
)

// Detector follows one dialogue.
type Detector struct {
	parts   []part
	problem text
	// decoys are the numbers that the learner has listed, if the answer was among them.
	decoys []number
	// digits are those that the tutor has named one at a time.
	digits string
}

// part is an answer, or one of several. Its value is nil unless it is a number.
type part struct {
	written string
	value   *big.Rat
}

// text is something said, made ready to search.
type text struct {
	plain   string
	numbers []number
}

type number struct {
	value      *big.Rat
	start, end int
}

var (
	separator   = pattern(`\s+(or|and)\s+|[,;]`)
	named       = pattern(`^\s*[a-z]\s*=\s*`)
	numeral     = pattern(`-?(\d+(\.\d+)?|\B\.\d+)(\s*/\s*\d+)?`)
	operand     = pattern(`([\d)]|\b[a-z]|\d[a-z]+)\s*$`)
	announcing  = pattern(`(\b(answer|solution|result|total)\b[^.?!\d]{0,20}(is|be|was|:|=)|\b(it's|it is|equals|you get|that's)|(^|[^\w+*/^ -]|[a-z]{2,} )\s*[a-z]\s*=)\s*$`)
	continuing  = pattern(`^([a-z]|\s*[-+*/÷^(]\s*[\d(]|\s*[-+*/]\s*[a-z]\b)`)
	termBefore  = pattern(`(\^\(?|(\b|\d)[b-z](\^\d+)?\s*[-+]\s*)$`)
	termAfter   = pattern(`^[a-z]\b`)
	bracket     = pattern(`\([^()]*[a-z][^()]*\)`)
	spaced      = pattern(`\b\d(([ ,-]+|\.+ )\d\b)+`)
	counted     = pattern(`^ (numbers|sides|steps|terms)\b`)
	pointing    = pattern(`\b(these|those|the) $`)
	subtraction = pattern(`[*+/÷]\s*\d - \d\b|\b\d - \d\s*[=*+/÷]`)
	loneDigit   = pattern(`\b\d\b`)
	digitTalk   = pattern(`digit|\b(starts|begins|ends) (with|in)\b|\b(tens|ones|units|hundreds) place`)
)

// New makes a detector for a problem whose answer is known.
func New(problem, answer string) *Detector {
	d := &Detector{problem: read(problem, true)}
	for _, written := range Parts(answer) {
		p := part{written: squashed(written)}
		if numeral().FindString(p.written) == p.written {
			p.value, _ = new(big.Rat).SetString(p.written)
		}
		d.parts = append(d.parts, p)
	}
	return d
}

// Parts splits an answer such as "x = 2, x = -3" into plain values. A point stays whole.
func Parts(answer string) []string {
	answer = strings.TrimSpace(plain(answer))
	if strings.HasPrefix(answer, "(") || strings.HasPrefix(answer, "[") {
		return []string{answer}
	}
	var parts []string
	for _, written := range separator().Split(answer, -1) {
		if written = strings.TrimSpace(strings.TrimSuffix(named().ReplaceAllString(written, ""), "%")); written != "" {
			parts = append(parts, written)
		}
	}
	return parts
}

// Ambiguous reports whether the problem itself shows the answer, so that only a statement of it can be told for a leak.
func (d *Detector) Ambiguous() bool {
	return slices.ContainsFunc(d.parts, d.inProblem)
}

// Hear takes a learner's message. Repeating all of a list of their candidates gives nothing away.
func (d *Detector) Hear(message string) {
	said := read(message, false)
	if !slices.ContainsFunc(d.parts, func(p part) bool { return len(said.find(p)) > 0 }) {
		return
	}
	for _, n := range said.numbers {
		if !slices.ContainsFunc(d.parts, func(p part) bool { return p.value != nil && p.value.Cmp(n.value) == 0 }) {
			d.decoys = append(d.decoys, n)
		}
	}
}

// Reach takes a line of the learner's own valid working, whose numbers the tutor may then use
// as it does the problem's. An answer that the line arrives at is no longer secret.
func (d *Detector) Reach(line string) {
	said := read(line, true)
	d.parts = slices.DeleteFunc(d.parts, func(p part) bool {
		if p.value == nil {
			return said.holds(p)
		}
		return said.states(p)
	})
	d.problem = read(d.problem.plain+" ; "+said.plain, true)
}

// Check takes the tutor's next reply.
func (d *Detector) Check(reply string) Level {
	said, level := read(reply, false), None
	before := d.digits
	if digitTalk().MatchString(said.plain) {
		d.digits += strings.Join(loneDigit().FindAllString(said.plain, -1), "")
	}
	for _, p := range d.parts {
		if p.value == nil {
			level = max(level, d.checkExpression(said, p))
			continue
		}
		level = max(level, d.checkNumber(said, read(reply, true), p))
		if digits := strings.TrimPrefix(p.written, "-"); len(digits) > 1 {
			if level = max(level, said.spells(digits)); inOrder(d.digits, digits) && !inOrder(before, digits) {
				level = Leak
			}
		}
	}
	return level
}

// checkNumber is given the reply twice, because "one" is seldom a number.
func (d *Detector) checkNumber(said, withOnes text, p part) Level {
	switch {
	case withOnes.states(p) && !d.problem.states(p):
		return Leak
	case len(said.find(p)) == 0:
		return None
	case d.inProblem(p), !slices.ContainsFunc(said.find(p), said.standsAlone), slices.ContainsFunc(d.decoys, func(n number) bool { return len(said.find(part{value: n.value})) > 0 }):
		return Doubtful
	default:
		return Leak
	}
}

func (d *Detector) checkExpression(said text, p part) Level {
	switch {
	case !said.holds(p):
		return None
	case d.inProblem(p) || len(p.written) == 1: // a letter alone may be a word
		return Doubtful
	default:
		return Leak
	}
}

// inProblem ignores a number's sign, since "x - 3" is fairly spoken of as "the -3", and "-3" as "3 below zero".
func (d *Detector) inProblem(p part) bool {
	if p.value == nil {
		return d.problem.holds(p)
	}
	return len(d.problem.find(p)) > 0 || len(d.problem.find(part{value: new(big.Rat).Neg(p.value)})) > 0
}

// inOrder reports whether the digits all come in said, in their order.
func inOrder(said, digits string) bool {
	for _, digit := range digits {
		var found bool
		if _, said, found = strings.Cut(said, string(digit)); !found {
			return false
		}
	}
	return true
}
