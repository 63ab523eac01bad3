package simplify

import (
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	readCoefficient = wording.Rule("coefficient-of-a-term")
	readConstant    = wording.Rule("constant-term")

	signLeftOff = wording.Rule("sign-left-off-coefficient")
)

// coefficient reads the number off one term, or off the term in x³ of a polynomial once that is multiplied out.
func coefficient(r *task.Request) *task.Task {
	nodes := r.Nodes()
	if len(nodes) == 0 || len(nodes) > 2 || !asksForCoefficient(r) || r.HasWord("leading") || r.Strange > 0 || !r.AsksOnly("expand") {
		return nil
	}
	subject, term := nodes[len(nodes)-1], nodes[0]
	switch constant := r.HasWord("constant"); {
	case constant && len(nodes) == 1 && len(r.Letters) == 0:
		term = expr.Int(1)
	case constant, len(r.Letters) > 2-len(nodes):
		return nil
	case len(r.Letters) == 1:
		term = expr.Letter(r.Letters[0])
	case len(nodes) == 2 && !term.HasKind(expr.Var):
		return nil
	}
	wanted, isTerm := polynomial.TermValue(expr.Term{Node: term})
	all, err := algebra.Expand(subject)
	if !isTerm || err != nil || !subject.HasKind(expr.Var) || term != subject && len(subject.Letters()) > max(len(term.Letters()), 1) {
		return nil
	}
	expansion := Stage(subject, nil, r.Assume)
	end := expansion.End()
	if end == nil {
		return nil
	}
	s := step.Change(readCoefficient, end, step.WriterFor(end)(all.Coefficient(wanted.Powers...)))
	if term.HasKind(expr.Var) {
		s.A = productOf(term).rest().node()
	} else {
		s.Rule = readConstant
	}
	if isNegative(s.Result) {
		s.Slips = slipOf(signLeftOff, opposite(s.Result))
	}
	return &task.Task{Kind: task.Find, Skill: "like-terms", Stages: []task.Stage{expansion, task.AskValue(s)}}
}

// asksForCoefficient finds "find the coefficient" and "what is the constant term", which simplifying alone does not answer.
func asksForCoefficient(r *task.Request) bool {
	words := strings.Join(r.Words, " ")
	return (r.Says("find") || len(r.Verbs) == 0) && (strings.Contains(words, "coefficient") || strings.Contains(words, "constant"))
}
