package geometry

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// fixedBy names the one length that fixes each of these shapes.
var fixedBy = map[string]string{"square": "side", "cube": "side", "circle": "radius", "sphere": "radius"}

// byWayOfALength finds one quantity from another, as a square's perimeter from its area.
func byWayOfALength(f *figure) *task.Task {
	length := fixedBy[f.shape]
	if length == "" || len(f.measures) != 1 || f.measures[0].converted != nil || f.measures[0].name == f.wanted ||
		!slices.Contains(quantities, f.measures[0].name) || !slices.Contains(quantities, f.wanted) {
		return nil
	}
	back, on := *f, *f
	back.wanted = length
	first := workingFor(&back)
	if first == nil {
		return nil
	}
	value, ok := solvedFor(first.withPi(first.equations[0].Substitute(first.given)), first.unknown)
	if !ok {
		return nil
	}
	on.measures = []measure{{name: length, value: tidied(value)}}
	second := workingFor(&on)
	if second == nil {
		return nil
	}
	t, rest := first.task(), second.task()
	if t == nil || rest == nil {
		return nil
	}
	// The length is true, though it may come before the formula that gives it.
	relate := t.Stages[0].Relate
	t.Stages[0].Relate = func(line, claim *expr.Node) task.Standing {
		if _, values, ok := solution.Values(claim); ok && len(values) == 1 && algebra.Same(values[0], value) == algebra.Yes {
			return task.Standing{Fit: task.Aside}
		}
		return relate(line, claim)
	}
	t.Stages = append(t.Stages, rest.Stages...)
	return t
}
