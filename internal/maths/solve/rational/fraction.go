package rational

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
)

var one = big.NewRat(1, 1)

// fraction is a top and a bottom that hold no fractions of their own.
type fraction struct {
	negative    bool // there is a minus sign in front
	top, bottom *expr.Node
}

// isPlain reports whether n is written without fractions.
func isPlain(n *expr.Node) bool {
	return !n.Has(func(part *expr.Node) bool {
		return isQuotient(part) || part.Kind == expr.Mixed || part.Kind == expr.Percent || isNegativePower(part)
	})
}

// fractionOf reads a polynomial as a fraction over 1.
func fractionOf(n *expr.Node) (fraction, bool) {
	switch {
	case isPlain(n):
		return fraction{top: n, bottom: expr.Int(1)}, true
	case n.Kind == expr.Neg:
		f, ok := fractionOf(n.Args[0])
		return fraction{true, f.top, f.bottom}, ok && !f.negative
	case isQuotient(n) && isPlain(n.Args[0]) && isPlain(n.Args[1]):
		return fraction{top: n.Args[0], bottom: n.Args[1]}, true
	default:
		return fraction{}, false
	}
}

func (f fraction) node() *expr.Node {
	n := over(f.top, f.bottom)
	if f.negative {
		return expr.Negate(n)
	}
	return n
}

func over(top, bottom *expr.Node) *expr.Node {
	if bottom.Is(1) {
		return top.Bare()
	}
	return expr.New(expr.Frac, top.Bare(), bottom.Bare())
}

// product writes factors side by side, less any 1s, and works nothing out.
func product(factors ...*expr.Node) *expr.Node {
	n := expr.Int(1)
	for _, next := range factors {
		switch {
		case next.Is(1):
		case n.Is(1):
			n = next
		case next.Kind == expr.Var || next.IsSum() || n.IsNumeral() && next.Kind == expr.Pow && next.HasKind(expr.Var):
			n = expr.Beside(n, next)
		default:
			n = expr.New(expr.Mul, n, next)
		}
	}
	return n
}

func (f fraction) isCollected() bool {
	return uncollected(f.top) == nil && uncollected(f.bottom) == nil
}

func (f fraction) hasSpareSigns() bool {
	_, above := f.top.WithoutMinus()
	size, below := f.bottom.WithoutMinus()
	return f.negative && (above || below) || below && (above || size.Is(1))
}

// shared is the greatest factor of both top and bottom.
func (f fraction) shared() algebra.Poly {
	g, _ := polynomials.GCD(expanded(f.top), expanded(f.bottom))
	return g
}

// cancels reports whether the fraction is not in lowest terms. Decimals in it may stay.
func (f fraction) cancels() bool {
	g := f.shared()
	return len(g) == 0 || f.top.Is(0) || g.Degree() > 0 || g[0].Coefficient.Num().Cmp(one.Num()) != 0 && g[0].Coefficient.IsInt()
}

// expanded is for a part of a line that is known to multiply out.
func expanded(n *expr.Node) algebra.Poly {
	p, _ := algebra.Expand(n)
	return p
}

// productOf reads a polynomial as the factors that it shows.
func productOf(n *expr.Node) factor.Product {
	p, ok := factor.ProductOf(n)
	if !ok {
		return factor.Product{Number: one, Powers: []factor.Power{{Base: n, Exponent: one}}}
	}
	return p
}

// fractionFrom puts a product's negative powers, and its number's denominator, underneath.
func fractionFrom(p factor.Product) fraction {
	top := factor.Product{Number: new(big.Rat).SetInt(new(big.Int).Abs(p.Number.Num()))}
	bottom := factor.Product{Number: new(big.Rat).SetInt(p.Number.Denom())}
	for _, power := range p.Powers {
		if power.Exponent.Sign() > 0 {
			top.Powers = append(top.Powers, power)
		} else {
			bottom.Powers = append(bottom.Powers, factor.Power{Base: power.Base, Exponent: new(big.Rat).Neg(power.Exponent)})
		}
	}
	return fraction{p.Number.Sign() < 0, top.Node(), bottom.Node()}
}

func same(a, b *expr.Node) bool { return algebra.Same(a, b) == algebra.Yes }
