package key

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

var andAHalf = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d) and a half\b`) })

// Hear reads a learner's message about a word problem. It leaves out what is only mentioned
// in passing, and takes "3 × 8 gives 24" as the calculation that it is.
func Hear(problem, message string, limits expr.Limits) expr.Reading {
	reading := expr.Scan(andAHalf().ReplaceAllString(WithoutUnits(message), "$1 1/2"), limits)
	var kept []expr.Span
	for i, s := range reading.Spans {
		switch n := len(kept); {
		case solve.InPassing(problem, reading, i):
		case s.Err != nil:
			kept = append(kept, s)
		case s.Worded && s.Node.IsEquation() && !slices.ContainsFunc(s.Node.Args, func(side *expr.Node) bool { return !side.IsNumeral() }):
			for _, side := range s.Node.Args { // the "6 is 24" of "4 bags of 6 is 24"
				kept, s.Before = append(kept, expr.Span{Node: side, Before: s.Before}), nil
			}
		case n > 0 && s.Node.IsNumeral() && isSum(kept[n-1]) && slices.Equal(s.Before, []string{"gives"}):
			kept[n-1].Node = expr.Relate(kept[n-1].Node, expr.Eq, s.Node)
		default:
			kept = append(kept, s)
		}
	}
	reading.Spans = solve.JoinQuantities(kept)
	return reading
}

func isSum(s expr.Span) bool {
	return s.Err == nil && len(s.Node.Args) > 1 && s.Node.Kind != expr.Relation && !s.Node.IsNumeral() && !s.Node.HasKind(expr.Var)
}

// Offered gives the one value that a message offers, in each of the problem's units that it could be meant in.
func Offered(problem, message string, limits expr.Limits) []*expr.Node {
	spans := slices.DeleteFunc(Hear(problem, message, limits).Joined().Spans, func(s expr.Span) bool { return s.Err == nil && s.Node.Kind == expr.Var })
	if len(spans) != 1 || spans[0].Err != nil || algebra.Fits(spans[0].Node, limits.Digits) != nil {
		return nil
	}
	spans[0].Node = outcome(spans[0].Node)
	return solve.InUnitsOf(problem, spans[0], limits)
}

// Implied finds the calculations in "4 bags of 6 is 24, and he eats 9, so 15 are left": each
// number that one operation makes of the two before it. It gives nil unless they lead to the last.
func Implied(values []*expr.Node) []*expr.Node {
	var calculations []*expr.Node
	last := 0
	for i := 2; i < len(values); i++ {
		if a, b := values[i-2], values[i-1]; i > last+1 && a.IsNumeral() && b.IsNumeral() {
			for _, n := range []*expr.Node{
				expr.New(expr.Add, a, b), expr.New(expr.Mul, a, b), expr.New(expr.Sub, a, b), expr.New(expr.Div, a, b),
				expr.New(expr.Sub, b, a), expr.New(expr.Div, b, a),
			} {
				if algebra.Same(n, values[i]) == algebra.Yes {
					calculations, last = append(calculations, expr.Relate(n, expr.Eq, values[i])), i
					break
				}
			}
		}
	}
	if last != len(values)-1 {
		return nil
	}
	return calculations
}

// Names reports whether a text holds the key's answer, where that is a few words such as a name or a time.
func (k *Key) Names(text string) bool {
	const fewWords = 5
	answer, said := runs(k.Answer), runs(text)
	if len(answer) == 0 || len(answer) > fewWords {
		return false
	}
	isNumber := func(run string) bool { return run[0] >= '0' && run[0] <= '9' }
	if slices.ContainsFunc(answer, isNumber) {
		isWord := func(run string) bool { return !isNumber(run) }
		clashes := slices.Contains(answer, "am") && slices.Contains(said, "pm") || slices.Contains(answer, "pm") && slices.Contains(said, "am")
		return !clashes && slices.Equal(slices.DeleteFunc(answer, isWord), slices.DeleteFunc(said, isWord))
	}
	return !slices.ContainsFunc(answer, func(word string) bool { return word != "the" && word != "a" && !slices.Contains(said, word) })
}

var run = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|\pL+`) })

func runs(text string) []string { return run().FindAllString(strings.ToLower(text), -1) }
