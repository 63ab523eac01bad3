package algebra_test

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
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

func TestSolutions(t *testing.T) {
	end := func(e algebra.End, infinite, open, closed string) (string, string) {
		switch {
		case e.At == nil:
			return infinite, open
		case e.Closed:
			return e.At.RatString(), closed
		default:
			return e.At.RatString(), open
		}
	}
	mathstest.Rows(t, "testdata/solutions.txt", func(in []string) string {
		set, err := algebra.Solutions(parse(t, in[0]), "x")
		if err != nil {
			return err.Error()
		}
		var shown []string
		for _, in := range set {
			low, open := end(in.Low, "-∞", "(", "[")
			high, closing := end(in.High, "∞", ")", "]")
			shown = append(shown, open+low+", "+high+closing)
		}
		if shown == nil {
			return "none"
		}
		return strings.Join(shown, " ")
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

func TestSetOperationsAgreeWithMembership(t *testing.T) {
	end := rapid.Custom(func(t *rapid.T) algebra.End {
		at := rapid.Int64Range(0, 6).Draw(t, "at")
		if at == 6 {
			return algebra.End{}
		}
		return algebra.End{At: big.NewRat(at, 1), Closed: rapid.Bool().Draw(t, "closed")}
	})
	mathstest.Check(t, func(t *rapid.T) {
		a := algebra.Between(end.Draw(t, "low"), end.Draw(t, "high"))
		b := algebra.Between(end.Draw(t, "low"), end.Draw(t, "high"))
		for halves := int64(-1); halves < 12; halves++ {
			v := big.NewRat(halves, 2)
			if a.Union(b).Contains(v) != (a.Contains(v) || b.Contains(v)) || a.Complement().Contains(v) == a.Contains(v) {
				t.Fatalf("%v and %v disagree at %v", a, b, v)
			}
		}
		if !a.Union(a.Complement()).Equal(algebra.Reals()) {
			t.Fatalf("%v and its complement leave a gap", a)
		}
	})
}
