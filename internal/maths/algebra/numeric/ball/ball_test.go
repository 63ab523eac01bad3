package ball_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra/numeric/ball"
	"meno/internal/maths/mathstest"
)

type function struct {
	name    string
	precise func(ball.Precision, ball.Ball) ball.Ball
	rough   func(float64) float64
}

var functions = []function{
	{"exp", ball.Precision.Exp, math.Exp},
	{"ln", func(p ball.Precision, x ball.Ball) ball.Ball { return p.Ln(x.Abs()) }, func(x float64) float64 { return math.Log(math.Abs(x)) }},
	{"sin", func(p ball.Precision, x ball.Ball) ball.Ball { sin, _ := p.SinCos(x); return sin }, math.Sin},
	{"cos", func(p ball.Precision, x ball.Ball) ball.Ball { _, cos := p.SinCos(x); return cos }, math.Cos},
	{"arctan", ball.Precision.Atan, math.Atan},
	{"cube root", func(p ball.Precision, x ball.Ball) ball.Ball { return p.Root(x, 3) }, math.Cbrt},
	{"highest root", func(p ball.Precision, x ball.Ball) ball.Ball { return p.Root(x.Abs(), ball.MaxIndex) },
		func(x float64) float64 { return math.Pow(math.Abs(x), 1.0/ball.MaxIndex) }},
	{"seventh power", func(p ball.Precision, x ball.Ball) ball.Ball { return p.Pow(x, 7) }, func(x float64) float64 { return math.Pow(x, 7) }},
	{"x + π/x", func(p ball.Precision, x ball.Ball) ball.Ball { return p.Add(x, p.Quo(p.Pi(), x)) }, func(x float64) float64 { return x + math.Pi/x }},
}

// Each result is checked against package math, and against itself at twice the precision.
func TestBallsHoldTheTrueValueAndAreTight(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(functions).Draw(t, "function")
		top, bottom := rapid.Int64Range(-500, 500).Draw(t, "top"), rapid.Int64Range(1, 1e12).Draw(t, "bottom")
		if top == 0 {
			return
		}
		p := ball.Precision(rapid.IntRange(64, 1200).Draw(t, "precision"))
		at := func(p ball.Precision) ball.Ball { return f.precise(p, p.Quo(ball.Int(top), ball.Int(bottom))) }
		got, better := at(p), at(2*p+64)

		mid, _ := got.Mid().Float64()
		if want := f.rough(float64(top) / float64(bottom)); math.Abs(mid-want) > 1e-12*(1+math.Abs(want)) {
			t.Fatalf("%s is %g, want %g", f.name, mid, want)
		}
		if gap := new(big.Float).Sub(got.Mid(), better.Mid()); gap.Sign() != 0 && gap.MantExp(nil) > got.Slack() {
			t.Fatalf("%s is out by %g, with a slack of 2^%d", f.name, gap, got.Slack())
		}
		if lost := got.Slack() - max(got.Size(), 0) + int(p); lost > 32 {
			t.Fatalf("%s loses %d bits", f.name, lost)
		}
	})
}

func TestPiToAThousandPlaces(t *testing.T) {
	const places, ending = 1000, "2164201989"
	digits := ball.Precision(4000).Pi().Mid().Text('f', places+10)
	if got := digits[2+places-len(ending) : 2+places]; got != ending {
		t.Errorf("it ends in %s, want %s", got, ending)
	}
}

func TestWhatMayBeZeroIsBlurred(t *testing.T) {
	const p ball.Precision = 100
	third := p.Quo(ball.Int(1), ball.Int(3))
	nothing := p.Sub(p.Mul(third, ball.Int(3)), ball.Int(1))
	for name, b := range map[string]ball.Ball{"3 thirds less 1": nothing, "its inverse": p.Quo(ball.Int(1), nothing), "its logarithm": p.Ln(nothing)} {
		if !b.Blurred() {
			t.Errorf("%s is taken to be %g", name, b.Mid())
		}
	}
}
