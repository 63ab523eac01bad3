package analysis

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// MinusInfinity is where the number line starts.
var MinusInfinity = expr.Negate(expr.Infinity)

// Infinite is 1 for ∞, -1 for -∞, and 0 for anything else.
func Infinite(n *expr.Node) int {
	switch {
	case expr.Equal(n, expr.Infinity):
		return 1
	case expr.Equal(n, MinusInfinity):
		return -1
	default:
		return 0
	}
}

func infinity(sign int) *expr.Node {
	return map[int]*expr.Node{1: expr.Infinity, -1: MinusInfinity}[sign]
}

// SameValue compares two values, either of which may be infinite or in words.
func SameValue(a, b *expr.Node) algebra.Truth {
	switch {
	case expr.Equal(a, b):
		return algebra.Yes
	case Infinite(a) != 0, Infinite(b) != 0, a.Kind == expr.Words, b.Kind == expr.Words:
		return algebra.No
	default:
		return algebra.Same(a, b)
	}
}

// approach is a letter on its way to a target, from one side.
type approach struct {
	Variable
	target *expr.Node
	// side is 1 from above and -1 from below.
	side int
	// budget is shared by all of the work on one limit, and depth counts the rules now in use.
	budget *int
	depth  int
}

// approaches lists the sides of a limit on which its function has values. It
// is empty if that cannot be told.
func approaches(limit *expr.Node) []approach {
	const budget = 1500
	target := simplest(limit.Args[2].Bare())
	sides := map[string][]int{"+": {1}, "-": {-1}, "": {1, -1}}[limit.Name]
	if end := Infinite(target); end != 0 {
		sides = []int{-end}
	}
	var all []approach
	for _, side := range sides {
		a := approach{Variable: By(limit.Args[1].Name), target: target, side: side, budget: new(budget)}
		switch a.defines(limit.Args[0]) {
		case algebra.Yes:
			all = append(all, a)
		case algebra.Unknown:
			return nil
		default:
		}
	}
	return all
}

// Limit is the value of a Limit node: a constant, ∞, -∞ or expr.Undefined. It is nil
// if unsure. A function that has values on one side only is approached from that side.
func Limit(limit *expr.Node) *expr.Node {
	var value *expr.Node
	for _, a := range approaches(limit) {
		switch next := a.tend(limit.Args[0]); {
		case next == nil:
			return nil
		case value == nil:
			value = next
		case SameValue(value, next) == algebra.No:
			return expr.Undefined
		case SameValue(value, next) == algebra.Unknown:
			return nil
		}
	}
	return value
}

// LimitOf writes a limit. The side is "+", "-" or empty.
func LimitOf(n *expr.Node, letter string, target *expr.Node, side string) *expr.Node {
	return &expr.Node{Kind: expr.Limit, Name: side, Args: []*expr.Node{n.Bare(), expr.Letter(letter), target}}
}

// defines reports whether what must be positive in n is so, near the target.
func (a approach) defines(n *expr.Node) algebra.Truth {
	for m := range n.All() {
		base, exponent := asPower(m)
		power, err := algebra.Value(exponent)
		switch {
		case normal.IsLogarithm(m):
			base = m.Args[0]
		case isCall(m, "arcsin", "arccos"):
			base = Formula("1 - u^2", m.Args[0])
		case err == nil && power.Denom().Bit(0) == 1:
			continue
		}
		// Other letters are taken to have values for which n does.
		if !a.moves(base) || At(base, a.Letter, a.target).HasKind(expr.Var) {
			continue
		}
		switch a.sign(base) {
		case -1:
			return algebra.No
		case 0:
			return algebra.Unknown
		}
	}
	return algebra.Yes
}

// tend gives what n tends to, or nil.
func (a approach) tend(n *expr.Node) *expr.Node {
	const deepest = 8
	if *a.budget--; *a.budget < 0 || a.depth > deepest || n.Size() > largest/5 {
		return nil
	}
	value, form := a.byLaws(n)
	if form == "" {
		return value
	}
	_, value = a.resolve(n, form, false)
	return value
}

// sign is the sign that n keeps near the target, or 0 if unsure.
func (a approach) sign(n *expr.Node) int {
	value := a.tend(n)
	switch base, exponent := asPower(n); {
	case value == nil:
		return 0
	case !isZero(value):
		return signOf(value)
	case !a.moves(n):
		return 0
	case a.is(n):
		return a.side
	case n.Kind == expr.Abs:
		return a.sign(n.Args[0]) * a.sign(n.Args[0])
	case base != n:
		sign := a.sign(base)
		if power, err := algebra.Value(exponent); err == nil && power.Num().Bit(0) == 0 {
			return sign * sign
		}
		return sign
	case n.Kind == expr.Neg, n.Kind == expr.Mul, isQuotient(n):
		sign := 1
		for _, factor := range factorsOf(n).all() {
			sign *= a.sign(factor)
		}
		return sign
	}
	// What tends to zero is on the side that its slope says.
	slope := a.Derivative(n)
	if a.depth++; slope == nil {
		return 0
	}
	return a.side * a.sign(slope)
}

func signOf(value *expr.Node) int {
	if sign, sure := algebra.Sign(value); sure && Infinite(value) == 0 {
		return sign
	}
	return Infinite(value)
}
