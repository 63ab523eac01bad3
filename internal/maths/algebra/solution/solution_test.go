package solution_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func read(t testing.TB, text string) *expr.Node {
	t.Helper()
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("reading %q: %v", text, err)
	}
	return n
}

func TestSolutions(t *testing.T) {
	mathstest.Rows(t, "testdata/solutions.txt", func(in []string) string {
		s, err := solution.Of(read(t, in[0]), "x")
		if err != nil {
			return "beyond"
		}
		return s.Inequalities("x").String()
	})
}

func TestDomains(t *testing.T) {
	mathstest.Rows(t, "testdata/domains.txt", func(in []string) string {
		s, err := solution.Domain(read(t, in[0]), "x")
		if err != nil {
			return "beyond"
		}
		return s.Intervals().String()
	})
}

func TestRoots(t *testing.T) {
	mathstest.Rows(t, "testdata/roots.txt", func(in []string) string {
		roots, err := solution.Roots(read(t, in[0]), "x")
		if err != nil {
			return "beyond"
		}
		var written []string
		for _, root := range roots {
			written = append(written, root.String())
		}
		return strings.Join(written, "; ")
	})
}

func TestEquivalent(t *testing.T) {
	words := map[algebra.Truth]string{algebra.Yes: "same", algebra.No: "different", algebra.Unknown: "unknown"}
	mathstest.Rows(t, "testdata/equivalent.txt", func(in []string) string {
		a, b := read(t, in[0]), read(t, in[1])
		there, back := solution.Equivalent(a, b, algebra.EitherWay), solution.Equivalent(b, a, algebra.EitherWay)
		if there != back {
			return words[there] + " one way, " + words[back] + " the other"
		}
		return words[there]
	})
}

func TestASetHoldsTheNumbersThatMakeItsRelationTrue(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		sign := rapid.SampledFrom([]expr.Sign{expr.Eq, expr.Lt, expr.Ge, expr.Ne}).Draw(t, "sign")
		relation := expr.Relate(mathstest.Expression(2, "x").Draw(t, "left"), sign, mathstest.Expression(1, "x").Draw(t, "right"))
		s, err := solution.Of(relation, "x")
		if err != nil {
			return
		}
		x := expr.Int(rapid.Int64Range(-4, 9).Draw(t, "x"))
		holds := algebra.Holds(relation.Substitute(map[string]*expr.Node{"x": x}))
		if holds != algebra.Unknown && s.Contains(x) != holds {
			t.Fatalf("%v gives %v, which is wrong about %v", relation, s.Intervals(), x)
		}
		if again, err := solution.Of(s.Intervals(), "x"); err != nil || again.Equal(s) != algebra.Yes {
			t.Fatalf("%v does not read back: %v", s.Intervals(), err)
		}
	})
}

func BenchmarkLinear(b *testing.B) {
	problem, line := read(b, "2x + 5 = 13"), read(b, "2x = 8")
	for b.Loop() {
		solution.Equivalent(problem, line, algebra.EitherWay)
	}
}
