package rational

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	factorPart      = wording.Rule("factor-part-of-fraction")
	cancelFactors   = wording.Rule("cancel-factors")
	cancelOpposites = wording.Rule("cancel-opposite-factors")
	tidyFraction    = wording.Rule("tidy-fraction")

	cancelledTerms  = wording.Rule("cancelled-across-a-sum")
	oppositeSign    = wording.Rule("opposites-cancelled-to-one")
	bottomRose      = wording.Rule("denominator-moved-up")
	cancelledToZero = wording.Rule("cancelled-to-nothing")
)

// simplified takes a step on n, which is f: collecting, then factoring, then cancelling.
func (f fraction) simplified(n *expr.Node) (step.Step, bool) {
	if part := uncollected(n); part != nil {
		s, ok := polynomial.Next(part)
		return s.Inside(n, part), ok
	}
	if len(expanded(f.top)) == 0 {
		return step.Change(tidyFraction, n, expr.Int(0)), true
	}
	if !f.cancels() {
		return step.Change(tidyFraction, n, f.cancelled().node()), true
	}
	for _, side := range []*expr.Node{f.top, f.bottom} {
		if s, ok := factorOne(side); ok {
			return withSlips(s.Inside(n, side), f.cancelledAcrossSums), true
		}
	}
	result := f.cancelled()
	s := step.Change(cancelFactors, n, result.node())
	if f.hasOpposites() {
		s.Rule = cancelOpposites
	}
	s.Accepts = func(claim *expr.Node) bool {
		_, rest, err := polynomials.Divide(f.shared(), expanded(claim))
		return err == nil && len(rest) == 0 && (claim.HasKind(expr.Var) || same(claim, f.shared().Node(expr.Fraction)))
	}
	s.Slips = func() []step.Slip {
		slips := f.cancelledAcrossSums()
		if s.Rule == cancelOpposites {
			slips = append(slips, step.Slipped(oppositeSign, expr.New(expr.Neg, s.Result)))
		}
		if result.top.Is(1) {
			slips = append(slips, step.Slipped(bottomRose, fraction{result.negative, result.bottom, result.top}.node()), step.Slipped(cancelledToZero, expr.Int(0)))
		}
		return slips
	}
	return s, true
}

func withSlips(s step.Step, more func() []step.Slip) step.Step {
	own := s.Slips
	s.Slips = func() []step.Slip {
		if own == nil {
			return more()
		}
		return append(more(), own()...)
	}
	return s
}

func (f fraction) cancelled() fraction {
	result := fractionFrom(productOf(f.top).Over(productOf(f.bottom)))
	result.negative = result.negative != f.negative
	return result
}

// factorOne factors the first bracket of n that is not prime. However many
// steps that would take on its own, here it is one.
func factorOne(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	for i, power := range p.Powers {
		stage := factor.Stage(power.Base)
		steps, ok := stage.Steps(power.Base)
		if !ok || len(steps) == 0 {
			continue
		}
		s := steps[0]
		if len(steps) > 1 {
			s = step.Change(factorPart, power.Base, steps[len(steps)-1].After)
			s.Slips, s.Effort, s.Words = steps[0].Slips, len(steps), map[string]string{"method": steps[0].Method()}
		}
		return p.Within(i, s), true
	}
	return step.Step{}, false
}

func (f fraction) hasOpposites() bool {
	return slices.ContainsFunc(productOf(f.top).Powers, func(above factor.Power) bool {
		return slices.ContainsFunc(productOf(f.bottom).Powers, func(below factor.Power) bool { return areOpposite(above.Base, below.Base) })
	})
}

func areOpposite(a, b *expr.Node) bool { return len(expanded(a).Plus(expanded(b))) == 0 }

// cancelledAcrossSums gives what comes of cancelling terms as if they were factors.
func (f fraction) cancelledAcrossSums() []step.Slip {
	const mostTerms = 4
	tops, bottoms := expanded(f.top), expanded(f.bottom)
	if len(tops)+len(bottoms) < 3 || len(tops) > mostTerms || len(bottoms) > mostTerms {
		return nil
	}
	var slips []step.Slip
	add := func(top, bottom algebra.Poly) {
		if len(bottom) > 0 {
			faulty := fraction{f.negative, top.Node(expr.Fraction), bottom.Node(expr.Fraction)}.node()
			slips = append(slips, step.Slip{Mistake: cancelledTerms, Result: faulty, Whole: true})
		}
	}
	// Each term is divided by the one beneath it, as in (x² - 9)/(x - 3) = x + 3 or x - 3.
	if len(tops) == 2 && len(bottoms) == 2 {
		first, ok1 := polynomials.Over(tops[0], bottoms[0])
		second, ok2 := polynomials.Over(tops[1], bottoms[1])
		if ok1 && ok2 {
			add(algebra.Poly{first, second}, polynomials.Constant(one))
			add(algebra.Poly{first}.Plus(polynomials.Negated(algebra.Poly{second})), polynomials.Constant(one))
		}
	}
	for i, above := range tops {
		for j, below := range bottoms {
			common := polynomials.CommonTerm(algebra.Poly{above, below})
			top, bottom := slices.Delete(slices.Clone(tops), i, i+1), slices.Delete(slices.Clone(bottoms), j, j+1)
			if polynomials.Equal(algebra.Poly{above}, algebra.Poly{below}) {
				add(top, bottom)
			}
			above, _ := polynomials.Over(above, common)
			below, _ := polynomials.Over(below, common)
			add(top.Plus(algebra.Poly{above}), bottom.Plus(algebra.Poly{below}))
		}
	}
	return slips
}
