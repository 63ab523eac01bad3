package mathstest

import (
	"flag"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
)

// Check runs a property on 300 cases from a fixed seed. The flags
// -rapid.seed and -rapid.checks choose others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "6366", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// Expression draws an expression of school shapes in the given letters.
func Expression(depth int, letters ...string) *rapid.Generator[*expr.Node] {
	return rapid.Custom(func(t *rapid.T) *expr.Node { return expression(t, depth, letters) })
}

func expression(t *rapid.T, depth int, letters []string) *expr.Node {
	number := func(low, high int64) int64 { return rapid.Int64Range(low, high).Draw(t, "number") }
	part := func() *expr.Node { return expression(t, depth-1, letters) }
	shapes := []func() *expr.Node{
		func() *expr.Node { return expr.Int(number(0, 12)) },
		func() *expr.Node {
			if len(letters) == 0 {
				return expr.Int(number(-9, 99))
			}
			return expr.Letter(rapid.SampledFrom(letters).Draw(t, "letter"))
		},
		func() *expr.Node { return expr.Decimal(big.NewRat(number(1, 99), 10)) },
		func() *expr.Node { return expr.New(expr.Frac, expr.Int(number(1, 12)), expr.Int(number(2, 12))) },
		func() *expr.Node {
			return expr.New(expr.Mixed, expr.Int(number(1, 5)), expr.Int(number(1, 2)), expr.Int(number(3, 8)))
		},
		func() *expr.Node { return expr.New(expr.Percent, expr.Int(number(1, 99))) },
	}
	if depth > 0 {
		shapes = append([]func() *expr.Node{
			func() *expr.Node { return expr.New(expr.Add, part(), part()) },
			func() *expr.Node { return expr.New(expr.Sub, part(), part()) },
			func() *expr.Node { return expr.Beside(part(), part()) },
			func() *expr.Node { return expr.New(expr.Mul, part(), part()) },
			func() *expr.Node { return expr.New(expr.Div, part(), part()) },
			func() *expr.Node { return expr.New(expr.Frac, part(), part()) },
			func() *expr.Node { return expr.Negate(part()) },
			func() *expr.Node { return expr.New(expr.Pow, part(), expr.Int(number(-2, 3))) },
			func() *expr.Node { return expr.New(expr.Abs, part()) },
		}, shapes...)
	}
	return rapid.SampledFrom(shapes).Draw(t, "shape")()
}

// Some is all of a long list of cases, or every tenth under -short, which the race detector's run uses.
func Some[T any](cases []T) []T {
	if !testing.Short() {
		return cases
	}
	var some []T
	for i := 0; i < len(cases); i += 10 {
		some = append(some, cases[i])
	}
	return some
}
