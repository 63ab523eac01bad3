package solve

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

// Position is where a learner stands in a problem.
type Position struct {
	// Line is their latest valid line, or the one that the stage starts from.
	Line *expr.Node
	// Stage counts the stages that they have finished.
	Stage int
	Plan  Plan
	// Found lists the parts of the answer that they have given so far, or is nil.
	Found *expr.Node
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

// Beginning is where every learner starts.
func (p *Problem) Beginning() Position { return p.opening(0) }

func (p *Problem) opening(stage int) Position {
	return Position{Line: p.stages[stage].Start, Stage: stage}
}

// Restore is the position on a line that was stored as text. A line that no
// longer fits the problem gives the start of its stage.
func (p *Problem) Restore(stage int, typed string) Position {
	if stage >= len(p.stages) {
		return Position{Line: p.Answer(), Stage: len(p.stages)}
	}
	for _, s := range p.steps {
		if s.Stage == stage && s.Before.String() == typed {
			return Position{Line: s.Before, Stage: stage}
		}
	}
	if line := p.Parse(typed); line != nil {
		return Position{Line: line, Stage: stage}
	}
	return p.opening(stage)
}

// Parse reads back maths that was printed from this problem, or gives nil.
func (p *Problem) Parse(typed string) *expr.Node {
	if typed == "" {
		return nil
	}
	n, err := expr.Parse(typed, p.request.Limits)
	if err != nil {
		return nil
	}
	n, _ = p.inOwnLetters(n)
	return n
}

// Finished reports whether a position is at the answer.
func (p *Problem) Finished(at Position) bool { return at.Stage >= len(p.stages) }

// After is the position that one of the engine's steps leads to.
func (p *Problem) After(s step.Step) Position {
	return p.reach(s.Stage, s.After)
}

// reach is the position on a valid line, which is in the next stage if it ends this one.
func (p *Problem) reach(stage int, line *expr.Node) Position {
	switch finished := p.stages[stage].Finished; {
	case finished != nil && !finished(line):
		return Position{Line: line, Stage: stage}
	case stage+1 < len(p.stages):
		return p.opening(stage + 1)
	default:
		return Position{Line: line, Stage: stage + 1}
	}
}

// StepsFrom is the route from any position to the answer, if the engine can find one.
func (p *Problem) StepsFrom(at Position) ([]step.Step, bool) {
	if p.Finished(at) {
		return nil, true
	}
	if i := slices.IndexFunc(p.steps, func(s step.Step) bool { return s.Stage == at.Stage && s.Before == at.Line }); i >= 0 {
		return p.steps[i:], true
	}
	steps, ok := p.stages[at.Stage].Steps(at.Line)
	for i := range steps {
		steps[i].Stage = at.Stage
	}
	if later := slices.IndexFunc(p.steps, func(s step.Step) bool { return s.Stage > at.Stage }); later >= 0 {
		steps = append(steps, p.steps[later:]...)
	}
	return steps, ok
}

// Effort measures the work left from a position. A line is progress when its
// effort is less than that of every line before it.
func (p *Problem) Effort(at Position) int {
	steps, _ := p.StepsFrom(at)
	effort := 0
	for _, s := range steps {
		effort += max(s.Effort, 1)
	}
	return effort
}

// Next is the step to ask for from a position that is not finished. It follows
// the learner's plan where they have one.
func (p *Problem) Next(at Position) step.Step {
	if p.Finished(at) {
		return p.steps[len(p.steps)-1]
	}
	stage := &p.stages[at.Stage]
	next, ok := p.stepOn(at)
	if !ok { // a stored line that this version of the engine cannot continue
		return p.Next(p.opening(at.Stage))
	}
	if part := p.findPart(at.Line, at.Plan.Part); part != nil {
		if own, ok := arithmetic.Calculation(part); ok && !expr.Equal(own.Focus, next.Focus) {
			next = own.Inside(at.Line, part)
		}
		next.Choice = false
	}
	if operand := p.Parse(at.Plan.Operand); operand != nil {
		if own, ok := (step.Move{Operation: at.Plan.Operation, Operand: operand}).Step(step.OwnMove, at.Line); ok && !own.Move.Same(next.Move) {
			next = own
		}
	}
	next = next.On(at.Line, stage.Letter)
	next.Stage, next.Named = at.Stage, at.Plan.Named || !next.Choice && p.isAnswerTo(next)
	next.Choice = next.Choice && !next.Named
	return next
}

// stepOn is the engine's step from a line, which is already known if the line is on its own route.
func (p *Problem) stepOn(at Position) (step.Step, bool) {
	for _, s := range p.steps {
		if s.Stage == at.Stage && s.Before == at.Line {
			return s, true
		}
	}
	return p.stages[at.Stage].Next(at.Line)
}

// isAnswerTo reports whether the problem's answer would also answer the step's
// first question, as 6 would "which common denominator?" for x/2 + x/3 = 5.
// That question is skipped, or the problem could be solved by accident.
func (p *Problem) isAnswerTo(s step.Step) bool {
	answer := p.Answer()
	if answer.IsEquation() {
		answer = answer.Args[len(answer.Args)-1]
	}
	return s.Accepts != nil && s.Accepts(answer)
}

// Told is the position once the method has been explained, so that the first
// question about the step is no longer open.
func (p *Problem) Told(at Position) Position {
	if s := p.Next(at); s.Choice {
		at.Plan.Part = s.Focus.String()
	} else {
		at.Plan.Named = true
	}
	return at
}

func (p *Problem) findPart(line *expr.Node, typed string) *expr.Node {
	if want := p.Parse(typed); want != nil {
		return partLike(line, want)
	}
	return nil
}
