package simplify

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	readCoefficient = wording.Rule("coefficient-of-a-term")

	signLeftOff = wording.Rule("sign-left-off-coefficient")
)

// coefficient reads the number off one term, or off the term in x³ of a polynomial once that is multiplied out.
func coefficient(r *task.Request) *task.Task {
	nodes := r.Nodes()
	if len(nodes) == 0 || len(nodes) > 2 || !r.HasWord("coefficient") || !r.Says("find") || r.HasWord("leading") || r.Strange > 0 || !r.AsksOnly() {
		return nil
	}
	subject := nodes[len(nodes)-1]
	wanted, isTerm := polynomial.TermValue(expr.Term{Node: nodes[0]})
	all, err := algebra.Expand(subject)
	if !isTerm || wanted.Degree() == 0 || err != nil || len(nodes) == 1 && len(r.Letters) > 0 {
		return nil
	}
	expansion := Stage(subject, nil, r.Assume)
	end := expansion.End()
	if end == nil {
		return nil
	}
	s := step.Change(readCoefficient, end, step.WriterFor(end)(all.Coefficient(wanted.Powers...)))
	s.A = productOf(nodes[0]).rest().node()
	if isNegative(s.Result) {
		s.Slips = slipOf(signLeftOff, opposite(s.Result))
	}
	return &task.Task{Kind: task.Find, Skill: "like-terms", Stages: []task.Stage{expansion, task.AskValue(s)}}
}
