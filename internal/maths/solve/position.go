package solve

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Position is where a learner stands in a problem: their latest valid line,
// and what they have said they will do to it.
type Position struct {
	Line *expr.Node
	Plan Plan
}

// Plan is what has been settled about the next step. It is stored as JSON between turns.
type Plan struct {
	// Part is the calculation chosen to come first, as typed maths.
	Part string `json:"part,omitempty"`
	// Operation (+ - × ÷) and Operand are what will be done to both sides.
	Operation string `json:"operation,omitempty"`
	Operand   string `json:"operand,omitempty"`
	// Named is set once the step's first question has been answered.
	Named bool `json:"named,omitempty"`
}

// Next is the step to ask for from a position that is not finished. It follows
// the learner's plan where they have one.
func (p *Problem) Next(at Position) Step {
	step, ok := p.next(at.Line)
	if !ok { // a stored line that this version of the engine cannot continue
		return p.steps[0]
	}
	if part := findPart(at.Line, at.Plan.Part, p.limits); part != nil {
		if own, ok := calculation(part); ok && !expr.Equal(own.focus, step.focus) {
			step = own.inside(at.Line, part).on(at.Line, p.Unknown)
		}
		step.choice = false
	}
	if operand, err := expr.Parse(at.Plan.Operand, p.limits); err == nil {
		if own, ok := (move{at.Plan.Operation, operand}).step(ownMove, at.Line); ok && !own.move.same(step.move) {
			step = own.on(at.Line, p.Unknown)
		}
	}
	step.named = at.Plan.Named || !step.choice && p.isAnswerTo(step)
	step.choice = step.choice && !step.named
	return step
}

// isAnswerTo reports whether the problem's answer would also answer the step's
// first question, as 6 would "which common denominator?" for x/2 + x/3 = 5.
// That question is skipped, or the problem could be solved by accident.
func (p *Problem) isAnswerTo(step Step) bool {
	if step.accepts == nil {
		return false
	}
	set, err := algebra.SetOf(p.Answer(), p.Unknown)
	v, single := set.Single()
	return err == nil && single && step.accepts(v)
}

// Told is the position once the method has been explained, so that the first
// question about the step is no longer open.
func (p *Problem) Told(at Position) Position {
	if step := p.Next(at); step.choice {
		at.Plan.Part = step.focus.String()
	} else {
		at.Plan.Named = true
	}
	return at
}

func findPart(line *expr.Node, typed string, limits expr.Limits) *expr.Node {
	if typed == "" {
		return nil
	}
	want, err := expr.Parse(typed, limits)
	if err != nil {
		return nil
	}
	return partLike(line, want)
}

// partLike finds the place in line where want is written, in either order if order is free.
func partLike(line, want *expr.Node) *expr.Node {
	for part := range line.All() {
		if writtenAlike(part, want) {
			return part
		}
	}
	return nil
}

func writtenAlike(a, b *expr.Node) bool {
	switch {
	case expr.Equal(a, b):
		return true
	case a.Kind == expr.Div && b.Kind == expr.Frac, a.Kind == expr.Frac && b.Kind == expr.Div:
		return expr.Equal(a.Args[0], b.Args[0]) && expr.Equal(a.Args[1], b.Args[1])
	case a.Kind == b.Kind && (a.Kind == expr.Add || a.Kind == expr.Mul):
		return expr.Equal(a.Args[0], b.Args[1]) && expr.Equal(a.Args[1], b.Args[0])
	default:
		return false
	}
}
