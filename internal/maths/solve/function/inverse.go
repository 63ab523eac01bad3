package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	swapLetters     = wording.Rule("swap-letters")
	inverseValue    = wording.Rule("inverse-value")
	takenReciprocal = wording.Rule("inverse-as-reciprocal")
	inverseNotUsed  = wording.Rule("inverse-not-used")
)

// output is the letter that an inverse is solved for.
const output = "y"

func inverse(s *Setting) *task.Task {
	if s.isRelation() {
		return s.ofRelation()
	}
	d := s.TakeFunction()
	if d != nil && d.Where == nil && len(s.Pairs) == 1 { // "on [0, ∞)"
		if allowed, err := solution.Of(s.Pairs[0], d.Letter); err == nil {
			d.Where, s.Pairs = allowed.Inequalities(d.Letter), nil
		}
	}
	s.Rest = slices.DeleteFunc(s.Rest, func(n *expr.Node) bool { return d != nil && expr.Equal(n, d.Of(inverseMark, expr.Letter(d.Letter))) })
	if d == nil || !s.IsSpent() || d.Head == nil && !s.HasWord("function") {
		return nil
	}
	return s.inverseAt(d, expr.Letter(d.Letter))
}

// inverseAt finds the inverse's formula, or its value at a number.
func (s *Setting) inverseAt(d *Definition, input *expr.Node) *task.Task {
	const skill = "inverse-functions"
	if !input.HasKind(expr.Var) {
		if s.InputFor(d, input) == nil || d.Where != nil {
			return nil
		}
		setUp := step.Change(inverseValue, d.Of(inverseMark, input), expr.Relate(d.Body, expr.Eq, input))
		setUp.C = d.Equation()
		setUp.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(inverseNotUsed, d.At(input)), step.Slipped(takenReciprocal, analysis.Formula("1/u", d.At(input)))}
		}
		return s.solving(skill, setUp)
	}
	domain, ok := d.Domain()
	if input.Kind != expr.Var || !ok || input.Name == output || len(s.Functions) != 1 {
		return nil
	}
	swapped := expr.Relate(input, expr.Eq, d.At(expr.Letter(output)))
	u := undoing{Definition: d, input: input, domain: domain}
	solving := task.Stage{Start: swapped, Letter: output, Next: u.next, Finished: isSolved}
	end := solving.End()
	if end == nil {
		return nil
	}
	u.answer = end.Args[1]
	solving.Relate = u.relate
	swap := step.Change(swapLetters, d.Equation(), swapped)
	swap.A, swap.B = input, expr.Letter(output)
	swap.Slips = func() []step.Slip { return []step.Slip{step.Slipped(takenReciprocal, analysis.Formula("1/u", d.Body))} }
	swapping := SetUp(swap)
	relate := swapping.Relate
	swapping.Relate = func(line, claim *expr.Node) task.Standing {
		if u.isUnswapped(claim) {
			return task.Standing{Fit: task.Aside}
		}
		return relate(line, claim)
	}
	return Finding(skill, swapping, solving)
}

// undoing solves x = f(y) for y, on the function's domain.
type undoing struct {
	*Definition
	input, answer *expr.Node
	domain        solution.Set
}

func isSolved(line *expr.Node) bool {
	return line.Args[0].Kind == expr.Var && line.Args[0].Name == output && !analysis.Mentions(line.Args[1], output)
}

// isUnswapped finds a line of the other route, which solves y = f(x) for x and swaps at the end.
func (u undoing) isUnswapped(claim *expr.Node) bool {
	return claim.IsEquation() && analysis.Mentions(claim, output) && u.holds(claim.Substitute(map[string]*expr.Node{u.input.Name: expr.Letter(output), output: u.input})) == algebra.Yes &&
		u.holds(claim) != algebra.Yes
}

func (u undoing) holds(claim *expr.Node) algebra.Truth {
	left, right := claim.Args[0], claim.Args[len(claim.Args)-1]
	// Putting the function in for x keeps to the outputs that it really has.
	if forward := u.At(expr.Letter(output)); algebra.Same(analysis.At(left, u.input.Name, forward), analysis.At(right, u.input.Name, forward)) == algebra.Yes && !isSolved(claim) {
		return algebra.Yes
	}
	return algebra.Same(analysis.At(left, output, u.answer), analysis.At(right, output, u.answer))
}

func (u undoing) relate(_, claim *expr.Node) task.Standing {
	y := expr.Letter(output)
	switch {
	case claim.Kind == expr.Relation && !claim.IsEquation(): // the inverse's domain
		return task.Standing{Fit: task.Aside}
	case claim.Kind == expr.List, claim.Kind == expr.Words, claim.Kind == expr.Tuple:
		return task.Standing{}
	case claim.Kind != expr.Relation:
		claim = expr.Relate(y, expr.Eq, claim)
	case claim.Args[0].Kind == expr.Apply || claim.Args[0].Kind == expr.Pow && claim.Args[0].Args[0].Name == u.Name && u.Name != output:
		claim = expr.Relate(y, expr.Eq, claim.Args[len(claim.Args)-1])
	}
	claim = expr.Relate(claim.Args[0], expr.Eq, claim.Args[len(claim.Args)-1])
	if turned := expr.Relate(claim.Args[1], expr.Eq, claim.Args[0]); isSolved(turned) {
		claim = turned
	}
	switch truth := u.holds(claim); {
	case truth == algebra.Yes && algebra.Same(claim.Args[0], claim.Args[1]) != algebra.Yes:
		return task.Standing{Fit: task.Follows, Line: claim}
	case truth == algebra.Yes, u.isUnswapped(claim):
		return task.Standing{Fit: task.Aside}
	case truth == algebra.Unknown:
		return task.Standing{}
	case isSolved(claim) && algebra.Same(claim.Args[1], analysis.Formula("1/u", u.At(u.input))) == algebra.Yes:
		return task.Standing{Fit: task.Differs, Mistake: takenReciprocal}
	default:
		return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return algebra.SameEquation(faulty, claim) == algebra.Yes }}
	}
}
