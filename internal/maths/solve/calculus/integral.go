package calculus

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	useKnown       = wording.Rule("use-known-integrals")
	putBoundsIn    = wording.Rule("put-bounds-in")
	valueAtBound   = wording.Rule("value-at-a-bound")
	boundsReversed = wording.Rule("bounds-reversed")
	lowerForgotten = wording.Rule("lower-bound-forgotten")
)

func (p problem) integral() *task.Task {
	estimates := p.HasWord("riemann", "endpoint", "endpoints", "trapezoidal", "trapezium", "simpson's", "midpoint") && !p.HasWord("definition")
	if !p.AsksOnly("integral", "integrate", "fraction") || estimates {
		return nil
	}
	// Integrals whose values are given can be worked out afresh.
	p.Facts = slices.DeleteFunc(p.Facts, func(n *expr.Node) bool { return n.Args[0].Kind == expr.Integral && !n.HasKind(expr.Apply) })
	p.takeRespect()
	n := p.takeIntegral()
	if n != nil && len(p.Facts) > 0 && len(n.Args) == 4 {
		return p.byKnownIntegrals(n)
	}
	if n == nil || !p.IsSpent() {
		return nil
	}
	x, integrand := analysis.By(n.Args[1].Name), p.Meaning(n.Args[0])
	if len(n.Args) == 4 {
		return function.Finding("definite-integrals", p.definite(x, integrand, n.Args[2], n.Args[3], "u")...)
	}
	stages, _ := p.integrating(x, integrand, true)
	skill := "antiderivatives"
	if len(stages) > 1 {
		skill = "integration-by-substitution"
	} else if move, _ := x.IntegralMove(integrand); move.Rule == "integral-by-parts" {
		skill = "integration-by-parts"
	}
	return function.Finding(skill, stages...)
}

// takeIntegral reads an integral in symbols, or as "the integral of … from 0 to 3".
func (p problem) takeIntegral() (n *expr.Node) {
	if len(p.Rest) == 1 && p.Rest[0].Kind == expr.Integral {
		n, p.Rest = p.Rest[0], nil
		return n
	}
	d := p.TakeFunction()
	if d == nil || d.Body.HasKind(expr.Integral) {
		return nil
	}
	n = analysis.By(d.Letter).Integral(d.Body)
	if from, to := p.TakeInterval(); from != nil {
		return n.With(n.Args[0], n.Args[1], from, to)
	}
	return n
}

// definite uses the fundamental theorem, and gives no stages where that does not hold.
// The answer is a formula in the integral u, and its bounds v and w.
func (p problem) definite(x analysis.Variable, integrand, from, to *expr.Node, answer string) []task.Stage {
	stages, found := p.integrating(x, integrand, false)
	if found == nil || boundLetter(found) != x.Letter || !x.Continuous(integrand, from, to) || !x.Continuous(found, from, to) {
		return nil
	}
	start := analysis.Formula(answer, expr.New(expr.Bounded, found, from, to), from, to)
	last := p.routine(start, []expr.Kind{expr.Bounded, expr.Integral}, func(line *expr.Node) (step.Step, bool) {
		focus := innermost(line, expr.Bounded)
		if focus == nil {
			return step.Step{}, false
		}
		f, low, high := focus.Args[0], focus.Args[1], focus.Args[2]
		s := step.Change(putBoundsIn, focus, between(f, boundLetter(f), low, high))
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(boundsReversed, between(f, x.Letter, high, low)), step.Slipped(lowerForgotten, analysis.At(f, x.Letter, high))}
		}
		return s.Inside(line, focus), true
	})
	smaller := last.Next
	last.Next = func(line *expr.Node) (step.Step, bool) {
		if s, ok := atOneBound(line); ok {
			return s, true
		}
		return smaller(line)
	}
	return append(stages, last)
}

// atOneBound works out the value at a bound in one step, since by now the arithmetic is routine.
func atOneBound(line *expr.Node) (step.Step, bool) {
	difference := line
	if line.Kind == expr.Frac {
		difference = line.Args[0]
	}
	if difference.Kind != expr.Sub || line.HasKind(expr.Bounded) || line.HasKind(expr.Integral) {
		return step.Step{}, false
	}
	for _, side := range difference.Args {
		if value := normal.Simplify(side.Bare(), algebra.AnyReal); value.Size()+1 < side.Size() && !side.IsNumeral() {
			return step.Change(valueAtBound, side, value).Inside(line, side), true
		}
	}
	value := normal.Simplify(difference.Bare(), algebra.AnyReal)
	return step.Change(valueAtBound, difference, value).Inside(line, difference), value.Size() < difference.Size()
}

// byKnownIntegrals works out a sum of multiples of integrals whose values the problem gives.
func (p problem) byKnownIntegrals(n *expr.Node) *task.Task {
	terms := n.Args[0].Terms()
	for i, term := range terms {
		use := innermost(term.Node, expr.Apply)
		if use == nil {
			return nil
		}
		known := slices.IndexFunc(p.Facts, func(fact *expr.Node) bool {
			return fact.IsEquation() && expr.Equal(fact.Args[0], n.With(slices.Concat([]*expr.Node{use}, n.Args[1:])...))
		})
		times := func(k int64) *expr.Node { return term.Node.Replace(use, expr.Int(k)) }
		isMultiple := !times(1).HasKind(expr.Var) && algebra.Same(term.Node.Replace(use, n.Args[1]), expr.Beside(times(1), n.Args[1])) == algebra.Yes
		if known < 0 || !isMultiple {
			return nil
		}
		terms[i].Node = term.Node.Replace(use, p.Facts[known].Args[1])
	}
	value := expr.Sum(terms)
	stage := p.routine(n, []expr.Kind{expr.Integral}, func(line *expr.Node) (step.Step, bool) { return step.Change(useKnown, line, value), true })
	stage.Meaning = func(m *expr.Node) *expr.Node { return m.Rewrite(replacing(n, value)) }
	return function.Finding("definite-integrals", stage)
}
