package solve

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

func (e expression) judge(at Position, claim *expr.Node) Judgement {
	switch {
	case claim.IsEquation():
		return e.judgeChain(at, claim)
	case claim.Kind == expr.Relation, claim.Kind == expr.Tuple, claim.Kind == expr.Words:
		return Judgement{Verdict: Unknown, At: at, Note: "This problem asks for a single value or expression."}
	}
	form := Line
	if claim.IsNumeral() {
		form = Guess
	}
	switch e.same(claim, e.Start) {
	case algebra.Yes:
		return e.arrive(at, claim, form)
	case algebra.No:
		return Judgement{Verdict: Wrong, Form: form, At: at, Mistake: e.explain(at, claim)}
	default:
		return unsure(at)
	}
}

// judgeChain marks "3 × 7 = 21" and "4 + 3 × 7 = 4 + 21 = 25".
func (e expression) judgeChain(at Position, claim *expr.Node) Judgement {
	first, last := claim.Args[0], claim.Args[len(claim.Args)-1]
	for i, side := range claim.Args[1:] {
		switch e.same(claim.Args[i], side) {
		case algebra.No:
			if e.isShareOfTheWhole(claim) {
				return Judgement{Verdict: Valid, Form: Calculation, At: at}
			}
			return Judgement{Verdict: Wrong, Form: Calculation, At: at, Mistake: e.explainChain(at, claim, i)}
		case algebra.Unknown:
			return unsure(at)
		default:
		}
	}
	if e.same(last, e.Start) == algebra.Yes {
		if first.IsNumeral() && !last.IsNumeral() {
			last = first
		}
		return e.arrive(at, last, Line)
	}
	return e.calculated(at, first, last)
}

// isShareOfTheWhole reads "10% is 8" as 10% of the 80 in the problem.
func (e expression) isShareOfTheWhole(claim *expr.Node) bool {
	return len(claim.Args) == 2 && claim.Args[0].Kind == expr.Percent && e.Start.Has(func(n *expr.Node) bool {
		return n.Kind == expr.Mul && n.Args[0].Kind == expr.Percent && e.same(n.With(claim.Args[0], n.Args[1]), claim.Args[1]) == algebra.Yes
	})
}

func (p *Problem) same(a, b *expr.Node) algebra.Truth {
	return algebra.Same(a.Substitute(p.Given), b.Substitute(p.Given))
}

// calculated takes a true side calculation, and puts its result into the line if it belongs there.
func (p *Problem) calculated(at Position, from, to *expr.Node) Judgement {
	line := at.Line
	if step := p.Next(at); writtenAlike(from, step.focus) {
		line = step.put(to)
	} else if part := partLike(line, from); part != nil {
		line = line.Replace(part, to)
	}
	if expr.Equal(line, at.Line) {
		return Judgement{Verdict: Valid, Form: Calculation, At: at}
	}
	return p.arrive(at, line, Line)
}

func (e expression) explain(at Position, claim *expr.Node) *Mistake {
	step := e.Next(at)
	if value, err := algebra.Value(e.Answer()); err == nil && isRounding(claim, value) {
		return step.mistake(roundedAnswer)
	}
	return step.explain(func(faulty *expr.Node) bool { return e.same(faulty, claim) == algebra.Yes })
}

// explainChain names what is wrong with the link after side i.
func (e expression) explainChain(at Position, claim *expr.Node, i int) *Mistake {
	step := e.Next(at)
	if isRunningEquals(claim, i) {
		return step.mistake(runningEquals)
	}
	if side := claim.Args[i]; e.same(side, e.Start) == algebra.Yes || e.same(side, step.focus) == algebra.Yes {
		return e.explain(at, claim.Args[i+1])
	}
	return step.mistake(wrongSum)
}

// isRunningEquals finds "3 × 7 = 21 + 4 = 25", where = is used to mean "and then".
func isRunningEquals(claim *expr.Node, i int) bool {
	start := claim.Args[i+1]
	for rankOf(start) != rankPower && algebra.Same(start, claim.Args[i]) != algebra.Yes {
		start = start.Args[0]
	}
	return len(claim.Args) > 2 && algebra.Same(start, claim.Args[i]) == algebra.Yes
}
