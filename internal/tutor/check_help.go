package tutor

import (
	"strings"

	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/tutor/lesson"
	"meno/internal/tutor/recap"
)

// help goes over the solved problem, its method unless a question is about that, and the reason for the last answer.
func (t *Tutor) help(p problem, c check) string {
	known := "To help, here is a way through your problem.\n" + t.solution(p)
	if method := t.method(p); method != "" && !recap.Touches(method, c.quiz.Open(), t.limits) {
		known += "\n" + method
	}
	if answered := c.quiz.Score().Answered; answered > 0 {
		known += "\nAnd from the last question: " + c.quiz.Questions[answered-1].Why
	}
	return known
}

// method says how the first step of an engine's problem is done.
func (t *Tutor) method(p problem) string {
	worked, err := solve.Read(p.text, t.limits)
	if err != nil {
		return ""
	}
	return worked.Steps()[0].Method()
}

// solution lists a solved problem's steps, one to a line.
func (t *Tutor) solution(p problem) string {
	var lines []string
	if p.key != nil {
		for _, s := range p.key.Steps {
			result := s.Result
			if s.Expression != "" && !p.key.Argument {
				result = "$" + s.Expression + "$ gives $" + s.Result + "$."
			}
			lines = append(lines, strings.TrimSpace(s.Question+" "+result))
		}
	} else if worked, err := solve.Read(p.text, t.limits); err == nil {
		for _, s := range worked.Steps() {
			lines = append(lines, s.Action()+": "+step.Dollars(s.Before)+" becomes "+step.Dollars(s.After)+".")
		}
	}
	if most := 12; len(lines) > most {
		lines = append(lines[:most-1], "And so on, to the end. "+lines[len(lines)-1])
	}
	return lesson.Printable(strings.Join(lines, "\n"))
}
