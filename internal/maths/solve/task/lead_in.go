package task

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// LeadInto opens a stage with a step that sets its first line up, such as
// putting numbers into a formula. The stage then starts from that step's focus.
func LeadInto(first step.Step, then Stage) Stage {
	opening := func(line *expr.Node) bool { return expr.Equal(line, first.Focus) }
	stage := then
	stage.Start = first.Focus
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if opening(line) {
			return first, true
		}
		return then.Next(line)
	}
	stage.Finished = func(line *expr.Node) bool { return !opening(line) && then.Finished(line) }
	if then.Relate != nil {
		stage.Relate = func(line, claim *expr.Node) Standing {
			if opening(claim) {
				return Standing{Fit: Aside}
			}
			if opening(line) {
				line = then.Start
			}
			return then.Relate(line, claim)
		}
	}
	return stage
}

// ByFormula is LeadInto for a step that first asks which formula is needed, and
// then for the numbers to be put in. It takes the formulas as Formula does.
func ByFormula(first step.Step, then Stage, formulas ...*expr.Node) Stage {
	first.Accepts = func(claim *expr.Node) bool {
		for _, formula := range formulas {
			if claim.HasKind(expr.Var) && IsFormula(formula, claim) {
				return true
			}
		}
		return false
	}
	stage := LeadInto(first, then)
	stage.AnyLetters = true
	return stage
}
