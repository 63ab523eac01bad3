package lesson

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// After so many wrong tries in a row, right and wrong ones get the same reply,
// so that guessing cannot find the answer. Writing the calculation out earns two more.
const (
	judgedGuesses      = 3
	judgedCalculations = 5
)

const nextLine = "What is your next line?"

func (l *Lesson) isGuessing(j solve.Judgement) bool {
	if j.Form == solve.Guess {
		return l.Guesses >= judgedGuesses
	}
	settles := j.Verdict == solve.Correct || j.Verdict == solve.Wrong
	return l.Guesses >= judgedCalculations && settles && isCalculation(j.Claim)
}

// isCalculation finds a statement such as 7 × 8 = 56.
func isCalculation(claim *expr.Node) bool {
	return claim != nil && claim.IsEquation() && !claim.HasKind(expr.Var) && claim.Args[len(claim.Args)-1].IsNumeral()
}

func (l *Lesson) allowAGuess() {
	l.Guesses = min(l.Guesses, judgedGuesses-1)
}

func (l *Lesson) showMeAStep() string {
	lead := l.pick("I won't mark guess after guess. Show me a step.", "Show me a step first, and then I'll mark your answer.")
	switch step := l.step(); {
	case !l.problem.Finished(l.problem.After(step)) || step.Focus.HasKind(expr.Var):
		return lead
	case l.Guesses < judgedCalculations:
		return say(lead, "Write the whole calculation, with an equals sign and its result.")
	default:
		return say(lead, "Write a smaller calculation that you are sure of, using a number from this one.")
	}
}

// aside takes something true that is not a whole line. A new calculation with
// the problem's numbers is the learner's own route, and is left to them to follow.
func (l *Lesson) aside(move Move, claim *expr.Node) Move {
	if !isCalculation(claim) {
		return asking(move, "That part is right.", l.step().Again())
	}
	line, result := l.position().Line, claim.Args[len(claim.Args)-1]
	related := claim.Args[0].Kind == expr.Percent || claim.Args[0].Has(func(n *expr.Node) bool {
		return n.Kind == expr.Num && (l.isResult(n) || line.Has(func(own *expr.Node) bool { return expr.Equal(own, n) }))
	})
	if !related || l.isResult(result) {
		return asking(move, "That's true, but it doesn't take you anywhere new.", l.step().Again())
	}
	const resultsKept = 30
	l.Results = append(l.Results[max(0, len(l.Results)-resultsKept):], result.String())
	l.allowAGuess()
	return asking(move, "That calculation is right.", nextLine)
}

func (l *Lesson) isResult(n *expr.Node) bool {
	return n != nil && slices.Contains(l.Results, n.String())
}

// Guess counts an answer that was marked outside the lesson, and reports whether its mark may be shown.
func (s *State) Guess(right bool) (judged bool) {
	guesses := &s.Guesses
	if s.Route != nil {
		guesses = &s.Route.Guesses
	}
	if judged = *guesses < judgedGuesses; judged && !right {
		*guesses++
	}
	return judged
}
