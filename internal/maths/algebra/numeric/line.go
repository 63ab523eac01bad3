package numeric

import (
	"cmp"
	"math"
	"slices"
)

// line is a cut as a function of one letter, with the others held still.
type line struct {
	cut
	at    point
	place int
	room  []estimate
}

func (l *line) value(x float64) estimate {
	l.at[l.place] = fraction{x, 1}
	l.room = l.estimates(l.room[:0], l.at)
	return l.room[len(l.room)-1]
}

// levels are the values at which the cut parts two pieces. A floor has no end of
// them, so it takes those around zero and around its own value at 1.
func (l *line) levels() []float64 {
	if !l.stepped {
		return []float64{0}
	}
	levels := []float64{-2, -1, 0, 1, 2, 3}
	if e := l.value(1); e.exists() {
		levels = append(levels, math.Floor(e.mid), math.Floor(e.mid)+1)
	}
	return merged(levels)
}

// crossings finds where the cut meets a level or turns back from it. The marks
// are those of the cuts inside it.
func (l *line) crossings(level float64, marks []float64) (found []float64, sure bool) {
	if c := l.polynomial(); c != nil {
		c[0] -= level
		return c.landmarks()
	}
	brackets, sure := l.scan(level, grid(marks))
	// A wave crosses without end, and its first few pieces stand for the rest.
	const most = 8
	wave := slices.ContainsFunc(l.steps, func(s step) bool { return s.op == Sin || s.op == Cos })
	slices.SortFunc(brackets, func(a, b bracket) int { return cmp.Compare(math.Abs(a.low+a.high), math.Abs(b.low+b.high)) })
	for _, b := range brackets[:min(len(brackets), most)] {
		found = append(found, b.meetings(func(x float64) float64 { return l.value(x).mid - level })...)
	}
	return found, !l.Full() && (wave || sure && len(brackets) <= most)
}

// grid covers the range of a float64, finely at ordinary sizes and ever closer to each mark.
func grid(marks []float64) []float64 {
	var xs []float64
	for exponent := -1000.0; exponent <= 1000; {
		xs = append(xs, -math.Exp2(exponent), math.Exp2(exponent))
		switch {
		case exponent >= -4 && exponent < 10:
			exponent += 0.125
		case exponent >= -40 && exponent < 40:
			exponent++
		default:
			exponent += 20
		}
	}
	for _, mark := range marks {
		for gap := math.Abs(mark) / 2; gap > math.Abs(mark)*0x1p-41; gap /= 4 {
			xs = append(xs, mark-gap, mark+gap)
		}
	}
	return merged(xs)
}

// height is how far above a level the cut is at x.
type height struct{ x, y float64 }

func (l *line) scan(level float64, xs []float64) (found []bracket, sure bool) {
	var stretch []height // of the grid, on which the cut has a value
	sure = true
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
