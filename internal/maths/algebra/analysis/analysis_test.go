package analysis_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

var x = analysis.By("x")

func TestLimits(t *testing.T) {
	mathstest.Rows(t, "testdata/limits.txt", func(in []string) string {
		target := strings.TrimRight(in[1], "+-")
		value := analysis.Limit(analysis.LimitOf(analysis.Formula(in[0]), "x", analysis.Formula(target), in[1][len(target):]))
		if value == nil {
			return "unsure"
		}
		return value.String()
	})
}

func TestContinuity(t *testing.T) {
	mathstest.Rows(t, "testdata/continuity.txt", func(in []string) string {
		if x.Continuous(analysis.Formula(in[0]), analysis.Formula(in[1]), analysis.Formula(in[2])) {
			return "yes"
		}
		return "no"
	})
}

// smooth draws a function that has a derivative everywhere.
func smooth(t *rapid.T, depth int) *expr.Node {
	if depth == 0 {
		return analysis.Formula(rapid.SampledFrom([]string{"x", "2x + 1", "x^2", "3 - x", "x/2"}).Draw(t, "leaf"))
	}
	shape := rapid.SampledFrom([]string{"u + v", "u v", "u/(v^2 + 1)", "u^3", "sin(u)", "cos(u)", "e^(sin(u))", "ln(u^2 + 1)", "sqrt(u^2 + 2)", "arctan(u)", "-3u"}).Draw(t, "shape")
	return analysis.Formula(shape, smooth(t, depth-1), smooth(t, depth-1))
}

func TestADerivativeIsTheSlopeOfAShortChord(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		f := smooth(t, 2)
		at := func(n *expr.Node, input string) *expr.Node { return analysis.At(n, "x", analysis.Formula(input)) }
		chord, ok := algebra.Float(analysis.Formula("(u - v)/0.0000002", at(f, "0.7000001"), at(f, "0.6999999")))
		slope, both := algebra.Float(at(x.Derivative(f), "0.7"))
		if ok && both && math.Abs(chord-slope) > 1e-6*(1+math.Abs(slope)) {
			t.Fatalf("%s has slope %v, but its derivative %s gives %v", f, chord, x.Derivative(f), slope)
		}
	})
}

func TestAnAntiderivativeDifferentiatesBack(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		f := smooth(t, 1)
		if found := x.Antiderivative(f); found != nil && algebra.Same(x.Derivative(found), f) == algebra.No {
			t.Fatalf("%s is no antiderivative of %s", found, f)
		}
	})
}
