package factor

import (
	"cmp"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	factorTheorem = wording.Rule("factor-theorem")
	byTrial       = wording.Rule("factor-by-trial")

	signOfZero = wording.Rule("sign-of-zero-kept")
)

// factorTheorem divides out the linear factor whose zero a learner would try first.
func (s sum) factorTheorem() (step.Step, bool) {
	p := standard(s.terms)
	f, err := polynomials.Factor(p)
	linear := slices.DeleteFunc(f.Factors, func(prime polynomials.Prime) bool { return prime.Poly.Degree() != 1 })
	if err != nil || len(linear) == 0 || len(polynomials.Letters(p)) != 1 {
		return step.Step{}, false
	}
	divisor := slices.MinFunc(linear, func(a, b polynomials.Prime) int {
		return cmp.Or(a.Poly[0].Coefficient.Cmp(b.Poly[0].Coefficient), a.Poly.Coefficient().Num().CmpAbs(b.Poly.Coefficient().Num()))
	}).Poly
	quotient, _, err := polynomials.Divide(p, divisor)
	if err != nil {
		return step.Step{}, false
	}
	letter := divisor[0].Powers[0].Letter
	next := step.Change(factorTheorem, s.node, expr.Beside(s.write(divisor...), s.write(quotient...)))
	next.Words = map[string]string{"letter": step.Dollars(expr.Letter(letter))}
	next.Accepts = func(claim *expr.Node) bool {
		if claim.IsEquation() && claim.Args[0].Kind == expr.Var {
			claim = claim.Args[1]
		}
		return claim.IsNumeral() && same(s.node.Substitute(map[string]*expr.Node{letter: claim}), expr.Int(0)) ||
			slices.ContainsFunc(linear, func(prime polynomials.Prime) bool { return same(claim, s.write(prime.Poly...)) })
	}
	next.Slips = func() []step.Slip {
		turned := s.write(divisor[0], algebra.Monomial{Coefficient: new(big.Rat).Neg(divisor.Coefficient())})
		return []step.Slip{step.Slipped(signOfZero, expr.Beside(turned, s.write(quotient...))), {Mistake: signOfZero, Result: turned, Whole: true}}
	}
	return next, true
}

// anyFactors is for what factors though no method of school's shows it, as x⁴ + 4 does.
func (s sum) anyFactors() (step.Step, bool) {
	f, err := polynomials.Factor(standard(s.terms))
	if err != nil || isPrime(s.terms) {
		return step.Step{}, false
	}
	return step.Change(byTrial, s.node, f.Node()), true
}
