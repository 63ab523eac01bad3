package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	readParity      = wording.Rule("read-parity")
	readDegree      = wording.Rule("read-degree")
	readLeadingTerm = wording.Rule("read-leading-term")
	readCoefficient = wording.Rule("read-leading-coefficient")
	countTurns      = wording.Rule("count-turning-points")
	firstNotLeading = wording.Rule("first-term-as-leading")
	termsCounted    = wording.Rule("terms-counted-as-degree")
)

// parity works out f(-x), and compares it with f(x).
func parity(s *Setting) *task.Task {
	d := s.TakeFunction()
	if d == nil || !s.IsSpent() || d.Where != nil {
		return nil
	}
	d = s.AsNamed(d)
	minus := expr.Negate(expr.Letter(d.Letter))
	even, odd := algebra.SameIf(d.At(minus), d.Body, algebra.AnyReal), algebra.SameIf(d.At(minus), expr.Negate(d.Body), algebra.AnyReal)
	answer := expr.Neither
	mirrored, known := (&Definition{Letter: d.Letter, Body: d.At(minus)}).Domain()
	switch domain, ok := d.Domain(); {
	case ok && known && domain.Equal(mirrored) == algebra.No:
	case even == algebra.Yes && odd == algebra.No:
		answer = expr.Even
	case odd == algebra.Yes && even == algebra.No:
		answer = expr.Odd
	case even != algebra.No || odd != algebra.No:
		return nil
	}
	reflecting := s.Stage(d.Of("", minus), nil)
	reflected := reflecting.End()
	if reflected == nil {
		return nil
	}
	reading := step.Change(readParity, equate(reflecting.Start, reflected), answer)
	reading.C = d.Equation()
	return Finding("even-and-odd-functions", reflecting, task.Ask(reading, func(claim *expr.Node) algebra.Truth { return analysis.SameValue(claim, answer) }))
}

// polynomialParts reads off a polynomial's degree, and what follows from its leading term.
func polynomialParts(s *Setting) *task.Task {
	var subject *expr.Node
	switch {
	case len(s.Functions) == 1:
		subject = s.Functions[0].Body
	case len(s.Functions) == 0 && len(s.Rest) == 1:
		subject, s.Rest = s.Rest[0], nil
	default:
		return nil
	}
	p, err := algebra.Expand(subject)
	if err != nil || len(p) == 0 || !s.IsSpent() || subject.Has(func(n *expr.Node) bool { return n.Kind == expr.Pow && !n.Args[1].IsWhole() }) {
		return nil
	}
	leading := slices.MaxFunc(p, func(a, b algebra.Monomial) int { return a.Degree() - b.Degree() })
	first, _ := algebra.Expand(subject.Terms()[0].Signed()) // a part of what was just expanded
	t := Finding("degree-of-a-polynomial")
	ask := func(rule *step.Rule, read func(algebra.Monomial) *expr.Node, slips ...step.Slip) {
		reading := step.Change(rule, subject, read(leading))
		if len(first) == 1 {
			slips = append([]step.Slip{step.Slipped(firstNotLeading, read(first[0]))}, slips...)
		}
		reading.Slips = func() []step.Slip { return slips }
		t.Stages = append(t.Stages, task.AskValue(reading))
	}
	if s.Wants("polynomial-degree", "turning-points") {
		ask(readDegree, func(m algebra.Monomial) *expr.Node { return expr.Int(int64(m.Degree())) }, step.Slipped(termsCounted, expr.Int(int64(len(p)))))
	}
	if s.Wants("leading-term") {
		ask(readLeadingTerm, func(m algebra.Monomial) *expr.Node { return m.Node(step.WriterFor(subject)) })
	}
	if s.Wants("leading-coefficient") {
		ask(readCoefficient, func(m algebra.Monomial) *expr.Node { return step.WriterFor(subject)(m.Coefficient) })
	}
	if s.Wants("turning-points") {
		ask(countTurns, func(m algebra.Monomial) *expr.Node { return expr.Int(int64(max(m.Degree()-1, 0))) })
	}
	return t
}
