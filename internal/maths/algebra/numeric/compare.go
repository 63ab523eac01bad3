package numeric

// Pair is a complex number. Im is Zero if it is real.
type Pair struct{ Re, Im Ref }

// Finding is what a comparison shows, at one point or in all.
type Finding uint8

// The findings. Over many points, a later one outweighs an earlier.
const (
	Neither  Finding = iota // neither side has a value
	OneSided                // one side has a value where the other has none
	Agree                   // they are equal wherever both have a value
	Unsure
	Differ // proved
)

// Compare finds out whether a and b are equal wherever both have a value and
// the letters named are positive.
//
// Between its kinks a formula is analytic, so two that agree at a point drawn at
// random agree on the whole piece. It is enough to find the pieces and try each.
func (p *Program) Compare(a, b Pair, positive Letters) Finding {
	if p.Full() {
		return Unsure
	}
	c := comparison{Program: p, a: a, b: b, differences: [2]Ref{p.Sub(a.Re, b.Re), Zero}}
	if a.Im != Zero || b.Im != Zero {
		c.differences[1] = p.Sub(a.Im, b.Im)
	}
	exact := p.identical(c.differences[:])
	switch {
	case exact.zero && !exact.opaque:
		return Agree
	case exact.nonZero && !exact.opaque:
		return Differ
	}
	c.identical = exact.zero

	r, probe := p.seed, make(point, len(p.letters))
	for i := range probe {
		probe[i] = fraction{r.between(0.4, 2.4), 1}
	}
	switch found := c.roughly(probe); {
	case found == Differ || found == Agree:
		return found
	case len(probe) == 0:
		return c.at(probe)
	default:
		return c.everywhere(newSurvey(p, probe, positive, r))
	}
}

type comparison struct {
	*Program
	a, b        Pair
	differences [2]Ref
	identical   bool // the sides are equal wherever they have a value, but may have none
}

// everywhere tries a point in every piece, and goes round again until enough have agreed.
func (c *comparison) everywhere(s *survey) Finding {
	const enough = 2
	all, agreed := Neither, 0
	for agreed < enough {
		points := s.points()
		for _, at := range points {
			if c.Full() {
				return Unsure
			}
			if c.roughly(at) == Differ {
				return Differ
			}
		}
		before := agreed
		for _, at := range points {
			found := c.at(at)
			if found == Differ || found == Agree && c.identical {
				return found
			}
			if all = max(all, found); found == Agree {
				agreed++
			}
		}
		switch {
		case s.patchy || c.Full() || all == Unsure || agreed == before && agreed > 0:
			return Unsure
		case agreed == 0:
			return all
		}
	}
	return Agree
}

// roughly is what floating point can prove at a point.
func (c *comparison) roughly(at point) Finding {
	var room [usualSteps]estimate
	values := c.estimates(room[:0], at)
	missing := func(z Pair) bool { return values[z.Re].missing() || values[z.Im].missing() }
	exists := func(z Pair) bool { return values[z.Re].exists() && values[z.Im].exists() }
	switch {
	case missing(c.a) && missing(c.b):
		return Neither
	case missing(c.a) && exists(c.b), exists(c.a) && missing(c.b):
		return OneSided
	case !exists(c.a) || !exists(c.b):
		return Unsure
	case values[c.differences[0]].clear() || values[c.differences[1]].clear():
		return Differ
	case c.identical:
		return Agree
	default:
		return Unsure
	}
}

func (c *comparison) at(at point) Finding {
	if c.Full() {
		return Unsure
	}
	if found := c.roughly(at); found != Unsure {
		return found
	}
	values, err := c.settle(at, 0)
	if err != nil {
		return Unsure
	}
	exists := func(z Pair) bool { return values[z.Re].Mid() != nil && values[z.Im].Mid() != nil }
	switch {
	case exists(c.a) != exists(c.b):
		return OneSided
	case !exists(c.a):
		return Neither
	case values[c.differences[0]].Mid().Sign() != 0 || values[c.differences[1]].Mid().Sign() != 0:
		return Differ
	default:
		return Agree
	}
}
