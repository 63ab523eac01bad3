package lesson

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// wrongOperation names a calculation that has a step's numbers and does something else with them.
const wrongOperation = "wrong-operation"

// calculateOnRoute takes calculations, and the answer that the message may draw from them.
func (l *Lesson) calculateOnRoute(calculations []*expr.Node, reading expr.Reading) Move {
	// What the engine cannot work, such as a derivative, may still be a step's result.
	if last := calculations[len(calculations)-1]; l.isResultInLetters(last) && l.reaches(last) {
		l.Streak++
		return l.onward(Move{Progress: true, Wordable: true}, last)
	}
	l.Route.PastFormula = true
	disputes := l.Route.Disputes
	move := l.calculate(calculations)
	if l.Status == Open && l.problem == nil && l.Route.Own != "" && l.Route.Disputes == disputes && slices.Contains(reading.Prose(), "answer") {
		return l.dispute()
	}
	return move
}

// isResultInLetters tells a finished expression or relation from an equation that is still to be solved.
func (l *Lesson) isResultInLetters(n *expr.Node) bool {
	return n.HasKind(expr.Var) && (n.Kind != expr.Relation || key.Work(n.String(), l.limits) == nil || len(n.Letters()) > 1)
}

// isSound reports whether a calculation is made of the story's numbers, the key's constants and earlier results.
func (l *Lesson) isSound(calculation *expr.Node) bool {
	known := slices.Concat(l.numbers(), l.results())
	for _, s := range l.key.Steps {
		known = append(known, slices.DeleteFunc(l.numbersOf(s), l.isAhead)...)
	}
	return !calculation.Has(func(n *expr.Node) bool { return n.Kind == expr.Num && !key.Among(known, n) && !n.Is(1) && !n.Is(100) })
}

func (l *Lesson) numbersOf(s key.Step) []*expr.Node {
	if n, err := expr.Parse(s.Expression, l.limits); err == nil {
		return key.Numbers(n)
	}
	return nil
}

func (l *Lesson) stepNumbers() []*expr.Node { return l.numbersOf(l.key.Steps[l.current()]) }

// hasStepNumbers reports whether a calculation has just the numbers of the current step.
func (l *Lesson) hasStepNumbers(calculation *expr.Node) bool {
	own, step := key.Numbers(calculation), l.stepNumbers()
	return len(own) == len(step) && !slices.ContainsFunc(own, func(n *expr.Node) bool { return !key.Among(step, n) }) &&
		!slices.ContainsFunc(step, func(n *expr.Node) bool { return !key.Among(own, n) })
}

// fitsRoute reports whether a calculation may be held against the key and gives a step's result.
// One with numbers from nowhere is only a guess in disguise, and is counted as one.
func (l *Lesson) fitsRoute(work *solve.Problem) bool {
	judged := l.hasStepNumbers(work.Start) || l.isSound(work.Start) && l.Route.Strays < judgedStrays
	if !judged {
		judged = l.Route.Guesses < judgedGuesses
		l.Route.Guesses++
	}
	return judged && l.stepGiving(work.Answer()) >= 0
}

// setUp answers a calculation that has been written but not yet worked out.
func (l *Lesson) setUp() Move {
	switch {
	case l.key == nil:
		return asking(Move{Verdict: solve.Unknown}, "I can't tell whether that fits the story, but I can check the working.", l.step().Question())
	case l.Story.Fits:
		move := Move{Verdict: solve.Valid, Wordable: true, Skill: l.Route.Skill}
		if !l.Route.SetUp {
			l.Route.SetUp, move = true, l.progress(move)
		}
		return asking(move, l.pick("Yes, that's the calculation.", "Good, that will tell you."), l.step().Question())
	default:
		return asking(Move{Verdict: solve.Unknown}, "That isn't a step I had planned, but let's see where it leads.", l.step().Question())
	}
}

// calculatedOnRoute ends a calculation that was worked correctly.
func (l *Lesson) calculatedOnRoute(move Move, result *expr.Node) Move {
	start, fits := l.problem.Start, l.Story.Fits
	sound, sameNumbers := l.isSound(start), l.hasStepNumbers(start)
	l.closeCalculation()
	if start.Kind != expr.Relation {
		l.keepLine(expr.Relate(start, expr.Eq, result).String())
	}
	if fits && l.reaches(result) {
		return l.onward(move, result)
	}
	move.Verdict, move.Wordable = solve.Valid, false
	lead := "Your arithmetic is right: you got " + l.written(result) + "."
	switch repeated := l.isResultOfStory(result); {
	case !sound:
		return l.stuckOnRoute(move, say(lead, "But I can't see where all of those numbers come from."))
	case repeated && key.Matches(key.Value(l.Route.Own, l.limits), result):
		return l.restated(sameNumbers)
	case repeated:
		return l.stuckOnRoute(move, "That's true, but it doesn't take you anywhere new.")
	}
	l.keepResult(result)
	l.Route.Own, l.Route.Restated = result.String(), false
	l.Route.Strays++
	if sameNumbers {
		move.Mistake, move.Skill, move.Outcome = wrongOperation, l.Route.Skill, Stuck
		return l.stuckOnRoute(move, say(lead, "Those are the numbers I would use, but think again about what the problem does with them."))
	}
	return asking(move, say(lead, "It isn't a step I had planned, but there can be more than one way."), "What will you do with it next?")
}

// closeCalculation goes back to the key's step, and its hints.
func (l *Lesson) closeCalculation() {
	if l.problem != nil {
		l.problem, l.Working, l.Ladder = nil, Working{}, l.Route.Ladder
		l.Story.Calculation, l.Story.Fits, l.Story.Counts = "", false, false
	}
}

func (l *Lesson) keepLine(line string) {
	const linesKept = 30
	l.Route.Lines = append(slices.Clip(l.Route.Lines[max(0, len(l.Route.Lines)-linesKept):]), line)
}
