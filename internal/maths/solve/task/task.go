// Package task stands between a problem's text and its working. It reads an
// instruction into a Request, and says what a topic must make of one: a Task.
package task

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// Topic is a part of school maths.
type Topic struct {
	// Terms are the topic's own words, in the form of terms.txt.
	Terms string
	// Build gives nil for a request that is not the topic's, or is beyond it.
	Build func(*Request) *Task
}

// Kind is the broad sort of thing that a problem asks for. It is stored.
type Kind string

// The kinds of task.
const (
	Evaluate Kind = "evaluate" // work out a number
	Simplify Kind = "simplify" // rewrite an expression in its simplest or another named form
	Factor   Kind = "factor"
	Solve    Kind = "solve" // an equation, an inequality or a system
	Find     Kind = "find"  // something about the maths: a slope, a derivative, an area
)

// Task is how one problem is worked.
type Task struct {
	Kind Kind
	// Skill is the one in the practice graph that the problem as a whole is about.
	Skill string
	// Verb is set when it and the first stage's Start and Given say the whole
	// problem, as "Factor" does. Such a problem can be set again with other numbers.
	Verb string
	// Stages are worked in order, and the last one ends in the answer.
	Stages []Stage
	// Rounded is set by a topic that has itself dealt with the request's Rounding.
	Rounded bool
}

// Stage is a run of lines that all say the same thing, ending in one that is in
// the form asked for. They are statements if Relate is set, and expressions otherwise.
type Stage struct {
	Start *expr.Node
	// Next is the teacher's step from any valid line that is not finished.
	Next func(line *expr.Node) (step.Step, bool)
	// Finished is only asked about valid lines. If it is nil, the stage is one step long.
	Finished func(line *expr.Node) bool

	// Letter is what the wording calls {x}.
	Letter string
	// Given holds the values of letters.
	Given map[string]*expr.Node
	// Meaning rewrites what algebra does not know, such as f(2), as something that it does.
	Meaning func(*expr.Node) *expr.Node
	Assume  algebra.Assume

	// Label may be written before an expression, as the m of "m = 6/3" is.
	Label *expr.Node
	// Same, if set, says in place of algebra whether an expression is a valid line.
	Same func(claim *expr.Node) algebra.Truth

	// Relate says how a claim stands to the stage, for a learner who is at a line.
	Relate func(line, claim *expr.Node) Standing
	// AnyLetters lets a claim use letters that the problem does not.
	AnyLetters bool
	// Respell, if set, rewrites a message first, where words have a meaning that only this stage can be sure of.
	Respell func(text string) string
}

// Standing is what a statement is worth.
type Standing struct {
	Fit Fit
	// Line is the claim as a line of working, if that differs from how it was written: x = 4 for 4.
	Line *expr.Node
	// Note tells the learner why the claim is Unsure or Unclear, or asks for the rest of a Part.
	Note string
	// Mistake names what is wrong, where no step's slip is needed to tell.
	Mistake *step.Rule
	// Like reports whether a faulty line says what the claim says.
	Like func(faulty *expr.Node) bool
}

// Fit is the sort of a Standing.
type Fit uint8

// The ways that a claim can stand.
const (
	Unsure  Fit = iota
	Follows     // a valid line, which may hold candidates that are still to be checked
	Part        // some of the answer; it comes back in a list with the next part
	Aside       // true, but no line of this stage
	Differs
	Unclear // not a statement of the kind that the stage needs
)

// Equal compares two expressions, with what the stage knows put in.
func (s *Stage) Equal(a, b *expr.Node) algebra.Truth {
	return algebra.SameIf(s.Plain(a), s.Plain(b), s.Assume)
}

// Refutes reports whether the line that the working ends in does not say what the stage began with. The rules that
// work a problem can run out of budget or meet a case that they were not written for, and their answer must not become the key.
func (s *Stage) Refutes(end *expr.Node) bool {
	switch {
	case s.Relate != nil:
		return s.Relate(s.Start, end).Fit == Differs
	case s.Same != nil:
		return s.Same(end) == algebra.No
	default:
		return end.Kind != expr.Words && s.Equal(end, s.Start) == algebra.No
	}
}

// Plain puts in what the stage knows.
func (s *Stage) Plain(n *expr.Node) *expr.Node {
	if s.Meaning != nil {
		n = s.Meaning(n)
	}
	return n.Substitute(s.Given)
}

// Steps works from a valid line to the end of the stage, if the engine can.
func (s *Stage) Steps(line *expr.Node) ([]step.Step, bool) {
	// Past these bounds nobody could follow the working on a page.
	const mostSteps, largestLine = 100, 2000
	var steps []step.Step
	for s.Finished == nil && len(steps) == 0 || s.Finished != nil && !s.Finished(line) {
		next, ok := s.Next(line)
		if !ok || len(steps) == mostSteps {
			return nil, false
		}
		next = next.On(line, s.Letter)
		circles := slices.ContainsFunc(steps, func(earlier step.Step) bool {
			return expr.Equal(earlier.After, next.After) && earlier.After.String() == next.After.String()
		})
		if circles || next.After.Size() > largestLine {
			return nil, false
		}
		steps, line = append(steps, next), next.After
	}
	return steps, true
}

// End is the line that the stage ends in, for a later stage to build on. It is
// nil if the engine cannot get there.
func (s *Stage) End() *expr.Node {
	steps, ok := s.Steps(s.Start)
	switch {
	case !ok:
		return nil
	case len(steps) == 0:
		return s.Start
	default:
		return steps[len(steps)-1].After
	}
}
