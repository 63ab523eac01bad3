package ball

import (
	"math"
	"math/big"
)

// MaxIndex is the highest root that Root takes.
const MaxIndex = 1 << 16

// Root is the real root of index k. An even root needs b ≥ 0.
func (p Precision) Root(b Ball, k int64) Ball {
	switch {
	case b.Blurred():
		return unbounded()
	case b.mid.Sign() == 0:
		return b
	case b.mid.Sign() < 0:
		return p.Root(b.Neg(), k).Neg()
	}
	root := Ball{p.newton(b.mid, k), nothing}
	// A root's relative error is less than that of its radicand.
	return root.widened(sum(root.Size()-int(p), product(b.slack, root.Size()-b.Size()+2)))
}

// newton finds a root to better than p bits. Each round doubles the bits that
// are right, less the width of the index.
func (p Precision) newton(x *big.Float, k int64) *big.Float {
	const rightAtFirst, guard = 46, 24
	mantissa, exponent := split(x)
	shift, rest := int64(exponent)/k, int64(exponent)%k
	y := big.NewFloat(math.Exp2((math.Log2(mantissa) + float64(rest)) / float64(k)))
	y.SetMantExp(y, int(shift))

	width := Precision(math.Log2(float64(k))) + 1
	index, step := new(big.Float).SetInt64(k), new(big.Float)
	for right := Precision(rightAtFirst); right < p+2; {
		right = min(2*right-width, p+2)
		working := right + width + guard
		lower := working.Pow(Ball{y, nothing}, k-1).mid
		step.SetPrec(uint(working)).Quo(x, lower)
		step.Quo(step.Sub(step, y), index)
		y = working.float().Add(y, step)
	}
	return y
}

// split gives x as mantissa × 2^exponent, which a float64 alone might not hold.
func split(x *big.Float) (mantissa float64, exponent int) {
	var m big.Float
	exponent = x.MantExp(&m)
	mantissa, _ = m.Float64()
	return mantissa, exponent
}
