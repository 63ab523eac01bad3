package algebra

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/expr"
)

// Power is a variable raised to a positive whole number.
type Power struct {
	Letter   string
	Exponent int
}

// Monomial is a number times powers, which are in alphabetical order.
type Monomial struct {
	Coefficient *big.Rat
	Powers      []Power
}

// Poly is a polynomial in standard form: like terms joined, none zero, the
// highest degree first. Zero has no terms.
type Poly []Monomial

// Degree adds up the exponents.
func (m Monomial) Degree() int {
	degree := 0
	for _, p := range m.Powers {
		degree += p.Exponent
	}
	return degree
}

// Like reports whether two monomials differ only in their coefficients.
func (m Monomial) Like(o Monomial) bool {
	return slices.Equal(m.Powers, o.Powers)
}

// Scaled multiplies the coefficient.
func (m Monomial) Scaled(by *big.Rat) Monomial {
	return Monomial{new(big.Rat).Mul(m.Coefficient, by), m.Powers}
}

// Times multiplies two monomials.
func (m Monomial) Times(o Monomial) Monomial {
	powers := slices.Clone(m.Powers)
	for _, p := range o.Powers {
		i, found := slices.BinarySearchFunc(powers, p, func(a, b Power) int { return cmp.Compare(a.Letter, b.Letter) })
		if found {
			powers[i].Exponent += p.Exponent
		} else {
			powers = slices.Insert(powers, i, p)
		}
	}
	return Monomial{new(big.Rat).Mul(m.Coefficient, o.Coefficient), powers}
}

// Node writes the monomial as a book would, its coefficient in the given way.
func (m Monomial) Node(write func(*big.Rat) *expr.Node) *expr.Node {
	size := new(big.Rat).Abs(m.Coefficient)
	if len(m.Powers) == 0 || size.Sign() == 0 {
		return write(m.Coefficient)
	}
	var n *expr.Node
	coefficient := write(size)
	unitFraction := coefficient.Kind == expr.Frac && coefficient.Args[0].Is(1)
	if !coefficient.Is(1) && !unitFraction {
		n = coefficient
	}
	for _, p := range m.Powers {
		factor := expr.Letter(p.Letter)
		if p.Exponent > 1 {
			factor = expr.New(expr.Pow, factor, expr.Int(int64(p.Exponent)))
		}
		if n != nil {
			factor = expr.Beside(n, factor)
		}
		n = factor
	}
	if unitFraction {
		n = coefficient.With(n, coefficient.Args[1])
	}
	if m.Coefficient.Sign() < 0 {
		return expr.Negate(n)
	}
	return n
}

func standardOrder(a, b Monomial) int {
	return cmp.Or(cmp.Compare(b.Degree(), a.Degree()), slices.CompareFunc(a.Powers, b.Powers, func(p, q Power) int {
		return cmp.Or(cmp.Compare(p.Letter, q.Letter), cmp.Compare(q.Exponent, p.Exponent))
	}))
}

// standard puts terms, which it may reorder, into standard form.
func standard(terms []Monomial) Poly {
	slices.SortFunc(terms, standardOrder)
	p := terms[:0]
	for _, m := range terms {
		if last := len(p) - 1; last >= 0 && p[last].Like(m) {
			p[last].Coefficient = new(big.Rat).Add(p[last].Coefficient, m.Coefficient)
		} else {
			p = append(p, m)
		}
	}
	return slices.DeleteFunc(p, func(m Monomial) bool { return m.Coefficient.Sign() == 0 })
}

var (
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

func inverse(v *big.Rat) *big.Rat {
	return new(big.Rat).Inv(v)
}

func constant(v *big.Rat) Poly {
	return standard([]Monomial{{Coefficient: v}})
}

// Degree is the highest degree of any term, and 0 for zero.
func (p Poly) Degree() int {
	if len(p) == 0 {
		return 0
	}
	return p[0].Degree()
}

// Coefficient returns the number in front of the powers, or the constant term for none.
func (p Poly) Coefficient(powers ...Power) *big.Rat {
	for _, m := range p {
		if slices.Equal(m.Powers, powers) {
			return m.Coefficient
		}
	}
	return new(big.Rat)
}

// Scaled multiplies every coefficient.
func (p Poly) Scaled(by *big.Rat) Poly {
	terms := make([]Monomial, len(p))
	for i, m := range p {
		terms[i] = m.Scaled(by)
	}
	return standard(terms)
}

// Plus adds two polynomials.
func (p Poly) Plus(q Poly) Poly {
	return standard(slices.Concat(p, q))
}

// Node writes the polynomial in standard form.
func (p Poly) Node(write func(*big.Rat) *expr.Node) *expr.Node {
	terms := make([]expr.Term, len(p))
	for i, m := range p {
		terms[i] = expr.TermOf(m.Node(write))
	}
	return expr.Sum(terms)
}
