package polynomials

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
)

// CommonTerm is the greatest term that goes into every term of p, with a
// positive coefficient: 3x for 6x² - 9x, and 1/6 for x/2 + 1/3. It is 1 for zero.
func CommonTerm(p algebra.Poly) algebra.Monomial {
	if len(p) == 0 {
		return one()[0]
	}
	top, bottom := new(big.Int), big.NewInt(1)
	powers := slices.Clone(p[0].Powers)
	for _, m := range p {
		top.GCD(nil, nil, top, m.Coefficient.Num())
		if !m.Coefficient.IsInt() {
			shared := new(big.Int).GCD(nil, nil, bottom, m.Coefficient.Denom())
			bottom.Mul(bottom, shared.Quo(m.Coefficient.Denom(), shared))
		}
		for i, power := range powers {
			powers[i].Exponent = min(power.Exponent, Exponent(m, power.Letter))
		}
	}
	powers = slices.DeleteFunc(powers, func(p algebra.Power) bool { return p.Exponent == 0 })
	return algebra.Monomial{Coefficient: new(big.Rat).SetFrac(top, bottom), Powers: powers}
}

// Primitive splits p into a number and a polynomial whose coefficients are
// whole, share no factor and start with a positive one.
func Primitive(p algebra.Poly) (content *big.Rat, rest algebra.Poly) {
	if len(p) == 0 {
		return new(big.Rat), one()
	}
	content = CommonTerm(p).Coefficient
	if p[0].Coefficient.Sign() < 0 {
		content.Neg(content)
	}
	return content, p.Scaled(new(big.Rat).Inv(content))
}

func primitive(p algebra.Poly) algebra.Poly {
	_, rest := Primitive(p)
	return rest
}

// GCD is the greatest common factor as a book gives it: with the numbers'
// common factor in it, and a positive first term.
func GCD(p, q algebra.Poly) (algebra.Poly, error) {
	if len(p) == 0 && len(q) == 0 {
		return nil, nil
	}
	w := newWork()
	g := w.gcd(p, q).Scaled(CommonTerm(slices.Concat(p, q)).Coefficient)
	return g, w.err()
}

// LCM is the least common multiple, with a positive first term.
func LCM(p, q algebra.Poly) (algebra.Poly, error) {
	g, err := GCD(p, q)
	if err != nil || len(p) == 0 || len(q) == 0 {
		return nil, err
	}
	w := newWork()
	multiple := w.times(w.over(p, g), q)
	if multiple[0].Coefficient.Sign() < 0 {
		multiple = Negated(multiple)
	}
	return multiple, w.err()
}

// gcd is primitive. It is Euclid's algorithm in one letter, with the other
// letters in the coefficients and their common factor kept out at each turn.
func (w *work) gcd(p, q algebra.Poly) algebra.Poly {
	switch {
	case !w.spend(len(p) + len(q)):
		return one()
	case len(p) == 0 || len(q) == 0:
		return primitive(p.Plus(q))
	case len(p) == 1 || len(q) == 1:
		return primitive(algebra.Poly{CommonTerm(slices.Concat(p, q))})
	case !w.fits(p) || !w.fits(q):
		return one()
	}
	letter := lowestLetter(slices.Concat(p, q))
	inP, inQ := w.content(p, letter), w.content(q, letter)
	p, q = w.over(p, inP), w.over(q, inQ)
	for len(q) > 0 && w.err() == nil {
		p, q = q, w.pseudoRemainder(p, q, letter)
		if len(q) > 0 {
			q = primitive(w.over(q, w.content(q, letter)))
		}
	}
	return primitive(w.times(p, w.gcd(inP, inQ)))
}

// fits spends the whole budget on a polynomial of too high a degree.
func (w *work) fits(p algebra.Poly) bool {
	if p.Degree() > highestDegree {
		w.left = -1
	}
	return w.err() == nil
}

// lowestLetter is the letter in which the terms have the lowest degree.
func lowestLetter(terms algebra.Poly) string {
	return slices.MinFunc(Letters(terms), func(a, b string) int { return DegreeIn(terms, a) - DegreeIn(terms, b) })
}

// content is the greatest factor of p that is free of the letter.
func (w *work) content(p algebra.Poly, letter string) algebra.Poly {
	var shared algebra.Poly
	for _, c := range collect(p, letter) {
		if len(c) == 0 {
			continue
		}
		if shared = w.gcd(shared, c); shared.Degree() == 0 {
			break
		}
	}
	return shared
}

// pseudoRemainder divides in the letter, multiplying p up so that no fractions arise.
func (w *work) pseudoRemainder(p, q algebra.Poly, letter string) algebra.Poly {
	degree := DegreeIn(q, letter)
	if degree == 0 {
		return nil
	}
	lead := collect(q, letter)[degree]
	for high := DegreeIn(p, letter); high >= degree && w.err() == nil; high = DegreeIn(p, letter) {
		multiple := raised(Negated(collect(p, letter)[high]), letter, high-degree)
		p = w.times(p, lead).Plus(w.times(q, multiple))
	}
	return p
}
