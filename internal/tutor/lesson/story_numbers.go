package lesson

import (
	"regexp"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// numbers lists the numbers that the story gives, in digits or in words.
func (l *Lesson) numbers() []*expr.Node {
	var numbers []*expr.Node
	for word, value := range map[string]int64{"twice": 2, "double": 2, "half": 2, "pair": 2, "triple": 3, "dozen": 12} {
		if strings.Contains(strings.ToLower(l.text), word) {
			numbers = append(numbers, expr.Int(value))
		}
	}
	for _, s := range expr.Scan(l.text, l.limits).Spans {
		if s.Err != nil {
			continue
		}
		for n := range s.Node.All() {
			if n.IsNumeral() {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

func (l *Lesson) results() []*expr.Node {
	var results []*expr.Node
	for _, typed := range l.Story.Results {
		if n, err := expr.Parse(typed, l.limits); err == nil {
			results = append(results, n)
		}
	}
	return results
}

func (l *Lesson) inStory(number *expr.Node) bool {
	return among(l.numbers(), number)
}

// fromStory reports whether every number in a calculation is the story's, or was worked out from it.
func (l *Lesson) fromStory(calculation *expr.Node) bool {
	known := slices.Concat(l.numbers(), l.results())
	return !calculation.Has(func(n *expr.Node) bool { return n.Kind == expr.Num && !among(known, n) })
}

func among(numbers []*expr.Node, n *expr.Node) bool {
	return slices.ContainsFunc(numbers, func(other *expr.Node) bool { return algebra.Same(other, n) == algebra.Yes })
}

var unitBeforeSign = regexp.MustCompile(`(\d) *\pL{2,}(?:[ /]\pL{2,}){0,2}( *[-+−×*÷/=] *[\d($£€]| x \d)`)

// withoutUnits turns "12 apples - 5 apples = 7" into a calculation.
func withoutUnits(text string) string {
	// A match takes the next number's first digit, so every other one needs a second pass.
	return unitBeforeSign.ReplaceAllString(unitBeforeSign.ReplaceAllString(text, "$1$2"), "$1$2")
}
