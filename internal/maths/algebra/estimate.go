package algebra

import (
	"math"
	"math/big"
	"math/cmplx"

	"meno/internal/maths/expr"
)

var estimates = map[string]func(complex128) complex128{
	"sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan, "arcsin": cmplx.Asin, "arccos": cmplx.Acos, "arctan": cmplx.Atan,
	"sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": cmplx.Tanh, "arsinh": cmplx.Asinh, "arcosh": cmplx.Acosh, "artanh": cmplx.Atanh,
	"ln": cmplx.Log, "log": cmplx.Log10, "exp": cmplx.Exp,
	"floor": func(z complex128) complex128 { return complex(math.Floor(real(z)), 0) },
	"ceil":  func(z complex128) complex128 { return complex(math.Ceil(real(z)), 0) },
}

var reciprocals = map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}

// estimate works n out in floating point. It gives NaN for what it does not know.
func estimate(n *expr.Node, at map[string]float64) complex128 {
	if v, err := Value(n); err == nil {
		f, _ := v.Float64()
		return complex(f, 0)
	}
	z := []complex128{}
	for _, arg := range n.Args {
		z = append(z, estimate(arg, at))
	}
	switch n.Kind {
	case expr.Var:
		if v, ok := at[n.Name]; ok {
			return complex(v, 0)
		}
	case expr.Const:
		if v, ok := map[string]complex128{"pi": math.Pi, "e": math.E, "i": 1i}[n.Name]; ok {
			return v
		}
	case expr.Percent:
		return z[0] / 100
	case expr.Degrees:
		return z[0] * math.Pi / 180
	case expr.Neg:
		return 0 - z[0]
	case expr.Abs:
		return complex(cmplx.Abs(z[0]), 0)
	case expr.Add:
		return z[0] + z[1]
	case expr.Sub:
		return z[0] - z[1]
	case expr.Mul:
		return z[0] * z[1]
	case expr.Div, expr.Frac:
		return z[0] / z[1]
	case expr.Pow:
		if imag(z[0]) == 0 && imag(z[1]) == 0 && (real(z[0]) > 0 || real(z[1]) == math.Floor(real(z[1]))) {
			return complex(math.Pow(real(z[0]), real(z[1])), 0)
		}
		return cmplx.Pow(z[0], z[1])
	case expr.Root:
		if real(z[0]) < 0 && math.Mod(real(z[1]), 2) == 1 {
			return 0 - cmplx.Pow(0-z[0], 1/z[1])
		}
		return cmplx.Pow(z[0], 1/z[1])
	case expr.Call:
		if n.Name == "log" && len(z) == 2 {
			return cmplx.Log(z[0]) / cmplx.Log(z[1])
		}
		if f := estimates[reciprocals[n.Name]]; f != nil {
			return 1 / f(z[0])
		}
		if f := estimates[n.Name]; f != nil {
			return f(z[0])
		}
	}
	return cmplx.NaN()
}

func finite(z complex128) bool { return !cmplx.IsNaN(z) && !cmplx.IsInf(z) }

// SameIf is Same under an assumption about the letters.
func SameIf(a, b *expr.Node, assume Assume) Truth {
	e := newExpander()
	if q := e.quotient(expr.New(expr.Sub, a, b)); e.err == nil && len(q.top) == 0 {
		return Yes
	} else if e.err == nil && !e.opaque {
		return No
	}
	letters, result := expr.New(expr.Sub, a, b).Letters(), Unknown
	c := sized(MaxDigits)
	c.at = map[string]*big.Rat{}
	for _, letter := range letters {
		c.at[letter] = one
	}
	if v, err := c.value(expr.New(expr.Sub, a, b)); err == nil && v.Sign() != 0 {
		return No
	}
	samples := []float64{0.37, 1.91, 5.3, 0.83, 12.7, 2.9, 131.3}
	if assume == AnyReal || assume == EitherWay && !a.HasKind(expr.Root) && !b.HasKind(expr.Root) && (a.HasKind(expr.Abs) || b.HasKind(expr.Abs)) {
		samples = append(samples, -0.61, -3.3, -17.1)
	}
	for round := range samples {
		at := map[string]float64{}
		for i, letter := range letters {
			at[letter] = samples[(round+2*i)%len(samples)]
		}
		x, y := estimate(a, at), estimate(b, at)
		if !finite(x) || !finite(y) || len(letters) > 0 && imag(x) != 0 && !a.Has(func(n *expr.Node) bool { return expr.Equal(n, expr.I) }) {
			continue
		}
		if cmplx.Abs(x-y) > 1e-9*(cmplx.Abs(x)+cmplx.Abs(y))+1e-13 {
			return No
		}
		result = Yes
	}
	return result
}

// Sign gives the sign of a real constant, and reports whether it is sure.
func Sign(n *expr.Node) (sign int, sure bool) {
	if v, err := Value(n); err == nil {
		return v.Sign(), true
	}
	f, ok := Float(n)
	if math.Abs(f) < 1e-12 {
		return 0, ok
	}
	return int(math.Copysign(1, f)), ok
}

// IsReal reports whether a constant has a value, and a real one.
func IsReal(n *expr.Node) Truth {
	switch _, ok := Float(n); {
	case ok:
		return Yes
	case n.HasKind(expr.Var):
		return Unknown
	default:
		return No
	}
}

// Float gives a real constant to the precision of a float64.
func Float(n *expr.Node) (float64, bool) {
	z := estimate(n, nil)
	if !finite(z) || math.Abs(imag(z)) > 1e-13*math.Abs(real(z)) {
		return 0, false
	}
	return real(z), true
}

// Round rounds a real constant to so many decimal places, halves away from zero.
func Round(n *expr.Node, places int) (*big.Rat, error) {
	v, err := Value(n)
	if f, ok := Float(n); err != nil && ok {
		v, err = new(big.Rat).SetFloat64(f), nil
	}
	if err != nil {
		return nil, err
	}
	unit, err := sized(MaxDigits).power(big.NewRat(10, 1), big.NewRat(int64(-places), 1))
	if err != nil {
		return nil, err
	}
	units := new(big.Rat).Quo(v, unit)
	units.Add(units, big.NewRat(int64(v.Sign()), 2))
	return units.Mul(units.SetInt(new(big.Int).Quo(units.Num(), units.Denom())), unit), nil
}
