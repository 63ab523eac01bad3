package solve

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	clearFractions  = worded("clear-fractions")
	gatherLetters   = worded("gather-letters")
	undoAddition    = worded("undo-addition")
	undoSubtraction = worded("undo-subtraction")
	undoProduct     = worded("undo-multiplication")
	undoNegative    = worded("undo-negative-multiplication")
	undoQuotient    = worded("undo-division")
	undoFraction    = worded("undo-fraction")
	undoMinus       = worded("undo-minus")
	alwaysOrNever   = worded("always-or-never")
)

// linear is the topic of one linear equation or inequality in one letter.
type linear struct {
	*Problem
	solutions algebra.Set
}

func (l linear) finished(line *expr.Node) bool {
	switch line.Kind {
	case expr.Words:
		return true
	case expr.Tuple:
		return !slices.ContainsFunc(line.Args, func(end *expr.Node) bool { return !end.HasKind(expr.Const) && !isTidyNumber(end) })
	case expr.Relation:
		left, right := line.Args[0], line.Args[1]
		return left.Kind == expr.Var && isTidyNumber(right) || right.Kind == expr.Var && isTidyNumber(left)
	default:
		return false
	}
}

func (l linear) next(line *expr.Node) (Step, bool) {
	if line.Kind != expr.Relation {
		return Step{}, false
	}
	if step, ok := withoutFractions(line); ok {
		return step, true
	}
	for _, side := range line.Args {
		if !isCollected(side) {
			step, ok := tidy(side)
			if !ok {
				return Step{}, false
			}
			step.choice = false
			return step.inside(line, side), true
		}
	}
	step, ok := l.isolate(line)
	if ok && l.finished(step.result) && step.result.Kind == expr.Relation && step.result.Args[1].Kind == expr.Var {
		step.result = expr.Relate(step.result.Args[1], step.result.Signs[0].Turned(), step.result.Args[0])
	}
	return step, ok
}

// isolate takes one step toward the letter standing alone, when both sides are collected.
func (l linear) isolate(line *expr.Node) (Step, bool) {
	left, _ := algebra.Expand(line.Args[0]) // a collected side is a polynomial
	right, _ := algebra.Expand(line.Args[1])
	if left.Degree() < right.Degree() {
		left, right = right, left
	}
	switch {
	case left.Degree() == 0:
		if len(l.solutions) == 0 {
			return change(alwaysOrNever, line, expr.NoSolution), true
		}
		return change(alwaysOrNever, line, expr.AllReals), true
	case right.Degree() == left.Degree():
		// Taking away the smaller term keeps the letter positive.
		smaller := slices.MinFunc([]algebra.Monomial{right[0], left[0]}, func(a, b algebra.Monomial) int { return a.Coefficient.Cmp(b.Coefficient) })
		return undoing(smaller, writerFor(line)).step(gatherLetters, line)
	case left.Degree() > 1:
		return Step{}, false
	case len(left) == 2:
		rule := undoAddition
		if left[1].Coefficient.Sign() < 0 {
			rule = undoSubtraction
		}
		m := undoing(left[1], writerFor(line))
		step, ok := m.step(rule, line)
		step.a = m.operand
		return step, ok
	default:
		return undoCoefficient(line, left[0].Coefficient)
	}
}

func undoCoefficient(line *expr.Node, k *big.Rat) (Step, bool) {
	coefficient := writerFor(line)(k)
	inverse := expr.Fraction(new(big.Rat).Inv(k))
	rule, m := undoProduct, move{"÷", coefficient}
	switch {
	case k.Cmp(big.NewRat(1, 1)) == 0: // written as 1x
		return simplifiedSide(line)
	case k.Cmp(big.NewRat(-1, 1)) == 0:
		rule, m = undoMinus, move{"×", coefficient}
	case isFraction(coefficient) && !isFraction(inverse):
		rule, m, coefficient = undoQuotient, move{"×", inverse}, inverse
	case isFraction(coefficient):
		rule, m = undoFraction, move{"×", inverse}
	}
	if k.Sign() < 0 && !line.IsEquation() {
		rule = undoNegative
	}
	step, ok := m.step(rule, line)
	step.a = coefficient
	return step, ok
}

func simplifiedSide(line *expr.Node) (Step, bool) {
	side := line.Args[slices.IndexFunc(line.Args, func(n *expr.Node) bool { return n.HasKind(expr.Var) })]
	step, ok := simplifiedTerm(side)
	if !ok {
		return Step{}, false
	}
	return step.inside(line, side), true
}

// share is a term seen as a number times the rest, which is a monomial's letters or a bracket.
type share struct {
	algebra.Monomial
	bracket *expr.Node
}

func shareOf(t expr.Term) (share, bool) {
	if m, ok := termValue(t); ok {
		return share{Monomial: m}, true
	}
	n, negative := t.Node.WithoutMinus()
	var s share
	switch {
	case n.Kind == expr.Frac && n.Args[1].IsWhole():
		s.Coefficient, s.bracket = new(big.Rat).Inv(n.Args[1].Val), n.Args[0]
	case n.Kind == expr.Mul && isTidyNumber(n.Args[0]):
		s.Coefficient, s.bracket = valueOf(n.Args[0]), n.Args[1]
	default:
		return s, false
	}
	if negative != t.Minus {
		s.Monomial = s.Scaled(big.NewRat(-1, 1))
	}
	return s, isSumOfLetters(s.bracket) && isCollected(s.bracket)
}

// withoutFractions multiplies through by the lowest common denominator, where
// that is easier than working with the fractions.
func withoutFractions(line *expr.Node) (Step, bool) {
	var sides [2][]share
	denominator := big.NewInt(1)
	fractions, onLetter, onBracket := 0, false, false
	for i, side := range line.Args {
		for _, t := range side.Terms() {
			s, ok := shareOf(t)
			if !ok || t.Node.Has((*expr.Node).IsDecimal) {
				return Step{}, false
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
		return Step{}, false
	}
	step, ok := move{"×", expr.Whole(denominator)}.step(clearFractions, line)
	by := new(big.Rat).SetInt(denominator)
	step.result = line.With(scaledShares(sides[0], by), scaledShares(sides[1], by))
	step.accepts = multipleOf(denominator)
	return step, ok
}

func scaledShares(shares []share, by *big.Rat) *expr.Node {
	var terms []expr.Term
	for _, s := range shares {
		t := expr.TermOf(s.Scaled(by).Node(expr.Fraction))
		switch {
		case s.bracket == nil:
			terms = append(terms, t)
		case t.Node.Is(1) && !t.Minus:
			terms = append(terms, spliced(s.bracket.Bare())...)
		case t.Node.Is(1):
			terms = append(terms, expr.Term{Minus: true, Node: s.bracket})
		default:
			terms = append(terms, expr.Term{Minus: t.Minus, Node: expr.Beside(t.Node, s.bracket)})
		}
	}
	return expr.Sum(terms)
}
