package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	factorInForm = wording.Rule("factor-in-form")
	solveInForm  = wording.Rule("solve-in-form")
	commonCore   = wording.Rule("factor-out-a-power")
)

// standIn is the letter for which a quadratic in form is a plain quadratic.
const standIn = "#u"

// inForm sees an equation as a quadratic in one of its cores, as e^(2x) - e^x - 6 = 0 is in e^x.
func (p *problem) inForm(line *expr.Node) (core, quadratic *expr.Node) {
	if line.Kind != expr.Relation || len(line.Args) != 2 {
		return nil, nil
	}
	terms := p.onLeft(line)
	cored := slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.core == nil })
	if len(cored) != 2 {
		return nil, nil
	}
	rest := sum(slices.DeleteFunc(terms, func(t term) bool { return t.core != nil }))
	u := expr.Letter(standIn)
	for i, low := range cored {
		high := cored[1-i]
		if low.core.Kind == expr.Var {
			continue
		}
		if k := p.ratio(high.core, arithmetic.Raised(low.core, expr.Int(2))); k != nil {
			return low.core, sum([]term{{p.product(high.k, k), arithmetic.Raised(u, expr.Int(2))}, {low.k, u}, {k: rest}})
		}
		if k := p.ratio(high.core, arithmetic.Raised(low.core, expr.Int(-1))); k != nil && isExponential(low.core) {
			return low.core, sum([]term{{low.k, arithmetic.Raised(u, expr.Int(2))}, {rest, u}, {k: p.product(high.k, k)}})
		}
	}
	return nil, nil
}

// quadraticInForm factors such an equation, or finds the core's values at once if it has no factors.
func (p *problem) quadraticInForm(line *expr.Node) (step.Step, bool) {
	core, quadratic := p.inForm(line)
	if core == nil {
		return p.factorOutPower(line)
	}
	if core.Kind == expr.Root && core.Args[1].Is(2) && !slices.ContainsFunc(line.Args, func(side *expr.Node) bool { return side.Is(0) }) {
		return step.Step{}, false // such as √x = x - 2, which is simpler squared
	}
	var s step.Step
	if poly, err := algebra.Expand(quadratic); err == nil && len(p.factorsOf(equals(quadratic, expr.Int(0)))) == 2 {
		factored, _ := polynomials.Factor(poly) // it has just been factored
		s = step.Change(factorInForm, line, equals(factored.Node().Substitute(map[string]*expr.Node{standIn: core}), expr.Int(0)))
	} else {
		values, err := solution.Of(equals(quadratic, expr.Int(0)), standIn)
		if err != nil {
			return step.Step{}, false
		}
		s = step.Change(solveInForm, line, values.Inequalities(standIn).Substitute(map[string]*expr.Node{standIn: core}))
	}
	s.A, s.Effort = core, step.MoveEffort
	return s, true
}

// factorOutPower takes out what every term holds, as in x·e^x - 2e^x = 0 or x^(4/3) - 4x^(1/3) = 0.
func (p *problem) factorOutPower(line *expr.Node) (step.Step, bool) {
	terms := p.onLeft(line)
	if len(terms) < 2 || slices.ContainsFunc(terms, func(t term) bool { return t.core == nil }) {
		return step.Step{}, false
	}
	for _, t := range terms {
		for _, common := range t.core.Factors() {
			if rest, ok := p.dividedBy(terms, common); ok && hasLetter(rest) {
				return step.Change(commonCore, line, equals(expr.Beside(common, rest), expr.Int(0))), true
			}
		}
	}
	return step.Step{}, false
}

// dividedBy takes a factor out of each term, if each holds it or a higher power of the same thing.
func (p *problem) dividedBy(terms []term, common *expr.Node) (*expr.Node, bool) {
	rest := make([]term, len(terms))
	for i, t := range terms {
		factors := t.core.Factors()
		j := slices.IndexFunc(factors, func(f *expr.Node) bool { return divided(f, common) != nil })
		if j < 0 {
			return nil, false
		}
		factors[j] = divided(factors[j], common)
		if rest[i] = (term{t.k, productOf(factors)}); rest[i].core.Is(1) {
			rest[i].core = nil
		}
	}
	return sum(rest), true
}

// divided gives what is left of a factor when another is taken out of it, or nil if no whole power is.
func divided(factor, by *expr.Node) *expr.Node {
	if expr.Equal(factor, by) {
		return expr.Int(1)
	}
	high, ok := exponentOf(factor)
	low, isPower := exponentOf(by)
	if isPower {
		by = by.Args[0]
	} else {
		low = big.NewRat(1, 1)
	}
	if !ok || !expr.Equal(factor.Args[0], by) {
		return nil
	}
	if left := new(big.Rat).Sub(high, low); left.IsInt() && left.Sign() > 0 {
		return arithmetic.Raised(by, expr.Int(left.Num().Int64()))
	}
	return nil
}

func productOf(factors []*expr.Node) *expr.Node {
	product := expr.Int(1)
	for _, f := range factors {
		if product.Is(1) {
			product = f
		} else if !f.Is(1) {
			product = expr.Beside(product, f)
		}
	}
	return product
}
