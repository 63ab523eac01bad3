package analysis

import (
	"math"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// Between is the closed interval from one constant to another, in either order.
func Between(a, b *expr.Node) (solution.Set, bool) {
	if signOf(Formula("u - v", a, b)) > 0 {
		a, b = b, a
	}
	set, err := solution.Of(&expr.Node{Kind: expr.Relation, Args: []*expr.Node{a, expr.Letter("x"), b}, Signs: []expr.Sign{expr.Le, expr.Le}}, "x")
	return set, err == nil
}

// Continuous reports whether n is known to be continuous all the way from a to b.
func (x Variable) Continuous(n, a, b *expr.Node) bool {
	if Infinite(a) != 0 || Infinite(b) != 0 {
		return false
	}
	if _, err := algebra.Expand(n); err == nil && !n.Has(func(m *expr.Node) bool {
		return isQuotient(m) && x.moves(m.Args[1]) || m.Kind == expr.Pow && !m.Args[1].IsWhole()
	}) {
		return true
	}
	if domain, err := solution.Domain(n, x.Letter); err == nil {
		interval, ok := Between(a, b)
		return domain.IsReals() || ok && interval.Within(domain) == algebra.Yes
	}
	from, ok := algebra.Float(a)
	to, both := algebra.Float(b)
	const halvings = 8
	return ok && both && x.isEnclosed(withoutPoles(n), widened(from, to), halvings)
}

// bounds hold every value that something takes. They are NaN where it may have none.
type bounds struct{ low, high float64 }

var unbounded = bounds{math.NaN(), math.NaN()}

// widened holds the values, with room for what rounding lost.
func widened(values ...float64) bounds {
	const slack = 1e-12
	b := bounds{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		b = bounds{min(b.low, v-slack*(1+math.Abs(v))), max(b.high, v+slack*(1+math.Abs(v)))}
	}
	return b
}

func (b bounds) holdsZero() bool { return b.low <= 0 && b.high >= 0 }

func (x Variable) isEnclosed(n *expr.Node, over bounds, halvings int) bool {
	if b := x.enclose(n, over); !math.IsNaN(b.high-b.low) && !math.IsInf(b.high-b.low, 0) {
		return true
	}
	middle := (over.low + over.high) / 2
	return halvings > 0 && x.isEnclosed(n, bounds{over.low, middle}, halvings-1) && x.isEnclosed(n, bounds{middle, over.high}, halvings-1)
}

var monotonic = map[string]func(float64) float64{
	"ln": math.Log, "arcsin": math.Asin, "arccos": math.Acos, "arctan": math.Atan, "sinh": math.Sinh, "tanh": math.Tanh, "arsinh": math.Asinh,
}

// enclose is interval arithmetic.
func (x Variable) enclose(n *expr.Node, over bounds) bounds {
	if x.is(n) {
		return over
	}
	if !x.moves(n) {
		if v, ok := algebra.Float(n); ok {
			return widened(v)
		}
		return unbounded
	}
	if base, exponent := asPower(n); base != n {
		return x.enclosePower(x.enclose(base, over), exponent, over)
	}
	u, v := x.enclose(n.Args[0], over), x.enclose(n.Args[len(n.Args)-1], over)
	switch {
	case n.Kind == expr.Neg:
		return bounds{-u.high, -u.low}
	case n.Kind == expr.Add:
		return widened(u.low+v.low, u.high+v.high)
	case n.Kind == expr.Sub:
		return widened(u.low-v.high, u.high-v.low)
	case n.Kind == expr.Mul:
		return widened(u.low*v.low, u.low*v.high, u.high*v.low, u.high*v.high)
	case isQuotient(n) && !v.holdsZero():
		return widened(u.low/v.low, u.low/v.high, u.high/v.low, u.high/v.high)
	case n.Kind == expr.Abs:
		return bounds{max(u.low, -u.high, 0), max(u.high, -u.low)}
	case isCall(n, "sin", "cos"): // neither is ever steeper than 1
		middle, reach := map[string]func(float64) float64{"sin": math.Sin, "cos": math.Cos}[n.Name]((u.low+u.high)/2), (u.high-u.low)/2
		return widened(max(middle-reach, -1), min(middle+reach, 1))
	case n.Kind == expr.Call && monotonic[n.Name] != nil:
		return widened(monotonic[n.Name](u.low), monotonic[n.Name](u.high))
	default:
		return unbounded
	}
}

func (x Variable) enclosePower(u bounds, exponent *expr.Node, over bounds) bounds {
	if exponent.IsWhole() {
		p, _ := exponent.Val.Float64()
		if u.holdsZero() {
			return widened(math.Pow(u.low, p), math.Pow(u.high, p), 0)
		}
		return widened(math.Pow(u.low, p), math.Pow(u.high, p))
	}
	if u.low <= 0 {
		return unbounded
	}
	v := x.enclose(exponent, over)
	return widened(math.Pow(u.low, v.low), math.Pow(u.low, v.high), math.Pow(u.high, v.low), math.Pow(u.high, v.high))
}
