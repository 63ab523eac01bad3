package equation

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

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
