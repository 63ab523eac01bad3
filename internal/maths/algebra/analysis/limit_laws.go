package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// form is an indeterminate form, or empty.
type form string

const (
	quotientForm   form = "0/0 or ∞/∞"
	productForm    form = "0·∞"
	differenceForm form = "∞ - ∞"
	powerForm      form = "0^0, 1^∞ or ∞^0"
)

// farValues are what the known functions tend to at -∞ and at ∞.
var farValues = map[string][2]string{
	"ln": {"", "∞"}, "arctan": {"-π/2", "π/2"}, "arcsec": {"π/2", "π/2"}, "sinh": {"-∞", "∞"}, "cosh": {"∞", "∞"},
	"tanh": {"-1", "1"}, "coth": {"-1", "1"}, "sech": {"0", "0"}, "csch": {"0", "0"}, "arsinh": {"-∞", "∞"},
}

// quotients are the functions that have poles, in terms of those that have none.
var quotients = map[string]string{
	"tan": "sin(u)/cos(u)", "cot": "cos(u)/sin(u)", "sec": "1/cos(u)", "csc": "1/sin(u)", "coth": "cosh(u)/sinh(u)", "csch": "1/sinh(u)",
}

func withoutPoles(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Call || quotients[m.Name] == "" {
			return nil
		}
		return Formula(quotients[m.Name], withoutPoles(m.Args[0]))
	})
}

// byLaws finds what n tends to from what its parts do, or the form that stops it.
func (a approach) byLaws(n *expr.Node) (*expr.Node, form) {
	switch base, exponent := asPower(n); {
	case !a.moves(n):
		return finite(n), ""
	case a.is(n):
		return a.target, ""
	case n.IsSum():
		return a.ofSum(n)
	case n.Kind == expr.Neg, n.Kind == expr.Mul, isQuotient(n):
		value, form := a.ofFactors(factorsOf(n))
		if form == productForm && isQuotient(n) && a.moves(n.Args[1]) {
			form = quotientForm
		}
		return value, form
	case base != n:
		return a.ofPower(n, base, exponent)
	case n.Kind == expr.Abs, n.Kind == expr.Call:
		return a.ofCall(n), ""
	default:
		return nil, ""
	}
}

// finite is the simplest form of a real value, or nil.
func finite(n *expr.Node) *expr.Node {
	if n.HasKind(expr.Var) {
		if algebra.Same(n, n) != algebra.Yes || slices.ContainsFunc(factorsOf(n).bottom, isZero) {
			return nil
		}
	} else if algebra.IsReal(n) != algebra.Yes {
		return nil
	}
	return simplest(n.Bare())
}

func isWave(n *expr.Node) bool {
	base, exponent := asPower(n)
	return isCall(base, "sin", "cos") && exponent.IsWhole()
}

// isBounded reports whether n is made of sines, cosines and constants, with no division.
func (a approach) isBounded(n *expr.Node) bool {
	switch {
	case !a.moves(n), isWave(n):
		return true
	case n.IsSum(), n.Kind == expr.Mul, n.Kind == expr.Neg:
		return !slices.ContainsFunc(n.Args, func(m *expr.Node) bool { return !a.isBounded(m) })
	default:
		return false
	}
}

func (a approach) ofSum(n *expr.Node) (*expr.Node, form) {
	terms, ends, wavers := n.Terms(), map[int]bool{}, false
	for i, term := range terms {
		switch value := a.tend(term.Signed()); {
		case value != nil:
			terms[i], ends[Infinite(value)] = expr.Term{Node: value}, true
		case a.isBounded(term.Node):
			wavers = true
		default:
			return nil, ""
		}
	}
	switch {
	case ends[1] && ends[-1]:
		return nil, differenceForm
	case ends[1]:
		return expr.Infinity, ""
	case ends[-1]:
		return MinusInfinity, ""
	case wavers:
		return nil, ""
	default:
		return finite(expr.Sum(terms)), ""
	}
}

func (a approach) ofFactors(f fraction) (*expr.Node, form) {
	var values fraction
	var small, large, wavers bool
	for i, factor := range f.all() {
		above, value := i < len(f.top), a.tend(factor)
		switch {
		case value == nil && above && a.isBounded(factor):
			wavers = true
		case value == nil:
			return nil, ""
		case Infinite(value) != 0:
			large, small = large || above, small || !above
		case isZero(value):
			small, large = small || above, large || !above
		case above:
			values.top = append(values.top, value)
		default:
			values.bottom = append(values.bottom, value)
		}
	}
	switch {
	case wavers && (large || !small):
		return nil, ""
	case small && large && slices.ContainsFunc(f.bottom, a.moves):
		return nil, quotientForm
	case small && large:
		return nil, productForm
	case small:
		return expr.Int(0), ""
	case large:
		sign := 1
		for _, factor := range f.all() {
			sign *= a.sign(factor)
		}
		return infinity(sign), ""
	default:
		return finite(values.node()), ""
	}
}

func (a approach) ofPower(n, base, exponent *expr.Node) (*expr.Node, form) {
	b, e := a.tend(base), a.tend(exponent)
	switch {
	case b == nil || e == nil:
		return nil, ""
	case Infinite(e) == 0 && Infinite(b) == 0 && !isZero(b):
		if n.Kind == expr.Root {
			return finite(n.With(b, n.Args[1])), ""
		}
		return finite(expr.New(expr.Pow, b, e)), ""
	}
	// Which way the size goes is the sign of the exponent times that of ln|b|.
	growth := 1
	if Infinite(b) == 0 {
		growth = signOf(Formula("abs(u) - 1", b))
	}
	switch growth *= signOf(e); {
	case growth == 0 && a.moves(base) && a.moves(exponent):
		return nil, powerForm
	case growth < 0:
		return expr.Int(0), ""
	case growth > 0:
		sign := a.sign(base)
		if power, err := algebra.Value(exponent); err == nil && power.Num().Bit(0) == 0 {
			sign *= sign
		} else if err != nil && sign < 0 {
			return nil, ""
		}
		return infinity(sign), ""
	default:
		return nil, ""
	}
}

func (a approach) ofCall(n *expr.Node) *expr.Node {
	if n.Name == "log" {
		return a.tend(Formula("ln(u)/ln(v)", n.Args[0], normal.BaseOf(n)))
	}
	inside := a.tend(n.Args[0])
	switch {
	case inside == nil, n.Kind == expr.Call && n.Name != "ln" && derivatives[n.Name] == "":
		return nil
	case Infinite(inside) != 0 && n.Kind == expr.Abs:
		return expr.Infinity
	case Infinite(inside) != 0:
		if far := farValues[n.Name][(Infinite(inside)+1)/2]; far != "" {
			return Formula(far)
		}
		return nil
	case n.Name == "ln" && isZero(inside):
		return MinusInfinity
	}
	value := finite(n.With(inside))
	if value == nil && quotients[n.Name] != "" {
		return a.tend(withoutPoles(n))
	}
	return value
}
