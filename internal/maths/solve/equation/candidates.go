package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// relateToEquation judges a line that allows fewer numbers than the equation, or more.
func (p *problem) relateToEquation(at *expr.Node, standing task.Standing, m meaning) task.Standing {
	line := standing.Line
	if line.Has(func(n *expr.Node) bool { return slices.Contains(n.Signs, expr.Ne) }) {
		if domain, err := solution.Domain(p.start, p.letter); err == nil && domain.Within(m.real) == algebra.Yes {
			return task.Standing{Fit: task.Aside} // a value that the problem rules out
		}
		return task.Standing{Note: "I only mark what $" + p.letter + "$ is, not what it isn't."}
	}
	solved, complete := p.allSolved(line), p.answer.real.Within(m.real) == algebra.Yes
	switch {
	case m.isEmpty() && p.answer.real.IsEmpty():
		return task.Standing{Fit: task.Aside} // no real root, but complex ones are asked for
	case m.isEmpty(), isInequality(line):
	case m.within(p.answer):
		return p.relatePart(at, standing)
	case !allAmong(m.unreal, p.answer.unreal) && solved, p.unreal && !allAmong(m.unreal, p.answer.unreal) && !dividesByLetter(p.start):
	case m.real.Within(p.candidates(at)) == algebra.Yes:
		switch own, _ := p.meaningOf(at); {
		case solved && p.allSolved(at) && (!complete || own.real.Equal(m.real) == algebra.Yes):
			standing.Mistake = extraneousKept
		case complete:
			standing.Fit = task.Follows
		case m.real.Within(own.real) == algebra.Yes:
			return p.relatePart(at, standing)
		case solved:
			standing.Mistake = extraneousKept
		}
	case complete && raisesDegree(at, line):
		return task.Standing{}
	}
	return standing
}

func raisesDegree(from, to *expr.Node) bool {
	before, ok := degree(from)
	after, ok2 := degree(to)
	return ok && ok2 && after > before && before > 0
}

// candidates are the numbers that sound steps from a line can bring in: by
// squaring, by clearing denominators or by joining logarithms.
func (p *problem) candidates(at *expr.Node) solution.Set {
	all := p.lastCandidates(at).Union(p.lastCandidates(p.start))
	if domain, err := solution.Domain(p.start, p.letter); err == nil && dividesByLetter(p.start) {
		all = all.Union(solution.Only(domain.Ends()...))
	}
	if at.IsEquation() && len(at.Args) == 2 && invitesSquaring(at) {
		if squared, err := solution.Of(equals(arithmetic.Raised(at.Args[0], expr.Int(2)), arithmetic.Raised(at.Args[1], expr.Int(2))), p.letter); err == nil {
			all = all.Union(squared)
		}
		if s, ok := p.raiseSides(at); ok {
			all = all.Union(p.lastCandidates(s.Result))
		}
	}
	return all
}

func invitesSquaring(equation *expr.Node) bool {
	return equation.Has(func(n *expr.Node) bool { return indexOf(n)%2 == 0 }) || equation.HasKind(expr.Abs) && count(equation.Args, hasLetter) == 2
}

// lastCandidates are the numbers that the engine's working from a line would bring to be checked.
func (p *problem) lastCandidates(line *expr.Node) solution.Set {
	all := p.answer.real
	for _, s := range p.stepsFrom(line) {
		switch s.Rule {
		case checkRoots:
			m, _ := p.meaningOf(s.Before)
			all = all.Union(m.real)
		case neverNegative: // a learner may square √x = -2 before noticing
			if squared, ok := p.raiseSides(s.Focus); ok {
				m, _ := p.meaningOf(squared.Result)
				all = all.Union(m.real)
			}
		}
	}
	return all
}

// relatePart takes some of the roots, or one of the cases, and asks for the rest.
func (p *problem) relatePart(at *expr.Node, standing task.Standing) task.Standing {
	line := standing.Line
	before, ok := degree(at)
	if after, ok2 := degree(line); !p.answer.isFinite() || ok && ok2 && after >= before {
		return standing // it shares a root by chance
	}
	found := slices.DeleteFunc(slices.Clone(at.Items()), func(item *expr.Node) bool { return !p.isSolved(item) })
	all := either(distinct(append(found, line.Items()...))...)
	if m, ok := p.meaningOf(all); ok && len(found) > 0 && !p.allSolved(at) && p.isAnswer(m) {
		return task.Standing{Fit: task.Follows, Line: all}
	}
	standing.Fit, standing.Note = task.Part, "What else can "+step.Dollars(p.x())+" be?"
	if standing.Mistake = p.howLost(at, line); standing.Mistake != nil {
		standing.Note = standing.Mistake.Field("remark") + " " + standing.Note
	}
	return standing
}

// howLost names the usual way in which the rest of the roots go missing from a line, if there is one.
func (p *problem) howLost(at, line *expr.Node) *step.Rule {
	m, _ := p.meaningOf(line)
	missing := p.answer.real.Without(m.real)
	if at.Kind == expr.Relation && !at.HasKind(expr.Abs) && missing.Equal(solution.Only(expr.Int(0))) == algebra.Yes && len(p.factorsOf(at)) > 1 {
		return lostByDividing
	}
	for _, s := range p.stepsFrom(at) {
		switch s.Rule {
		case twoCases:
			return barsIgnored
		case takeSquareRoots, takeRoots, reciprocalPower:
			return lostPlusMinus
		case zeroProduct, useFormula, addTheSquare:
			return nil
		}
	}
	return nil
}
