package algebra_test

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

var assumptions = rapid.SampledFrom([]algebra.Assume{algebra.EitherWay, algebra.Positive, algebra.AnyReal})

// shaped puts drawn expressions in the place of u and v.
func shaped(t *rapid.T, shapes ...*expr.Node) []*expr.Node {
	part := mathstest.Expression(1, "x", "y")
	parts := map[string]*expr.Node{"u": part.Draw(t, "u"), "v": part.Draw(t, "v")}
	filled := make([]*expr.Node, len(shapes))
	for i, shape := range shapes {
		filled[i] = shape.Substitute(parts)
	}
	return filled
}

func identities(t *testing.T) *rapid.Generator[[]*expr.Node] {
	var all [][]*expr.Node
	for _, sides := range [][2]string{
		{"(u + v)^2", "u^2 + 2uv + v^2"},
		{"|uv|", "|u| |v|"},
		{"sqrt(u^2 + 1)^2", "u^2 + 1"},
		{`\sqrt[3]{u^3 v}`, `u \sqrt[3]{v}`},
		{"sin(u + v)", "sin(u)cos(v) + cos(u)sin(v)"},
		{"tan(arctan(u))", "u"},
		{"ln(2^u 3^v)", "u ln(2) + v ln(3)"},
		{"cosh(u) + sinh(u)", "e^u"},
		{"(u + iv)(u - iv)", "u^2 + v^2"},
		{"max(u, v) - min(u, v)", "|u - v|"},
	} {
		all = append(all, []*expr.Node{parse(t, sides[0]), parse(t, sides[1])})
	}
	return rapid.Custom(func(t *rapid.T) []*expr.Node { return shaped(t, rapid.SampledFrom(all).Draw(t, "identity")...) })
}

func TestAnIdentityIsNeverDeniedAndSeldomUnknown(t *testing.T) {
	identity, unknown, tried := identities(t), 0, 0
	mathstest.Check(t, func(t *rapid.T) {
		sides := identity.Draw(t, "sides")
		switch tried++; algebra.SameIf(sides[0], sides[1], assumptions.Draw(t, "assume")) {
		case algebra.No:
			t.Fatalf("%s and %s are said to differ", sides[0], sides[1])
		case algebra.Unknown: // as when u divides by zero
			unknown++
		}
	})
	if unknown > tried/10 {
		t.Errorf("%d of %d are unknown", unknown, tried)
	}
}

func TestAPerturbedExpressionIsNeverTheSame(t *testing.T) {
	identity := identities(t)
	var nudges []*expr.Node
	for _, text := range []string{"10^-k", "x/2^k", "e^-k", "10^-k i", "sqrt(10^k + 1) - sqrt(10^k)", "1 - tanh(k)", "|x - k| - |k - 1 - x| + 1"} {
		nudges = append(nudges, parse(t, text))
	}
	mathstest.Check(t, func(t *rapid.T) {
		sides, k := identity.Draw(t, "sides"), expr.Int(rapid.Int64Range(2, 200).Draw(t, "k"))
		nudged := expr.New(expr.Add, sides[1], rapid.SampledFrom(nudges).Draw(t, "nudge").Substitute(map[string]*expr.Node{"k": k}))
		if algebra.SameIf(sides[0], nudged, assumptions.Draw(t, "assume")) == algebra.Yes {
			t.Fatalf("%s and %s are said to be the same", sides[0], nudged)
		}
	})
}

// Dropping the bars from an expression changes it on some pieces, or on none.
func TestNoPieceIsOverlooked(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		inner := mathstest.Expression(3, "x").Draw(t, "inner")
		barred := expr.New(expr.Abs, inner)
		if rapid.Bool().Draw(t, "negated") {
			inner = expr.New(expr.Neg, inner)
		}
		if algebra.SameIf(barred, inner, algebra.AnyReal) != algebra.Yes {
			return
		}
		for k := int64(-30); k <= 30; k++ {
			at := map[string]*expr.Node{"x": expr.Fraction(big.NewRat(k*k*k, 97))}
			if v, err := algebra.Value(inner.Substitute(at)); err == nil && v.Sign() < 0 {
				t.Fatalf("%s is said to be %s, which is negative at %s", barred, inner, at["x"])
			}
		}
	})
}
