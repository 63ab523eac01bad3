// Package arithmetic works out rational numbers a calculation at a time: whole
// numbers, decimals, fractions, percents, powers and exact roots.
package arithmetic

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// Next finds the next step in an expression with no letters.
func Next(n *expr.Node) (step.Step, bool) {
	if algebra.Fits(n, algebra.MaxDigits) != nil {
		return step.Step{}, false
	}
	o := order{whole: n}
	o.visit(n, 0)
	if o.first == nil {
		return tidyNumber(n)
	}
	s, ok := Calculation(o.first)
	if !ok {
		return step.Step{}, false
	}
	s = s.Inside(n, o.first)
	s.Choice = o.mixed && s.Focus == o.first && o.first != n
	if s.Choice {
		s.Slips = withLeftToRight(s.Slips, n)
	}
	return s, true
}

// order finds the calculation that comes first: the deepest in brackets, then
// powers before products before sums, then from the left.
type order struct {
	whole *expr.Node
	first *expr.Node
	rank  int
	seen  int  // the rank of the last operation seen, ready or not
	mixed bool // there are operations of different ranks
}

const (
	rankSum = iota + 1
	rankProduct
	rankPower
	ranksPerBracket = rankPower
)

// visit reports whether n is a number with nothing left to calculate.
func (o *order) visit(n *expr.Node, depth int) bool {
	if n.IsNumeral() && !o.isDivision(n) {
		return true
	}
	ready := true
	if !FollowsPowerLaw(n) {
		for i, arg := range n.Args {
			ready = o.visit(arg, depth+nesting(n, i)) && ready
		}
	}
	rank := depth*ranksPerBracket + rankOf(n)
	if n.Kind != expr.Neg && n.Kind != expr.Frac {
		o.mixed = o.mixed || o.seen != 0 && o.seen != rank
		o.seen = rank
	}
	if ready && rank > o.rank {
		o.first, o.rank = n, rank
	}
	return false
}

func rankOf(n *expr.Node) int {
	switch n.Kind {
	case expr.Add, expr.Sub:
		return rankSum
	case expr.Mul, expr.Div, expr.Frac:
		return rankProduct
	default:
		return rankPower
	}
}

// nesting is 1 if n's argument i is in brackets, or under a bar that does their job.
func nesting(n *expr.Node, i int) int {
	arg := n.Args[i]
	bracketed := arg.Bracketed || rankOf(arg) < rankOf(n) || rankOf(arg) == rankOf(n) && i > 0 && arg.Kind != expr.Frac
	if bracketed && !arg.IsNumeral() || rankOf(n) == rankPower && n.Kind != expr.Neg || n.Kind == expr.Frac {
		return 1
	}
	return 0
}

// isDivision tells 18/6, which asks to be divided, from the 4/4 of 4/4 + 1/4.
func (o *order) isDivision(n *expr.Node) bool {
	num, den, ok := n.Parts()
	if !ok || !IsFraction(n) || new(big.Int).Rem(num, den).Sign() != 0 {
		return false
	}
	return !o.whole.Has(func(other *expr.Node) bool {
		otherNum, otherDen, ok := other.Parts()
		return ok && other.Kind == expr.Frac && otherDen.CmpAbs(den) == 0 && new(big.Int).Rem(otherNum, den).Sign() != 0
	})
}

// Calculation is the step for one operation on numbers.
func Calculation(n *expr.Node) (step.Step, bool) {
	if FollowsPowerLaw(n) {
		return powerLaw(n), true
	}
	value, err := algebra.Value(n)
	if err != nil || len(n.Args) == 0 || n.Kind == expr.Mixed {
		return step.Step{}, false
	}
	for _, arg := range n.Args {
		if !arg.IsNumeral() {
			return step.Step{}, false
		}
	}
	if s, ok := conversion(n); ok {
		return s, true
	}
	switch n.Kind {
	case expr.Neg:
		return step.Change(opposite, n, step.WriterFor(n)(value)), true
	case expr.Abs:
		return step.Change(absoluteValue, n, step.WriterFor(n)(value)), true
	case expr.Percent:
		return step.Change(percentToDecimal, n, expr.Decimal(value)), true
	case expr.Pow:
		return power(n, value), true
	case expr.Root:
		return root(n, value), true
	case expr.Factorial, expr.Call:
		return step.Step{}, false
	}
	if IsFraction(n.Args[0]) || IsFraction(n.Args[1]) {
		return fractionOperation(n), true
	}
	return numberOperation(n, value), true
}

// ValueOf is for a numeral in a line that has already been sized.
func ValueOf(n *expr.Node) *big.Rat {
	v, err := algebra.Value(n)
	if err != nil {
		return new(big.Rat)
	}
	return v
}
