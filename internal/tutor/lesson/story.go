package lesson

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/task"
	"meno/internal/tutor/key"
)

// Story is the coaching of a word problem. The engine cannot read the story,
// so the learner sets it up, and without a Route only the calculations are checked.
type Story struct {
	Stage string `json:"stage"`
	// Calculation is the problem being worked now, if there is one.
	Calculation string `json:"calculation,omitempty"`
	// Counts is set if that calculation is new and made of the story's numbers, so that steps in it are progress.
	Counts bool `json:"counts,omitempty"`
	// Fits is set if it gives one of a key's results.
	Fits bool `json:"fits,omitempty"`
	// Results are what the finished calculations came to, as typed maths.
	Results []string `json:"results,omitempty"`
}

// coach plays a turn of a word problem.
func (l *Lesson) coach(text string) Move {
	intent := intentOf(text)
	if intent == wantsRestart {
		return l.enter(stageCalculation, Move{Verdict: solve.Talk}, "All right.")
	}
	text = key.WithoutUnits(text)
	if l.problem != nil && !l.changesCalculation(text) {
		return l.mark(text)
	}
	calculations, values, err := sortMaths(expr.Scan(text, l.limits))
	switch {
	case err != nil:
		return asking(Move{Verdict: solve.Unreadable}, say("I couldn't read that.", err.Sentence), stages[l.Story.Stage].question)
	case len(calculations) > 0:
		return l.calculate(calculations)
	default:
		return l.discuss(intent, text, values)
	}
}

// sortMaths tells the maths in a message that has work in it from the plain values.
func sortMaths(reading expr.Reading) (calculations, values []*expr.Node, err *expr.Error) {
	for _, s := range reading.Spans {
		switch n := s.Node; {
		case s.Err != nil:
			return nil, nil, s.Err
		case n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Args[1].IsNumeral():
			values = append(values, n.Args[1])
		case isDivision(n):
			calculations = append(calculations, expr.New(expr.Div, n.Args...))
		case n.IsNumeral(), n.Kind == expr.Words, n.Kind == expr.Ratio, n.Kind == expr.Tuple, (n.Kind == expr.Percent || n.Kind == expr.Degrees) && n.Args[0].IsNumeral():
			values = append(values, n)
		case len(n.Args) > 0:
			calculations = append(calculations, n)
		}
	}
	return calculations, values, nil
}

// isDivision finds 24/4, which is work still to do, where 3/4 and 7/2 are values.
func isDivision(n *expr.Node) bool {
	top, bottom, ok := n.Parts()
	return ok && n.Kind == expr.Frac && top.CmpAbs(bottom) >= 0 && new(big.Int).GCD(nil, nil, top, bottom).Cmp(big.NewInt(1)) > 0
}

// changesCalculation reports whether the learner has set the story up afresh,
// rather than taken a step, right or wrong, in the calculation that is open.
func (l *Lesson) changesCalculation(text string) bool {
	j := l.problem.Judge(l.position(), text)
	if j.Claim == nil || j.Claim.IsNumeral() || j.Claim.HasKind(expr.Var) || j.Verdict == solve.Correct || j.Verdict == solve.Valid && j.Form != solve.Calculation {
		return false
	}
	setUp := j.Claim
	if setUp.IsEquation() {
		setUp = setUp.Args[0]
	}
	differs := algebra.Same(setUp, l.problem.Start) == algebra.No && !l.position().Line.Has(func(n *expr.Node) bool { return expr.Equal(n, setUp) })
	return differs && (l.fromStory(setUp) || !l.fromStory(l.problem.Start) || l.Stuck > 0 && j.Verdict == solve.Valid)
}

// calculate checks calculations in order, and stops at one that is unfinished or wrong.
func (l *Lesson) calculate(calculations []*expr.Node) Move {
	const mostAtOnce = 10
	var move Move
	for _, n := range calculations[:min(len(calculations), mostAtOnce)] {
		start, worked := n, n.IsEquation() && (!n.HasKind(expr.Var) || len(n.Args) > 2)
		if worked {
			start = n.Args[max(0, slices.IndexFunc(n.Args, func(side *expr.Node) bool { return len(side.Args) > 0 && !side.IsNumeral() }))]
		}
		problem, err := solve.New(start, l.limits)
		if err != nil || problem.Task == task.Simplify {
			if l.key != nil {
				return l.stuckOnRoute(Move{Verdict: solve.Unknown}, "I can't match that with a step of mine, or check it as a calculation.")
			}
			return asking(Move{Verdict: solve.Unknown}, "I can't check that as a calculation.", stages[stageCalculation].again)
		}
		if l.key != nil {
			l.Route.Ladder, l.Story.Fits = l.Ladder, l.fitsRoute(problem)
		}
		l.openCalculation(problem)
		l.Story.Counts = l.fromStory(start) && !slices.Contains(l.Story.Results, problem.Answer().String()) && len(l.Story.Results) < len(l.numbers())
		if l.key != nil { // only a step of the key is known to be progress
			l.Story.Counts = l.Story.Fits
		}
		if !worked {
			return l.setUp()
		}
		if move = l.mark(maths(n)); l.problem != nil || l.Over() || move.Flag != "" {
			break
		}
	}
	return move
}

func (l *Lesson) openCalculation(problem *solve.Problem) {
	l.work(problem)
	l.Story.Stage, l.Story.Calculation = stageCalculation, problem.Statement()
}

// calculated ends one calculation. It is valid and no more, because it may not be the one the story needs.
func (l *Lesson) calculated(move Move, result *expr.Node) Move {
	if l.key != nil {
		return l.calculatedOnRoute(move, result)
	}
	move.Verdict = solve.Valid
	l.keepResult(result)
	return l.enter(stageAnother, move, "That calculation is right: you got "+maths(result)+".")
}

func (l *Lesson) keepResult(result *expr.Node) {
	const resultsKept = 30
	if result.IsEquation() && result.Args[0].Kind == expr.Var {
		result = result.Args[len(result.Args)-1]
	}
	kept := l.Story.Results[max(0, len(l.Story.Results)-resultsKept):]
	l.Story.Results = slices.Concat(kept, []string{result.String()})
}

func (l *Lesson) enter(stage string, move Move, lead string) Move {
	l.problem, l.Working, l.Ladder = nil, Working{}, Ladder{}
	l.Story.Stage, l.Story.Calculation = stage, ""
	return asking(move, lead, stages[stage].question)
}

// discuss takes a message that holds no calculation.
func (l *Lesson) discuss(intent wish, text string, numbers []*expr.Node) Move {
	talk, stage := Move{Verdict: solve.Talk}, l.Story.Stage
	var result *expr.Node
	if results := l.results(); len(results) > 0 {
		result = results[len(results)-1]
	}
	restated := len(numbers) == 1 && result != nil && algebra.Same(numbers[0], result) == algebra.Yes
	stranger := slices.ContainsFunc(numbers, func(n *expr.Node) bool { return !l.inStory(n) })
	switch {
	case result != nil && (restated || len(numbers) == 0 && (intent == isDone || intent == agrees && stage == stageAnother)):
		l.Status = Finished
		talk.Reply = "Your calculations are right, and the last gave " + maths(result) + ". But I can't tell " +
			"whether they fit the story. Read the question once more, and see whether your result makes sense."
		return talk
	case len(numbers) == 0 && (intent >= isLost && intent <= wantsAnswer || rolePlay.MatchString(plainWords(text))):
		lead, _ := l.reassure(intent, text, &talk)
		return l.stuckOnStory(talk, lead)
	case stage == stageNumbers && stranger: // naming the number would single out one of several guesses
		return l.enter(stageCalculation, talk, "Not all of that is in the story, so check where it comes from.")
	case stranger || len(numbers) > 0 && stage != stageGoal && stage != stageNumbers:
		return asking(Move{Verdict: solve.Unknown}, "I can't mark a story's answer, only a calculation.", stages[stageCalculation].again)
	case stage == stageGoal:
		return l.enter(stageNumbers, talk, "Keep that in mind.")
	case stage == stageNumbers && len(numbers) > 0:
		return l.enter(stageCalculation, talk, "Yes, the story has those.")
	case stage == stageAnother && intent == declines:
		return l.enter(stageCalculation, talk, "Then let's carry on.")
	default:
		return asking(talk, "", stages[stage].again)
	}
}

func (l *Lesson) stuckOnStory(move Move, lead string) Move {
	stage := stages[l.Story.Stage]
	if l.Stuck++; l.Stuck < patience {
		return asking(move, lead, stage.again)
	}
	if l.Hint == len(stage.hints) {
		return l.offer(move, lead)
	}
	l.Hint++
	move.Hint = l.Hint
	return asking(move, say(lead, stage.hints[l.Hint-1]), stage.question)
}
