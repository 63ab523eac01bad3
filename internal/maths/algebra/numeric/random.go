package numeric

import "math/bits"

// random is a seeded stream of numbers, and a hash of whatever it has absorbed.
type random uint64

// goldenStep is 2^64 over the golden ratio, an odd number with no pattern in its bits.
const goldenStep = 0x9e3779b97f4a7c15

func scrambled(x uint64) uint64 {
	high, low := bits.Mul64(x, x^goldenStep)
	return high ^ low
}

func (r *random) absorb(x uint64) { *r = random(scrambled(uint64(*r) + goldenStep + x)) }

func (r *random) next() uint64 {
	*r += goldenStep
	return scrambled(scrambled(uint64(*r)))
}

// between draws a number from low to high, with all its bits in use.
func (r *random) between(low, high float64) float64 {
	return low + (high-low)*float64(r.next()>>11)/(1<<53)
}

func bitLen(k int64) int { return bits.Len64(uint64(max(k, 0))) }
