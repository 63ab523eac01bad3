package lesson

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// Adviser is a model, for the two things that code cannot decide. Each reports whether it answered.
type Adviser interface {
	// Judge reads a learner's words against a key's steps.
	Judge(Query) (Opinion, bool)
	// SolveAgain makes a new key, knowing neither the old one nor the learner's answer.
	SolveAgain() (*key.Key, bool)
}

// Query is what an Adviser is asked to judge.
type Query struct {
	// Accepted is what the learner has established, and Steps what is left, from the one that was asked for.
	Accepted []string
	Steps    []key.Step
	Said     string
}

// Finding is an Adviser's view of a message.
type Finding string

// The findings.
const (
	Sound  Finding = "sound"  // it makes a step
	Partly Finding = "partly" // it is true and to the point, but makes no step yet
	Flawed Finding = "flawed"
	Aside  Finding = "aside" // it claims nothing
)

// Opinion is an Adviser's judgement. It holds no words for the learner, so it cannot give anything away.
type Opinion struct {
	Finding Finding
	// Steps counts how many of the Query's steps a Sound message gets through.
	Steps int
}

func (l *Lesson) ask(q Query) (Opinion, bool) {
	if l.Adviser == nil {
		return Opinion{}, false
	}
	return l.Adviser.Judge(q)
}

// argue plays a turn of a proof or a puzzle. The judging is the turn's one model call, so none of it is worded.
func (l *Lesson) argue(text string) Move {
	// In a longer message, "why" and "cannot see" are part of the reasoning.
	const fewWords, briefGuess = 8, 3
	r, talk, intent, length := l.Route, Move{Verdict: solve.Talk}, intentOf(text), len(strings.Fields(text))
	switch {
	case intent == movesOn && (r.Doubted || l.Offered > 0):
		l.reach(l.current())
		r.Skipped = true
		return l.argued(talk, "All right, we'll take that step as made.")
	case length <= fewWords && intent >= isLost && intent <= wantsAnswer:
		lead, _ := l.reassure(intent, text, &talk)
		return l.stuckOnRoute(talk, lead)
	case length <= briefGuess && r.Guesses >= judgedGuesses:
		return l.stuckOnRoute(Move{Verdict: solve.Unknown}, "I won't mark guess after guess. Tell me your reason too.")
	}
	if l.givesTheAnswer(text) {
		l.reach(len(l.key.Steps) - 1)
		l.Streak++
		if l.Status = Finished; l.key.Basis == key.Teacher {
			l.Status = Solved
		}
		return Move{Verdict: solve.Correct, Progress: true, Reply: "Yes, that's the answer I have. Well done!"}
	}
	if slip := l.falseCalculation(text); slip != nil {
		l.Streak = 0
		return l.stuckOnRoute(Move{Verdict: solve.Wrong}, "Check "+maths(slip)+" again: that calculation isn't right.")
	}
	opinion, ok := l.ask(Query{Accepted: r.Lines, Steps: l.key.Steps[l.current():], Said: text})
	move := Move{Verdict: solve.Valid, Judged: true}
	switch {
	case !ok:
		if r.Doubted = true; length <= briefGuess {
			r.Guesses++
		}
		return asking(Move{Verdict: solve.Unknown}, "Only an AI model can judge reasoning, and I have none to ask just now, so that is saved but not marked.",
			"Would you like to add to it, or go on to the next step?")
	case opinion.Finding == Aside:
		return asking(talk, backToIt, l.routeQuestion())
	case opinion.Finding == Flawed:
		return l.flawed()
	}
	l.keepLine(text)
	if opinion.Finding == Partly {
		r.Strays++
		r.Doubted = r.Doubted || r.Strays > disputesBeforeDoubt
		return asking(move, "That seems true, and there is more to say.", l.routeQuestion())
	}
	l.reach(min(l.current()+max(opinion.Steps, 1), len(l.key.Steps)) - 1)
	l.Streak++
	move.Progress = true
	return l.argued(move, l.pick("That seems sound to me.", "Yes, I think that follows."))
}

// givesTheAnswer recognises a puzzle's short answer, with nothing beside it that could hedge or deny it.
func (l *Lesson) givesTheAnswer(text string) bool {
	harmless := strings.Fields("i think it its is was the a answer so must be at am pm r remainder and " + plainWords(l.key.Answer))
	return !key.IsProof(l.text) && l.Route.Guesses < judgedGuesses && l.key.Names(text) &&
		!slices.ContainsFunc(strings.Fields(plainWords(text)), func(word string) bool {
			return !slices.Contains(harmless, word) && !strings.ContainsAny(word, "0123456789")
		})
}

// flawed stops insisting after a few refusals, since both the key and the judge are only a model's word.
func (l *Lesson) flawed() Move {
	r, move, lead := l.Route, Move{Verdict: solve.Wrong, Judged: true}, "I don't think that follows."
	l.Streak = 0
	r.Guesses++
	if r.Disputes++; r.Disputes > disputesBeforeDoubt && !r.Doubted {
		r.Doubted, move.Flag = true, KeyDisputed
		lead = say(lead, "I could be wrong, so I've flagged this for a teacher, and you may go on if you are sure.")
	}
	return l.stuckOnRoute(move, lead)
}

// argued follows a step that has been made.
func (l *Lesson) argued(move Move, lead string) Move {
	if !slices.Contains(l.Route.Reached, len(l.key.Steps)-1) {
		return asking(move, lead, l.routeQuestion())
	}
	l.Status = Finished
	if move.Judged {
		move.Verdict, lead = solve.Correct, say(lead, "That completes the argument. Well done!")
	}
	move.Reply = say(lead, "My maths engine can't check reasoning, so this one is unchecked: read it through once more, or show your teacher.")
	return move
}

// falseCalculation finds arithmetic in a message that is plainly untrue, whatever a model would say of it.
func (l *Lesson) falseCalculation(text string) *expr.Node {
	if strings.Contains(strings.ToLower(text), "contradict") || slices.Contains(strings.Fields(plainWords(text)), "if") {
		return nil // a proof may reach a false line on purpose
	}
	for _, s := range expr.Scan(text, l.limits).Spans {
		if n := s.Node; s.Err == nil && isCalculation(n) && !n.Args[0].IsNumeral() && algebra.Fits(n, l.limits.Digits) == nil &&
			algebra.Same(n.Args[0], n.Args[len(n.Args)-1]) == algebra.No && !key.Matches(n.Args[0], n.Args[len(n.Args)-1]) {
			return n
		}
	}
	return nil
}
