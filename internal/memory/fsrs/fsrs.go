// Package fsrs schedules reviews by FSRS-6, with its default parameters and whole days. It is pure.
// The formulas are those of the Open Spaced Repetition project.
package fsrs

import (
	"math"
	"time"
)

// Day is a date on some learner's calendar, counted from 1 January 1970.
type Day int

const daySeconds = 24 * 60 * 60

// DayOf is the date that it is in a zone at a moment.
func DayOf(at time.Time, zone *time.Location) Day {
	year, month, day := at.In(zone).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / daySeconds)
}

// String writes a day as 2006-01-02.
func (d Day) String() string { return time.Unix(int64(d)*daySeconds, 0).UTC().Format(time.DateOnly) }

// Grade is how well something was recalled.
type Grade int

// The grades.
const (
	Again Grade = iota + 1
	Hard
	Good
	Easy
)

// Schedule is how well something is remembered. The zero value has never been reviewed. It is stored as JSON.
type Schedule struct {
	// Stability is the number of days in which recall falls to 90%. Difficulty is from 1 to 10.
	Stability  float64 `json:"stability"`
	Difficulty float64 `json:"difficulty"`
	Last       Day     `json:"last"`
	Due        Day     `json:"due"`
}

var w = [21]float64{
	0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796,
	1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
}

const retention, leastStability, mostDays = 0.9, 0.001, 36500

// IsNew reports whether it has never been reviewed.
func (s Schedule) IsNew() bool { return s.Stability == 0 }

// Recall is the chance that it is still remembered on a day. What was never reviewed has not faded.
func (s Schedule) Recall(on Day) float64 {
	if s.IsNew() {
		return 1
	}
	factor := math.Pow(retention, -1/w[20]) - 1
	return math.Pow(1+factor*float64(max(0, on-s.Last))/s.Stability, -w[20])
}

// Review is the schedule after a review. A better grade always gives a later day than Hard does.
func (s Schedule) Review(grade Grade, on Day) Schedule {
	on = max(on, s.Last) // a learner who flies west can meet yesterday again
	next := Schedule{Stability: s.stabilityAfter(grade, on), Difficulty: s.difficultyAfter(grade), Last: on}
	days := interval(next.Stability)
	if !s.IsNew() && grade != Again {
		days = min(interval(s.stabilityAfter(Hard, on)), interval(s.stabilityAfter(Good, on)))
		for better := Good; better <= grade; better++ {
			days = max(days+1, interval(s.stabilityAfter(better, on)))
		}
	}
	next.Due = on + days
	return next
}

// At a retention of 90%, the interval is the stability itself.
func interval(stability float64) Day { return Day(min(max(1, math.Round(stability)), mostDays)) }

func firstDifficulty(grade Grade) float64 { return w[4] + 1 - math.Exp(w[5]*float64(grade-Again)) }

func (s Schedule) difficultyAfter(grade Grade) float64 {
	d := firstDifficulty(grade)
	if !s.IsNew() {
		moved := s.Difficulty + w[6]*float64(Good-grade)*(10-s.Difficulty)/9
		d = w[7]*firstDifficulty(Easy) + (1-w[7])*moved
	}
	return min(max(d, 1), 10)
}

func (s Schedule) stabilityAfter(grade Grade, on Day) float64 {
	forgotten := 1 - s.Recall(on)
	var next float64
	switch {
	case s.IsNew():
		next = w[grade-Again]
	case on == s.Last:
		next = math.Pow(s.Stability, 1-w[19]) * math.Exp(w[17]*(float64(grade-Good)+w[18]))
		if grade != Again {
			next = max(next, s.Stability)
		}
	case grade == Again:
		relearned := w[11] * math.Pow(s.Difficulty, -w[12]) * (math.Pow(s.Stability+1, w[13]) - 1) * math.Exp(w[14]*forgotten)
		next = min(relearned, s.Stability/math.Exp(w[17]*w[18]))
	default:
		ease := [...]float64{Hard: w[15], Good: 1, Easy: w[16]}[grade]
		next = s.Stability * (1 + ease*math.Exp(w[8])*(11-s.Difficulty)*math.Pow(s.Stability, -w[9])*math.Expm1(w[10]*forgotten))
	}
	return min(max(next, leastStability), mostDays)
}
