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
	// polynomials has each step as one in the letter, or nil if it is none.
	polynomials []polynomial
	room        []estimate
}

func newLine(c cut, at point, place int) *line {
	l := &line{cut: c, at: slices.Clone(at), place: place}
	l.expand()
	return l
}

func (l *line) value(x float64) estimate {
	l.at[l.place] = fraction{x, 1}
	l.room = l.estimates(l.room[:0], l.at)
	return l.room[len(l.room)-1]
}

// frequencies gives the cycles that each wave or staircase in the cut makes in a unit
// of the letter. A cut that holds some is regular only if it repeats as they do.
func (l *line) frequencies() (all []float64, regular bool) {
	slope := func(p polynomial) float64 {
		if len(p) != 2 || !(math.Abs(p[1]) > underflow && math.Abs(p[0])+math.Abs(p[1]) < 1/underflow) {
			return 0
		}
		return math.Abs(p[1])
	}
	last := len(l.steps) - 1
	if l.stepped {
		steps := slope(l.polynomials[last])
		return []float64{steps}, steps > 0
	}
	drifts := make([]bool, len(l.steps)) // depends on the letter other than through a wave
	for i, s := range l.steps {
		switch {
		case s.uses&(1<<l.place) == 0:
		case s.op == Floor, (s.op == Sin || s.op == Cos) && slope(l.polynomials[s.a]) == 0:
			return nil, false
		case s.op == Sin || s.op == Cos:
			all = append(all, slope(l.polynomials[s.a])/(2*math.Pi))
		default:
			drifts[i] = s.op == letter || drifts[s.a] || drifts[s.b]
		}
	}
	return all, len(all) == 0 || !drifts[last]
}

// crossings finds where the cut meets zero or turns back from it. The marks are
// those of the cuts inside it. Of a floor it finds only the first few jumps.
func (l *line) crossings(marks []float64) (found []float64, sure bool) {
	if p := l.polynomials[len(l.steps)-1]; p != nil && !l.stepped {
		l.spend(100 * len(p) * len(p) * len(p))
		return p.landmarks()
	}
	levels, xs := []float64{0}, closingIn(wideGrid(), marks)
	if l.stepped {
		levels = []float64{-1, 0, 1, 2}
	}
	const most = 8
	for _, level := range levels {
		brackets, settled := l.scan(level, xs)
		slices.SortFunc(brackets, func(a, b bracket) int { return cmp.Compare(math.Abs(a.low+a.high), math.Abs(b.low+b.high)) })
		found, sure = append(found, l.meetings(level, brackets[:min(len(brackets), most)])...), settled && len(brackets) <= most
	}
	return found, sure
}

// crossingsWithin finds the crossings of a regular cut in one period.
func (l *line) crossingsWithin(period float64, cycles int, marks []float64) (found []float64) {
	if p := l.polynomials[len(l.steps)-1]; l.stepped {
		for k := 0.0; k < math.Abs(p[1])*period-0.5; k++ {
			found = append(found, (math.Floor(p[0])+k-p[0])/p[1])
		}
		return found
	}
	const perCycle = 64
	var xs []float64
	for i := -2; i <= cycles*perCycle+2; i++ {
		xs = append(xs, period*float64(i)/float64(cycles*perCycle))
	}
	brackets, _ := l.scan(0, closingIn(xs, marks))
	return l.meetings(0, brackets)
}

func (l *line) meetings(level float64, brackets []bracket) (found []float64) {
	for i := 0; i < len(brackets) && !l.Full(); i++ {
		found = append(found, brackets[i].meetings(func(x float64) float64 { return l.value(x).mid - level })...)
	}
	return found
}

// wideGrid covers the range of a float64, and finely at ordinary sizes.
func wideGrid() (xs []float64) {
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
	return xs
}

// closingIn adds places ever closer to each mark, where a cut may change quickly.
func closingIn(xs, marks []float64) []float64 {
	for _, mark := range marks {
		for gap := math.Abs(mark) / 2; gap > math.Abs(mark)*0x1p-41; gap /= 4 {
			xs = append(xs, mark-gap, mark+gap)
		}
	}
	return merged(xs)
}
