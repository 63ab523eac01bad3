// Package equation solves an equation or an inequality in one letter.
package equation

import (
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// Topic takes any problem that is one equation or inequality.
var Topic = task.Topic{Build: build}

func build(r *task.Request) *task.Task {
	subject, given := r.Subject()
	if subject == nil || subject.Kind != expr.Relation || len(given) > 0 || !r.AsksOnly() {
		return nil
	}
	if !subject.HasKind(expr.Var) {
		subject = subject.AsLetters("e", "i")
	}
	letters := subject.Letters()
	if len(letters) != 1 || r.For != "" && !strings.EqualFold(r.For, letters[0]) {
		return nil
	}
	stage, ok := Stage(subject, letters[0])
	if !ok {
		return nil
	}
	skill := "linear-equations"
	if !subject.IsEquation() {
		skill = "linear-inequalities"
	}
	return &task.Task{Kind: task.Solve, Skill: skill, Verb: "Solve", Stages: []task.Stage{stage}}
}

// Stage solves a statement for its one letter.
func Stage(statement *expr.Node, letter string) (task.Stage, bool) {
	if len(statement.Signs) != 1 || statement.Signs[0] == expr.Ne {
		return task.Stage{}, false
	}
	solutions, err := algebra.Solutions(statement, letter)
	l := linear{statement, letter, solutions}
	return task.Stage{Start: statement, Next: l.next, Finished: l.finished, Letter: letter, Relate: l.relate}, err == nil
}
