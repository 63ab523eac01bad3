package lesson

import (
	"cmp"
	"strings"

	"meno/internal/maths/practice"
	"meno/internal/maths/solve/step"
)

// Ladder is how far up the hints a learner is. Progress takes them back to the bottom.
type Ladder struct {
	// Stuck counts stuck turns in a row.
	Stuck int `json:"stuck,omitempty"`
	// Hint is the level of the last hint given.
	Hint int `json:"hint,omitempty"`
	// Offered counts the times that ways out have been offered, once the hints are spent.
	Offered int `json:"offered,omitempty"`
	// ToCopy is set while the line that the tutor wrote may be copied down without being a repeat.
	ToCopy bool `json:"to_copy,omitempty"`
}

// The levels of hint.
const (
	nudge = iota + 1
	method
	workedExample
	stepDone
)

// patience is the number of stuck turns that brings the first hint.
const patience = 2

// stuck climbs one rung, after a lead that answers what the learner wrote.
func (l *Lesson) stuck(move Move, lead string) Move {
	if l.Stuck++; l.Stuck < patience {
		return asking(move, lead, cmp.Or(move.aimed, l.step().Again()))
	}
	if l.Offered > 0 || l.Hint == stepDone {
		return l.offer(move, lead)
	}
	l.Hint++
	move.Hint = l.Hint
	switch step := l.step(); l.Hint {
	case nudge:
		move.HintText = step.Nudge()
		return asking(move, say(lead, move.HintText), cmp.Or(move.aimed, step.Question()))
	case method:
		l.Plan = l.problem.Told(l.position()).Plan
		move.HintText = step.Method()
		return asking(move, say(lead, move.HintText), l.step().Question())
	case workedExample:
		move.Wordable = false
		return asking(move, strings.TrimSpace(lead+"\n"+l.example(step)), l.step().Again())
	default:
		return l.doStep(move, lead)
	}
}

// example works a problem like this one, drawing again while the guard objects.
func (l *Lesson) example(next step.Step) string {
	guard := l.Guard()
	for example := range practice.Examples(l.problem, l.position(), l.random) {
		if text := worked(example); !guard.Check(text).Blocked {
			return text
		}
	}
	return next.Method()
}

func worked(example practice.Example) string {
	statement := example.Problem.Statement()
	if !strings.HasSuffix(statement, "?") {
		statement = strings.TrimSuffix(statement, ".") + "."
	}
	lines := []string{"Here is one like it, with other numbers.", statement}
	for _, step := range example.Steps {
		lines = append(lines, step.Worked())
	}
	return strings.Join(append(lines, "Now back to yours."), "\n")
}

// doStep takes one step for the learner, unless that would be the last or would show the answer.
func (l *Lesson) doStep(move Move, lead string) Move {
	step := l.step()
	doing := "I'll do this step with you. " + step.Action()
	done := doing + ": " + maths(step.After) + "."
	to := l.problem.After(step)
	if l.problem.Finished(to) || l.Guard().Check(done).Blocked {
		l.Hint, move.Hint = workedExample, 0
		return l.offer(move, lead)
	}
	l.note(step.After)
	l.record(to)
	l.Best, l.Chose = min(l.Best, l.problem.Effort(to)), false
	move.Wordable, l.ToCopy = false, true
	question := l.step().Question()
	if strings.Contains(question, maths(step.After)) {
		done = doing + "."
	}
	return asking(move, say(lead, done), question)
}
