package factor

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
)

// Product is a number times powers of letters and brackets, as they were written.
type Product struct {
	Number *big.Rat
	Powers []Power
}

// Power is a letter or a sum, raised to any rational exponent.
type Power struct {
	Base     *expr.Node
	Exponent *big.Rat
}

var (
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

// ProductOf reads n as a product. A sum is one bracket, and no brackets are joined.
func ProductOf(n *expr.Node) (Product, bool) {
	switch {
	case !n.HasKind(expr.Var):
		v, err := algebra.Value(n)
		return Product{Number: v}, err == nil
	case n.Kind == expr.Var, n.IsSum():
		return Product{one, []Power{{n, one}}}, true
	case n.Kind == expr.Neg:
		p, ok := ProductOf(n.Args[0])
		if !ok {
			return p, false
		}
		return p.scaled(minusOne), true
	case n.Kind == expr.Mul:
		a, ok1 := ProductOf(n.Args[0])
		b, ok2 := ProductOf(n.Args[1])
		if !ok1 || !ok2 {
			return a, false
		}
		return Product{a.scaled(b.Number).Number, slices.Concat(a.Powers, b.Powers)}, true
	case n.Kind != expr.Pow && n.Kind != expr.Frac && n.Kind != expr.Div:
		return Product{}, false
	}
	p, ok := ProductOf(n.Args[0])
	by, err := algebra.Value(n.Args[1])
	switch {
	case !ok || err != nil || by.Sign() == 0:
		return p, false
	case n.Kind == expr.Pow:
		return p.raised(by)
	default:
		return p.scaled(new(big.Rat).Inv(by)), true
	}
}

func (p Product) scaled(by *big.Rat) Product {
	return Product{new(big.Rat).Mul(p.Number, by), p.Powers}
}

// raised takes a root only of a lone letter or bracket, since (x²)^(1/2) is not x.
func (p Product) raised(by *big.Rat) (Product, bool) {
	lone := isOne(p.Number) && len(p.Powers) == 1 && isOne(p.Powers[0].Exponent)
	number, err := algebra.Value(expr.New(expr.Pow, expr.Fraction(p.Number), expr.Fraction(by)))
	if err != nil || !by.IsInt() && !lone {
		return p, false
	}
	result := Product{Number: number}
	for _, power := range p.Powers {
		result.Powers = append(result.Powers, Power{power.Base, new(big.Rat).Mul(power.Exponent, by)})
	}
	return result, true
}

func isOne(v *big.Rat) bool { return v.Cmp(one) == 0 }

// find gives the place of a power's base, or of its opposite, and what sign changing to that brings.
func (p Product) find(power Power) (place int, sign *big.Rat) {
	want, err := algebra.Expand(power.Base)
	for i, own := range p.Powers {
		if expr.Equal(own.Base, power.Base) {
			return i, one
		}
		if err != nil || !own.Base.IsSum() || !power.Base.IsSum() {
			continue
		}
		switch has, err := algebra.Expand(own.Base); {
		case err != nil:
		case polynomials.Equal(has, want):
			return i, one
		case power.Exponent.IsInt() && len(has.Plus(want)) == 0:
			return i, []*big.Rat{one, minusOne}[power.Exponent.Num().Bit(0)]
		}
	}
	return -1, one
}

// Times multiplies, joining powers of the same or of opposite bases.
func (p Product) Times(q Product) Product {
	result := Product{Number: p.scaled(q.Number).Number}
	for _, power := range slices.Concat(p.Powers, q.Powers) {
		i, sign := result.find(power)
		if i < 0 {
			result.Powers = append(result.Powers, power)
			continue
		}
		result = result.scaled(sign)
		result.Powers[i].Exponent = new(big.Rat).Add(result.Powers[i].Exponent, power.Exponent)
	}
	result.Powers = slices.DeleteFunc(result.Powers, func(power Power) bool { return power.Exponent.Sign() == 0 })
	return result
}

// Over divides by a product that is not zero.
func (p Product) Over(q Product) Product {
	reciprocal, _ := q.raised(minusOne)
	return p.Times(reciprocal)
}

func (p Product) joined() Product { return p.Times(Product{Number: one}) }

// Shared is what two products both show: the numbers' greatest common factor,
// and the lower power of each base.
func (p Product) Shared(q Product) Product {
	q = q.joined()
	shared := Product{Number: polynomials.CommonTerm(algebra.Poly{{Coefficient: p.Number}, {Coefficient: q.Number}}).Coefficient}
	for _, power := range p.joined().Powers {
		if i, _ := q.find(power); i >= 0 {
			shared.Powers = append(shared.Powers, Power{power.Base, slices.MinFunc([]*big.Rat{power.Exponent, q.Powers[i].Exponent}, (*big.Rat).Cmp)})
		}
	}
	return shared
}

// Node writes the number, then the letters in order, then the brackets.
func (p Product) Node() *expr.Node {
	if p.Number.Sign() == 0 {
		return expr.Int(0)
	}
	powers := slices.Clone(p.Powers)
	slices.SortStableFunc(powers, func(a, b Power) int {
		return cmp.Or(cmp.Compare(len(a.Base.Args), len(b.Base.Args)), cmp.Compare(a.Base.Name, b.Base.Name))
	})
	var parts []*expr.Node
	if size := new(big.Rat).Abs(p.Number); !isOne(size) || len(powers) == 0 {
		parts = append(parts, expr.Fraction(size))
	}
	for _, power := range powers {
		n := power.Base.Bare()
		if !isOne(power.Exponent) {
			n = expr.New(expr.Pow, n, expr.Fraction(power.Exponent))
		}
		parts = append(parts, n)
	}
	if p.Number.Sign() < 0 {
		parts[0] = expr.New(expr.Neg, parts[0])
	}
	return arithmetic.Product(parts, expr.Implicit)
}

// IsTidy reports whether n is a product with at most one number, one minus sign
// and one power of each letter. What is inside its brackets is not looked at.
func IsTidy(n *expr.Node) bool {
	n, _ = n.WithoutMinus()
	if n.Kind == expr.Frac && n.Args[0].HasKind(expr.Var) {
		top, ok := ProductOf(n.Args[0])
		return ok && IsTidy(n.Args[0]) && arithmetic.IsTidy(n.With(expr.Fraction(top.Number), n.Args[1]))
	}
	var seen []string
	for _, part := range n.Factors() {
		if part.Kind == expr.Pow && part.Args[0].HasKind(expr.Var) && arithmetic.IsTidy(part.Args[1]) && !part.Args[1].Is(1) {
			part = part.Args[0]
		}
		name := part.Name
		switch {
		case part.IsSum() && part.HasKind(expr.Var):
			continue
		case part.Kind == expr.Var:
		case arithmetic.IsTidy(part) && !expr.TermOf(part).Minus:
			name = ""
		default:
			return false
		}
		if slices.Contains(seen, name) {
			return false
		}
		seen = append(seen, name)
	}
	return true
}
