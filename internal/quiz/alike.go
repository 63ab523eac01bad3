package quiz

import (
	"slices"
	"strings"
	"unicode"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Alike reports whether two options say the same thing: the same words, whatever
// their case, spacing and punctuation, around maths of the same value.
func Alike(a, b string, limits expr.Limits) bool {
	return readOption(a, limits).alike(readOption(b, limits))
}

const punctuation = `.,;:!?'’"“”$。`

// reading is an option taken apart.
type reading struct {
	text   string
	limits expr.Limits
	// words holds the letters before, between and after the pieces of maths.
	words []string
	maths []expr.Span
}

func readOption(text string, limits expr.Limits) reading {
	scanned := expr.Scan(text, limits).Joined()
	r := reading{text: text, limits: limits, maths: scanned.Spans}
	for _, span := range scanned.Spans {
		r.words = append(r.words, without(strings.Join(span.Before, ""), punctuation))
	}
	r.words = append(r.words, without(strings.Join(scanned.After, ""), punctuation))
	return r
}

func (r reading) alike(other reading) bool {
	if slices.Equal(strings.Fields(strings.ToLower(r.text)), strings.Fields(strings.ToLower(other.text))) {
		return true
	}
	if r.isMeasure() && other.isMeasure() && !SameMaths(r.maths[0].Node, other.maths[0].Node) { // 1 m and 100 cm
		verdict, _ := solve.Compare(r.text, other.text, r.limits) // an error comes with no verdict
		return verdict == solve.Correct
	}
	return slices.Equal(r.words, other.words) && slices.EqualFunc(r.maths, other.maths, func(a, b expr.Span) bool {
		if !r.canWork(a) || !r.canWork(b) {
			return without(r.text[a.Start:a.End], "$") == without(other.text[b.Start:b.End], "$")
		}
		return a.Lead == b.Lead && strings.EqualFold(a.Unit, b.Unit) && SameMaths(a.Node, b.Node)
	})
}

func (r reading) canWork(s expr.Span) bool {
	return s.Err == nil && algebra.Fits(s.Node, r.limits.Digits) == nil
}

func (r reading) isMeasure() bool {
	return len(r.maths) == 1 && r.maths[0].Unit != "" && r.canWork(r.maths[0]) && r.words[0] == "" && len(strings.Fields(r.text)) <= 2
}

// SameMaths is [Alike] for maths that has been read. It takes a statement about
// plain numbers side by side, or any two false sums would be alike.
func SameMaths(a, b *expr.Node) bool {
	switch {
	case expr.Equal(a, b):
		return true
	case a.Kind != expr.Relation || b.Kind != expr.Relation || a.HasKind(expr.Var) || b.HasKind(expr.Var):
		return solution.Equivalent(a, b, algebra.EitherWay) == algebra.Yes
	}
	turned := slices.Clone(b.Signs)
	for i, sign := range turned {
		turned[i] = sign.Turned()
	}
	sides := slices.Clone(b.Args)
	slices.Reverse(turned)
	slices.Reverse(sides)
	return slices.Equal(a.Signs, b.Signs) && slices.EqualFunc(a.Args, b.Args, SameMaths) ||
		slices.Equal(a.Signs, turned) && slices.EqualFunc(a.Args, sides, SameMaths)
}

// without drops a text's spaces and some marks, and puts the rest in lower case.
func without(text, marks string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(marks, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
