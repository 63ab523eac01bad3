package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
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

// linear is one linear equation or inequality in one letter.
type linear struct {
	start     *expr.Node
	letter    string
	solutions algebra.Set
}

func (l linear) finished(line *expr.Node) bool {
	switch line.Kind {
	case expr.Words:
		return true
	case expr.Tuple:
		return !slices.ContainsFunc(line.Args, func(end *expr.Node) bool { return !end.HasKind(expr.Const) && !arithmetic.IsTidy(end) })
	case expr.Relation:
		left, right := line.Args[0], line.Args[1]
		return left.Kind == expr.Var && arithmetic.IsTidy(right) || right.Kind == expr.Var && arithmetic.IsTidy(left)
	default:
		return false
	}
}

func (l linear) next(line *expr.Node) (step.Step, bool) {
	if line.Kind != expr.Relation {
		return step.Step{}, false
	}
	if s, ok := withoutFractions(line); ok {
		return s, true
	}
	for _, side := range line.Args {
		if !polynomial.Finished(side) {
			s, ok := polynomial.Next(side)
			if !ok {
				return step.Step{}, false
			}
			s.Choice = false
			return s.Inside(line, side), true
		}
	}
	s, ok := l.isolate(line)
	if ok && l.finished(s.Result) && s.Result.Kind == expr.Relation && s.Result.Args[1].Kind == expr.Var {
		s.Result = expr.Relate(s.Result.Args[1], s.Result.Signs[0].Turned(), s.Result.Args[0])
	}
	return s, ok
}

// isolate takes one step toward the letter standing alone, when both sides are collected.
func (l linear) isolate(line *expr.Node) (step.Step, bool) {
	left, _ := algebra.Expand(line.Args[0]) // a collected side is a polynomial
	right, _ := algebra.Expand(line.Args[1])
	if left.Degree() < right.Degree() {
		left, right = right, left
	}
	switch {
	case left.Degree() == 0:
		if len(l.solutions) == 0 {
			return step.Change(alwaysOrNever, line, expr.NoSolution), true
		}
		return step.Change(alwaysOrNever, line, expr.AllReals), true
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
	coefficient := step.WriterFor(line)(k)
	inverse := expr.Fraction(new(big.Rat).Inv(k))
	rule, m := undoProduct, step.Move{Operation: "÷", Operand: coefficient}
	switch {
	case k.Cmp(big.NewRat(1, 1)) == 0: // written as 1x
		return simplifiedSide(line)
	case k.Cmp(big.NewRat(-1, 1)) == 0:
		rule, m = undoMinus, step.Move{Operation: "×", Operand: coefficient}
	case arithmetic.IsFraction(coefficient) && !arithmetic.IsFraction(inverse):
		rule, m, coefficient = undoQuotient, step.Move{Operation: "×", Operand: inverse}, inverse
	case arithmetic.IsFraction(coefficient):
		rule, m = undoFraction, step.Move{Operation: "×", Operand: inverse}
	}
	if k.Sign() < 0 && !line.IsEquation() {
		rule = undoNegative
	}
	s, ok := m.Step(rule, line)
	s.A = coefficient
	return s, ok
}

func simplifiedSide(line *expr.Node) (step.Step, bool) {
	side := line.Args[slices.IndexFunc(line.Args, func(n *expr.Node) bool { return n.HasKind(expr.Var) })]
	s, ok := polynomial.SimplifiedTerm(side)
	if !ok {
		return step.Step{}, false
	}
	return s.Inside(line, side), true
}

// share is a term seen as a number times the rest, which is a monomial's letters or a bracket.
type share struct {
	algebra.Monomial
	bracket *expr.Node
}

func shareOf(t expr.Term) (share, bool) {
	if m, ok := polynomial.TermValue(t); ok {
		return share{Monomial: m}, true
	}
	n, negative := t.Node.WithoutMinus()
	var s share
	switch {
	case n.Kind == expr.Frac && n.Args[1].IsWhole():
		s.Coefficient, s.bracket = new(big.Rat).Inv(n.Args[1].Val), n.Args[0]
	case n.Kind == expr.Mul && arithmetic.IsTidy(n.Args[0]):
		s.Coefficient, s.bracket = arithmetic.ValueOf(n.Args[0]), n.Args[1]
	default:
		return s, false
	}
	if negative != t.Minus {
		s.Monomial = s.Scaled(big.NewRat(-1, 1))
	}
	return s, polynomial.IsSumOfLetters(s.bracket) && polynomial.Finished(s.bracket)
}

// withoutFractions multiplies through by the lowest common denominator, where
// that is easier than working with the fractions.
func withoutFractions(line *expr.Node) (step.Step, bool) {
	var sides [2][]share
	denominator := big.NewInt(1)
	fractions, onLetter, onBracket := 0, false, false
	for i, side := range line.Args {
		for _, t := range side.Terms() {
			s, ok := shareOf(t)
			if !ok || t.Node.Has((*expr.Node).IsDecimal) {
				return step.Step{}, false
			}
			sides[i] = append(sides[i], s)
			if !s.Coefficient.IsInt() {
				fractions++
				denominator = algebra.LCM(denominator, s.Coefficient.Denom())
				onLetter, onBracket = onLetter || s.Degree() > 0, onBracket || s.bracket != nil
			}
		}
	}
	if !onBracket && (!onLetter || fractions < 2 || len(sides[0])+len(sides[1]) < 3) {
		return step.Step{}, false
	}
	s, ok := step.Move{Operation: "×", Operand: expr.Whole(denominator)}.Step(clearFractions, line)
	by := new(big.Rat).SetInt(denominator)
	s.Result = line.With(scaledShares(sides[0], by), scaledShares(sides[1], by))
	s.Accepts = arithmetic.MultipleOf(denominator)
	return s, ok
}

func scaledShares(shares []share, by *big.Rat) *expr.Node {
	var terms []expr.Term
	for _, s := range shares {
		t := expr.TermOf(s.Scaled(by).Node(expr.Fraction))
		switch {
		case s.bracket == nil:
			terms = append(terms, t)
		case t.Node.Is(1) && !t.Minus:
			terms = append(terms, polynomial.Spliced(s.bracket.Bare())...)
		case t.Node.Is(1):
			terms = append(terms, expr.Term{Minus: true, Node: s.bracket})
		default:
			terms = append(terms, expr.Term{Minus: t.Minus, Node: expr.Beside(t.Node, s.bracket)})
		}
	}
	return expr.Sum(terms)
}
