package simplify

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

// product is a term taken apart: its sign, and its factors above and below the line.
type product struct {
	negative    bool
	top, bottom []*expr.Node
}

func productOf(n *expr.Node) product {
	switch n.Kind {
	case expr.Neg:
		p := productOf(n.Args[0])
		p.negative = !p.negative
		return p
	case expr.Mul:
		return productOf(n.Args[0]).times(productOf(n.Args[1]))
	case expr.Div, expr.Frac:
		return productOf(n.Args[0]).times(productOf(n.Args[1]).flipped())
	default:
		return product{top: []*expr.Node{n}}
	}
}

func (p product) times(q product) product {
	return product{p.negative != q.negative, slices.Concat(p.top, q.top), slices.Concat(p.bottom, q.bottom)}
}

func (p product) flipped() product {
	return product{p.negative, p.bottom, p.top}
}

// factors lists the top and then the bottom. A factor's place is its index here.
func (p product) factors() []*expr.Node {
	return slices.Concat(p.top, p.bottom)
}

func (p product) isBelow(place int) bool {
	return place >= len(p.top)
}

// with puts n where the first of the places is, and drops the factors at the others.
func (p product) with(n *expr.Node, places ...int) product {
	return p.each(func(i int, f *expr.Node) *expr.Node {
		switch {
		case i == places[0]:
			return n
		case slices.Contains(places, i):
			return nil
		default:
			return f
		}
	})
}

// withInstead puts n in place of the factors a and b.
func (p product) withInstead(n, a, b *expr.Node) product {
	all := p.factors()
	i := slices.Index(all, a)
	return p.with(n, i, i+1+slices.Index(all[i+1:], b))
}

// each replaces every factor, or drops it for nil.
func (p product) each(change func(place int, f *expr.Node) *expr.Node) product {
	q := product{negative: p.negative}
	for i, f := range p.factors() {
		switch f = change(i, f); {
		case f == nil:
		case p.isBelow(i):
			q = q.times(productOf(f).flipped())
		default:
			q = q.times(productOf(f))
		}
	}
	return q
}

// pair finds the first two factors that go together.
func (p product) pair(together func(a, b *expr.Node, across bool) bool) (i, j int, ok bool) {
	all := p.factors()
	for i := range all {
		for j := i + 1; j < len(all); j++ {
			if together(all[i], all[j], p.isBelow(i) != p.isBelow(j)) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

// coefficient multiplies out the sign and the plain numbers. Dividing by 0 is left out.
func (p product) coefficient() *big.Rat {
	v := big.NewRat(1, 1)
	for i, f := range p.factors() {
		switch {
		case !f.IsNumeral():
		case !p.isBelow(i):
			v.Mul(v, arithmetic.ValueOf(f))
		case arithmetic.ValueOf(f).Sign() != 0:
			v.Quo(v, arithmetic.ValueOf(f))
		}
	}
	if p.negative {
		v.Neg(v)
	}
	return v
}

// rest is the product without its coefficient.
func (p product) rest() product {
	return product{top: without(p.top, (*expr.Node).IsNumeral), bottom: without(p.bottom, (*expr.Node).IsNumeral)}
}

// withCoefficient is in decimals if the product was.
func (p product) withCoefficient(v *big.Rat) product {
	if v.Sign() == 0 {
		return productOf(expr.Int(0))
	}
	numbers := expr.New(expr.List, only(p.factors(), (*expr.Node).IsNumeral)...)
	return productOf(step.WriterFor(numbers)(v)).times(p.rest())
}

func (p product) withNumbersJoined() product {
	return p.withCoefficient(p.coefficient())
}

// key is the same for like terms, whatever the order of their factors.
func (p product) key() string {
	var names []string
	rest := p.rest()
	for i, f := range rest.factors() {
		name := f.Bare().String()
		if rest.isBelow(i) {
			name = "/" + name
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(names, ";")
}

// node writes the product as one term or one fraction, leaving out factors of 1.
func (p product) node() *expr.Node {
	n := row(p.top)
	if bottom := row(p.bottom); !bottom.Is(1) {
		n = expr.New(expr.Frac, n, bottom)
	}
	if p.negative && !n.Is(0) {
		return expr.Negate(n)
	}
	return n
}

// row writes factors side by side in the usual order, with a sign before any
// that would otherwise run into those before it.
func row(factors []*expr.Node) *expr.Node {
	factors = without(factors, func(f *expr.Node) bool { return f.Is(1) })
	if len(factors) == 0 {
		return expr.Int(1)
	}
	slices.SortStableFunc(factors, func(a, b *expr.Node) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	var runs []*expr.Node
	start := 0
	for i := 1; i <= len(factors); i++ {
		if i == len(factors) || runsInto(factors[start:i], factors[i]) {
			runs, start = append(runs, arithmetic.Product(factors[start:i], expr.Implicit)), i
		}
	}
	return arithmetic.Product(runs, expr.Times).Bare()
}

func runsInto(before []*expr.Node, f *expr.Node) bool {
	base, _ := asPower(f)
	return base.IsNumeral() || !base.IsSum() && slices.ContainsFunc(before, func(g *expr.Node) bool {
		other, _ := asPower(g)
		return expr.Equal(base, other) || f.Kind == expr.Root && g.Kind == expr.Root
	})
}

// rankOf orders factors: numbers, π, letters, i, roots, brackets, functions.
func rankOf(f *expr.Node) int {
	base, _ := asPower(f)
	return slices.Index([]bool{
		f.IsNumeral(), base.IsNumeral(), expr.Equal(base, expr.Pi), base.Kind == expr.Var || base.Kind == expr.Abs,
		base.Kind == expr.Const, base.Kind == expr.Root, base.Kind != expr.Call, true,
	}, true)
}

func without(nodes []*expr.Node, test func(*expr.Node) bool) []*expr.Node {
	return slices.DeleteFunc(slices.Clone(nodes), test)
}

func only(nodes []*expr.Node, test func(*expr.Node) bool) []*expr.Node {
	return without(nodes, func(n *expr.Node) bool { return !test(n) })
}
