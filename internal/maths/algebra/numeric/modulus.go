package numeric

import (
	"math/big"
	"math/bits"
	"sync"
)

// modulus is a prime of primeBits bits and one more.
type modulus uint64

const primeBits = 61

// usualPrimes multiply to more than any coefficient in ordinary school work.
var usualPrimes = sync.OnceValue(func() (primes [8]modulus) {
	var r random
	for i := range primes {
		primes[i] = r.prime()
	}
	return primes
})

func (r *random) prime() modulus {
	for {
		if m := modulus(r.next()>>(64-primeBits) | 1<<primeBits | 1); m.isPrime() {
			return m
		}
	}
}

// isPrime is the Miller-Rabin test, which these bases make exact for 64 bits.
func (m modulus) isPrime() bool {
	last := uint64(m - 1)
	twos := bits.TrailingZeros64(last)
	for _, base := range [...]uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37} {
		x := m.pow(base, last>>twos)
		if x == 1 {
			continue
		}
		for i := 1; i < twos && x != last; i++ {
			x = m.mul(x, x)
		}
		if x != last {
			return false
		}
	}
	return true
}

func (m modulus) add(a, b uint64) uint64 {
	if a+b >= uint64(m) {
		return a + b - uint64(m)
	}
	return a + b
}

func (m modulus) neg(a uint64) uint64 { return m.add(uint64(m)-a, 0) }

func (m modulus) mul(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	if high == 0 && low < uint64(m) {
		return low
	}
	_, rest := bits.Div64(high, low, uint64(m))
	return rest
}

func (m modulus) pow(base, k uint64) uint64 {
	result := uint64(1)
	for ; k > 0 && base != 1; k /= 2 {
		if k%2 == 1 {
			result = m.mul(result, base)
		}
		base = m.mul(base, base)
	}
	return result
}

func (m modulus) quo(a, b uint64) uint64 { return m.mul(a, m.pow(b, uint64(m)-2)) }

func (m modulus) of(i *big.Int) uint64 {
	return new(big.Int).Mod(i, new(big.Int).SetUint64(uint64(m))).Uint64()
}
