package lesson

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/task"
)

// Story is the coaching of a word problem. The engine cannot read the story,
// so the learner sets it up and only the calculations are checked.
type Story struct {
	Stage string `json:"stage"`
	// Calculation is the problem being worked now, if there is one.
	Calculation string `json:"calculation,omitempty"`
	// Counts is set if that calculation is new and made of the story's numbers, so that steps in it are progress.
	Counts bool `json:"counts,omitempty"`
	// Results are what the finished calculations came to, as typed maths.
	Results []string `json:"results,omitempty"`
}

// coach plays a turn of a word problem.
func (l *Lesson) coach(text string) Move {
	intent := intentOf(text)
	if intent == wantsRestart {
		return l.enter(stageCalculation, Move{Verdict: solve.Talk}, "All right.")
	}
	text = withoutUnits(text)
	if l.problem != nil && !l.changesCalculation(text) {
		return l.mark(text)
	}
	spans := expr.Scan(text, l.limits).Spans
	if i := slices.IndexFunc(spans, func(s expr.Span) bool { return s.Err != nil }); i >= 0 {
		return asking(Move{Verdict: solve.Unreadable}, say("I couldn't read that.", spans[i].Err.Sentence), stages[l.Story.Stage].question)
	}
	var calculations, numbers []*expr.Node
	for _, s := range spans {
		if s.Node.IsNumeral() {
			numbers = append(numbers, s.Node)
		} else if len(s.Node.Args) > 0 {
			calculations = append(calculations, s.Node)
		}
	}
	if len(calculations) > 0 {
		return l.calculate(calculations)
	}
	return l.discuss(intent, numbers)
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
			return asking(Move{Verdict: solve.Unknown}, "I can't check that as a calculation.", stages[stageCalculation].again)
		}
		l.work(problem)
		l.Story.Stage, l.Story.Calculation = stageCalculation, problem.Statement()
		l.Story.Counts = l.fromStory(start) && !slices.Contains(l.Story.Results, problem.Answer().String()) && len(l.Story.Results) < len(l.numbers())
		if !worked {
			return asking(Move{Verdict: solve.Unknown}, "I can't tell whether that fits the story, but I can check the working.", l.step().Question())
		}
		if move = l.mark(maths(n)); l.problem != nil {
			break
		}
	}
	return move
}

// calculated ends one calculation. It is valid and no more, because it may not be the one the story needs.
func (l *Lesson) calculated(move Move, result *expr.Node) Move {
	const resultsKept = 30
	kept := l.Story.Results[max(0, len(l.Story.Results)-resultsKept):]
	move.Verdict, l.Story.Results = solve.Valid, slices.Concat(kept, []string{result.String()})
	return l.enter(stageAnother, move, "That calculation is right: you got "+maths(result)+".")
}

func (l *Lesson) enter(stage string, move Move, lead string) Move {
	l.problem, l.Working, l.Ladder = nil, Working{}, Ladder{}
	l.Story.Stage, l.Story.Calculation = stage, ""
	return asking(move, lead, stages[stage].question)
}

// discuss takes a message that holds no calculation.
func (l *Lesson) discuss(intent wish, numbers []*expr.Node) Move {
	talk, stage := Move{Verdict: solve.Talk}, l.Story.Stage
	var result *expr.Node
	if results := l.results(); len(results) > 0 {
		result = results[len(results)-1]
	}
	restated := len(numbers) == 1 && result != nil && algebra.Same(numbers[0], result) == algebra.Yes
	stranger := slices.IndexFunc(numbers, func(n *expr.Node) bool { return !l.inStory(n) })
	switch {
	case result != nil && (restated || len(numbers) == 0 && (intent == isDone || intent == agrees && stage == stageAnother)):
		l.Status = Finished
		talk.Reply = "Your calculations are right, and the last gave " + maths(result) + ". The set-up is unchecked: I can't tell " +
			"whether they fit the story. Read the question once more, and see whether your result makes sense."
		return talk
	case len(numbers) == 0 && intent >= isLost && intent <= wantsAnswer:
		lead, _ := l.reassure(intent)
		return l.stuckOnStory(talk, lead)
	case stage == stageNumbers && stranger >= 0:
		return l.enter(stageCalculation, talk, "I can't see "+maths(numbers[stranger])+" in the story, so check where it comes from.")
	case stranger >= 0 || len(numbers) > 0 && stage != stageGoal && stage != stageNumbers:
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
