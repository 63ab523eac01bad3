package equation_test

import (
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/solvetest"
	"meno/internal/maths/solve/task"
)

func TestTopic(t *testing.T) {
	solvetest.Run(t)
}

func side(t *rapid.T) *expr.Node {
	number := func() *expr.Node { return expr.Int(rapid.Int64Range(-4, 9).Draw(t, "number")) }
	inner := expr.New(expr.Add, expr.Beside(number(), expr.Letter("x")), number())
	core := rapid.SampledFrom([]*expr.Node{
		number(), inner, expr.New(expr.Pow, inner, expr.Int(2)), expr.New(expr.Frac, number(), inner), expr.New(expr.Abs, inner),
		expr.New(expr.Root, inner, expr.Int(2)), expr.New(expr.Pow, expr.Int(2), inner), expr.Function("ln", inner),
	}).Draw(t, "core")
	if rapid.Bool().Draw(t, "bare") {
		return core
	}
	return expr.New(expr.Sub, expr.Beside(number(), core), number())
}

func TestNoStepLosesASolutionAndTheLastGainsNone(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		sign := rapid.SampledFrom([]expr.Sign{expr.Eq, expr.Eq, expr.Eq, expr.Lt, expr.Ge}).Draw(t, "sign")
		start := expr.Relate(side(t), sign, side(t))
		stage, ok := equation.Stage(start, "x")
		if !ok {
			return
		}
		want, _ := solution.Of(start, "x")
		steps, _ := stage.Steps(start)
		for i, s := range steps {
			got, err := solution.Of(s.After, "x")
			if err == nil && (want.Within(got) == algebra.No || i == len(steps)-1 && want.Equal(got) != algebra.Yes) {
				t.Fatalf("in %v, %s takes %v to %v", start, s.Name(), s.Before, s.After)
			}
			if i == 0 && s.After.HasKind(expr.Var) && stage.Relate(s.Before, s.After).Fit != task.Follows {
				t.Fatalf("in %v, the engine refuses its own step from %v to %v", start, s.Before, s.After)
			}
		}
	})
}
