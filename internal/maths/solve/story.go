package solve

import (
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var (
	// storyQuestions are how a word problem asks.
	storyQuestions = set(`how what what's find calculate compute determine work which who when ?`)
	// storyTasks are what a learner can set up as a calculation.
	storyTasks = set(`twice double triple area perimeter volume average mean number`)
)

// isStory recognises a question about everyday things, with numbers and no algebra.
func isStory(r *task.Request) bool {
	numbers := 0
	for _, s := range r.Reading.Spans {
		switch {
		case strings.Contains(r.Text[s.Start:s.End], `\`) && (s.Err != nil || s.Node.HasKind(expr.Var)):
			return false
		case s.Err != nil, s.Node.Kind == expr.Var:
		case s.Node.Kind == expr.Tuple, s.Node.HasKind(expr.Var) && !s.Worded && (s.Node.Kind == expr.Relation || s.Node.Size() > 3):
			return false
		case !s.Node.IsNumeral() && !s.Worded && len(r.Maths) == 1 && r.Says(task.Commands...):
			return false
		default:
			numbers++
		}
	}
	everyday := r.Strange
	for _, word := range r.Words {
		if storyTasks[word] {
			everyday++
		}
	}
	asks := hasAny(r.Reading.Prose(), storyQuestions)
	switch {
	case r.Mentions("beyond") || r.Says("prove", "graph", "translate"):
		return numbers > 0 && asks && everyday >= 5
	case numbers == 1:
		return asks && everyday >= 3
	default:
		return numbers > 1 && everyday > 0
	}
}
