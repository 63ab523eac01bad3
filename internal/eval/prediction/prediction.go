// Package prediction measures the mastery model: each answer is predicted, and only then learned from.
package prediction

import (
	"cmp"
	"math"
	"slices"

	"meno/internal/memory/mastery"
)

// School is the product's model of some learners, from a cold start. The rows have no times, so nothing fades.
type School struct {
	learners map[string]*mastery.Learner
	traces   map[[2]string]*mastery.Trace
	ease     map[string]float64
}

// NewSchool knows nobody.
func NewSchool() *School {
	return &School{map[string]*mastery.Learner{}, map[[2]string]*mastery.Trace{}, map[string]float64{}}
}

// Answer gives the chance of a right answer as it stood before this one.
func (s *School) Answer(learner, skill string, correct bool) float64 {
	l, t := cmp.Or(s.learners[learner], &mastery.Learner{}), cmp.Or(s.traces[[2]string{learner, skill}], &mastery.Trace{})
	s.learners[learner], s.traces[[2]string{learner, skill}] = l, t
	p, o := l.Predict(t, s.ease[skill]), mastery.Observation{Sign: mastery.Answer}
	if correct {
		o.Credit = 1
	}
	s.ease[skill] += l.Observe(t, o, s.ease[skill])
	return p
}

// Guess is a prediction, and what then happened.
type Guess struct {
	P       float64
	Correct bool
}

// Report is how good some guesses were.
type Report struct {
	Answers int     `json:"answers"`
	AUC     float64 `json:"auc"`
	Brier   float64 `json:"brier"`
	// CalibrationError is the mean gap between what a band was promised and what it got.
	CalibrationError float64 `json:"calibration_error"`
	Bands            []Band  `json:"bands"`
}

// Band is the guesses within one tenth.
type Band struct {
	From      float64 `json:"from"`
	Answers   int     `json:"answers"`
	Predicted float64 `json:"predicted"`
	Right     float64 `json:"right"`
}

// Score reports false if the answers are all right or all wrong, when there is no AUC.
func Score(guesses []Guess) (r Report, ok bool) {
	const bands = 10
	guesses = slices.SortedFunc(slices.Values(guesses), func(a, b Guess) int { return cmp.Compare(a.P, b.P) })
	var right, wrong, tiedRight, tiedWrong float64
	all, total := make([]Band, bands), float64(len(guesses))
	for i, g := range guesses {
		outcome := 0.0
		if g.Correct {
			outcome = 1
		}
		band := &all[min(int(g.P*bands), bands-1)]
		band.Answers, band.Predicted, band.Right = band.Answers+1, band.Predicted+g.P, band.Right+outcome
		r.Brier += (g.P - outcome) * (g.P - outcome) / total
		if tiedRight, tiedWrong = tiedRight+outcome, tiedWrong+1-outcome; i+1 == len(guesses) || guesses[i+1].P != g.P {
			r.AUC += tiedRight * (wrong + tiedWrong/2) // a tie counts for half
			right, wrong, tiedRight, tiedWrong = right+tiedRight, wrong+tiedWrong, 0, 0
		}
	}
	for i, band := range all {
		if n := float64(band.Answers); n > 0 {
			r.CalibrationError += math.Abs(band.Predicted-band.Right) / total
			r.Bands = append(r.Bands, Band{float64(i) / bands, band.Answers, band.Predicted / n, band.Right / n})
		}
	}
	r.Answers, r.AUC = len(guesses), r.AUC/(right*wrong)
	return r, right > 0 && wrong > 0
}
