package numeric

import (
	"math"
	"slices"
)

// survey finds a point in each of the pieces into which kinks, jumps and the
// edges of the domain cut the letters' values. It takes the letters in turn:
// it marks where the line of one is cut, picks a value between every two marks,
// and for each goes on to the next letter.
type survey struct {
	*Program
	probe    point // for the letters whose turn has not come
	positive Letters
	random   random
	cuts     []cut
	kinked   Letters // those that change sign under a root, a logarithm or the like
	tangled  Letters // those that share a cut with another letter
	// patchy is set if a piece may have been missed.
	patchy bool
}

// cut is a formula whose zeros part two pieces or, under a floor, whose whole values do.
type cut struct {
	*Program
	stepped bool
}

func newSurvey(p *Program, probe point, positive Letters, r random) *survey {
	s := &survey{Program: p, probe: probe, positive: positive, random: r}
	// Of some steps the zeros matter, and of some only the poles.
	const poles, zeros = 1, 2
	matters := make([]uint8, len(p.steps))
	for i := Ref(len(p.steps) - 1); i > Zero; i-- { //nolint:gosec // not Full
		step, passed := p.steps[i], matters[i]
		if step.uses == 0 {
			continue
		}
		if passed != 0 {
			s.kinked |= step.uses
		}
		switch step.op {
		case add, Sin, Cos, Ln:
			if passed == zeros {
				s.addCut(i, false)
			}
			passed = min(passed, poles)
		case Exp:
			passed = min(passed, poles)
		case Floor:
			s.addCut(step.a, true)
		}
		switch {
		case step.op == root, step.op == Ln, step.op == Abs, step.op == Inv && passed != 0:
			passed = zeros
		case step.op == Atan, step.op == Floor:
			passed = max(passed, poles)
		}
		matters[step.a], matters[step.b] = max(matters[step.a], passed), max(matters[step.b], passed)
	}
	// Inner cuts come first, since they bound the domain of those around them.
	slices.Reverse(s.cuts)
	return s
}

func (s *survey) addCut(r Ref, stepped bool) {
	const maxCuts = 64
	if len(s.cuts) == maxCuts {
		s.patchy = true
		return
	}
	c := cut{s.part(r), stepped}
	s.cuts = append(s.cuts, c)
	if uses := s.Uses(r); uses&(uses-1) != 0 {
		s.tangled |= uses
	}
	// Floating point cannot place a cut among numbers that are too long, too large or too small.
	const widest = 40
	for i, e := range c.estimates(nil, s.probe) {
		step := c.steps[i]
		_, size := math.Frexp(e.mid)
		if step.op == number && c.digits(step) > widest || step.uses == 0 && (size > widest || size < -widest || !e.exists()) {
			s.patchy = true
		}
	}
}

// points draws new points each time.
func (s *survey) points() []point {
	const maxPoints = 512
	points := []point{s.probe}
	for place := range s.probe {
		var longer []point
		for _, at := range points {
			for _, value := range s.values(at, place) {
				next := slices.Clone(at)
				next[place] = value
				longer = append(longer, next)
			}
		}
		if points = longer; len(points) > maxPoints {
			rest := points
			points, s.patchy = nil, true
			for i := 0; i < len(rest); i += len(rest)/maxPoints + 1 {
				points = append(points, rest[i])
			}
		}
	}
	return points
}

// values gives one letter a value in each piece of its line through a point.
func (s *survey) values(at point, place int) []fraction {
	letter := Letters(1) << place
	if s.kinked&letter == 0 {
		return []fraction{{s.random.between(0.4, 2.4), 1}}
	}
	marks, values := s.marks(at, place)
	if !s.spend(len(marks) * markWork) {
		return nil
	}
	if s.positive&letter == 0 {
		values = append(values, s.beside(marks[0], math.Inf(-1)))
	}
	for i, mark := range marks {
		next := math.Inf(1)
		if i+1 < len(marks) {
			next = marks[i+1]
		}
		if mark < 0 {
			values = append(values, s.beside(next, mark))
		} else {
			values = append(values, s.beside(mark, next))
		}
		// A later letter's line may meet a piece only when this one is close to a mark.
		if s.tangled&letter != 0 && s.tangled>>place > 1 {
			values = append(values, s.beside(mark, mark+0x1p-16*(1+math.Abs(mark))))
		}
	}
	if s.positive&letter != 0 {
		values = slices.DeleteFunc(values, func(f fraction) bool { return f.top <= 0 })
	}
	return values
}

// beside draws a value between two marks, and not needlessly far from the first.
func (s *survey) beside(mark, other float64) fraction {
	width := min(math.Abs(other-mark), max(3, math.Abs(mark)/16))
	return fraction{mark + math.Copysign(width, other-mark)*s.random.between(0.15, 0.85), 1}
}
