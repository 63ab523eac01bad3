package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

var (
	oneValueOnly   = wording.Rule("one-value-for-an-inequality")
	extraneousKept = wording.Rule("extraneous-root-kept")
	endWrong       = wording.Rule("end-included-wrongly")
	holeFilled     = wording.Rule("undefined-point-included")
	lostByDividing = wording.Rule("divided-by-the-letter")
	lostPlusMinus  = wording.Rule("plus-or-minus-forgotten")
)

// relate judges a claim by the numbers that it allows, so any sound route is accepted.
func (p *problem) relate(at, claim *expr.Node) task.Standing {
	if slices.ContainsFunc(claim.Letters(), func(letter string) bool { return letter != p.letter }) {
		return p.relateOtherLetters(at, claim)
	}
	if claim.Kind == expr.Relation && !hasLetter(claim) {
		return p.relateNumbers(at, claim)
	}
	line := p.asLine(claim)
	if line == nil {
		return task.Standing{Fit: task.Unclear, Note: "That is only one side. Write both sides, with the sign between them."}
	}
	if expr.Equal(line, expr.Infinitely) && !p.answer.isFinite() {
		if p.answer.real.IsReals() {
			return task.Standing{Fit: task.Follows, Line: expr.AllReals}
		}
		return task.Standing{Fit: task.Aside}
	}
	m, ok := p.meaningOf(line)
	switch {
	case !ok:
		return p.relateByTrying(line)
	case p.isAnswer(m) && (p.namesAllOrNoUnreal(m) || !p.allSolved(line) || p.Numbers == Real):
		return task.Standing{Fit: task.Follows, Line: line}
	}
	if whole := p.inPlace(at, line, m); whole != nil {
		return task.Standing{Fit: task.Follows, Line: whole}
	}
	standing := task.Standing{Fit: task.Differs, Line: line, Like: func(faulty *expr.Node) bool {
		if faulty.Kind != expr.Relation && !isCollection(faulty) {
			return false
		}
		// Trying one value is far quicker than solving, and rules most faulty lines out.
		if points, _ := m.real.Points(); len(points) > 0 && faulty.Kind == expr.Relation &&
			algebra.Holds(faulty.Substitute(map[string]*expr.Node{p.letter: points[0]})) == algebra.No {
			return false
		}
		own, ok := p.meaningOf(faulty)
		return ok && (own.same(m) || own.isFinite() && !m.isEmpty() && m.within(own) && !m.within(p.answer))
	}}
	if isInequality(p.start) {
		return p.relateToInequality(at, standing, m)
	}
	return p.relateToEquation(at, standing, m)
}

// inPlace takes a claim about one case of the learner's line, and gives the line with it put in.
func (p *problem) inPlace(at, line *expr.Node, m meaning) *expr.Node {
	if at.Kind != expr.List || at.Name == expr.Union {
		return nil
	}
	for i, item := range at.Args {
		if p.isSolved(item) && !expr.Equal(item, line) || p.allSolved(at) {
			continue
		}
		if own, ok := p.meaningOf(item); ok && (own.same(m) || m.isEmpty() && own.real.IsEmpty() && p.Numbers != Complex) {
			if whole := withCase(at, i, line); count(whole.Items(), isList) == 0 {
				return whole
			}
			return at
		}
	}
	return nil
}

// relateToInequality judges a line whose solutions are not the inequality's.
func (p *problem) relateToInequality(at *expr.Node, standing task.Standing, m meaning) task.Standing {
	line := standing.Line
	if line.Kind != expr.Words && !isInequality(line) && !m.real.IsReals() {
		return p.relateCritical(at, standing, m)
	}
	extra := m.real.Without(p.answer.real)
	if points, finite := extra.Union(p.answer.real.Without(m.real)).Points(); finite && allAmong(points, p.answer.real.Ends()) && allAmong(points, m.real.Ends()) {
		standing.Mistake = endWrong
		if domain, err := solution.Domain(p.start, p.letter); err == nil && extra.Within(domain) == algebra.No {
			standing.Mistake = holeFilled
		}
	}
	if domain, err := solution.Domain(p.start, p.letter); err == nil && !domain.IsReals() && domain.Equal(m.real) == algebra.Yes {
		return task.Standing{Fit: task.Aside}
	}
	if standing.Mistake == nil && p.isSomeStretches(line, m.real) {
		return task.Standing{Fit: task.Part, Line: line, Note: "All of those numbers work, but so do others. Where else does the inequality hold?"}
	}
	return standing
}

// isSomeStretches finds the x > 2 of x² > 4: whole stretches of an answer that has more.
func (p *problem) isSomeStretches(line *expr.Node, set solution.Set) bool {
	return p.start.Kind == expr.Relation && !p.start.HasKind(expr.Abs) && p.allSolved(line) && !set.IsEmpty() &&
		set.Within(p.answer.real) == algebra.Yes && allAmong(set.Ends(), p.answer.real.Ends())
}

// relateCritical takes an equation about an inequality as a search for its critical points.
func (p *problem) relateCritical(at *expr.Node, standing task.Standing, m meaning) task.Standing {
	zeros, all, ok := p.critical(at)
	next, _ := p.next(at)
	switch {
	case !ok || at.HasKind(expr.Abs) || p.valueIn(at) != nil:
		standing.Mistake = oneValueOnly
	case m.real.Within(all) != algebra.Yes || m.real.IsEmpty() && !zeros.IsEmpty():
	case !p.allSolved(standing.Line):
		return task.Standing{Fit: task.Aside}
	case m.real.Equal(all) != algebra.Yes:
		standing.Fit, standing.Note = task.Part, "Where else can the inequality change between true and false?"
	case next.Rule == criticalPoints:
		return task.Standing{Fit: task.Follows, Line: next.Put(next.Result)}
	default:
		return task.Standing{Fit: task.Follows, Line: at}
	}
	return standing
}

// relateNumbers tells the "1 = 0" that is left when the letter cancels from a
// side calculation that happens to be as true or as false.
func (p *problem) relateNumbers(at, claim *expr.Node) task.Standing {
	holds := algebra.Holds(claim)
	own, known := p.meaningOf(at)
	if known && (holds == algebra.No && own.isEmpty() || holds == algebra.Yes && own.real.IsReals()) {
		next, ok := p.next(at)
		if len(claim.Args) == 2 && claim.Args[0].IsNumeral() && claim.Args[1].IsNumeral() || ok && expr.Equal(claim, next.Put(next.Result)) {
			return task.Standing{Fit: task.Follows}
		}
	}
	return task.Standing{}
}

// relateByTrying is for a line whose solutions cannot be found. It is still wrong if it loses a root.
func (p *problem) relateByTrying(line *expr.Node) task.Standing {
	roots, _ := p.answer.real.Points()
	for _, root := range roots {
		if line.Kind == expr.Relation && algebra.Holds(line.Substitute(map[string]*expr.Node{p.letter: root})) == algebra.No {
			return task.Standing{Fit: task.Differs}
		}
	}
	return task.Standing{}
}
