package algebra

import (
	"math/big"
	"slices"
)

// End is one end of an interval. A nil At is infinite.
type End struct {
	At     *big.Rat
	Closed bool
}

// Interval is the numbers between two ends. A single number is a closed one.
type Interval struct{ Low, High End }

// Set is a set of real numbers, as intervals in order that do not touch.
type Set []Interval

// Reals is the set of all numbers.
func Reals() Set { return Set{{}} }

// Only is the set of one number.
func Only(v *big.Rat) Set {
	return Set{{End{v, true}, End{v, true}}}
}

// Between is the set of one interval, which may be empty.
func Between(low, high End) Set {
	if low.At != nil && high.At != nil {
		if c := low.At.Cmp(high.At); c > 0 || c == 0 && (!low.Closed || !high.Closed) {
			return nil
		}
	}
	low.Closed, high.Closed = low.Closed && low.At != nil, high.Closed && high.At != nil
	return Set{{low, high}}
}

// Single returns the set's number if it has exactly one.
func (s Set) Single() (*big.Rat, bool) {
	if len(s) != 1 || s[0].Low.At == nil || !s[0].Low.equal(s[0].High) {
		return nil, false
	}
	return s[0].Low.At, true
}

// Equal reports whether two sets hold the same numbers.
func (s Set) Equal(t Set) bool {
	return slices.EqualFunc(s, t, func(a, b Interval) bool { return a.Low.equal(b.Low) && a.High.equal(b.High) })
}

// Contains reports whether v is in the set.
func (s Set) Contains(v *big.Rat) bool {
	return len(s.Intersect(Only(v))) > 0
}

// Complement is every number that is not in the set.
func (s Set) Complement() Set {
	var gaps Set
	var low End
	for i, in := range s {
		if i > 0 || in.Low.At != nil {
			gaps = append(gaps, Between(low, End{in.Low.At, !in.Low.Closed})...)
		}
		if in.High.At == nil {
			return gaps
		}
		low = End{in.High.At, !in.High.Closed}
	}
	return append(gaps, Interval{Low: low})
}

// Intersect is the numbers in both sets.
func (s Set) Intersect(t Set) Set {
	var both Set
	for _, a := range s {
		for _, b := range t {
			both = append(both, Between(tighter(a.Low, b.Low, 1), tighter(a.High, b.High, -1))...)
		}
	}
	return both
}

// Union is the numbers in either set.
func (s Set) Union(t Set) Set {
	return s.Complement().Intersect(t.Complement()).Complement()
}

// tighter picks the greater (side 1) or the lesser (side -1) end.
func tighter(a, b End, side int) End {
	switch {
	case a.At == nil:
		return b
	case b.At == nil, a.At.Cmp(b.At) == side:
		return a
	case a.At.Cmp(b.At) == 0:
		return End{a.At, a.Closed && b.Closed}
	default:
		return b
	}
}

func (e End) equal(f End) bool {
	if e.At == nil || f.At == nil {
		return e.At == f.At
	}
	return e.Closed == f.Closed && e.At.Cmp(f.At) == 0
}
