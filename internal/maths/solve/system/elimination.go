package system

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	lineUp            = wording.Rule("line-up-the-equation")
	matchCoefficients = wording.Rule("match-coefficients")
	addEquations      = wording.Rule("add-equations")
	subtractEquations = wording.Rule("subtract-equations")
	combineMultiples  = wording.Rule("combine-multiples")
	nothingNew        = wording.Rule("no-new-equation")
	letterLeftFree    = wording.Rule("letter-left-free")
	leftOnlyScaled    = wording.Rule("constant-not-scaled")
	sidesMixed        = wording.Rule("sides-combined-differently")
	negativeNotTaken  = wording.Rule("term-not-subtracted")
)

// combination is a way to lose a term: the sum of two equations, each times a number.
type combination struct {
	equations [2]*expr.Node
	sides     [2]algebra.Poly
	times     [2]*big.Rat
	term      algebra.Monomial
}

// combining cancels the term with the given powers, if both equations have one.
func combining(first, second *expr.Node, powers ...algebra.Power) (combination, bool) {
	p, ok := Difference(first)
	q, ok2 := Difference(second)
	a, b := p.Coefficient(powers...), q.Coefficient(powers...)
	if !ok || !ok2 || a.Sign() == 0 || b.Sign() == 0 {
		return combination{}, false
	}
	ratio := new(big.Rat).Quo(a, b)
	times := [2]*big.Rat{new(big.Rat).SetInt(ratio.Denom()), new(big.Rat).SetInt(new(big.Int).Neg(ratio.Num()))}
	return combination{[2]*expr.Node{first, second}, [2]algebra.Poly{p, q}, times, algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: powers}}, true
}

func (c combination) scaled(i int) algebra.Poly { return c.sides[i].Scaled(c.times[i]) }

func (c combination) result() algebra.Poly { return c.scaled(0).Plus(c.scaled(1)) }

// effort grows with the numbers to multiply by. It is 0 where adding is enough, and 1 for subtracting.
func (c combination) effort() int {
	effort := max(0, -c.times[1].Sign())
	for _, v := range c.times {
		if bits := v.Num().BitLen(); bits > 1 {
			effort += 4 + bits
		}
	}
	return effort
}

// elimination takes the combination that leaves the fewest letters, for the least work.
func (l *linear) elimination(pool []*expr.Node, p progress) (step.Step, bool) {
	best, fewest, ok := l.bestCombination(pool, p)
	derived := slices.IndexFunc(p.working, func(e *expr.Node) bool { return !l.isGiven(e) })
	if l.verdict == expr.Infinitely && derived >= 0 && (!ok || fewest > 0) {
		return step.Change(nothingNew, p.working[derived], l.verdict), true
	}
	if l.verdict == expr.Infinitely && !ok {
		return step.Change(letterLeftFree, l.start, l.verdict), true
	}
	if !ok {
		return step.Step{}, false
	}
	if len(best.result()) == 0 {
		return best.step(), true
	}
	for i, e := range best.equations {
		if !IsLinedUp(e) {
			return step.Change(lineUp, e, LinedUp(whole(best.sides[i]))), true
		}
	}
	if l.isPair() && best.effort() > 1 {
		return best.scaling(), true
	}
	return best.step(), true
}

func (l *linear) bestCombination(pool []*expr.Node, p progress) (best combination, fewest int, found bool) {
	const perLetter, unpaired = 10000, 1000
	least := 0
	for i, first := range pool {
		for _, second := range pool[i+1:] {
			for _, letter := range p.unknowns(first) {
				c, ok := combining(first, second, algebra.Power{Letter: letter, Exponent: 1})
				if !ok {
					continue
				}
				result := LinedUp(c.result())
				if len(c.result()) == 0 && l.verdict != expr.Infinitely || slices.ContainsFunc(pool, func(e *expr.Node) bool { return Proportional(e, result) }) {
					continue
				}
				left := p.unknowns(result)
				if len(left) == 0 && len(c.result()) > 0 && !p.contradicts(result) {
					continue // it only repeats a value that has been found
				}
				cost := perLetter*len(left) + c.effort()
				if !slices.ContainsFunc(pool, func(e *expr.Node) bool { return slices.Equal(p.unknowns(e), left) }) {
					cost += unpaired
				}
				if !found || cost < least {
					best, fewest, least, found = c, len(left), cost, true
				}
			}
		}
	}
	return best, fewest, found
}

func (c combination) change(rule *step.Rule, result *expr.Node) step.Step {
	s := step.Change(rule, expr.Join(expr.Commas, c.equations[:]...), result)
	s.C = c.term.Node(expr.Fraction)
	return s
}

// scaling makes the coefficients of the term opposites.
func (c combination) scaling() step.Step {
	if c.times[1].Cmp(big.NewRat(-1, 1)) == 0 {
		c.times = [2]*big.Rat{new(big.Rat).Neg(c.times[0]), big.NewRat(1, 1)}
	}
	var scaled []*expr.Node
	var slips []step.Slip
	for i, e := range c.equations {
		if c.times[i].Cmp(big.NewRat(1, 1)) != 0 {
			scaled = append(scaled, LinedUp(c.scaled(i)))
		}
		const likeliest = 12
		for by := int64(-likeliest); by <= likeliest; by++ {
			slips = append(slips, step.Slipped(leftOnlyScaled, equals(expr.New(expr.Mul, expr.Int(by), e.Args[0]), e.Args[1])))
		}
	}
	s := c.change(matchCoefficients, expr.Join(expr.Commas, scaled...))
	s.Slips = func() []step.Slip { return slips }
	return s
}

// step combines the equations in one go.
func (c combination) step() step.Step {
	rule := combineMultiples
	if effort := c.effort(); effort <= 1 {
		rule = []*step.Rule{addEquations, subtractEquations}[effort]
	}
	s := c.change(rule, LinedUp(c.result()))
	s.Slips = func() []step.Slip {
		right, mixed := s.Result, LinedUp(c.scaled(0).Plus(polynomials.Negated(c.scaled(1))))
		kept := slices.DeleteFunc(c.scaled(0).Plus(polynomials.Negated(c.scaled(1))), func(m algebra.Monomial) bool { return m.Like(c.term) })
		slips := []step.Slip{step.Slipped(sidesMixed, equals(right.Args[0], mixed.Args[1]))}
		if c.times[1].Sign() < 0 {
			slips = append(slips, step.Slipped(negativeNotTaken, equals(LinedUp(kept).Args[0], right.Args[1])))
		}
		return slips
	}
	return s
}
