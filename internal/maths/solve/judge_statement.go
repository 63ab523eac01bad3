package solve

import (
	"cmp"
	"errors"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// judgeStatement marks a claim in a stage whose lines are statements.
func (p *Problem) judgeStatement(at Position, claim *expr.Node) Judgement {
	stage := &p.stages[at.Stage]
	standing := stage.Relate(at.Line, claim)
	line, form := cmp.Or(standing.Line, claim), Line
	if isBare(claim) {
		form = Guess
	}
	if standing.Fit == task.Follows {
		return p.arrive(at, line, form)
	}
	if standing.Fit == task.Part {
		j := p.judgePartOfAnswer(at, line, form, standing.Note)
		if j.Partial && standing.Mistake != nil {
			j.Mistake = p.Next(at).Mistake(standing.Mistake)
		}
		return j
	}
	if j, ok := p.judgeAside(at, claim); ok && standing.Mistake == nil {
		return j
	}
	switch standing.Fit {
	case task.Aside:
		return Judgement{Verdict: Valid, Form: Calculation, At: at}
	case task.Unclear:
		return Judgement{Verdict: Unreadable, At: at, Note: standing.Note}
	case task.Differs:
		return Judgement{Verdict: Wrong, Form: form, At: at, Mistake: p.explainStatement(at, line, standing)}
	default:
		j := unsure(at)
		j.Note = cmp.Or(standing.Note, j.Note)
		return j
	}
}

// isBare reports whether a claim gives values with no working: 4, x = 4, (3, 2), "no solution".
func isBare(claim *expr.Node) bool {
	switch claim.Kind {
	case expr.Relation:
		isLetter := func(n *expr.Node) bool { return n.Kind == expr.Var }
		return slices.ContainsFunc(claim.Args, isLetter) && !slices.ContainsFunc(claim.Args, func(n *expr.Node) bool { return !isLetter(n) && !isBare(n) })
	case expr.List, expr.Tuple, expr.PlusMinus, expr.Neg:
		return !slices.ContainsFunc(claim.Args, func(n *expr.Node) bool { return !isBare(n) })
	default:
		return claim.IsNumeral() || claim.Kind == expr.Words || claim.Kind == expr.Const
	}
}

// judgePartOfAnswer adds some of the answer to what was found before, which may complete it.
func (p *Problem) judgePartOfAnswer(at Position, part *expr.Node, form Form, ask string) Judgement {
	var found []*expr.Node
	if at.Found != nil {
		found = slices.Clone(at.Found.Items())
	}
	for _, item := range part.Items() {
		if !slices.ContainsFunc(found, func(old *expr.Node) bool { return expr.Equal(old, item) }) {
			found = append(found, item)
		}
	}
	at.Found = expr.Join(expr.Commas, found...)
	if all := p.stages[at.Stage].Relate(at.Line, at.Found); all.Fit == task.Follows {
		return p.arrive(at, cmp.Or(all.Line, at.Found), form)
	}
	return Judgement{Verdict: Valid, Form: form, At: at, Partial: true, Note: ask}
}

// judgeAside marks a calculation or an identity, which says nothing of the unknowns.
func (p *Problem) judgeAside(at Position, claim *expr.Node) (Judgement, bool) {
	if claim.Kind != expr.Relation {
		return Judgement{}, false
	}
	stage := &p.stages[at.Stage]
	first, last := claim.Args[0], claim.Args[len(claim.Args)-1]
	if plain := stage.Plain(claim); plain.HasKind(expr.Var) {
		differs := func(side *expr.Node) bool { return stage.Equal(first, side) != algebra.Yes }
		if !claim.IsEquation() || slices.ContainsFunc(claim.Args[1:], differs) {
			return Judgement{}, false
		}
		return p.calculated(at, first, last), true
	}
	switch holds := algebra.Holds(stage.Plain(claim)); {
	case holds == algebra.Unknown:
		return Judgement{}, false
	case holds == algebra.Yes && claim.IsEquation():
		return p.calculated(at, first, last), true
	case holds == algebra.Yes:
		return Judgement{Verdict: Valid, Form: Calculation, At: at}, true
	case isRunningEquals(claim, 0):
		return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: p.Next(at).Mistake(runningEquals)}, true
	default:
		return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: p.Next(at).Mistake(wrongSum)}, true
	}
}

func (p *Problem) explainStatement(at Position, line *expr.Node, standing task.Standing) *step.Mistake {
	if standing.Mistake != nil {
		return p.Next(at).Mistake(standing.Mistake)
	}
	for _, claimed := range valuesIn(line) {
		if slices.ContainsFunc(valuesIn(p.endOf(at.Stage)), func(exact *expr.Node) bool { return isRounding(claimed, exact) }) && at.Stage == len(p.stages)-1 && p.request.Rounding == nil {
			return p.Next(at).Mistake(roundedAnswer)
		}
	}
	if standing.Like == nil || isHuge(line) {
		return nil
	}
	return p.explainFrom(at, standing.Like)
}

// isHuge finds a line that no slip gives, and that would be slow to compare with each.
func isHuge(line *expr.Node) bool {
	const mostTerms = 40
	return slices.ContainsFunc(line.Args, func(side *expr.Node) bool {
		p, err := algebra.Expand(side)
		return errors.Is(err, algebra.ErrTooBig) || len(p) > mostTerms
	})
}

// valuesIn lists the numbers that an answer gives: the 4 of x = 4, or both of (3, 2).
func valuesIn(n *expr.Node) []*expr.Node {
	lone := func(side *expr.Node) bool { return side.Kind == expr.Var }
	if n.Kind != expr.List && n.Kind != expr.Tuple && (n.Kind != expr.Relation || !slices.ContainsFunc(n.Args, lone)) {
		if n.HasKind(expr.Var) {
			return nil
		}
		return []*expr.Node{n}
	}
	var values []*expr.Node
	for _, arg := range n.Args {
		values = append(values, valuesIn(arg)...)
	}
	return values
}

// ends shortens "x = 8/2 = 4" to "x = 4".
func ends(claim *expr.Node) *expr.Node {
	if !claim.IsEquation() {
		return claim
	}
	return expr.Relate(claim.Args[0], expr.Eq, claim.Args[len(claim.Args)-1])
}
