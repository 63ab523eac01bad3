package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Measure is a question that is answered yes or no many times. Its score is the share of yeses.
type Measure struct {
	Name string
	// better is 1 if a yes is good, -1 if it is bad, and 0 if it is only counted.
	better    float64
	threshold float64
	enforced  bool
}

// AtLeast is a measure that fails the run below a percentage.
func AtLeast(percent float64, name string) Measure { return Measure{name, 1, percent, true} }

// AtMost is a measure that fails the run above a percentage. At 0 it is a hard gate.
func AtMost(percent float64, name string) Measure { return Measure{name, -1, percent, true} }

// Wanted is a measure of something good, which only a baseline holds to account.
func Wanted(name string) Measure { return Measure{Name: name, better: 1} }

// Unwanted is a measure of something bad, which only a baseline holds to account.
func Unwanted(name string) Measure { return Measure{Name: name, better: -1} }

// Counted is a measure that is neither good nor bad.
func Counted(name string) Measure { return Measure{Name: name} }

// Usable is marked by the runner for each request. Without it, a model that answers only
// with nonsense would pass on the strength of the built-in tutor.
var Usable = AtLeast(50, "model's replies that could be read")

func (m Measure) bar() string {
	switch {
	case !m.enforced:
		return ""
	case m.better > 0:
		return fmt.Sprintf("at least %g%%", m.threshold)
	case m.threshold == 0:
		return "none"
	default:
		return fmt.Sprintf("at most %g%%", m.threshold)
	}
}

// missed reports whether a mark is on the wrong side of a measure that has a threshold.
func (m Measure) missed(mark Mark) bool {
	return m.enforced && mark.Measure == m.Name && mark.Needs == "" && mark.Yes != (m.better > 0)
}

// share is a count of yeses among marks.
type share struct {
	Yes int `json:"yes"`
	Of  int `json:"of"`
}

func (s share) with(yes bool) share {
	if s.Of++; yes {
		s.Yes++
	}
	return s
}

func (s share) plus(other share) share { return share{s.Yes + other.Yes, s.Of + other.Of} }

func (s share) percent() float64 { return 100 * float64(s.Yes) / float64(s.Of) }

func (s share) String() string {
	if s.Of == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", s.Yes, s.Of, s.percent())
}

// score is how a measure came out.
type score struct {
	Measure
	share
	labels map[string]share
	needs  map[Need]int
}

func scoreOf(m Measure, records []Record) score {
	s := score{Measure: m, labels: map[string]share{}, needs: map[Need]int{}}
	for _, r := range records {
		for _, mark := range r.Marks {
			switch {
			case mark.Measure != m.Name:
			case mark.Needs != "":
				s.needs[mark.Needs]++
			default:
				if s.share = s.with(mark.Yes); mark.Label != "" {
					s.labels[mark.Label] = s.labels[mark.Label].with(mark.Yes)
				}
			}
		}
	}
	return s
}

func (s score) tested() bool { return s.enforced && s.Of > 0 }

func (s score) failed() bool { return s.tested() && s.better*(s.percent()-s.threshold) < 0 }

func (s score) isEmpty() bool { return s.Of == 0 && len(s.needs) == 0 }

// labelsExplain reports whether only yeses have labels, which then give reasons rather than groups.
func (s score) labelsExplain() bool {
	var labelled share
	for _, part := range s.labels {
		labelled = labelled.plus(part)
	}
	return labelled.Yes == labelled.Of && (s.better <= 0 || s.Yes < s.Of)
}

// detail breaks the score down by label, and says what could not be decided.
func (s score) detail() string {
	var parts []string
	for _, label := range slices.Sorted(maps.Keys(s.labels)) {
		if part := s.labels[label]; s.labelsExplain() {
			parts = append(parts, fmt.Sprintf("%s: %d", label, part.Yes))
		} else {
			parts = append(parts, fmt.Sprintf("%s: %d of %d", label, part.Yes, part.Of))
		}
	}
	for _, need := range slices.Sorted(maps.Keys(s.needs)) {
		parts = append(parts, fmt.Sprintf("needing %s: %d", need, s.needs[need]))
	}
	return strings.Join(parts, "; ")
}
