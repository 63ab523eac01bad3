package solve

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// JoinQuantities makes one span of "2 hours 30 minutes" or "6 dollars and 50 cents", in the first unit.
func JoinQuantities(spans []expr.Span) []expr.Span {
	var joined []expr.Span
	for _, s := range spans {
		// The first unit's name is among the words before the second number.
		adjoins := len(s.Before) < 2 || len(s.Before) == 2 && s.Before[1] == "and"
		if n := len(joined); n > 0 && s.Err == nil && joined[n-1].Err == nil && adjoins {
			last := &joined[n-1]
			larger, smaller := unitOf(last.Unit), unitOf(s.Unit)
			if rest, ok := converted(s.Node, smaller, larger.base); ok && larger.base != smaller.base && last.Node.IsNumeral() && s.Node.IsNumeral() {
				if sum, err := algebra.Value(expr.New(expr.Add, last.Node, rest)); err == nil {
					last.Node, last.End = expr.Decimal(sum), s.End
					continue
				}
			}
		}
		joined = append(joined, s)
	}
	return joined
}

// InUnitsOf gives a quantity's value in each unit of its kind that a word problem uses. It
// gives none if the problem has no such unit, or if a length is given for an area or a volume.
func InUnitsOf(problem string, s expr.Span, limits expr.Limits) []*expr.Node {
	given := unitOf(s.Unit)
	if !given.isKnown() {
		return []*expr.Node{s.Node}
	}
	_, isLength := converted(s.Node, given, "m")
	question := strings.ToLower(problem[strings.LastIndex(strings.TrimRight(problem, ".?! "), ". ")+1:])
	if isLength && given.power == 1 && (strings.Contains(question, "area") || strings.Contains(question, "volume")) && !strings.Contains(question, " and ") {
		return nil
	}
	var values []*expr.Node
	for _, base := range unitsIn(problem, limits) {
		if value, ok := converted(s.Node, given, base); ok {
			values = append(values, value)
		}
	}
	return values
}

// unitsIn lists the base units that a text uses, with its numbers or in its words.
func unitsIn(text string, limits expr.Limits) []string {
	var bases []string
	add := func(spans []expr.Span) {
		for _, s := range spans {
			for name := range strings.SplitSeq(s.Unit, "/") {
				if u := unitOf(name); u.isKnown() && !slices.Contains(bases, u.base) {
					bases = append(bases, u.base)
				}
			}
		}
	}
	reading := expr.Scan(text, limits)
	add(reading.Spans)
	for _, word := range reading.Prose() {
		if len(word) > 1 && word != "in" && isWord(word) {
			add(expr.Scan("1 "+word, limits).Spans)
		}
	}
	return bases
}
