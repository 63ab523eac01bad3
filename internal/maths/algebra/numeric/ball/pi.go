package ball

import (
	"math/big"
	"math/bits"
	"sync"
)

const usualPrecision Precision = 1024

var usualPi = sync.OnceValue(usualPrecision.freshPi)

// Pi is π.
func (p Precision) Pi() Ball {
	if p <= usualPrecision {
		return usualPi()
	}
	return p.freshPi()
}

// freshPi is Machin's formula, π = 16 arccot 5 - 4 arccot 239.
func (p Precision) freshPi() Ball {
	q := p + 32
	return q.Sub(q.arccot(5).shifted(4), q.arccot(239).shifted(2))
}

// arccot sums 1/n - 1/3n³ + 1/5n⁵ - … in whole units of 2^-p.
func (p Precision) arccot(n int64) Ball {
	power := new(big.Int).Lsh(big.NewInt(1), uint(p))
	power.Quo(power, big.NewInt(n))
	total, term := new(big.Int), new(big.Int)
	k := int64(1)
	for ; power.Sign() != 0; k += 2 {
		total.Add(total, term.Quo(power, big.NewInt(k)))
		power.Quo(power, big.NewInt(-n*n))
	}
	// No term is out by as much as two units, and nor is the tail.
	return Whole(total).shifted(-int(p)).widened(bits.Len64(uint64(2*k)) - int(p))
}
