// Package mastery turns evidence into the chance of a right answer, and that into a state. It is pure.
//
// The model is a logistic regression on recent results. Each learner has weights of their own, which
// start alike and learn from every marked answer.
package mastery

import "math"

// Tally counts results, the older ones for less.
type Tally struct {
	Right float64 `json:"right"`
	Wrong float64 `json:"wrong"`
}

// add keeps a share of what came before.
func (t *Tally) add(credit, weight, kept float64) {
	t.fade(math.Pow(kept, weight))
	t.Right, t.Wrong = t.Right+weight*credit, t.Wrong+weight*(1-credit)
}

func (t *Tally) fade(kept float64) { t.Right, t.Wrong = t.Right*kept, t.Wrong*kept }

func (t Tally) logOdds() float64 { return math.Log((t.Right + 1) / (t.Wrong + 1)) }

const (
	features = 6
	// Each result leaves so much of a tally: they reach back about 2, 10, 5 and 100 answers.
	keptLatest, keptLonger, keptForm, keptAbility = 0.5, 0.9, 0.8, 0.99
	firstWeight, learningRate                     = 0.25, 0.02
	// No weight may fall so low that a right answer counts against a learner.
	leastWeight = 0.1
)

// Learner is what the model knows of somebody across all skills. It is stored as JSON.
type Learner struct {
	Form    Tally `json:"form"`
	Ability Tally `json:"ability"`
	// Shifts are how far each weight has moved from where it began.
	Shifts [features]float64 `json:"shifts"`
}

func (l *Learner) features(t *Trace) [features]float64 {
	run := math.Copysign(math.Log1p(math.Abs(float64(t.Run))), float64(t.Run))
	return [features]float64{1, t.Latest.logOdds(), t.Longer.logOdds(), run, l.Form.logOdds(), l.Ability.logOdds()}
}

// Predict is the chance that the next answer on a skill is right. Ease, in log odds, is how easy everybody finds that skill.
func (l *Learner) Predict(t *Trace, ease float64) float64 {
	odds := ease + l.Shifts[0]
	for i, x := range l.features(t) {
		if i > 0 {
			odds += (firstWeight + l.Shifts[i]) * x
		}
	}
	return 1 / (1 + math.Exp(-odds))
}

// learn takes one step down the gradient, and gives the step that the skill's ease should take.
func (l *Learner) learn(t *Trace, ease, credit float64) float64 {
	step := learningRate * (credit - l.Predict(t, ease))
	for i, x := range l.features(t) {
		if l.Shifts[i] += step * x; i > 0 {
			l.Shifts[i] = max(l.Shifts[i], leastWeight-firstWeight)
		}
	}
	l.Form.add(credit, 1, keptForm)
	l.Ability.add(credit, 1, keptAbility)
	return step
}
