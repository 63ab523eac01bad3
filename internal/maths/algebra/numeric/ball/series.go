package ball

import (
	"math"
	"math/big"
	"math/bits"
)

// The functions here sum a power series at the middle of their argument, with a
// bound on its error, and then widen the result by what the slope allows.

// Exp is e to the power of b.
func (p Precision) Exp(b Ball) Ball {
	const widest = 19 // e^(2^19) is about 2^MaxSize
	if b.slack >= 0 {
		return unbounded()
	}
	if b.Size() > widest {
		return Int(1).shifted(2 * MaxSize)
	}
	halvings, q := p.reduced(b)
	even, odd := q.taylor(b.centre().shifted(-halvings), false)
	y := q.Add(even, odd)
	for range halvings {
		y = q.Mul(y, y)
	}
	return y.widened(product(y.Reach()+1, b.slack))
}

// SinCos gives the sine and the cosine of b.
func (p Precision) SinCos(b Ball) (sin, cos Ball) {
	if b.slack >= 0 || b.Size() > int(p) {
		return unbounded(), unbounded()
	}
	x := b.centre()
	if q := p + Precision(max(x.Size(), 0)) + 16; x.Size() > 4 {
		turn := q.Pi().shifted(1)
		x = q.Sub(x, q.Mul(turn, q.Quo(x, turn).Nearest()))
	}
	halvings, q := p.reduced(x)
	cos, sin = q.taylor(x.centre().shifted(-halvings), true)
	for range halvings {
		sin, cos = q.Mul(sin, cos).shifted(1), q.Sub(Int(1), q.Mul(sin, sin).shifted(1))
	}
	slack := sum(b.slack, x.slack)
	return sin.widened(slack), cos.widened(slack)
}

// reduced says how often to halve x for its series to be short, and what
// precision makes up for the bits lost in the series and in doubling back.
func (p Precision) reduced(x Ball) (halvings int, working Precision) {
	small := int(math.Sqrt(float64(p)))/2 + 1
	halvings = max(x.Size()+small, 0)
	return halvings, p + Precision(6*halvings+32)
}

// taylor sums the even and the odd terms of the series of e^x, for an exact |x| < 1/2.
// With alternating signs they are those of the cosine and the sine. It counts in
// whole units of 2^-p, which takes no new memory from one term to the next.
func (p Precision) taylor(x Ball, alternate bool) (even, odd Ball) {
	units, _ := x.shifted(int(p)).mid.Int(nil)
	term := new(big.Int).Set(units)
	sums := [2]*big.Int{new(big.Int).Lsh(big.NewInt(1), uint(p)), new(big.Int).Set(units)}
	var wide, divisor, rest big.Int
	k := int64(2)
	for ; term.BitLen() > 1; k++ {
		if divisor.SetInt64(k); alternate && k%2 == 0 {
			divisor.Neg(&divisor)
		}
		term.QuoRem(wide.Rsh(wide.Mul(term, units), uint(p)), &divisor, &rest)
		sums[k%2].Add(sums[k%2], term)
	}
	// No term is out by as much as four units, and nor is the tail.
	slack := bits.Len64(uint64(4*k)) - int(p)
	return Whole(sums[0]).shifted(-int(p)).widened(slack), Whole(sums[1]).shifted(-int(p)).widened(slack)
}

// Ln is the natural logarithm of b, which must be positive. It corrects a guess g by
// ln b = g + 2 artanh((b - e^g) ÷ (b + e^g)).
func (p Precision) Ln(b Ball) Ball {
	if b.Blurred() || b.mid.Sign() <= 0 {
		return unbounded()
	}
	mantissa, exponent := split(b.mid)
	guess, q := Float(math.Log(mantissa)+float64(exponent)*math.Ln2), p.corrected()
	near := q.Exp(guess)
	if near.TooBig() {
		return near
	}
	rest := q.oddSeries(q.Quo(q.Sub(b.centre(), near), q.Add(b.centre(), near)), false)
	return q.Add(guess, rest.shifted(1)).widened(product(b.slack, 2-b.Size()))
}

// Atan is the inverse tangent of b. It corrects a guess g by the tangent of a difference.
func (p Precision) Atan(b Ball) Ball {
	rough, _ := b.mid.Float64()
	guess, x, q := Float(math.Atan(rough)), b.centre(), p.corrected()
	sin, cos := q.SinCos(guess)
	rest := q.oddSeries(q.Quo(q.Sub(q.Mul(x, cos), sin), q.Add(cos, q.Mul(x, sin))), true)
	return q.Add(guess, rest).widened(b.slack)
}

// corrected is the precision for correcting a guess, which gains 50 bits or more a term.
func (p Precision) corrected() Precision { return p + p/32 + 32 }

// oddSeries sums x + x³/3 + x⁵/5 + …, which is artanh x, or arctan x with alternating signs.
func (p Precision) oddSeries(x Ball, alternate bool) Ball {
	const widest = -8
	if x.Reach() > widest {
		return unbounded()
	}
	square := p.Mul(x, x)
	if alternate {
		square = square.Neg()
	}
	total, power := x, x
	for k := int64(3); power.Reach() > -int(p); k += 2 {
		power = p.Mul(power, square)
		total = p.Add(total, p.Quo(power, Int(k)))
	}
	return total.widened(power.Reach())
}
