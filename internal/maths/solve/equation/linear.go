package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
)

var (
	clearFractions  = wording.Rule("clear-fractions")
	gatherLetters   = wording.Rule("gather-letters")
	undoAddition    = wording.Rule("undo-addition")
	undoSubtraction = wording.Rule("undo-subtraction")
	undoProduct     = wording.Rule("undo-multiplication")
	undoNegative    = wording.Rule("undo-negative-multiplication")
	undoQuotient    = wording.Rule("undo-division")
	undoFraction    = wording.Rule("undo-fraction")
	undoMinus       = wording.Rule("undo-minus")
	alwaysOrNever   = wording.Rule("always-or-never")
)

// nextInLinear takes a step in a linear equation or inequality with rational coefficients.
func (p *problem) nextInLinear(line *expr.Node) (step.Step, bool) {
	if s, ok := withoutFractions(line); ok {
		return s, true
	}
	if s, ok := p.tidySides(line); ok {
		return s, true
	}
	s, ok := p.isolateLetter(line)
	if ok && p.valueIn(s.Result) != nil && s.Result.Args[1].Kind == expr.Var {
		s.Result = turned(s.Result)
	}
	return s, ok
}

// tidySides takes a step in multiplying out and collecting the sides of a polynomial relation.
func (p *problem) tidySides(line *expr.Node) (step.Step, bool) {
	for _, side := range line.Args {
		if polynomial.Finished(side) {
			continue
		}
		s, ok := polynomial.Next(side)
		if !ok {
			s, ok = simplify.Next(side, algebra.AnyReal)
		}
		if expanded, err := algebra.Expand(side); !ok && err == nil {
			s, ok = step.Change(openBrackets, side, expanded.Node(p.write)), true
		}
		if ok {
			s.Choice = false
			return s.Inside(line, side), true
		}
	}
	return step.Step{}, false
}

// alwaysOrNever ends a relation from which the letter has gone.
func (p *problem) alwaysOrNever(line *expr.Node) step.Step {
	if algebra.Holds(line) != algebra.Yes {
		return step.Change(alwaysOrNever, line, expr.NoSolution)
	}
	return step.Change(alwaysOrNever, line, expr.AllReals)
}

// isolateLetter takes one step toward the letter standing alone, when both sides are collected.
func (p *problem) isolateLetter(line *expr.Node) (step.Step, bool) {
	left, _ := algebra.Expand(line.Args[0]) // a collected side is a polynomial
	right, _ := algebra.Expand(line.Args[1])
	if left.Degree() < right.Degree() {
		left, right = right, left
	}
	switch {
	case left.Degree() == 0:
		return p.alwaysOrNever(line), true
	case right.Degree() == left.Degree():
		// Taking away the smaller term keeps the letter positive.
		smaller := slices.MinFunc([]algebra.Monomial{right[0], left[0]}, func(a, b algebra.Monomial) int { return a.Coefficient.Cmp(b.Coefficient) })
		return step.Undoing(smaller, step.WriterFor(line)).Step(gatherLetters, line)
	case left.Degree() > 1:
		return step.Step{}, false
	case len(left) == 2:
		rule := undoAddition
		if left[1].Coefficient.Sign() < 0 {
			rule = undoSubtraction
		}
		m := step.Undoing(left[1], step.WriterFor(line))
		s, ok := m.Step(rule, line)
		s.A = m.Operand
		return s, ok
	default:
		return undoCoefficient(line, left[0].Coefficient)
	}
}

func undoCoefficient(line *expr.Node, k *big.Rat) (step.Step, bool) {
	if k.Cmp(big.NewRat(1, 1)) == 0 { // written as 1x
		return simplifiedSide(line)
	}
	rule, m, named := undoing(k, step.WriterFor(line))
	if sign := line.Signs[0]; k.Sign() < 0 && sign != sign.Turned() {
		rule = undoNegative
	}
	s, ok := m.Step(rule, line)
	s.A = named
	return s, ok
}

// undoing picks the move that takes a coefficient away, and the number that its question names.
func undoing(k *big.Rat, write func(*big.Rat) *expr.Node) (*step.Rule, step.Move, *expr.Node) {
	coefficient, inverse := write(k), expr.Fraction(new(big.Rat).Inv(k))
	switch {
	case k.Cmp(big.NewRat(-1, 1)) == 0:
		return undoMinus, step.Move{Operation: "×", Operand: coefficient}, coefficient
	case !arithmetic.IsFraction(coefficient):
		return undoProduct, step.Move{Operation: "÷", Operand: coefficient}, coefficient
	case arithmetic.IsFraction(inverse):
		return undoFraction, step.Move{Operation: "×", Operand: inverse}, coefficient
	default:
		return undoQuotient, step.Move{Operation: "×", Operand: inverse}, inverse
	}
}

func simplifiedSide(line *expr.Node) (step.Step, bool) {
	side := line.Args[slices.IndexFunc(line.Args, func(n *expr.Node) bool { return n.HasKind(expr.Var) })]
	s, ok := polynomial.SimplifiedTerm(side)
	if !ok {
		return step.Step{}, false
	}
	return s.Inside(line, side), true
}
