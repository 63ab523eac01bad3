package system

import (
	"maps"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

func equals(left, right *expr.Node) *expr.Node { return expr.Relate(left, expr.Eq, right) }

func isPlainEquation(n *expr.Node) bool { return n.IsEquation() && len(n.Args) == 2 }

// Difference is an equation's left side less its right, if that is a polynomial.
func Difference(equation *expr.Node) (algebra.Poly, bool) {
	if !isPlainEquation(equation) {
		return nil, false
	}
	p, err := algebra.Expand(expr.New(expr.Sub, equation.Args...))
	return p, err == nil
}

// Proportional reports whether one polynomial equation is the other, rearranged or scaled.
func Proportional(a, b *expr.Node) bool {
	p, ok := Difference(a)
	q, ok2 := Difference(b)
	if !ok || !ok2 || len(p) != len(q) {
		return false
	}
	return len(p) == 0 || polynomials.Equal(p.Scaled(q[0].Coefficient), q.Scaled(p[0].Coefficient))
}

// LinedUp writes p = 0 with the letters on the left and the number on the right.
func LinedUp(p algebra.Poly) *expr.Node {
	constant := new(big.Rat).Neg(p.Coefficient())
	return equals(p.Plus(polynomials.Constant(constant)).Node(expr.Fraction), expr.Fraction(constant))
}

// IsLinedUp reports whether an equation has letter terms on the left, a number on the right, and only whole numbers.
func IsLinedUp(equation *expr.Node) bool {
	p, ok := Difference(equation)
	if !ok || !polynomials.Equal(p, whole(p)) || !isSimplest(equation.Args[0]) || !isValue(equation.Args[1]) {
		return false
	}
	return !equation.HasKind(expr.Frac) && !slices.ContainsFunc(equation.Args[0].Terms(), func(t expr.Term) bool { return !t.Node.HasKind(expr.Var) })
}

// whole clears a polynomial's denominators.
func whole(p algebra.Poly) algebra.Poly { return p.Scaled(denominators(p)) }

// denominators is the lowest common denominator of some terms.
func denominators(p []algebra.Monomial) *big.Rat {
	multiple := big.NewInt(1)
	for _, m := range p {
		multiple = algebra.LCM(multiple, m.Coefficient.Denom())
	}
	return new(big.Rat).SetInt(multiple)
}

func coefficient(p algebra.Poly, letter string) *big.Rat {
	return p.Coefficient(algebra.Power{Letter: letter, Exponent: 1})
}

func has(n *expr.Node, letter string) bool { return slices.Contains(n.Letters(), letter) }

func isSimplest(n *expr.Node) bool { return simplify.Finished(n, algebra.EitherWay) }

func isValue(n *expr.Node) bool { return !n.HasKind(expr.Var) && isSimplest(n) }

// subjectOf splits "y = 2x + 1", either way round. The value is nil unless a letter stands alone.
func subjectOf(equation *expr.Node) (letter string, value *expr.Node) {
	if !isPlainEquation(equation) {
		return "", nil
	}
	for i, side := range equation.Args {
		if side.Kind == expr.Var && !has(equation.Args[1-i], side.Name) {
			return side.Name, equation.Args[1-i]
		}
	}
	return "", nil
}

// Ends shortens "x = 8/2 = 4" to "x = 4". It fails if the sides that it drops are not equal to the last.
func Ends(claim *expr.Node) (*expr.Node, bool) {
	if !claim.IsEquation() {
		return claim, true
	}
	last := claim.Args[len(claim.Args)-1]
	differs := func(side *expr.Node) bool { return algebra.Same(side, last) != algebra.Yes }
	return equals(claim.Args[0], last), !slices.ContainsFunc(claim.Args[1:len(claim.Args)-1], differs)
}

// differs is the standing of a wrong equation, which a slip explains if it gives the same one.
func differs(claim *expr.Node) task.Standing {
	return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool {
		return slices.ContainsFunc(faulty.Items(), func(item *expr.Node) bool { return Proportional(item, claim) })
	}}
}

// About words a step on one equation as if that were the whole line.
func About(s step.Step, equation *expr.Node, letter string) step.Step {
	words := map[string]string{"line": step.Dollars(equation), "x": step.Dollars(expr.Letter(letter))}
	maps.Copy(words, s.Words)
	s.Words = words
	return s
}
