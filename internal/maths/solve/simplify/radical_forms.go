package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

// perfectRadicand finds the square in √(x² + 6x + 9).
func perfectRadicand(n *expr.Node) (step.Step, bool) {
	f, ok := factored(n.Args[0])
	ok = ok && !slices.ContainsFunc(f.Factors, func(f polynomials.Prime) bool { return int64(f.Times)%indexOf(n) != 0 })
	if !ok {
		return none()
	}
	return step.Change(factorInside, n.Args[0], f.Node()).Inside(n, n.Args[0]), true
}

// factored factors a sum of letters, if that splits it and brings out no minus sign.
func factored(n *expr.Node) (polynomials.Factored, bool) {
	if !polynomial.IsSumOfLetters(n) {
		return polynomials.Factored{}, false
	}
	p, err := algebra.Expand(n)
	if err != nil {
		return polynomials.Factored{}, false
	}
	f, err := polynomials.Factor(p)
	return f, err == nil && f.Content.Sign() > 0 && f.Content.IsInt() && len(f.Factors) > 0 && !f.Node().IsSum()
}

func nestedRoot(n *expr.Node) (step.Step, bool) {
	inner := n.Args[0]
	if inner.Kind != expr.Root || indexOf(inner) == 0 {
		return none()
	}
	return step.Change(rootOfRoot, n, expr.New(expr.Root, inner.Args[0], expr.Int(indexOf(n)*indexOf(inner)))), true
}

// powerOfRoot undoes (√5)², and takes any other whole power inside.
func powerOfRoot(n *expr.Node) (step.Step, bool) {
	root, exponent := asPower(n)
	if root.Kind != expr.Root || indexOf(root) < 2 || !exponent.IsWhole() || exponent.Is(0) || isEvenRootOfNegative(root) {
		return none()
	}
	times := new(big.Rat).Quo(exponent.Val, root.Args[1].Val)
	if times.IsInt() {
		return step.Change(undoRoot, n, arithmetic.Raised(root.Args[0], expr.Fraction(times))), true
	}
	return step.Change(undoRoot, n, rootLike(root, arithmetic.Raised(root.Args[0], exponent))), true
}

// numberAsRoot writes 8^(1/2) as a root, because that can be simplified. 5^(1/2) stays.
func (c *search) numberAsRoot(n *expr.Node) (step.Step, bool) {
	base, exponent := asPower(n)
	if !base.IsNumeral() || !arithmetic.IsFraction(exponent) || isNegative(exponent) {
		return none()
	}
	e := arithmetic.ValueOf(exponent)
	root := expr.New(expr.Root, base.Bare(), expr.Whole(e.Denom()))
	reduces := productOf(normal.Tidy(root)).coefficient().Num().BitLen() > 1 || !c.numberPowers && e.Cmp(big.NewRat(1, 1)) > 0
	if indexOf(root) == 0 || !isEvenRootOfNegative(root) && !reduces {
		return none()
	}
	return step.Change(toRadical, n, arithmetic.Raised(root, expr.Whole(e.Num()))), true
}

// absoluteValue takes out of the bars whatever has a known sign.
func (c *search) absoluteValue(n *expr.Node) (step.Step, bool) {
	result := normal.Simplify(n, c.assume)
	stays := result.Kind == expr.Abs || productOf(n.Args[0]).coefficient().Cmp(big.NewRat(1, 1)) == 0 && result.HasKind(expr.Abs)
	return step.Change(absoluteOfTerm, n, result), !stays || result.Kind == expr.Abs && n.Args[0].Kind == expr.Neg
}
