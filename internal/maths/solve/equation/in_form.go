package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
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
		if k := p.ratio(high.core, raised(low.core, 2)); k != nil {
			return low.core, sum([]term{{p.product(high.k, k), raised(u, 2)}, {low.k, u}, {k: rest}})
		}
		if k := p.ratio(high.core, raised(low.core, -1)); k != nil && isExponential(low.core) {
			return low.core, sum([]term{{low.k, raised(u, 2)}, {rest, u}, {k: p.product(high.k, k)}})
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
			rest := make([]term, len(terms))
			for i, u := range terms {
				rest[i] = term{u.k, divided(u.core, common)}
			}
			if poly, err := algebra.Expand(sum(rest)); err == nil && poly.Degree() > 0 {
				s := step.Change(commonCore, line, equals(expr.Beside(common, poly.Node(p.write)), expr.Int(0)))
				return s, true
			}
		}
	}
	return step.Step{}, false
}

// divided divides a core by one of its factors, or by a lower power of the same thing.
func divided(core, by *expr.Node) *expr.Node {
	factors := core.Factors()
	for i, f := range factors {
		high, ok := exponentOf(f)
		low, ok2 := exponentOf(by)
		switch {
		case expr.Equal(f, by):
			factors[i] = expr.Int(1)
		case ok && ok2 && expr.Equal(f.Args[0], by.Args[0]):
			factors[i] = expr.New(expr.Pow, f.Args[0], expr.New(expr.Sub, expr.Fraction(high), expr.Fraction(low)))
		default:
			continue
		}
		return productOf(factors)
	}
	return expr.New(expr.Frac, core, by)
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
