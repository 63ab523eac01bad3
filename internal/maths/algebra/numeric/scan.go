package numeric

import "math"

// height is how far above a level the cut is at x.
type height struct{ x, y float64 }

func (l *line) scan(level float64, xs []float64) (found []bracket, sure bool) {
	var stretch []height // of the grid, on which the cut has a value
	sure = true
	l.spend(200 * len(xs)) // for making the grid
	for i := 0; i < len(xs) && !l.Full(); i++ {
		e := l.value(xs[i])
		if e.mid -= level; e.exists() && e.clear() {
			stretch = append(stretch, height{xs[i], e.mid})
		}
		if e.missing() || i == len(xs)-1 {
			found = append(found, brackets(stretch)...)
			sure = sure && !creeps(stretch)
			stretch = stretch[:0]
		}
	}
	return found, sure
}

// bracket is two places between which a cut changes sign, or dips towards zero.
type bracket struct {
	low, high float64
	dips      bool
}

func brackets(hs []height) (found []bracket) {
	const deeper = 1 + 1e-9 // than rounding could make it
	for i := 1; i < len(hs); i++ {
		left := hs[i-1].y / hs[i].y
		if math.Signbit(left) {
			found = append(found, bracket{hs[i-1].x, hs[i].x, false})
		} else if i+1 < len(hs) {
			if right := hs[i+1].y / hs[i].y; min(left, right) >= 1 && max(left, right) > deeper {
				found = append(found, bracket{hs[i-1].x, hs[i+1].x, true})
			}
		}
	}
	return found
}

// meetings finds where f is zero or nearest to it.
func (b bracket) meetings(f func(float64) float64) []float64 {
	if !b.dips {
		return []float64{bisect(f, b.low, b.high)}
	}
	side := math.Copysign(1, f(b.low))
	lowest := bottom(func(x float64) float64 { return side * f(x) }, b.low, b.high)
	if side*f(lowest) < 0 {
		return []float64{bisect(f, b.low, lowest), bisect(f, lowest, b.high)}
	}
	return []float64{lowest}
}

// creeps reports whether the heights still sink slowly at either end, as
// 1000 - ln x does. The crossing may then lie beyond the grid.
func creeps(hs []height) bool {
	slow := func(end, before height) bool { return end.y/before.y > 0.75 && end.y/before.y < 1-1e-4 }
	last := len(hs) - 1
	return last > 0 && (slow(hs[0], hs[1]) || slow(hs[last], hs[last-1]))
}

// bisect closes in on a change of sign between low and high.
func bisect(f func(float64) float64, low, high float64) float64 {
	negative := f(low) < 0
	if low < 0 && high > 0 { // halving would take a thousand rounds to reach zero
		if y := f(0); y == 0 || math.IsNaN(y) || math.IsInf(y, 0) {
			return 0
		}
	}
	for range 200 {
		middle := low + (high-low)/2
		switch {
		case middle == low || middle == high:
			return high
		case f(middle) < 0 == negative:
			low = middle
		default:
			high = middle
		}
	}
	return high
}

// bottom closes in on the least value of f between low and high.
func bottom(f func(float64) float64, low, high float64) float64 {
	if low < 0 && high > 0 && !(f(0) > min(f(low/2), f(high/2))) {
		return 0
	}
	for range 60 {
		if left, right := low+(high-low)*0.45, low+(high-low)*0.55; f(left) < f(right) {
			high = right
		} else {
			low = left
		}
	}
	return low
}
