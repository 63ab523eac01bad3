package polynomials

import (
	"iter"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
)

// zassenhaus factors a primitive polynomial that has the letter in every
// factor. It factors an image modulo a prime, lifts those factors to a modulus
// beyond any true coefficient, and finds which of their products divide p. It
// fails if the image has a repeated factor, as it has if p does.
func (w *work) zassenhaus(p algebra.Poly, letter string, attempt int) ([]algebra.Poly, bool) {
	im, ok := newImage(p, letter, attempt)
	if !ok {
		w.left = -1
		return nil, false
	}
	f, k := im.of(p), field{w, nthPrime(attempt)}
	reduced := k.reduce(f)
	if len(reduced) < len(f) || len(k.gcd(reduced, k.derivative(reduced))) > 1 {
		return nil, false
	}
	factors := k.factors(k.monic(reduced))
	if len(factors) == 1 || w.err() != nil {
		return []algebra.Poly{p}, true
	}
	lifted, modulus := k.lift(f, factors, im.span)
	return w.recombine(p, im, lifted, modulus), true
}

// nthPrime counts from a prime that is above the degrees and most coefficients of school problems.
func nthPrime(n int) int64 {
	for candidate := int64(1019); ; candidate += 2 {
		prime := true
		for d := int64(3); d*d <= candidate && prime; d += 2 {
			prime = candidate%d != 0
		}
		if prime {
			if n--; n < 0 {
				return candidate
			}
		}
	}
}

// lift is Hensel's: it corrects the factors of f one digit at a time, until
// they hold for a modulus above span.
func (k field) lift(f integers, factors []residues, span *big.Int) (lifted []integers, modulus *big.Int) {
	inverses, reduced := make([]residues, len(factors)), k.reduce(f)
	for i, g := range factors {
		others, _ := k.divide(reduced, g)
		inverses[i] = k.inverse(others, g)
		lifted = append(lifted, zeros(len(g)))
		lifted[i].add(g, big.NewInt(1))
	}
	prime := big.NewInt(k.prime)
	for modulus = prime; modulus.Cmp(span) <= 0 && k.err() == nil; {
		next := new(big.Int).Mul(modulus, prime)
		shortfall := k.product(f[len(f)-1], lifted, next)
		for i, c := range shortfall {
			c.Quo(c.Sub(f[i], c), modulus)
		}
		digit := k.reduce(shortfall)
		for i, g := range factors {
			lifted[i].add(k.timesModulo(digit, inverses[i], g), modulus)
		}
		modulus = next
	}
	return lifted, modulus
}

func (f integers) add(digit residues, place *big.Int) {
	for i, c := range digit {
		f[i].Add(f[i], new(big.Int).Mul(big.NewInt(c), place))
	}
}

// recombine tries products of the lifted factors, fewest first, so that each one that divides p is prime.
func (w *work) recombine(p algebra.Poly, im image, lifted []integers, modulus *big.Int) []algebra.Poly {
	var found []algebra.Poly
	for size := 1; 2*size <= len(lifted) && w.err() == nil; size++ {
		f := im.of(p)
		for chosen := range choices(lifted, size) {
			g := w.product(f[len(f)-1], chosen, modulus)
			if w.err() != nil {
				break
			}
			if factor, rest, ok := w.try(p, f, g, im); ok {
				found, p = append(found, factor), rest
				lifted = slices.DeleteFunc(lifted, func(h integers) bool {
					return slices.ContainsFunc(chosen, func(c integers) bool { return &c[0] == &h[0] })
				})
				size--
				break
			}
		}
	}
	return append(found, p)
}

// try divides p, whose image is f, by the factor of which g may be the image.
func (w *work) try(p algebra.Poly, f, g integers, im image) (factor, rest algebra.Poly, ok bool) {
	// Most products fail on their last terms alone.
	if ends := new(big.Int).Mul(f[0], f[len(f)-1]); g[0].Sign() != 0 && ends.Rem(ends, g[0]).Sign() != 0 {
		return nil, nil, false
	}
	factor = im.read(g)
	factor = primitive(w.over(factor, w.content(factor, im.letter)))
	rest, remainder := w.divide(p, factor)
	return factor, rest, len(remainder) == 0 && w.err() == nil
}

// choices yields each way to choose so many of the items.
func choices(items []integers, size int) iter.Seq[[]integers] {
	return func(yield func([]integers) bool) {
		if size == 0 {
			yield(nil)
			return
		}
		for i := size - 1; i < len(items); i++ {
			for earlier := range choices(items[:i], size-1) {
				if !yield(append(earlier, items[i])) {
					return
				}
			}
		}
	}
}
