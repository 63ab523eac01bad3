package numeric

import (
	"math"
	"slices"
)

// marks gives the places where a letter's line is cut, in order and with zero
// among them. It also gives the exact places of jumps, which must be tried too.
func (s *survey) marks(at point, place int) (marks []float64, jumps []fraction) {
	marks = []float64{0}
	var waves []*line
	var frequencies []float64
	for _, c := range s.cuts {
		if c.steps[len(c.steps)-1].uses&(1<<place) == 0 || s.Full() {
			continue
		}
		l := newLine(c, at, place)
		own, regular := l.frequencies()
		if regular && len(own) > 0 {
			waves, frequencies = append(waves, l), append(frequencies, own...)
			continue
		}
		found, sure := l.crossings(marks)
		marks, s.patchy = merged(append(marks, found...)), s.patchy || !sure || !regular
	}
	if len(waves) == 0 {
		return marks, nil
	}
	return s.withWaves(marks, waves, frequencies)
}

// withWaves adds the marks of cuts that repeat without end. One period on each
// side of every other mark stands for the rest.
func (s *survey) withWaves(marks []float64, waves []*line, frequencies []float64) (all []float64, jumps []fraction) {
	period, cycles, common := commonPeriod(frequencies)
	s.patchy, all = s.patchy || !common, slices.Clone(marks)
	var inner []float64
	for _, l := range waves {
		found := l.crossingsWithin(period, cycles, inner)
		inner = append(inner, found...)
		if !s.spend(len(found) * len(marks) * markWork) {
			break
		}
		for _, x := range around(marks, found, period) {
			all = append(all, x)
			if l.stepped {
				jump, exact := simplest(x)
				jumps, s.patchy = append(jumps, jump), s.patchy || !exact
			}
		}
	}
	return merged(all), jumps
}

// markWork is the cost of keeping a mark, and of a point beside it.
const markWork = 2000

// around gives the repeat of each crossing that comes just before each mark, and the next.
func around(marks, crossings []float64, period float64) (repeats []float64) {
	for _, mark := range marks {
		for _, x := range crossings {
			before := math.Floor((mark - x) / period)
			repeats = append(repeats, x+before*period, x+(before+1)*period)
		}
	}
	return repeats
}

// commonPeriod gives the length after which all the waves repeat, and how often the
// fastest does so in it. If there is no short one, it gives a few cycles of the fastest.
func commonPeriod(frequencies []float64) (period float64, cycles int, common bool) {
	const maxCycles = 24
	fastest := slices.Max(frequencies)
	for cycles = 1; cycles <= maxCycles; cycles++ {
		period = float64(cycles) / fastest
		if !slices.ContainsFunc(frequencies, func(f float64) bool { return f*period < 0.5 || !nearlyWhole(f*period) }) {
			return period, cycles, true
		}
	}
	return period, maxCycles, false
}

func nearlyWhole(x float64) bool { return math.Abs(x-math.Round(x)) < libraryError*(1+math.Abs(x)) }

// simplest finds the fraction with a small bottom that x stands for, if there is one.
func simplest(x float64) (f fraction, ok bool) {
	const maxBottom = 1000
	for bottom := 1.0; bottom <= maxBottom; bottom++ {
		if nearlyWhole(x * bottom) {
			return fraction{math.Round(x * bottom), bottom}, true
		}
	}
	return fraction{x, 1}, false
}

// merged sorts marks, and joins those that differ only by rounding.
func merged(marks []float64) []float64 {
	slices.Sort(marks)
	return slices.CompactFunc(marks, func(a, b float64) bool { return math.Abs(a-b) <= 0x1p-46*math.Abs(a) })
}
