package guard

import (
	"math"
	"strings"

	"meno/internal/maths/expr"
)

// The guard estimates where the engine proves. A float costs the same however
// big the power, reaches roots and π, and a chance match only blocks a reply.

var functions = map[string]func(float64) float64{
	"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "exp": math.Exp,
	"arcsin": math.Asin, "arccos": math.Acos, "arctan": math.Atan, "sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"sec": func(x float64) float64 { return 1 / math.Cos(x) },
	"csc": func(x float64) float64 { return 1 / math.Sin(x) },
	"cot": func(x float64) float64 { return 1 / math.Tan(x) },
	// Logarithms are taken of the size, so that any trial point will do.
	"ln":  func(x float64) float64 { return math.Log(math.Abs(x)) },
	"log": func(x float64) float64 { return math.Log10(math.Abs(x)) },
}

var constants = map[string]float64{"pi": math.Pi, "e": math.E}

// value estimates n. It is NaN if n has letters or is no number.
func value(n *expr.Node) float64 {
	return valueAt(n, func(string) float64 { return math.NaN() })
}

func valueAt(n *expr.Node, letter func(name string) float64) float64 {
	arg := func(i int) float64 { return valueAt(n.Args[i], letter) }
	switch n.Kind {
	case expr.Num:
		if n.Val.IsInt() && n.Val.Num().IsInt64() { // spares Float64 its allocations
			return float64(n.Val.Num().Int64())
		}
		v, _ := n.Val.Float64()
		return v
	case expr.Var:
		return letter(n.Name)
	case expr.Const:
		if n.Name == "i" { // a + bi is compared as a + bx is
			return letter(n.Name)
		}
		if v, ok := constants[n.Name]; ok {
			return v
		}
	case expr.Degrees:
		return arg(0) * math.Pi / 180
	case expr.Mixed:
		return arg(0) + arg(1)/arg(2)
	case expr.Percent:
		return arg(0) / 100
	case expr.Neg:
		return -arg(0)
	case expr.Abs:
		return math.Abs(arg(0))
	case expr.Add:
		return arg(0) + arg(1)
	case expr.Sub:
		return arg(0) - arg(1)
	case expr.Mul:
		return arg(0) * arg(1)
	case expr.Div, expr.Frac:
		return arg(0) / arg(1)
	case expr.Pow:
		return math.Pow(arg(0), arg(1))
	case expr.Root:
		radicand := arg(0)
		return math.Copysign(math.Pow(math.Abs(radicand), 1/arg(1)), radicand)
	case expr.Call:
		if f := functions[n.Name]; f != nil && len(n.Args) == 2 { // a logarithm with its base
			return f(arg(0)) / f(arg(1))
		} else if f != nil {
			return f(arg(0))
		}
	default:
	}
	return math.NaN()
}

// trials give the letters unremarkable values.
var trials = [...]func(name string) float64{trial(0.7310585), trial(1.6180339)}

func trial(seed float64) func(string) float64 {
	return func(name string) float64 {
		_, scatter := math.Modf(9 * seed * math.Sqrt(float64(name[len(name)-1])))
		return seed + scatter
	}
}

// alike reports whether two expressions agree at the trial points.
func alike(a, b *expr.Node) bool {
	for _, at := range trials {
		if !agree(valueAt(a, at), valueAt(b, at)) {
			return false
		}
	}
	return true
}

func agree(x, y float64) bool { return math.Abs(x-y) <= 1e-9*math.Abs(y) }

// hasLetters counts i as one.
func hasLetters(n *expr.Node) bool {
	return n.Has(func(m *expr.Node) bool { return m.Kind == expr.Var || m.Kind == expr.Const && m.Name == "i" })
}

// isConstant reports whether n is a number or a calculation.
func isConstant(n *expr.Node) bool {
	return !n.Has(func(m *expr.Node) bool {
		return m.Kind == expr.Var || m.Kind == expr.Relation || m.Kind == expr.Tuple || m.Kind == expr.Words
	})
}

// lastPlace is what the last digit of a decimal or a percent counts, with the
// number of significant digits. A fraction is exact, and has neither.
func lastPlace(n *expr.Node) (place float64, digits int) {
	switch n.Kind {
	case expr.Neg:
		return lastPlace(n.Args[0])
	case expr.Percent:
		place, digits = lastPlace(n.Args[0])
		return place / 100, digits
	case expr.Num:
		whole, decimals, _ := strings.Cut(strings.TrimSuffix(n.Name, "..."), ".")
		return math.Pow10(-len(decimals)), len(strings.TrimLeft(whole+decimals, "0"))
	default:
		return 0, 0
	}
}

func isWhole(v float64) bool { return v == math.Trunc(v) }
