package equation

import (
	"math/big"
	"slices"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	useFormula    = wording.Rule("quadratic-formula")
	leadingOne    = wording.Rule("lead-with-a-plain-square")
	lettersLeft   = wording.Rule("letters-apart-from-numbers")
	addTheSquare  = wording.Rule("add-to-complete-the-square")
	writeAsSquare = wording.Rule("write-the-side-as-a-square")

	minusBLost      = wording.Rule("minus-b-lost")
	bottomNot2a     = wording.Rule("bottom-of-formula-wrong")
	discriminantOff = wording.Rule("sign-in-discriminant")
	notHalved       = wording.Rule("coefficient-not-halved")
)

var formula = sync.OnceValue(func() *expr.Node { return task.Maths("(-b ± sqrt(b^2 - 4ac))/(2a)") })

// coefficients gives a, b and c of a quadratic expression.
func (p *problem) coefficients(side *expr.Node) (map[string]*expr.Node, bool) {
	c, ok := polynomials.Coefficients(side, p.letter)
	if !ok || len(c) != 3 {
		return nil, false
	}
	value := func(n *expr.Node) *expr.Node { return p.worked(simplest(n)) }
	return map[string]*expr.Node{"a": value(c[2]), "b": value(c[1]), "c": value(c[0])}, true
}

// byFormula asks for the formula, and then for it with the coefficients put in.
func (p *problem) byFormula(line, side *expr.Node) (step.Step, bool) {
	given, ok := p.coefficients(side)
	if !ok {
		return step.Step{}, false
	}
	a, b, c := given["a"], given["b"], given["c"]
	fourAC := expr.New(expr.Mul, expr.New(expr.Mul, expr.Int(4), a), c)
	discriminant, twoA := expr.New(expr.Sub, arithmetic.Raised(b, expr.Int(2)), fourAC), expr.New(expr.Mul, expr.Int(2), a)
	roots := func(front, under, bottom *expr.Node) *expr.Node {
		return equals(p.x(), expr.New(expr.Frac, expr.New(expr.PlusMinus, front, rootOf(under, 2)), bottom))
	}
	s := step.Change(useFormula, line, roots(negated(b), discriminant, twoA))
	s.Effort, s.Accepts = step.MoveEffort, isQuadraticFormula
	s.Slips = func() []step.Slip {
		short := expr.New(expr.PlusMinus, negated(b), expr.New(expr.Frac, rootOf(discriminant, 2), twoA))
		return slices.Concat(
			slips(minusBLost, roots(b, discriminant, twoA))(),
			slips(bottomNot2a, roots(negated(b), discriminant, a), roots(negated(b), discriminant, expr.Int(2)), equals(p.x(), short))(),
			slips(discriminantOff, roots(negated(b), expr.New(expr.Add, arithmetic.Raised(b, expr.Int(2)), fourAC), twoA),
				roots(negated(b), expr.New(expr.Sub, expr.Negate(arithmetic.Raised(b, expr.Int(2))), fourAC), twoA))(),
		)
	}
	return s, true
}

// quadraticWithConstants takes a quadratic whose coefficients are not all rational to the formula.
func (p *problem) quadraticWithConstants(line *expr.Node) (step.Step, bool) {
	given, ok := p.coefficients(expr.New(expr.Sub, line.Args...))
	if !ok {
		return step.Step{}, false
	}
	if line.Args[1].Is(0) {
		return p.byFormula(line, line.Args[0])
	}
	side := sum([]term{{given["a"], arithmetic.Raised(p.x(), expr.Int(2))}, {given["b"], p.x()}, {k: given["c"]}})
	return moving(toOneSide, step.Move{Operation: "-", Operand: line.Args[1]}, line, equals(side, expr.Int(0))), true
}

func isQuadraticFormula(claim *expr.Node) bool {
	if claim.IsEquation() && claim.Args[0].Kind == expr.Var {
		claim = claim.Args[len(claim.Args)-1]
	}
	return solution.Equivalent(formula(), claim, algebra.AnyReal) == algebra.Yes
}

// completeTheSquare takes a step toward x² + bx + (b/2)² = k, in an equation whose sides are collected.
func (p *problem) completeTheSquare(line *expr.Node) (step.Step, bool) {
	square := algebra.Power{Letter: p.letter, Exponent: 2}
	faced := facing(line, func(side *expr.Node) bool { return side.Has(func(n *expr.Node) bool { return n.Kind == expr.Pow }) })
	if faced == nil {
		return step.Step{}, false
	}
	left, _ := algebra.Expand(faced.Args[0]) // a collected side is a polynomial
	right, _ := algebra.Expand(faced.Args[1])
	if away := right.Plus(polynomials.Negated(polynomials.Constant(right.Coefficient()))).Plus(polynomials.Constant(left.Coefficient())); len(away) > 0 {
		m := step.Move{Operation: "-", Operand: away.Node(p.write)}
		if len(away) == 1 {
			m = step.Undoing(away[0], p.write)
		}
		return m.Step(lettersLeft, faced)
	}
	if a := left.Coefficient(square); a.Cmp(big.NewRat(1, 1)) != 0 {
		_, m, _ := undoing(a, p.write)
		return m.Step(leadingOne, faced)
	}
	b := left.Coefficient(algebra.Power{Letter: p.letter, Exponent: 1})
	whole := new(big.Rat).Mul(b, b)
	corner := p.write(new(big.Rat).Quo(whole, big.NewRat(4, 1)))
	s, ok := step.Move{Operation: "+", Operand: corner}.Step(addTheSquare, faced)
	// The number to add is the answer to the first question, and no multiplier.
	s.Move, s.A = nil, faced.Args[0]
	s.Accepts = func(claim *expr.Node) bool { return algebra.Same(claim, corner) == algebra.Yes }
	return s, ok
}

// asSquare writes x² + 6x + 9 = 5 as (x + 3)² = 5, whoever completed the square.
func (p *problem) asSquare(line *expr.Node) (step.Step, bool) {
	faced := facing(line, hasLetter)
	side, other := faced.Args[0], faced.Args[1]
	poly, err := algebra.Expand(side)
	if err != nil || hasLetter(other) || len(side.Terms()) != 3 || len(poly) != 3 || poly.Degree() != 2 ||
		p.Method != CompletingTheSquare && (other.Is(0) || p.Method == Factoring || p.Method == QuadraticFormula) {
		return step.Step{}, false
	}
	front, err := algebra.Value(rootOf(expr.Fraction(poly[0].Coefficient), 2))
	if err != nil {
		return step.Step{}, false
	}
	binomial := func(back *big.Rat) *expr.Node {
		return arithmetic.Raised(sum([]term{{p.write(front), p.x()}, {k: p.write(back)}}), expr.Int(2))
	}
	unhalved := new(big.Rat).Quo(poly[1].Coefficient, front)
	back := new(big.Rat).Quo(unhalved, big.NewRat(2, 1))
	s := step.Change(writeAsSquare, side, binomial(back))
	s.Slips = slips(notHalved, binomial(unhalved))
	return s.Inside(line, side), new(big.Rat).Mul(back, back).Cmp(poly[2].Coefficient) == 0
}
