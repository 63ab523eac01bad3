package lesson

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/tutor/key"
)

func (l *Lesson) numbers() []*expr.Node { return key.Given(l.text, l.limits) }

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
	return key.Among(l.numbers(), number)
}

// fromStory reports whether every number in a calculation is the story's, or was worked out from it.
func (l *Lesson) fromStory(calculation *expr.Node) bool {
	known := slices.Concat(l.numbers(), l.results())
	return !calculation.Has(func(n *expr.Node) bool { return n.Kind == expr.Num && !key.Among(known, n) })
}
