package simplify_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/solvetest"
	"meno/internal/maths/solve/task"
)

func TestSheets(t *testing.T) { solvetest.Run(t) }

func TestRoutineWorking(t *testing.T) {
	mathstest.Rows(t, "testdata/routine.txt", func(in []string) string {
		stage := simplify.Stage(task.Maths(in[0]), nil, algebra.EitherWay)
		if end := stage.End(); end != nil {
			return end.String()
		}
		return "stuck"
	})
}

// expression draws roots, powers, π and i in the shapes that exercises have.
func expression(t *rapid.T, depth int) *expr.Node {
	whole := func(low, high int64) *expr.Node { return expr.Int(rapid.Int64Range(low, high).Draw(t, "number")) }
	part := func() *expr.Node { return expression(t, depth-1) }
	letter := func() *expr.Node { return expr.Letter(rapid.SampledFrom([]string{"x", "y"}).Draw(t, "letter")) }
	shapes := []func() *expr.Node{
		func() *expr.Node { return whole(1, 12) },
		func() *expr.Node { return expr.New(expr.Root, whole(2, 50), whole(2, 3)) },
		func() *expr.Node { return expr.New(expr.Pow, letter(), whole(-3, 5)) },
		func() *expr.Node { return expr.New(expr.Pow, letter(), expr.New(expr.Frac, whole(1, 4), whole(2, 4))) },
		func() *expr.Node {
			return expr.New(expr.Root, expr.Beside(whole(2, 20), expr.New(expr.Pow, letter(), whole(1, 5))), whole(2, 3))
		},
		func() *expr.Node { return rapid.SampledFrom([]*expr.Node{expr.I, expr.Pi}).Draw(t, "constant") },
		letter,
	}
	if depth > 0 {
		shapes = []func() *expr.Node{
			func() *expr.Node { return expr.Beside(part(), part()) },
			func() *expr.Node { return expr.New(expr.Add, part(), part()) },
			func() *expr.Node { return expr.New(expr.Sub, part(), part()) },
			func() *expr.Node { return expr.New(expr.Frac, part(), part()) },
			func() *expr.Node { return expr.New(expr.Pow, part(), whole(-2, 3)) },
			func() *expr.Node { return expr.Negate(part()) },
			part,
		}
	}
	return rapid.SampledFrom(shapes).Draw(t, "shape")()
}

func TestEachStepKeepsTheValue(t *testing.T) {
	const mostSteps = 100
	mathstest.Check(t, func(t *rapid.T) {
		start := expression(t, 2)
		for line, count := start, 0; !simplify.Finished(line, algebra.Positive); count++ {
			s, ok := simplify.Next(line, algebra.Positive)
			if !ok {
				if algebra.Same(line, line) == algebra.Yes && algebra.Fits(line, algebra.MaxDigits) == nil {
					t.Fatalf("%s is stuck at %s", start, line)
				}
				return
			}
			after := s.Put(s.Result)
			if count == mostSteps || after.String() == line.String() || algebra.SameIf(line, after, algebra.Positive) == algebra.No {
				t.Fatalf("in step %d from %s, %s takes %s to %s", count, start, s.Name(), line, after)
			}
			line = after
		}
	})
}

func TestLookingAheadIsBounded(t *testing.T) {
	const depth = 30
	line := task.Maths(strings.Repeat(`\sqrt{2+`, depth) + "x" + strings.Repeat("}", depth))
	if _, ok := simplify.Next(line, algebra.EitherWay); ok || simplify.Finished(line, algebra.EitherWay) {
		t.Error("a line that is too deep to search was not given up")
	}
}
