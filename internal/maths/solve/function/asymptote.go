package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	verticalAsymptote   = wording.Rule("vertical-asymptote")
	horizontalAsymptote = wording.Rule("horizontal-asymptote")
	slantAsymptote      = wording.Rule("slant-asymptote")
	holeAsAsymptote     = wording.Rule("hole-as-asymptote")
	asymptoteSign       = wording.Rule("asymptote-sign")
)

func asymptotes(s *Setting) *task.Task {
	d := s.TakeFunction()
	if d == nil || !s.IsSpent() {
		return nil
	}
	domain, ok := d.Domain()
	if !ok {
		return nil
	}
	var poles, levels []*expr.Node
	for _, piece := range domain.Pieces() {
		atLow, atHigh := analysis.By(d.Letter).Beside(d.Body, piece)
		if atLow == nil || atHigh == nil {
			return nil
		}
		for _, end := range [][2]*expr.Node{{piece.Low, atLow}, {piece.High, atHigh}} {
			switch infinite := analysis.Infinite(end[1]) != 0; {
			case end[0] != nil && infinite:
				poles = append(poles, end[0])
			case end[0] == nil && !infinite:
				levels = append(levels, end[1])
			}
		}
	}
	t, all, slant := Finding("asymptotes"), s.Wants("asymptote"), slantOf(d)
	if s.Wants("vertical-asymptote") || all && len(poles) > 0 {
		holes := solution.Only(domain.Ends()...).Without(domain).Without(solution.Only(poles...)).Ends()
		t.Stages = append(t.Stages, lines(verticalAsymptote, d, d.Letter, solution.Only(poles...).Ends(), holes))
	}
	if s.Wants("horizontal-asymptote") || all && len(levels) > 0 {
		t.Stages = append(t.Stages, lines(horizontalAsymptote, d, output, solution.Only(levels...).Ends(), nil))
	}
	if s.Wants("slant-asymptote") && slant == nil {
		return nil
	}
	if s.Wants("slant-asymptote") || all && slant != nil {
		t.Stages = append(t.Stages, lines(slantAsymptote, d, output, []*expr.Node{slant}, nil))
	}
	return t
}

// slantOf is the line that a rational function comes close to, or nil.
func slantOf(d *Definition) *expr.Node {
	top, bottom, err := polynomials.Quotient(d.Body)
	if err != nil || bottom.Degree() == 0 || top.Degree() != bottom.Degree()+1 {
		return nil
	}
	whole, _, err := polynomials.Divide(top, bottom)
	if err != nil {
		return nil
	}
	return whole.Node(expr.Fraction)
}

func lines(rule *step.Rule, d *Definition, letter string, values, holes []*expr.Node) task.Stage {
	return Listing(step.Change(rule, d.Equation(), nil), letter, values, func(stray *expr.Node) *step.Rule {
		switch {
		case among(holes, stray):
			return holeAsAsymptote
		case among(values, expr.Negate(stray)):
			return asymptoteSign
		default:
			return nil
		}
	})
}

func among(values []*expr.Node, n *expr.Node) bool {
	return slices.ContainsFunc(values, func(v *expr.Node) bool { return algebra.Same(v, n) == algebra.Yes })
}

// Listing is a step that asks for every value of a letter, in any order and a
// few at a time. explain may name the mistake behind a value that does not belong.
func Listing(ask step.Step, letter string, values []*expr.Node, explain func(stray *expr.Node) *step.Rule) task.Stage {
	ask.Result = expr.NoSolution
	if len(values) > 0 {
		equations := make([]*expr.Node, len(values))
		for i, v := range values {
			equations[i] = equate(expr.Letter(letter), v)
		}
		ask.Result = expr.Join(expr.Commas, equations...)
	}
	stage := task.AskValue(ask)
	stage.AnyLetters = true
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		name, claimed, ok := solution.Values(claim)
		switch {
		case expr.Equal(claim, ask.Focus):
			return task.Standing{Fit: task.Aside}
		case claim.Kind == expr.Words && len(values) == 0 && !slices.Contains([]string{expr.AllReals.Name, expr.Infinitely.Name}, claim.Name):
			return task.Standing{Fit: task.Follows, Line: ask.Result}
		case claim.Kind == expr.Words, ok && name != nil && name.Kind == expr.Var && name.Name != letter && name.Name != "c":
			return task.Standing{Fit: task.Differs}
		case !ok:
			return working(claim, letter, values)
		}
		if i := slices.IndexFunc(claimed, func(v *expr.Node) bool { return !among(values, v) }); i >= 0 {
			return task.Standing{Fit: task.Differs, Mistake: explain(claimed[i])}
		}
		if slices.ContainsFunc(values, func(v *expr.Node) bool { return !among(claimed, v) }) {
			return task.Standing{Fit: task.Part, Note: "Is there another?"}
		}
		return task.Standing{Fit: task.Follows, Line: ask.Result}
	}
	return stage
}

// working lets an equation stand if one of the values solves it.
func working(claim *expr.Node, letter string, values []*expr.Node) task.Standing {
	if claim.IsEquation() && slices.ContainsFunc(values, func(v *expr.Node) bool { return algebra.Holds(analysis.At(claim, letter, v)) == algebra.Yes }) {
		return task.Standing{Fit: task.Aside}
	}
	return task.Standing{}
}
