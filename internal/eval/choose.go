package eval

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Choice narrows a suite down.
type Choice struct {
	// Filters keep the cases whose id holds any of them. With none, all are kept.
	Filters []string
	// Limit is the most cases to keep, or 0 for all. Seed decides which.
	Limit int
	Seed  int
}

// Choose keeps the chosen cases, taking one of each kind in turn, so that a
// sample, or a run that stops early, is spread across the kinds.
func (s Suite) Choose(c Choice) Suite {
	var kinds []string
	waiting, count := map[string][]Case{}, 0
	for _, one := range s.Cases {
		if !c.admits(one) {
			continue
		}
		if waiting[one.Kind] == nil {
			kinds = append(kinds, one.Kind)
		}
		waiting[one.Kind], count = append(waiting[one.Kind], one), count+1
	}
	if c.Limit > 0 && c.Limit < count {
		count = c.Limit
		for _, cases := range waiting {
			c.shuffle(cases)
		}
	}
	s.Cases = make([]Case, 0, count)
	for round := 0; len(s.Cases) < count; round++ {
		for _, kind := range kinds {
			if round < len(waiting[kind]) && len(s.Cases) < count {
				s.Cases = append(s.Cases, waiting[kind][round])
			}
		}
	}
	return s
}

func (c Choice) admits(one Case) bool {
	id := strings.ToLower(one.ID())
	return len(c.Filters) == 0 || slices.ContainsFunc(c.Filters, func(f string) bool { return strings.Contains(id, strings.ToLower(f)) })
}

// shuffle orders by a hash, so that a case added to a set moves no other.
func (c Choice) shuffle(cases []Case) {
	rank := make(map[string]string, len(cases))
	for _, one := range cases {
		rank[one.Name] = digest(strconv.Itoa(c.Seed), one.digest())
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return strings.Compare(rank[a.Name], rank[b.Name]) })
}

// Kinds lists the kinds of case, with the number of each.
func (s Suite) Kinds() string {
	counts := map[string]int{}
	for _, c := range s.Cases {
		counts[c.Kind]++
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		kinds = append(kinds, fmt.Sprintf("%s (%d)", printable(kind), counts[kind]))
	}
	return strings.Join(kinds, ", ")
}
