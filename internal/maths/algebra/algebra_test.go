package algebra_test

import (
	"fmt"
	"math/big"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

var words = map[algebra.Truth]string{algebra.Yes: "yes", algebra.No: "no", algebra.Unknown: "unknown"}

func parse(t testing.TB, text string) *expr.Node {
	t.Helper()
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return n
}

func TestValue(t *testing.T) {
	mathstest.Rows(t, "testdata/values.txt", func(in []string) string {
		v, err := algebra.Value(parse(t, in[0]))
		if err != nil {
			return err.Error()
		}
		return v.RatString()
	})
}

func TestFits(t *testing.T) {
	mathstest.Rows(t, "testdata/fits.txt", func(in []string) string {
		if err := algebra.Fits(parse(t, in[0]), 10000); err != nil {
			return err.Error()
		}
		return "fits"
	})
}

func TestConstants(t *testing.T) {
	mathstest.Rows(t, "testdata/constants.txt", func(in []string) string {
		n, sign, float := parse(t, in[0]), "none", "none"
		if s, sure := algebra.Sign(n); sure {
			sign = fmt.Sprint(s)
		}
		if f, ok := algebra.Float(n); ok {
			float = fmt.Sprint(f)
		}
		return words[algebra.IsReal(n)] + " " + sign + " " + float
	})
}

func TestRound(t *testing.T) {
	mathstest.Rows(t, "testdata/rounding.txt", func(in []string) string {
		places, err := strconv.Atoi(in[1])
		if err != nil {
			t.Fatal(err)
		}
		v, err := algebra.Round(parse(t, in[0]), places)
		if err != nil {
			return err.Error()
		}
		return expr.Decimal(v).String()
	})
}

func TestHolds(t *testing.T) {
	mathstest.Rows(t, "testdata/holds.txt", func(in []string) string {
		return words[algebra.Holds(parse(t, in[0]))]
	})
}

func TestExpandingKeepsTheValue(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := mathstest.Expression(3, "x", "y").Draw(t, "n")
		p, err := algebra.Expand(n)
		if err != nil {
			return
		}
		at := map[string]*expr.Node{"x": expr.Fraction(big.NewRat(17, 5)), "y": expr.Int(-23)}
		want, err := algebra.Value(n.Substitute(at))
		if err != nil {
			return
		}
		got, err := algebra.Value(p.Node(expr.Fraction).Substitute(at))
		if err != nil || got.Cmp(want) != 0 {
			t.Fatalf("%s expands to %s", n, p.Node(expr.Fraction))
		}
	})
}
