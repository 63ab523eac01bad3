// Package solution knows which real numbers make a school equation or
// inequality true, exactly and with regard to domains, and whether two answers
// say the same thing. It writes no steps. Where it is not sure, it gives
// algebra.ErrBeyond or algebra.Unknown.
package solution

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Set is a set of real numbers whose ends are exact. The zero Set is empty.
type Set struct {
	// below says whether the numbers below the first cut belong.
	below bool
	// cuts are in rising order, and membership changes at each.
	cuts []cut
	// doubtful is set once two ends could not be put in order.
	doubtful bool
}

// cut is a place on the number line, with whether it and the numbers just above it belong.
type cut struct {
	number
	on, above bool
}

// Reals is the set of all real numbers.
func Reals() Set { return Set{below: true} }

// Only is the set of the given real constants.
func Only(values ...*expr.Node) Set {
	var s Set
	for _, v := range values {
		s = s.Union(ray(expr.Eq, recognise(v)))
	}
	return s
}

// ray is the set of each x for which "x sign end" holds.
func ray(sign expr.Sign, end number) Set {
	return Set{below: sign.Holds(-1), cuts: []cut{{end, sign.Holds(0), sign.Holds(1)}}}
}

// Union is the numbers in either set.
func (s Set) Union(t Set) Set {
	return s.combine(t, func(a, b bool) bool { return a || b })
}

// Intersect is the numbers in both sets.
func (s Set) Intersect(t Set) Set {
	return s.combine(t, func(a, b bool) bool { return a && b })
}

// Without is the numbers in s that are not in t.
func (s Set) Without(t Set) Set {
	return s.combine(t, func(a, b bool) bool { return a && !b })
}

// combine walks up the number line through the cuts of both sets.
func (s Set) combine(t Set, belongs func(inS, inT bool) bool) Set {
	result := Set{below: belongs(s.below, t.below), doubtful: s.doubtful || t.doubtful}
	a, b := cut{above: s.below}, cut{above: t.below}
	for i, j := 0, 0; i < len(s.cuts) || j < len(t.cuts); {
		order, sure := -1, true
		if i == len(s.cuts) {
			order = 1
		} else if j < len(t.cuts) {
			order, sure = s.cuts[i].compare(t.cuts[j].number)
		}
		result.doubtful = result.doubtful || !sure
		a.on, b.on = a.above, b.above
		var place number
		if order >= 0 {
			b, place, j = t.cuts[j], t.cuts[j].number, j+1
		}
		if order <= 0 {
			a, place, i = s.cuts[i], s.cuts[i].number, i+1
		}
		result.add(cut{place, belongs(a.on, b.on), belongs(a.above, b.above)})
	}
	return result
}

// add appends a cut, unless nothing changes there.
func (s *Set) add(c cut) {
	if before := s.before(len(s.cuts)); c.on != before || c.above != before {
		s.cuts = append(s.cuts, c)
	}
}

// before reports whether the numbers just below cut i belong.
func (s Set) before(i int) bool {
	if i == 0 {
		return s.below
	}
	return s.cuts[i-1].above
}

// IsEmpty reports whether the set is known to hold nothing.
func (s Set) IsEmpty() bool {
	return !s.doubtful && !s.below && len(s.cuts) == 0
}

// IsReals reports whether the set is known to hold every real number.
func (s Set) IsReals() bool {
	return !s.doubtful && s.below && len(s.cuts) == 0
}

// Equal reports whether two sets hold the same numbers.
func (s Set) Equal(t Set) algebra.Truth {
	return s.combine(t, func(a, b bool) bool { return a != b }).emptiness()
}

// Within reports whether every number of s is in t.
func (s Set) Within(t Set) algebra.Truth {
	return s.Without(t).emptiness()
}

// Contains reports whether a constant is in the set.
func (s Set) Contains(v *expr.Node) algebra.Truth {
	if isReal := algebra.IsReal(v); isReal != algebra.Yes {
		return isReal
	}
	return Only(v).Within(s)
}

func (s Set) emptiness() algebra.Truth {
	if s.doubtful {
		return algebra.Unknown
	}
	return truth(s.IsEmpty())
}

// Points lists the set's numbers in rising order, if there are only so many.
func (s Set) Points() ([]*expr.Node, bool) {
	if s.doubtful || s.below || slices.ContainsFunc(s.cuts, func(c cut) bool { return c.above }) {
		return nil, false
	}
	return s.Ends(), true
}

// Ends lists, in rising order, the numbers at which the set starts, stops or has a hole.
func (s Set) Ends() []*expr.Node {
	ends := make([]*expr.Node, len(s.cuts))
	for i, c := range s.cuts {
		ends[i] = c.node
	}
	return ends
}

func (s Set) checked() (Set, error) {
	if s.doubtful {
		return Set{}, algebra.ErrBeyond
	}
	return s, nil
}
