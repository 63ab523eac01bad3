package factor_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/task"
)

// walk checks that the steps from a polynomial keep its value, and end in as many prime factors as it has.
func walk(t *rapid.T, n *expr.Node, p algebra.Poly) {
	stage := factor.Stage(n)
	steps, ok := stage.Steps(n)
	if !ok {
		t.Fatalf("%s was not factored", n)
	}
	end := n
	for _, s := range steps {
		if end = s.After; algebra.Same(end, n) != algebra.Yes {
			t.Fatalf("%s turns %s into %s", s.Name(), s.Before, end)
		}
		s.Explain(func(*expr.Node) bool { return false })
	}
	want, _ := polynomials.Factor(p)
	got, _ := factor.ProductOf(end)
	if distinct := got.Times(factor.Product{Number: got.Number}).Powers; len(p) > 0 && len(distinct) < len(want.Factors) {
		t.Fatalf("%s ends in %s, short of %s", n, end, want.Node())
	}
}

func TestProductsAreFactoredAgain(t *testing.T) {
	shapes := []string{"(%dx + %d)", "(%dx + %dy)", "(%dx^2 + %d)", "(%dy + %d)", "(%d + %dx)", "(%dx/2 + %d)"}
	mathstest.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 3).Draw(t, "brackets") {
			fmt.Fprintf(&text, rapid.SampledFrom(shapes).Draw(t, "shape"), rapid.IntRange(-4, 4).Draw(t, "a"), rapid.IntRange(-6, 6).Draw(t, "b"))
		}
		p, _ := algebra.Expand(task.Maths(text.String()))
		walk(t, p.Node(expr.Fraction), p)
	})
}

func TestAnyPolynomialALearnerWritesCanBeFinished(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := mathstest.Expression(2, "x", "y").Draw(t, "line")
		if p, err := algebra.Expand(n); err == nil && p.Degree() > 0 && !n.HasKind(expr.Abs) {
			walk(t, n, p)
		}
	})
}
