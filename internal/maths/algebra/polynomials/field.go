package polynomials

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// field does arithmetic on polynomials in one letter modulo a small odd prime.
type field struct {
	*work
	prime int64
}

// residues are coefficients in a field, lowest power first. The last is not zero.
type residues []int64

func trimmed(f residues) residues {
	for len(f) > 0 && f[len(f)-1] == 0 {
		f = f[:len(f)-1]
	}
	return f
}

func (k field) reduce(f integers) residues {
	reduced, prime, r := make(residues, len(f)), big.NewInt(k.prime), new(big.Int)
	for i, c := range f {
		reduced[i] = r.Mod(c, prime).Int64()
	}
	return trimmed(reduced)
}

func (k field) reciprocal(v int64) int64 {
	result := int64(1)
	for exponent := k.prime - 2; exponent > 0 && v != 1; exponent /= 2 {
		if exponent%2 == 1 {
			result = result * v % k.prime
		}
		v = v * v % k.prime
	}
	return result
}

func (k field) monic(f residues) residues {
	return k.times(f, residues{k.reciprocal(f[len(f)-1])})
}

func (k field) derivative(f residues) residues {
	d := slices.Clone(f[1:])
	for i := range d {
		d[i] = d[i] * int64(i+1) % k.prime
	}
	return trimmed(d)
}

func (k field) minus(f, g residues) residues {
	difference := make(residues, max(len(f), len(g)))
	copy(difference, f)
	for i, c := range g {
		difference[i] = (difference[i] + k.prime - c) % k.prime
	}
	return trimmed(difference)
}

func (k field) times(f, g residues) residues {
	const productsPerUnit = 128
	k.spend(len(f) * len(g) / productsPerUnit)
	product := make(residues, len(f)+len(g))
	for i, a := range f {
		for j, b := range g {
			product[i+j] += a * b
		}
	}
	for i := range product {
		product[i] %= k.prime
	}
	return trimmed(product)
}

func (k field) divide(f, g residues) (quotient, remainder residues) {
	if len(f) < len(g) {
		return nil, f
	}
	quotient, remainder = make(residues, len(f)-len(g)+1), slices.Clone(f)
	scale := k.reciprocal(g[len(g)-1])
	for i := range slices.Backward(quotient) {
		quotient[i] = remainder[i+len(g)-1] % k.prime * scale % k.prime
		for j, c := range g {
			remainder[i+j] += (k.prime - quotient[i]) * c
		}
	}
	for i := range remainder {
		remainder[i] %= k.prime
	}
	return quotient, trimmed(remainder)
}

func (k field) timesModulo(f, g, modulus residues) residues {
	_, remainder := k.divide(k.times(f, g), modulus)
	return remainder
}

func (k field) powerModulo(f residues, exponent *big.Int, modulus residues) residues {
	power := residues{1}
	for bit := exponent.BitLen() - 1; bit >= 0 && k.err() == nil; bit-- {
		if power = k.timesModulo(power, power, modulus); exponent.Bit(bit) == 1 {
			power = k.timesModulo(power, f, modulus)
		}
	}
	return power
}

func (k field) gcd(f, g residues) residues {
	for len(g) > 0 {
		_, remainder := k.divide(f, g)
		f, g = g, remainder
	}
	return k.monic(f)
}

// inverse is what f is multiplied by to leave 1, for an f that shares no factor with the modulus.
func (k field) inverse(f, modulus residues) residues {
	var before, multiple residues = nil, residues{1}
	for g := modulus; len(f) > 1; {
		quotient, remainder := k.divide(g, f)
		g, f = f, remainder
		before, multiple = multiple, k.minus(before, k.times(quotient, multiple))
	}
	return k.times(multiple, residues{k.reciprocal(f[0])})
}

// factors splits a monic polynomial with no repeated factor, by Cantor and
// Zassenhaus's method: x^(prime^d) - x holds every factor of degree d.
func (k field) factors(f residues) []residues {
	var found []residues
	x, random := residues{0, 1}, rand.New(rand.NewPCG(1, 1))
	power := x
	for degree := 1; 2*degree < len(f) && k.err() == nil; degree++ {
		power = k.powerModulo(power, big.NewInt(k.prime), f)
		if alike := k.gcd(f, k.minus(power, x)); len(alike) > 1 {
			found = append(found, k.separate(alike, degree, random)...)
			f, _ = k.divide(f, alike)
		}
	}
	if len(f) > 1 {
		found = append(found, f)
	}
	return found
}

// separate splits a product of factors of one degree. Chance decides only how soon.
func (k field) separate(f residues, degree int, random *rand.Rand) []residues {
	half := new(big.Int).Exp(big.NewInt(k.prime), big.NewInt(int64(degree)), nil)
	half.Rsh(half, 1)
	for len(f) > degree+1 && k.spend(1) {
		trial := make(residues, len(f)-1)
		for i := range trial {
			trial[i] = random.Int64N(k.prime)
		}
		part := k.gcd(f, k.minus(k.powerModulo(trimmed(trial), half, f), residues{1}))
		if len(part) > 1 && len(part) < len(f) {
			rest, _ := k.divide(f, part)
			return append(k.separate(part, degree, random), k.separate(rest, degree, random)...)
		}
	}
	return []residues{f}
}
