// Package function works with functions that a problem defines: their values,
// combinations and inverses, their rates of change, and the shapes of their graphs.
package function

import (
	"slices"

	"meno/internal/maths/solve/task"
)

// Topic takes a problem that asks something about a function.
var Topic = task.Topic{Terms: terms, Build: build}

const terms = `
domain: domain
range: range
inverse: inverse
composition: composition | composite
average-rate: average rate of change | slope of the secant line | slope of the secant | average velocity
difference-quotient: difference quotient
parity: even or odd | odd or even | even , odd | odd , even | even odd | parity
asymptote: asymptote
vertical-asymptote: vertical asymptote | vertical and horizontal asymptote | horizontal and vertical asymptote
horizontal-asymptote: horizontal asymptote | vertical and horizontal asymptote | horizontal and vertical asymptote
slant-asymptote: slant asymptote | oblique asymptote
polynomial-degree: degree of | degree and | the degree
leading-coefficient: leading coefficient
leading-term: leading term
turning-points: maximum number of turning point | greatest number of turning point | maximum possible number of turning point
relation provided specified defined pair new parent toolkit original resulting formula
`

// Question is one thing that can be asked about a function.
type Question struct {
	// Terms are those that ask it, and Also any others that it may then ask for or name as a form.
	Terms, Also []string
	Build       func(*Setting) *task.Task
}

var questions = []Question{
	{[]string{"domain", "range"}, []string{"interval", "composition"}, domainAndRange},
	{[]string{"inverse"}, []string{"domain"}, inverse},
	{[]string{"average-rate"}, []string{"line"}, averageRate},
	{[]string{"difference-quotient"}, nil, differenceQuotient},
	{[]string{"parity"}, []string{"prove"}, parity},
	{[]string{"asymptote", "vertical-asymptote", "horizontal-asymptote", "slant-asymptote"}, nil, asymptotes},
	{[]string{"polynomial-degree", "leading-coefficient", "leading-term", "turning-points"}, nil, polynomialParts},
}

// Answer builds the task for the first of the questions that is asked, if nothing else is.
func (s *Setting) Answer(questions []Question) (t *task.Task, asked bool) {
	for _, q := range questions {
		if !s.Wants(q.Terms...) && (!s.Mentions(q.Terms...) || !slices.Contains(q.Also, "prove") || !s.Says("prove")) {
			continue
		}
		if s.AsksOnly(slices.Concat(q.Terms, q.Also, []string{"fraction"})...) {
			return q.Build(s), true
		}
		asked = true
	}
	return nil, asked
}

func build(r *task.Request) *task.Task {
	s := Read(r)
	if t, asked := s.Answer(questions); asked {
		return t
	}
	if len(s.Functions) == 0 && len(s.Facts) == 0 {
		return nil
	}
	for _, build := range []func(*Setting) *task.Task{transformation, severalValues, values, inputs} {
		if t := build(s); t != nil {
			return t
		}
	}
	return nil
}

// Finding is the task of finding something in these stages.
func Finding(skill string, stages ...task.Stage) *task.Task {
	return &task.Task{Kind: task.Find, Skill: skill, Stages: stages}
}
