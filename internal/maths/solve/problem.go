// Package solve is the maths teacher: it reads a problem, works it in the steps
// that a teacher would write, and judges a learner's lines. What it says about
// each step is in wording/.
package solve

import (
	"errors"
	"fmt"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Task is what a problem asks for.
type Task string

// The tasks that the engine knows.
const (
	Evaluate Task = "evaluate" // work out a number
	Simplify Task = "simplify" // multiply out and collect a polynomial
	Solve    Task = "solve"    // a linear equation or inequality
)

// Problem is a problem that the engine can work to the end.
type Problem struct {
	Task  Task
	Start *expr.Node
	// Unknown is the letter to solve for.
	Unknown string
	// Given holds the values of the letters in something to evaluate.
	Given map[string]*expr.Node

	limits      expr.Limits
	keepsPowers bool // an answer such as 6^9 need not be multiplied out
	topic       topic
	steps       []Step
}

// topic is one kind of problem: how to go on from a line, when to stop, and
// what a learner's claim is worth.
type topic interface {
	next(line *expr.Node) (Step, bool)
	finished(line *expr.Node) bool
	judge(at Position, claim *expr.Node) Judgement
}

// New makes the problem of solving, simplifying or evaluating start. Its error is a *RefusalError.
func New(start *expr.Node, limits expr.Limits) (*Problem, error) {
	return (&Problem{Start: start, limits: limits}).prepare()
}

// With makes the same kind of problem about other maths.
func (p *Problem) With(start *expr.Node, given map[string]*expr.Node) (*Problem, error) {
	return (&Problem{Start: start, Given: given, limits: p.limits, keepsPowers: p.keepsPowers}).prepare()
}

func (p *Problem) prepare() (*Problem, error) {
	numbers := p.Start.Substitute(p.Given)
	if err := algebra.Fits(numbers, p.limits.Digits); err != nil {
		return nil, unworkable(err, p.limits)
	}
	if err := p.chooseTopic(numbers.Letters()); err != nil {
		return nil, err
	}
	var ok bool
	if p.steps, ok = p.StepsFrom(p.Start); !ok {
		if p.Task == Simplify {
			return nil, &RefusalError{Beyond, "That would take too many steps for me to lead you through. Try a smaller one."}
		}
		return nil, errBeyond
	}
	if len(p.steps) == 0 {
		return nil, &RefusalError{Beyond, "That is already as simple as it can be, so there is nothing for me to lead you through."}
	}
	return p, nil
}

func (p *Problem) chooseTopic(letters []string) error {
	switch {
	case p.Start.Kind == expr.Relation:
		if len(letters) != 1 || len(p.Given) > 0 || len(p.Start.Signs) != 1 || p.Start.Signs[0] == expr.Ne {
			return errBeyond
		}
		solutions, err := algebra.Solutions(p.Start, letters[0])
		if err != nil {
			return errBeyond
		}
		p.Task, p.Unknown, p.topic = Solve, letters[0], linear{p, solutions}
	case len(letters) == 0:
		p.Task, p.topic = Evaluate, expression{p}
	default:
		// With i or e for a letter, the problem is likely about the constant.
		constant := func(n *expr.Node) bool { return n.Kind == expr.Var && (n.Name == "i" || n.Name == "e") }
		if _, err := algebra.Expand(p.Start); err != nil || len(p.Given) > 0 || p.Start.Has(constant) {
			return errBeyond
		}
		p.Task, p.topic = Simplify, expression{p}
	}
	return nil
}

// Steps is the engine's own route from the start to the answer.
func (p *Problem) Steps() []Step { return p.steps }

// Answer is the last line of Steps.
func (p *Problem) Answer() *expr.Node { return p.steps[len(p.steps)-1].After }

// Finished reports whether a line that is known to be valid is in the form asked for.
func (p *Problem) Finished(line *expr.Node) bool { return p.topic.finished(line) }

// StepsFrom is the route from any valid line, if the engine can find one.
func (p *Problem) StepsFrom(line *expr.Node) ([]Step, bool) {
	// Past these bounds nobody could follow the working on a page.
	const mostSteps, largestLine = 100, 2000
	var steps []Step
	for !p.topic.finished(line) {
		step, ok := p.next(line)
		if !ok || len(steps) == mostSteps || step.After.Size() > largestLine {
			return nil, false
		}
		steps, line = append(steps, step), step.After
	}
	return steps, true
}

func (p *Problem) next(line *expr.Node) (Step, bool) {
	step, ok := p.topic.next(line)
	if !ok {
		return Step{}, false
	}
	return step.on(line, p.Unknown), true
}

// Effort measures the work left from a valid line. A line is progress when its
// effort is less than that of every line before it.
func (p *Problem) Effort(line *expr.Node) int {
	steps, _ := p.StepsFrom(line)
	effort := 0
	for _, s := range steps {
		effort += max(s.effort, 1)
	}
	return effort
}

// Statement words the problem so that Read gives it back.
func (p *Problem) Statement() string {
	verbs := map[Task]string{Evaluate: "Work out", Simplify: "Simplify", Solve: "Solve"}
	if p.keepsPowers {
		verbs[Evaluate] = "Simplify"
	}
	statement := verbs[p.Task] + " " + dollars(p.Start)
	if len(p.Given) > 0 {
		statement += " when " + p.givenInWords()
	}
	return statement
}

// RefusalError says why a text is not a problem that the engine can work.
type RefusalError struct {
	Reason Reason
	// Sentence says so to a learner.
	Sentence string
}

func (r *RefusalError) Error() string { return r.Sentence }

// Reason is the kind of a RefusalError.
type Reason uint8

// The reasons for a RefusalError.
const (
	Beyond    Reason = iota // maths that the engine does not know, or no maths at all
	Story                   // a word problem
	Malformed               // a slip of typing, or past a limit
)

var (
	errBeyond  = &RefusalError{Beyond, "I can't tutor that kind of problem. " + scope}
	errNoMaths = &RefusalError{Beyond, "I can't find any maths to work on in that. " + scope}
)

const scope = "I can help with arithmetic, fractions, percents, simplifying and expanding, linear equations and inequalities, and word problems."

func unworkable(err error, limits expr.Limits) *RefusalError {
	if errors.Is(err, algebra.ErrTooBig) {
		return &RefusalError{Malformed, fmt.Sprintf("That is too big to work out: a value can have up to %d digits.", limits.Digits)}
	}
	return &RefusalError{Beyond, "That has no value: dividing by zero, and zero to the power zero, are not defined."}
}
