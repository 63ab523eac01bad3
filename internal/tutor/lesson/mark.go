package lesson

import (
	"cmp"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// mark judges a message about the problem being worked.
func (l *Lesson) mark(text string) Move {
	from := l.position()
	j := l.problem.Judge(from, text)
	move := Move{Verdict: j.Verdict, Skill: l.problem.Next(from).Skill(), Wordable: true}
	switch {
	case j.Verdict == solve.Wrong && j.Form == solve.Guess && l.isResult(j.Claim):
		return asking(Move{Verdict: solve.Valid, Wordable: true}, "Yes, that's what you found.", nextLine)
	case l.isGuessing(j):
		return l.stuck(Move{Verdict: solve.Unknown}, l.showMeAStep())
	case j.Verdict == solve.Correct:
		return l.solved(move, j.At)
	case j.Verdict == solve.Valid:
		return l.valid(move, from, j)
	case j.Verdict == solve.Wrong:
		return l.wrong(move, from, j)
	case j.Verdict == solve.Talk:
		return l.talk(move, text)
	case j.Verdict == solve.Unreadable:
		return asking(move, say("I couldn't read that.", j.Note), l.step().Question())
	default:
		move.Wordable = false // a model would judge it anyway
		return asking(move, j.Note, l.step().Again())
	}
}

func (l *Lesson) solved(move Move, at solve.Position) Move {
	l.record(at)
	l.Ladder, move = Ladder{}, l.progress(move)
	if l.Story != nil {
		return l.calculated(move, at.Line)
	}
	l.Status = Solved
	return l.celebrate(move, at.Line)
}

func (l *Lesson) celebrate(move Move, answer *expr.Node) Move {
	move.Reply = say(l.pick("You solved it!", "That's it, solved!", "Yes, you've done it!"),
		"You found "+l.written(answer)+".", l.pick("Well done.", "Good work.", "Nicely worked."))
	return move
}

func (l *Lesson) valid(move Move, from solve.Position, j solve.Judgement) Move {
	if j.Partial {
		return l.found(move, j)
	}
	switch j.Form {
	case solve.Detour:
		move.Mistake, move.Outcome = j.Mistake.Name, Stuck
		return l.stuck(move, j.Mistake.Remark)
	case solve.Choice:
		return l.chose(move, j.At.Plan)
	case solve.Calculation:
		return l.aside(move, j.Claim)
	default:
	}
	if j.Reached != nil {
		l.note(j.Reached)
	}
	fresh, nearer := l.advance(from, j.At)
	switch {
	case !fresh && l.ToCopy && expr.Equal(j.At.Line, from.Line):
		l.ToCopy = false
		return asking(move, "Yes, that's our new line.", l.step().Again())
	case !fresh:
		return l.stuck(move, "That's true, but it doesn't take you anywhere new.")
	case !nearer:
		return asking(move, "That's true, though it isn't any simpler yet.", l.step().Question())
	}
	return asking(l.progress(move), l.pick("Yes, that's a good step.", "That's right.", "Good, that works.", "Yes, exactly."), l.step().Question())
}

// found takes some of the answer, such as one root of two.
func (l *Lesson) found(move Move, j solve.Judgement) Move {
	if j.At.Found.String() == l.Found {
		return l.stuck(move, "You have that part already.")
	}
	if j.Mistake != nil { // the Note has its remark
		move.Mistake = j.Mistake.Name
	}
	l.Found, l.Ladder = j.At.Found.String(), Ladder{}
	return asking(l.progress(move), "Yes, that's part of it.", cmp.Or(j.Note, "What is the rest?"))
}

// progress credits a step forward, unless it is in a calculation that has nothing to do with the story.
func (l *Lesson) progress(move Move) Move {
	if l.Story == nil || l.Story.Counts {
		l.Streak++
		move.Progress, move.Outcome = true, Right
	}
	return move
}

// chose takes the learner's word for what they will do next.
func (l *Lesson) chose(move Move, plan solve.Plan) Move {
	if plan == l.Plan {
		return l.stuck(move, "Yes, that's the plan.")
	}
	l.Plan = plan
	if !l.Chose {
		l.Chose, l.Stuck = true, 0
		l.allowAGuess()
		move = l.progress(move)
		move.Outcome = "" // the step itself is still to be done
	}
	return asking(move, l.pick("Yes.", "Good thinking.", "That will work."), l.step().Question())
}

func (l *Lesson) wrong(move Move, from solve.Position, j solve.Judgement) Move {
	l.Streak, move.Outcome = 0, Wrong
	lead := l.pick("Not quite.", "That isn't right yet.", "Not this time.")
	if !expr.Equal(j.At.Line, from.Line) && j.At.Stage == from.Stage {
		l.advance(from, j.At)
		lead = "You're right as far as " + maths(j.At.Line) + ", but not after that."
	}
	if j.Form == solve.Guess || j.Form == solve.Calculation {
		l.Guesses++
	}
	if j.Mistake != nil && j.At.Stage == from.Stage {
		move.Mistake, move.aimed, lead = j.Mistake.Name, j.Mistake.Question, say(lead, j.Mistake.Remark)
	}
	return l.stuck(move, lead)
}

// advance moves to a valid line. It reports whether the line is new, and
// whether it is nearer the answer than any before.
func (l *Lesson) advance(from, to solve.Position) (fresh, nearer bool) {
	if expr.Equal(to.Line, from.Line) && to.Stage == from.Stage {
		return false, false
	}
	fresh = to.Stage > from.Stage || !expr.Equal(to.Line, l.problem.Start) && !slices.Contains(l.Lines, to.Line.String())
	l.record(to)
	effort := l.problem.Effort(to)
	if fresh && effort < l.problem.Effort(from) {
		l.Ladder = Ladder{}
	}
	if nearer = effort < l.Best; nearer {
		l.Best, l.Chose, l.Guesses = effort, false, 0
	}
	return fresh, nearer
}

func (l *Lesson) record(at solve.Position) {
	l.note(at.Line)
	l.Stage, l.Plan = at.Stage, at.Plan
}

// note makes a line the latest.
func (l *Lesson) note(n *expr.Node) {
	const linesKept = 30
	line := n.String()
	l.Lines = append(slices.DeleteFunc(l.Lines, func(old string) bool { return old == line }), line)
	l.Lines = l.Lines[max(0, len(l.Lines)-linesKept):]
}

// talk answers a message that makes no mathematical claim.
func (l *Lesson) talk(move Move, text string) Move {
	lead, isStuck := l.reassure(intentOf(text), text, &move)
	if !isStuck {
		return asking(move, lead, l.step().Question())
	}
	move.Outcome = Stuck
	return l.stuck(move, lead)
}
