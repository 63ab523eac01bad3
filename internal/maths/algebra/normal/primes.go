package normal

import "math/big"

// maxDivisor ends the search for prime factors. What is left is treated as a
// prime, which keeps the value but may leave a radical unreduced.
const maxDivisor = 5000

type primePower struct {
	prime *big.Int
	times int64
}

// primes factors the size of a number. Primes of its denominator count negatively.
func (p *pass) primes(v *big.Rat) []primePower {
	if !p.spend(bitLen(v)) {
		return nil
	}
	powers := factorise(new(big.Int).Abs(v.Num()))
	for _, f := range factorise(new(big.Int).Set(v.Denom())) {
		powers = append(powers, primePower{f.prime, -f.times})
	}
	return powers
}

// factorise uses n up.
func factorise(n *big.Int) []primePower {
	var powers []primePower
	divisor, quotient, remainder := new(big.Int), new(big.Int), new(big.Int)
	for d := int64(2); d <= maxDivisor && (!n.IsInt64() || d*d <= n.Int64()); d += 1 + d%2 {
		divisor.SetInt64(d)
		times := int64(0)
		for quotient.QuoRem(n, divisor, remainder); remainder.Sign() == 0; quotient.QuoRem(n, divisor, remainder) {
			n.Set(quotient)
			times++
		}
		if times > 0 {
			powers = append(powers, primePower{big.NewInt(d), times})
		}
	}
	if n.BitLen() <= 1 {
		return powers
	}
	times := int64(1)
	for root := new(big.Int).Sqrt(n); quotient.Mul(root, root).Cmp(n) == 0; root.Sqrt(n) {
		n.Set(root)
		times *= 2
	}
	return append(powers, primePower{n, times})
}
