package polynomials

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Factored is a number times powers of prime polynomials. Single letters come
// first, then the lowest degrees.
type Factored struct {
	Content *big.Rat
	Factors []Prime
}

// Prime is a primitive polynomial that does not factor, and how often it occurs.
type Prime struct {
	Poly  algebra.Poly
	Times int
}

// Factor factors p completely over the rationals.
func Factor(p algebra.Poly) (Factored, error) {
	w := newWork()
	if !w.spend(len(p) * weight(p) * weight(p)) {
		return Factored{}, w.err()
	}
	content, p := Primitive(p)
	f := Factored{Content: content}
	shared := CommonTerm(p)
	for _, power := range shared.Powers {
		f.Factors = append(f.Factors, Prime{raised(one(), power.Letter, 1), power.Exponent})
	}
	for _, prime := range w.primes(w.over(p, algebra.Poly{shared})) {
		if i := slices.IndexFunc(f.Factors, func(o Prime) bool { return Equal(o.Poly, prime) }); i >= 0 {
			f.Factors[i].Times++
		} else {
			f.Factors = append(f.Factors, Prime{prime, 1})
		}
	}
	if err := w.err(); err != nil {
		return Factored{}, err
	}
	slices.SortFunc(f.Factors, bookOrder)
	return f, nil
}

func bookOrder(a, b Prime) int {
	return cmp.Or(
		cmp.Compare(min(len(a.Poly), 2), min(len(b.Poly), 2)),
		cmp.Compare(a.Poly.Degree(), b.Poly.Degree()),
		slices.CompareFunc(a.Poly, b.Poly, func(m, o algebra.Monomial) int {
			return cmp.Or(slices.CompareFunc(m.Powers, o.Powers, func(p, q algebra.Power) int {
				return cmp.Or(cmp.Compare(p.Letter, q.Letter), cmp.Compare(q.Exponent, p.Exponent))
			}), m.Coefficient.Cmp(o.Coefficient))
		}),
	)
}

// Node writes the product as a book would: -2x(x - 1)²(x + 3).
func (f Factored) Node() *expr.Node {
	var parts []*expr.Node
	for _, prime := range f.Factors {
		n := prime.Poly.Node(expr.Fraction)
		if prime.Times > 1 {
			n = expr.New(expr.Pow, n, expr.Int(int64(prime.Times)))
		}
		parts = append(parts, n)
	}
	if n := expr.Fraction(new(big.Rat).Abs(f.Content)); !n.Is(1) || len(parts) == 0 {
		parts = slices.Insert(parts, 0, n)
	}
	product := parts[0]
	for _, n := range parts[1:] {
		product = expr.Beside(product, n)
	}
	if f.Content.Sign() < 0 {
		return expr.Negate(product)
	}
	return product
}

// primes lists the prime factors of a primitive polynomial, each as often as it occurs.
func (w *work) primes(p algebra.Poly) []algebra.Poly {
	if p.Degree() == 0 || !w.fits(p) {
		return nil
	}
	letter := lowestLetter(p)
	if shared := w.content(p, letter); shared.Degree() > 0 {
		return append(w.primes(shared), w.primes(w.over(p, shared))...)
	}
	if DegreeIn(p, letter) == 1 {
		return []algebra.Poly{p}
	}
	// A repeated factor spoils every image, so one is looked for only once the first has failed.
	const attempts = 20
	for attempt := 0; attempt < attempts && w.err() == nil; attempt++ {
		if found, ok := w.zassenhaus(p, letter, attempt); ok {
			return found
		}
		if attempt > 0 {
			continue
		}
		if repeated := w.gcd(p, derivative(p, letter)); repeated.Degree() > 0 {
			return append(w.primes(repeated), w.primes(w.over(p, repeated))...)
		}
	}
	w.left = -1
	return nil
}

func derivative(p algebra.Poly, letter string) algebra.Poly {
	var d algebra.Poly
	for i, c := range collect(p, letter)[1:] {
		d = d.Plus(raised(c.Scaled(big.NewRat(int64(i+1), 1)), letter, i))
	}
	return d
}
