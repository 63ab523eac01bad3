package rational_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve/rational"
	"meno/internal/maths/solve/task"
)

// walk checks that the steps from n keep its value, and end with nothing to cancel.
func walk(t *rapid.T, n *expr.Node) {
	if !rational.Applies(n) {
		return
	}
	stage := rational.Stage(n)
	steps, ok := stage.Steps(n)
	if !ok {
		t.Fatalf("%s was not simplified", n)
	}
	end := n
	for _, s := range steps {
		if end = s.After; algebra.Same(end, n) != algebra.Yes {
			t.Fatalf("%s turns %s into %s", s.Name(), s.Before, end)
		}
		s.Explain(func(*expr.Node) bool { return false })
	}
	if end.Kind == expr.Frac {
		written, _ := algebra.Expand(end.Args[1])
		if _, lowest, _ := polynomials.Quotient(n); written.Degree() != lowest.Degree() {
			t.Fatalf("%s ends in %s", n, end)
		}
	}
}

func TestAnyQuotientALearnerWritesCanBeFinished(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) { walk(t, mathstest.Expression(3, "x", "y").Draw(t, "line")) })
}

func TestOperationsOnFractionsEndInLowestTerms(t *testing.T) {
	side := rapid.SampledFrom([]string{"2", "-3x", "x^2", "x + 1", "1 - x", "2x - 2", "x^2 - 1", "x^2 + 3x + 2", "4 - x^2", "x - y", "6xy"})
	mathstest.Check(t, func(t *rapid.T) {
		fraction := func() string { return fmt.Sprintf("((%s)/(%s))", side.Draw(t, "top"), side.Draw(t, "bottom")) }
		walk(t, task.Maths(fraction()+rapid.SampledFrom([]string{"+", "-", "×", "÷"}).Draw(t, "operation")+fraction()))
	})
}
