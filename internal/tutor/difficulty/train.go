package difficulty

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"

	"meno/internal/maths/practice"
)

// FewestHeldOut is the least that a comparison is made on.
const FewestHeldOut = 30

// Trial is a classifier, and how it and the rules did on rows that it never saw.
type Trial struct {
	Model            *Model // nil if there were too few rows
	Trained, HeldOut int
	ModelRight       int
	RulesRight       int
	// Chance is that of so good a showing if the classifier were no better than the rules.
	Chance float64
}

// Wins reports whether the classifier should replace the rules.
func (t Trial) Wins() bool { return t.Model != nil && t.Chance <= 0.05 }

// Train fits a classifier on about three quarters of the rows that have a label, and tries it on the rest.
// A whole class is set the same problem, so rows with the same features stay on one side, and count as one in the test.
func Train(examples []Example) Trial {
	var training, heldOut []Example
	for _, e := range examples {
		switch {
		case !slices.Contains(practice.Levels, e.Label()):
		case sha256.Sum256(fmt.Append(nil, e.Features))[0]%4 == 0:
			heldOut = append(heldOut, e)
		default:
			training = append(training, e)
		}
	}
	t := Trial{Trained: len(training), HeldOut: len(heldOut), Chance: 1}
	if min(t.Trained, t.HeldOut) < FewestHeldOut {
		return t
	}
	t.Model = fit(training)
	lead := map[Features]int{}
	for _, e := range heldOut {
		if t.Model.Rate(e.Features) == e.Label() {
			t.ModelRight++
			lead[e.Features]++
		}
		if e.Features.Rules == e.Label() {
			t.RulesRight++
			lead[e.Features]--
		}
	}
	if t.ModelRight > t.RulesRight {
		t.Chance = signTest(slices.Collect(maps.Values(lead)))
	}
	return t
}

// signTest is the chance that a fair coin would give as many positive leads, ties aside.
func signTest(leads []int) (chance float64) {
	leads = slices.DeleteFunc(leads, func(lead int) bool { return lead == 0 })
	n := len(leads)
	wins := len(slices.DeleteFunc(leads, func(lead int) bool { return lead < 0 }))
	logFactorial := func(k int) float64 {
		value, _ := math.Lgamma(float64(k + 1))
		return value
	}
	for k := wins; k <= n; k++ {
		chance += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return chance
}
