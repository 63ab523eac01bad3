// Package ball does arithmetic at any precision on real numbers that carry a
// bound on their own error, so that what it says of a sign is proved.
package ball

import "math/big"

// MaxSize bounds Size, either way, for every ball that is not TooBig.
const MaxSize = 1 << 20

// nothing is the exponent of zero, so far down that sums of sizes keep it there.
const nothing = -1 << 28

// Ball is a number that lies within 2^slack of mid. It is never changed once made.
type Ball struct {
	mid   *big.Float
	slack int
}

// Precision is the number of bits to which results are rounded.
type Precision int

// Int is a whole number, exactly.
func Int(i int64) Ball { return Ball{new(big.Float).SetInt64(i), nothing} }

// Whole is a whole number of any size, exactly.
func Whole(i *big.Int) Ball { return Ball{new(big.Float).SetInt(i), nothing} }

// Float is a finite float64, exactly.
func Float(f float64) Ball { return Ball{big.NewFloat(f), nothing} }

// Mid is the best guess at the number. The caller must not change it.
func (b Ball) Mid() *big.Float { return b.mid }

// Size is the least exponent with |Mid| < 2^Size.
func (b Ball) Size() int {
	if b.mid.Sign() == 0 {
		return nothing
	}
	return b.mid.MantExp(nil)
}

// Slack is an exponent such that the number lies within 2^Slack of Mid.
func (b Ball) Slack() int { return b.slack }

// Exact reports whether the number is Mid itself.
func (b Ball) Exact() bool { return b.slack == nothing }

// Blurred reports whether the error is too wide to tell the number from zero.
// The sign of any other ball is the sign of Mid.
func (b Ball) Blurred() bool { return !b.Exact() && b.Size() <= b.slack+goodBits }

// goodBits keeps a ball that is not blurred within an eighth of its middle.
const goodBits = 3

// Reach is an exponent with |number| < 2^Reach.
func (b Ball) Reach() int { return sum(b.Size(), b.slack) }

// TooBig reports whether the number has left the range that can be worked in.
func (b Ball) TooBig() bool {
	size := b.Size()
	return size > MaxSize || size < -MaxSize && size != nothing
}

// Neg is -b.
func (b Ball) Neg() Ball { return Ball{new(big.Float).Neg(b.mid), b.slack} }

// Abs is |b|.
func (b Ball) Abs() Ball { return Ball{new(big.Float).Abs(b.mid), b.slack} }

// Nearest is exactly the whole number nearest to Mid.
func (b Ball) Nearest() Ball {
	halves, _ := b.shifted(1).mid.Int(nil)
	halves.Add(halves, big.NewInt(int64(halves.Sign())))
	return Whole(halves.Quo(halves, big.NewInt(2)))
}

// shifted is b × 2^by.
func (b Ball) shifted(by int) Ball {
	return Ball{new(big.Float).SetMantExp(b.mid, by), product(b.slack, by)}
}

func (b Ball) centre() Ball { return Ball{b.mid, nothing} }

func (b Ball) widened(by int) Ball { return Ball{b.mid, sum(b.slack, by)} }

// unbounded stands for a result of which nothing is known.
func unbounded() Ball { return Ball{new(big.Float), MaxSize} }

// sum bounds 2^a + 2^b by a power of two.
func sum(a, b int) int {
	if a == nothing || b == nothing {
		return max(a, b)
	}
	return max(a, b) + 1
}

// product is the exponent of 2^a × 2^b.
func product(a, b int) int {
	if a == nothing || b == nothing {
		return nothing
	}
	return min(max(a+b, nothing+1), -nothing)
}

func (p Precision) float() *big.Float { return new(big.Float).SetPrec(uint(max(p, 1))) }

// rounded adds to the slack whatever the last operation on mid lost.
func (p Precision) rounded(mid *big.Float, slack int) Ball {
	if mid.Acc() != big.Exact {
		slack = sum(slack, mid.MantExp(nil)-int(p))
	}
	return Ball{mid, slack}
}

// Add is a + b.
func (p Precision) Add(a, b Ball) Ball {
	return p.rounded(p.float().Add(a.mid, b.mid), sum(a.slack, b.slack))
}

// Sub is a - b.
func (p Precision) Sub(a, b Ball) Ball {
	return p.rounded(p.float().Sub(a.mid, b.mid), sum(a.slack, b.slack))
}

// Mul is a × b.
func (p Precision) Mul(a, b Ball) Ball {
	slack := sum(product(a.Size(), b.slack), product(b.Size(), a.slack))
	if a.Blurred() || b.Blurred() {
		slack = sum(slack, product(a.slack, b.slack))
	} else if !a.Exact() && !b.Exact() {
		slack++
	}
	return p.rounded(p.float().Mul(a.mid, b.mid), slack)
}

// Quo is a ÷ b. It is blurred if b may be zero.
func (p Precision) Quo(a, b Ball) Ball {
	if b.Blurred() || b.mid.Sign() == 0 {
		return unbounded()
	}
	mid := p.float().Quo(a.mid, b.mid)
	// The error is at most (a's + |a/b| × b's) ÷ (the least that |b| can be).
	above := sum(a.slack, product(product(a.Size(), 1-b.Size()), b.slack))
	return p.rounded(mid, product(above, 2-b.Size()))
}

// Pow is b to a whole power k ≥ 0. It stops early once the result is TooBig.
func (p Precision) Pow(b Ball, k int64) Ball {
	if k == 0 {
		return Int(1)
	}
	if k == 1 {
		return b
	}
	half := p.Pow(b, k/2)
	if half.TooBig() {
		return half
	}
	square := p.Mul(half, half)
	if k%2 == 1 {
		return p.Mul(square, b)
	}
	return square
}
