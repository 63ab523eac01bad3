package numeric

import (
	"math"
	"slices"
)

// polynomial is coefficients in floating point, the lowest power first.
type polynomial []float64

const maxDegree = 24

// expand finds which steps of the cut are polynomials in the line's letter.
func (l *line) expand() {
	l.value(1)
	l.spend(200 * len(l.steps))
	all := make([]polynomial, len(l.steps))
	for i, s := range l.steps {
		a, b := all[s.a], all[s.b]
		switch {
		case s.uses&(1<<l.place) == 0:
			all[i] = polynomial{l.room[i].mid}
		case s.op == letter:
			all[i] = polynomial{0, 1}
		case a == nil || b == nil:
		case s.op == Neg:
			all[i] = a.times(polynomial{-1})
		case s.op == add:
			all[i] = a.plus(b)
		case s.op == mul && len(a)+len(b)-2 <= maxDegree:
			all[i] = a.times(b)
		case s.op == power && int64(len(a)-1)*s.k <= maxDegree && s.k <= maxDegree:
			all[i] = polynomial{1}
			for range s.k {
				all[i] = all[i].times(a)
			}
		}
	}
	l.polynomials = all
}

func (p polynomial) plus(q polynomial) polynomial {
	sum := make(polynomial, max(len(p), len(q)))
	copy(sum, p)
	for i, c := range q {
		sum[i] += c
	}
	return sum
}

func (p polynomial) times(q polynomial) polynomial {
	product := make(polynomial, len(p)+len(q)-1)
	for i, a := range p {
		for j, b := range q {
			product[i+j] += a * b
		}
	}
	return product
}

func (p polynomial) at(x float64) (y float64) {
	for _, c := range slices.Backward(p) {
		y = y*x + c
	}
	return y
}

// landmarks gives the real roots, and the turning points, where there may be a double root.
func (p polynomial) landmarks() (found []float64, sure bool) {
	if slices.ContainsFunc(p, math.IsNaN) { // the other letters are outside the domain
		return nil, true
	}
	roots, turns := p.roots()
	found = slices.Concat(roots, turns)
	finite := slices.DeleteFunc(slices.Clone(found), func(x float64) bool { return math.IsNaN(x) || math.Abs(x) > 1e300 })
	return finite, len(finite) == len(found) && !math.IsInf(p.at(1), 0)
}

// roots finds the one root, at most, that lies between any two turning points.
func (p polynomial) roots() (roots, turns []float64) {
	degree := len(p) - 1
	switch {
	case degree < 1:
		return nil, nil
	case p[degree] == 0:
		return p[:degree].roots()
	case degree == 1:
		return []float64{-p[0] / p[1]}, nil
	}
	slope, reach := make(polynomial, degree), 0.0
	for i := range slope {
		slope[i] = float64(i+1) * p[i+1]
		reach = max(reach, math.Pow(math.Abs(p[i]/p[degree]), 1/float64(degree-i)))
	}
	turns, _ = slope.roots()
	// No root is as far out as three times the reach.
	ends := slices.Concat([]float64{-3*reach - 1}, turns, []float64{3*reach + 1})
	for i := 1; i < len(ends); i++ {
		if p.at(ends[i-1]) < 0 != (p.at(ends[i]) < 0) {
			roots = append(roots, bisect(p.at, ends[i-1], ends[i]))
		}
	}
	return roots, turns
}
