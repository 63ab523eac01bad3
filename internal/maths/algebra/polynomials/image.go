package polynomials

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
)

// image turns a polynomial in several letters into one in a single letter, by
// giving the others values so large that the coefficients of any factor can be
// read back as digits.
type image struct {
	letter string
	others []string
	values []*big.Int
	// span is more than twice any coefficient in the image of a factor.
	span *big.Int
}

// newImage gives other values for each attempt. It fails if they would be too long.
func newImage(p algebra.Poly, letter string, attempt int) (image, bool) {
	const mostBits = 1 << 13
	im := image{letter: letter, span: new(big.Int)}
	// Mignotte's bound: the sum of the sizes of p's coefficients, doubled for each degree.
	for _, m := range p {
		im.span.Add(im.span, new(big.Int).Abs(m.Coefficient.Num()))
	}
	doublings := uint(1)
	for _, l := range Letters(p) {
		doublings += uint(max(DegreeIn(p, l), 0))
	}
	im.span.Lsh(im.span, doublings)
	for _, l := range Letters(p) {
		if l == letter {
			continue
		}
		digits := DegreeIn(p, l) + 1
		if im.span.BitLen()*digits > mostBits {
			return im, false
		}
		value := new(big.Int).Add(im.span, big.NewInt(int64(1+attempt)))
		im.others, im.values = append(im.others, l), append(im.values, value)
		im.span.Exp(value, big.NewInt(int64(digits)), nil)
	}
	return im, im.span.BitLen() <= mostBits
}

func (im image) of(p algebra.Poly) integers {
	f := zeros(DegreeIn(p, im.letter) + 1)
	for _, m := range p {
		v := new(big.Int).Set(m.Coefficient.Num())
		for i, l := range im.others {
			v.Mul(v, new(big.Int).Exp(im.values[i], big.NewInt(int64(Exponent(m, l))), nil))
		}
		c := f[Exponent(m, im.letter)]
		c.Add(c, v)
	}
	return f
}

// read undoes of.
func (im image) read(f integers) algebra.Poly {
	var terms algebra.Poly
	for i, c := range f {
		terms = append(terms, raised(im.digits(c, len(im.others)), im.letter, i)...)
	}
	return terms.Plus(nil)
}

// digits reads a number as a polynomial in the first few of the other letters.
func (im image) digits(v *big.Int, letters int) algebra.Poly {
	if letters == 0 {
		return Constant(new(big.Rat).SetInt(v))
	}
	var terms []algebra.Poly
	base, v := im.values[letters-1], new(big.Int).Set(v)
	for exponent := 0; v.Sign() != 0; exponent++ {
		digit := nearest(v, base)
		terms = append(terms, raised(im.digits(digit, letters-1), im.others[letters-1], exponent))
		v.Quo(v.Sub(v, digit), base)
	}
	return slices.Concat(terms...)
}

// nearest is the remainder of v that is nearest to zero.
func nearest(v, modulus *big.Int) *big.Int {
	r := new(big.Int).Mod(v, modulus)
	if new(big.Int).Lsh(r, 1).Cmp(modulus) > 0 {
		r.Sub(r, modulus)
	}
	return r
}

// integers is a polynomial in one letter with whole coefficients, lowest power first.
type integers []*big.Int

func zeros(length int) integers {
	f := make(integers, length)
	for i := range f {
		f[i] = new(big.Int)
	}
	return f
}

// product multiplies a number by polynomials, and keeps the remainders nearest to zero.
func (w *work) product(lead *big.Int, factors []integers, modulus *big.Int) integers {
	const bitsPerUnit, productsPerUnit = 512, 4
	f, term := integers{lead}, new(big.Int)
	for _, g := range factors {
		w.spend(1 + len(f)*len(g)*(1+modulus.BitLen()/bitsPerUnit)/productsPerUnit)
		next := zeros(len(f) + len(g) - 1)
		for i, a := range f {
			for j, b := range g {
				next[i+j].Add(next[i+j], term.Mul(a, b))
			}
		}
		for i, c := range next {
			next[i] = nearest(c, modulus)
		}
		f = next
	}
	return f
}
