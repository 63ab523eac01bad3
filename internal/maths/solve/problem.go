// Package solve is the maths teacher: it reads a problem, has a topic work it in
// the steps that a teacher would write, and judges a learner's lines. README.md
// says how a topic is made.
package solve

import (
	"maps"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Problem is a problem that the engine can work to the end.
type Problem struct {
	Task task.Kind
	// Skill is what the problem as a whole is about.
	Skill string
	// Start is the maths that the working starts from, and Given the values of its letters.
	Start *expr.Node
	Given map[string]*expr.Node
	// Unknown is the letter to solve for, if there is just one.
	Unknown string

	request *task.Request
	verb    string
	stages  []task.Stage
	steps   []step.Step
	letters []string // all that the problem and its working use
}

// newProblem works a task through, and gives nil if the engine cannot.
func newProblem(r *task.Request, t *task.Task) *Problem {
	first := t.Stages[0]
	p := &Problem{Task: t.Kind, Skill: t.Skill, Start: first.Start, Given: first.Given, Unknown: first.Letter, request: r, verb: t.Verb}
	answer := p.Start
	for _, stage := range t.Stages {
		if answer = p.add(stage); answer == nil {
			return nil
		}
	}
	if r.Rounding != nil && !t.Rounded {
		if stage, ok := roundingStage(answer, *r.Rounding); ok {
			p.add(stage)
			p.verb = ""
		}
	}
	p.letters = expr.New(expr.List, p.allMaths()...).Letters()
	return p
}

// add appends a stage, unless it has nothing to do, and gives the line that it ends in.
func (p *Problem) add(stage task.Stage) *expr.Node {
	if stage.Start == nil {
		return nil
	}
	steps, ok := stage.Steps(stage.Start)
	if !ok {
		return nil
	}
	if len(steps) == 0 {
		return stage.Start
	}
	if stage.Refutes(steps[len(steps)-1].After) {
		return nil
	}
	for _, s := range steps {
		s.Stage = len(p.stages)
		p.steps = append(p.steps, s)
	}
	p.stages = append(p.stages, stage)
	return p.Answer()
}

func (p *Problem) allMaths() []*expr.Node {
	all := p.Maths()
	for _, s := range p.steps {
		all = append(all, s.Before, s.After)
	}
	return all
}

// Maths lists the pieces of maths in the problem's own text.
func (p *Problem) Maths() []*expr.Node { return p.request.Nodes() }

// Steps is the engine's own route from the start to the answer.
func (p *Problem) Steps() []step.Step { return p.steps }

// Answer is the last line of Steps.
func (p *Problem) Answer() *expr.Node { return p.steps[len(p.steps)-1].After }

// NeedsFormula reports whether the working has the learner name a formula.
func (p *Problem) NeedsFormula() bool {
	return slices.ContainsFunc(p.steps, step.Step.AsksForFormula)
}

// Statement words the problem so that Read gives it back.
func (p *Problem) Statement() string {
	if p.verb == "" {
		return p.request.Text
	}
	return statementOf(p.verb, p.Start, p.Given)
}

func statementOf(verb string, start *expr.Node, given map[string]*expr.Node) string {
	var values []string
	for _, letter := range slices.Sorted(maps.Keys(given)) {
		values = append(values, step.Dollars(expr.Relate(expr.Letter(letter), expr.Eq, given[letter])))
	}
	if len(values) == 0 {
		return verb + " " + step.Dollars(start)
	}
	return verb + " " + step.Dollars(start) + " when " + strings.Join(values, " and ")
}

// With makes the same kind of problem about other maths. It fails for a problem
// whose words hold more than a verb.
func (p *Problem) With(start *expr.Node, given map[string]*expr.Node) (*Problem, error) {
	if p.verb == "" {
		return nil, errBeyond
	}
	return Read(statementOf(p.verb, start, given), p.request.Limits)
}
