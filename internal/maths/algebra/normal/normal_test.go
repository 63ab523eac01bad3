package normal_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func parse(t *testing.T, text string) *expr.Node {
	t.Helper()
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return n
}

func TestSimplify(t *testing.T) {
	mathstest.Rows(t, "testdata/simplify.txt", func(in []string) string {
		assume := algebra.EitherWay
		if len(in) > 1 {
			assume = algebra.AnyReal
		}
		return normal.Simplify(parse(t, in[0]), assume).String()
	})
}

func TestTidy(t *testing.T) {
	mathstest.Rows(t, "testdata/tidy.txt", func(in []string) string {
		return normal.Tidy(parse(t, in[0])).String()
	})
}

func TestValueIsKept(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		part := mathstest.Expression(2, "x", "y")
		root := expr.New(expr.Root, part.Draw(t, "radicand"), expr.Int(rapid.Int64Range(2, 4).Draw(t, "index")))
		kind := rapid.SampledFrom([]expr.Kind{expr.Add, expr.Mul, expr.Frac}).Draw(t, "kind")
		n := expr.New(kind, part.Draw(t, "first"), expr.New(expr.Sub, root, part.Draw(t, "second")))
		for _, m := range []*expr.Node{normal.Simplify(n, algebra.AnyReal), normal.Tidy(n)} {
			if algebra.Same(n, m) == algebra.No {
				t.Fatalf("%s became %s", n, m)
			}
		}
	})
}

func TestWorkIsBounded(t *testing.T) {
	for _, text := range []string{
		"9^9^9^9", "(a+b+c+d+f)^60", "((x+1)^60+1)^60", "sqrt(7^9000+1)", "2^(1/7^99)",
		"1/(sqrt(2)+sqrt(3)+sqrt(5)+sqrt(7)+sqrt(11)+sqrt(13)+sqrt(17)+sqrt(19)+sqrt(23)+1)",
		strings.Repeat("1/(x+", 30) + "1" + strings.Repeat(")", 30),
		strings.Repeat("sin(2", 30) + "1" + strings.Repeat(")", 30),
	} {
		start := time.Now()
		normal.Simplify(parse(t, text), algebra.EitherWay)
		if took := time.Since(start); took > 2*time.Second {
			t.Errorf("%s took %v", text, took)
		}
	}
}
