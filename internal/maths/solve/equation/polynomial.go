package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/step"
)

var (
	zeroProduct  = wording.Rule("zero-product")
	toOneSide    = wording.Rule("make-a-side-zero")
	simplerTerms = wording.Rule("simpler-coefficients")

	notZeroProduct = wording.Rule("product-is-not-zero")
	signNotChanged = wording.Rule("moved-without-changing-sign")
)

// zeroProduct sets each factor of a product that is zero to zero.
func (p *problem) zeroProduct(line *expr.Node) (step.Step, bool) {
	faced := facing(line, hasLetter)
	if faced == nil || !faced.Args[1].Is(0) {
		return step.Step{}, false
	}
	core := p.termOf(faced.Args[0]).core
	var cases, flipped []*expr.Node
	for _, f := range core.Factors() {
		if exponent, ok := exponentOf(f); ok && exponent.IsInt() && exponent.Sign() > 0 {
			f = f.Args[0]
		}
		cases = append(cases, equals(f.Bare(), expr.Int(0)))
		if root := p.linearRoot(cases[len(cases)-1]); root != nil {
			flipped = append(flipped, equals(p.x(), expr.Negate(root)))
		}
	}
	if len(cases) < 2 {
		return step.Step{}, false
	}
	s := step.Change(zeroProduct, line, either(distinct(cases)...))
	s.Effort = step.MoveEffort
	if len(flipped) == len(cases) {
		s.Slips = slips(rootSign, either(flipped...))
	}
	return s, true
}

// nextInPolynomial takes a step in a polynomial equation of the second degree or above.
func (p *problem) nextInPolynomial(line *expr.Node) (step.Step, bool) {
	difference, err := algebra.Expand(expr.New(expr.Sub, line.Args...))
	if err != nil {
		return step.Step{}, false
	}
	faced := facing(line, func(side *expr.Node) bool { return !side.Is(0) })
	zeroed := faced.Args[1].Is(0)
	if cores := p.cores(line); len(cores) == 1 && p.peels(cores[0], zeroed, difference.Degree()) {
		if s, ok := p.collect(line); ok {
			return s, true
		}
		if s, ok := p.peel(line); ok {
			return s, true
		}
	}
	if s, ok := p.asSquare(line); ok {
		return s, true
	}
	if zeroed && (p.Method < CompletingTheSquare || difference.Degree() > 2) {
		if s, ok := p.factorSide(line, faced.Args[0]); ok {
			return s, true
		}
	}
	if s, ok := p.tidySides(line); ok {
		return withProductSlip(s, line), true
	}
	switch {
	case difference.Degree() == 2 && p.Method == CompletingTheSquare:
		return p.completeTheSquare(line)
	case !zeroed:
		return p.toOneSide(line)
	}
	if s, ok := p.simplerCoefficients(faced); ok {
		return s, true
	}
	return p.byFormula(line, faced.Args[0])
}

// peels reports whether the one core of an equation is best got on its own.
func (p *problem) peels(core *expr.Node, zeroed bool, degree int) bool {
	switch {
	case core.Kind != expr.Pow:
		return core.IsSum() && zeroed
	case degree > 2:
		return p.Numbers != Complex && p.Method != Factoring
	case core.Args[0].Kind != expr.Var:
		return p.Method != QuadraticFormula || zeroed
	default:
		return p.Method != QuadraticFormula && (p.Method != Factoring || len(p.factorsOf(p.start)) < 2)
	}
}

// factorsOf lists the factors of a polynomial equation's difference, each as often as it occurs.
func (p *problem) factorsOf(relation *expr.Node) []algebra.Poly {
	if relation.Kind != expr.Relation || len(relation.Args) != 2 {
		return nil
	}
	difference, err := algebra.Expand(expr.New(expr.Sub, relation.Args...))
	if err != nil {
		return nil
	}
	factored, _ := polynomials.Factor(difference) // what cannot be factored has no factors to list
	var all []algebra.Poly
	for _, f := range factored.Factors {
		all = append(all, slices.Repeat([]algebra.Poly{f.Poly}, f.Times)...)
	}
	return all
}

// withProductSlip adds to a step the slip of treating (x - 1)(x + 2) = 4 as if the 4 were 0.
func withProductSlip(s step.Step, line *expr.Node) step.Step {
	faced := facing(line, hasLetter)
	factors := slices.DeleteFunc(faced.Args[0].Factors(), func(f *expr.Node) bool { return !hasLetter(f) })
	if len(factors) < 2 || hasLetter(faced.Args[1]) {
		return s
	}
	own := s.Slips
	s.Slips = func() (all []step.Slip) {
		for _, value := range []*expr.Node{faced.Args[1], expr.Int(0)} {
			cases := make([]*expr.Node, len(factors))
			for i, f := range factors {
				cases[i] = equals(f, value)
			}
			all = append(all, step.Slip{Mistake: notZeroProduct, Result: either(cases...), Whole: true})
		}
		if own != nil {
			all = append(all, own()...)
		}
		return all
	}
	return s
}

// toOneSide empties the side that leaves the leading coefficient positive.
func (p *problem) toOneSide(line *expr.Node) (step.Step, bool) {
	faced := line
	difference, err := algebra.Expand(expr.New(expr.Sub, line.Args...))
	if err != nil || len(difference) == 0 {
		return step.Step{}, false
	}
	if difference[0].Coefficient.Sign() < 0 && (hasLetter(line.Args[1]) || !hasLetter(line.Args[0])) {
		faced, difference = turned(line), polynomials.Negated(difference)
	}
	s := step.Change(toOneSide, line, faced.With(difference.Node(p.write), expr.Int(0)))
	s.Effort, s.Move = step.MoveEffort, &step.Move{Operation: "-", Operand: faced.Args[1]}
	if size, minus := faced.Args[1].WithoutMinus(); minus {
		s.Move = &step.Move{Operation: "+", Operand: size}
	}
	s.Slips = func() []step.Slip {
		wrong := []*expr.Node{faced.With(expr.New(expr.Add, faced.Args...), expr.Int(0))}
		for _, t := range faced.Args[1].Terms() {
			wrong = append(wrong, faced.With(expr.New(expr.Add, s.Result.Args[0], expr.Beside(expr.Int(2), t.Signed())), expr.Int(0)))
		}
		return slips(signNotChanged, wrong...)()
	}
	return s, true
}

// simplerCoefficients clears the fractions from "polynomial = 0".
func (p *problem) simplerCoefficients(line *expr.Node) (step.Step, bool) {
	side, err := algebra.Expand(line.Args[0])
	if err != nil {
		return step.Step{}, false
	}
	bottom := big.NewInt(1)
	for _, m := range side {
		bottom = algebra.LCM(bottom, m.Coefficient.Denom())
	}
	if bottom.BitLen() == 1 {
		return step.Step{}, false
	}
	return step.Move{Operation: "×", Operand: expr.Whole(bottom)}.Step(simplerTerms, line)
}

// factorSide takes a step in factoring the side that is set against zero, if it has factors.
func (p *problem) factorSide(line, side *expr.Node) (step.Step, bool) {
	if len(p.factorsOf(line)) < 2 {
		return step.Step{}, false
	}
	if s, ok := p.simplerCoefficients(line.With(side, expr.Int(0))); ok {
		return s, true
	}
	s, ok := factor.Next(side)
	if !ok {
		return step.Step{}, false
	}
	return s.Inside(line, side), true
}
