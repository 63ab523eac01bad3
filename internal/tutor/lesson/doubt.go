package lesson

import (
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// Flag is a reason for a teacher to look at a problem. It is stored.
type Flag string

// The flags that a turn can raise.
const (
	KeyCorrected Flag = "key_corrected" // solving again gave the learner's answer
	KeyDisputed  Flag = "key_disputed"  // the learner and the key still disagree
)

// disputesBeforeDoubt is how often sound working may disagree with a key before the key is questioned.
const disputesBeforeDoubt = 2

// dispute answers a learner who gives the result of their own sound working as the answer, when the key has another.
func (l *Lesson) dispute() Move {
	r, own := l.Route, key.Value(l.Route.Own, l.limits)
	if r.Doubted {
		l.Status = Finished
		return Move{Verdict: solve.Unknown, Reply: "We'll leave it at your answer, " + maths(own) +
			". Your calculations are right, but I can't tell which of us has set it up correctly, so it is unchecked. Ask your teacher to look."}
	}
	if r.Disputes++; r.Disputes < disputesBeforeDoubt {
		l.Streak = 0
		move := Move{Verdict: solve.Wrong, Skill: l.Route.Skill, Outcome: Wrong}
		return l.stuckOnRoute(move, "Your arithmetic is right, but I reach a different answer. Read the problem again, and tell me if you are still sure.")
	}
	second, solvedAgain := l.solveAgain()
	if solvedAgain && l.key.Basis != key.Teacher && !second.Argument && key.Matches(key.Value(second.Answer, l.limits), own) {
		l.key, r.Reached, l.Ladder, l.Status = second, second.Parts(l.limits), Ladder{}, Solved
		l.Streak++
		return Move{
			Verdict: solve.Correct, Progress: true, Flag: KeyCorrected, Skill: l.Route.Skill, Outcome: Right,
			Reply: "I worked it out again, and you are right: it is " + maths(own) + ". The mistake was mine. Well done for standing by your working!",
		}
	}
	r.Doubted = true
	lead := "Your answer and my key still differ, and either of us could be wrong."
	if solvedAgain {
		lead = "I worked it out again. " + lead
	}
	return asking(Move{Verdict: solve.Unknown, Flag: KeyDisputed},
		say(lead, "I've flagged this one for a teacher. You can keep your answer, or try my way."), l.routeQuestion())
}

func (l *Lesson) solveAgain() (*key.Key, bool) {
	if l.Adviser == nil {
		return nil, false
	}
	return l.Adviser.SolveAgain()
}
