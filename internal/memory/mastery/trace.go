package mastery

import "meno/internal/memory/fsrs"

// State is how a learner stands with a concept.
type State string

// The states.
const (
	New      State = "new"
	Learning State = "learning"
	Weak     State = "weak"
	Mastered State = "mastered"
	Due      State = "due"
)

// Sign is the sort of thing that a learner has shown.
type Sign int

// The signs. Only an answer can earn mastery.
const (
	Met      Sign = iota // it was explained
	Asked                // they asked about it
	Answer               // a marked answer
	Confused             // they said that they did not follow
	Returned             // they asked about it again
	Claimed              // they said that they have got it
	Stuck                // they asked for a hint, which the answer after it pays for
	Reported             // their own assistant gave word of an answer, which Meno cannot vouch for
)

// Observation is one piece of evidence. An answer's credit is from 0 to 1.
type Observation struct {
	Sign   Sign
	Credit float64
	On     fsrs.Day
}

// Credit is what a right answer is worth after a hint, from 0 for none to 4 for a step that was done for the learner.
func Credit(hint int) float64 { return [...]float64{1, 0.75, 0.55, 0.35, 0.1}[min(max(hint, 0), 4)] }

// Trace sums up a learner's evidence on one concept. It is stored as JSON.
type Trace struct {
	Latest Tally `json:"latest"`
	Longer Tally `json:"longer"`
	// Run counts unaided right answers in a row, or below zero the wrong ones.
	Run     int `json:"run"`
	Answers int `json:"answers"`
	// Confusions, hints included, are counted since the last right answer.
	Confusions int `json:"confusions"`
	// AskedOn is the day of the last question about it.
	AskedOn fsrs.Day `json:"asked_on"`
	// P is the model's prediction just after the last evidence.
	P      float64 `json:"p"`
	Earned bool    `json:"earned"`
	// Claimed stands until an answer bears it out or does not.
	Claimed bool `json:"claimed"`
	// Reported is the same for an assistant's word of a right answer. It moves no state, so no heat map shows it.
	Reported bool `json:"reported,omitempty"`
	// A day's answers make one review. Before is the schedule as it was that morning.
	Schedule fsrs.Schedule `json:"schedule"`
	Before   fsrs.Schedule `json:"before"`
	Day      Tally         `json:"day"`
}

const (
	// Mastery is earned by a run with a high chance, or by a long run alone, so that a poor start elsewhere never bars it.
	masteryChance, masteryRun, longRun = 0.8, 3, 6
	// It is kept through one slip.
	keepChance, losingRun = 0.55, -2
	weakChance            = 0.5
	// What a word of confusion weighs beside a wrong answer, and a second question on the same thing.
	confusedWeight, returnedWeight = 0.5, 0.2
)

// Observe updates a trace and its learner, and gives the step that the skill's ease should take.
func (l *Learner) Observe(t *Trace, o Observation, ease float64) (step float64) {
	switch o.Sign {
	case Answer:
		lapsed := t.State(o.On) == Due && o.Credit < 0.5
		t.review(o)
		step = l.learn(t, ease, o.Credit)
		t.count(o.Credit)
		t.P = l.Predict(t, ease)
		t.Earned = t.Run >= longRun || t.Run >= masteryRun && t.P >= masteryChance || t.Earned && !lapsed && t.Run > losingRun && (t.P >= keepChance || t.Run > 0)
	case Confused:
		t.Confusions, t.Claimed, t.Reported = t.Confusions+1, false, false
		t.doubt(confusedWeight)
		t.P = l.Predict(t, ease)
		t.Earned = t.Earned && t.Confusions < -losingRun
	case Returned:
		if t.AskedOn = o.On; !t.Earned {
			t.doubt(returnedWeight)
			t.P = l.Predict(t, ease)
		}
	case Stuck:
		t.Confusions++
	case Claimed:
		t.Claimed = !t.Earned
	case Reported:
		t.Reported = o.Credit == 1 && !t.Earned
	case Asked:
		t.AskedOn = o.On
	case Met:
	}
	if t.P == 0 {
		t.P = l.Predict(t, ease)
	}
	return step
}

func (t *Trace) doubt(weight float64) {
	t.Latest.add(0, weight, keptLatest)
	t.Longer.add(0, weight, keptLonger)
}

func (t *Trace) count(credit float64) {
	t.Latest.add(credit, 1, keptLatest)
	t.Longer.add(credit, 1, keptLonger)
	switch t.Answers, t.Claimed, t.Reported = t.Answers+1, false, false; {
	case credit == 1:
		t.Run, t.Confusions = max(t.Run, 0)+1, 0
	case credit < 0.5:
		t.Run = min(t.Run, 0) - 1
	default:
		t.Run, t.Confusions = max(t.Run, 0), 0
	}
}

// review grades the day's work so far. On a new day, what has been forgotten is first taken off the tallies.
func (t *Trace) review(o Observation) {
	const passing, good, easyAfter = 0.5, 0.8, 4
	if t.Schedule.IsNew() || o.On > t.Schedule.Last {
		t.Latest.Right *= t.Schedule.Recall(o.On)
		t.Longer.Right *= t.Schedule.Recall(o.On)
		t.Before, t.Day = t.Schedule, Tally{}
	}
	t.Day.add(o.Credit, 1, 1)
	grade := fsrs.Again
	switch share := t.Day.Right / (t.Day.Right + t.Day.Wrong); {
	case share == 1 && t.Day.Right >= easyAfter:
		grade = fsrs.Easy
	case share >= good:
		grade = fsrs.Good
	case share >= passing:
		grade = fsrs.Hard
	}
	t.Schedule = t.Before.Review(grade, max(o.On, t.Schedule.Last))
}

// Chance is that of a right answer on a day. It fades as FSRS says that recall does.
func (t Trace) Chance(on fsrs.Day) float64 { return t.P * t.Schedule.Recall(on) }

// State is how the learner stands on a day.
func (t Trace) State(on fsrs.Day) State {
	const oneWrongAnswer = 0.9
	switch {
	case t.Earned && on >= t.Schedule.Due:
		return Due
	case t.Earned:
		return Mastered
	case t.Run <= losingRun, t.Confusions >= -losingRun, t.P < weakChance && t.Longer.Wrong >= oneWrongAnswer && t.Run < 2:
		return Weak
	case t.Answers > 0 || t.Longer.Wrong > 0 || t.Confusions > 0 || t.Claimed:
		return Learning
	}
	return New
}
