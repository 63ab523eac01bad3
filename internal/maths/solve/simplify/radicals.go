package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	takeOut        = wording.Rule("simplify-radical")
	exactRoot      = wording.Rule("root-of-a-power")
	splitRoot      = wording.Rule("root-of-a-quotient")
	rootOfRoot     = wording.Rule("root-of-a-root")
	undoRoot       = wording.Rule("power-of-a-root")
	factorInside   = wording.Rule("factor-what-is-inside")
	notReal        = wording.Rule("root-is-not-real")
	absoluteOfTerm = wording.Rule("absolute-value-of-a-term")

	rootNotTaken  = wording.Rule("factor-not-rooted")
	partsSwapped  = wording.Rule("inside-and-outside-swapped")
	rootOfTerms   = wording.Rule("root-of-each-term")
	exponentRoot  = wording.Rule("root-of-the-exponent")
	minusTakenOut = wording.Rule("minus-taken-out-of-root")
)

// highestIndex is beyond any root in school work.
const highestIndex = 60

func (c *search) root(n *expr.Node) (step.Step, bool) {
	if index, ok := smallWhole(n.Args[1], highestIndex); !ok || index < 2 {
		return c.arguments(n)
	}
	return firstOf(n, c.rootOfNegative, c.takeOutPowers, c.arguments, rootOfQuotient, nestedRoot, perfectRadicand)
}

func indexOf(root *expr.Node) int64 {
	index, _ := smallWhole(root.Args[1], highestIndex)
	return index
}

func rootLike(root, radicand *expr.Node) *expr.Node {
	return expr.New(expr.Root, radicand.Bare(), root.Args[1])
}

// rootsOfTerms is what a learner makes of a line by taking the root of each term under a root.
func rootsOfTerms(line *expr.Node) []step.Slip {
	faulty := line.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind != expr.Root || !n.Args[0].IsSum() {
			return nil
		}
		terms := n.Args[0].Terms()
		for i, t := range terms {
			terms[i].Node = rootLike(n, t.Node)
		}
		return expr.Sum(terms)
	})
	if faulty == line {
		return nil
	}
	return []step.Slip{{Mistake: rootOfTerms, Result: faulty, Whole: true}}
}

// isEvenRootOfNegative finds √-4, which is not real.
func isEvenRootOfNegative(n *expr.Node) bool {
	if n.Kind != expr.Root || indexOf(n)%2 != 0 || n.Args[0].HasKind(expr.Var) {
		return false
	}
	sign, sure := algebra.Sign(n.Args[0])
	return sure && sign < 0
}

func (c *search) rootOfNegative(n *expr.Node) (step.Step, bool) {
	if !isEvenRootOfNegative(n) || !c.finished(n.Args[0]) {
		return none()
	}
	size := rootLike(n, worked(expr.Sub, expr.Int(0), n.Args[0]))
	s := step.Change(notReal, n, expr.NotReal)
	if !c.realOnly && indexOf(n) == 2 {
		s = step.Change(imaginaryRoot, n, expr.Beside(expr.I, size))
		if v, err := algebra.Value(size); err == nil {
			s.Result = productOf(expr.I).withCoefficient(v).node()
		}
	}
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(minusTakenOut, expr.Negate(size)), step.Slipped(minusTakenOut, size)}
	}
	return s, true
}

// takeOutPowers takes the root of each factor that has an exact one.
func (c *search) takeOutPowers(n *expr.Node) (step.Step, bool) {
	p, index := productOf(n.Args[0]), indexOf(n)
	_, _, repeats := p.pair(func(a, b *expr.Node, _ bool) bool { return !a.IsNumeral() && sameBase(a, b) })
	if len(p.bottom) > 0 || repeats || isEvenRootOfNegative(n) || slices.ContainsFunc(p.top, c.isUnready) {
		return none()
	}
	outside, inside := product{negative: p.negative && index%2 == 1}, product{negative: p.negative && index%2 == 0}
	for _, f := range p.top {
		out, in := c.splitFactor(f, index)
		outside, inside = outside.times(productOf(out)), inside.times(productOf(in))
	}
	out, in := outside.withNumbersJoined().node(), inside.withNumbersJoined().node()
	if out.Is(1) || in.Is(0) {
		return none()
	}
	if in.Is(1) {
		s := step.Change(exactRoot, n, out)
		if base, exponent := asPower(n.Args[0]); exponent.IsWhole() {
			s.Slips = slipOf(exponentRoot, arithmetic.Raised(base, rootLike(n, exponent)))
		}
		return s, true
	}
	beside := func(out, in *expr.Node) *expr.Node { return productOf(out).times(productOf(rootLike(n, in))).node() }
	perfect := worked(expr.Pow, out, n.Args[1])
	s := step.Change(takeOut, n, beside(out, in))
	s.Words = map[string]string{"perfect": perfectPower(index)}
	s.Effort = max(2, 10-len(p.top)) // so that splitting the radicand into factors is progress
	s.Accepts = func(m *expr.Node) bool { return isPerfectFactor(m, n) }
	s.Working = func() string {
		return step.Chain(n, expr.New(expr.Mul, rootLike(n, perfect), rootLike(n, in)), s.Result)
	}
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(rootNotTaken, beside(perfect, in)), step.Slipped(partsSwapped, beside(in, out))}
	}
	return s, true
}

// isPerfectFactor reports whether m divides what is under the root, and has an exact root. A smaller one than the largest will do.
func isPerfectFactor(m, root *expr.Node) bool {
	left := worked(expr.Div, root.Args[0], m)
	exact := normal.Simplify(rootLike(root, m), algebra.Positive)
	return !m.Is(1) && !m.Is(0) && !exact.HasKind(expr.Root) && !exact.HasKind(expr.Const) && !left.HasKind(expr.Frac) && !left.Has((*expr.Node).IsDecimal) && !m.HasKind(expr.Frac)
}

// isUnready reports whether a factor of a radicand needs work before its root can be taken.
func (c *search) isUnready(f *expr.Node) bool {
	base, exponent := asPower(f)
	return isNegative(base) || base.Has(isImaginaryUnit) || len(productOf(base).factors()) > 1 ||
		base.Kind == expr.Pow || base.Kind == expr.Root || !c.finished(base) || !c.finished(exponent) || isNegative(exponent)
}

func perfectPower(index int64) string {
	switch index {
	case 2:
		return "perfect square"
	case 3:
		return "perfect cube"
	default:
		return "perfect power of the index"
	}
}

// splitFactor gives what comes out from under a root, and what stays.
func (c *search) splitFactor(f *expr.Node, index int64) (out, in *expr.Node) {
	base, exponent := asPower(f)
	if isArithmetic(f) {
		if root, err := algebra.Value(expr.New(expr.Root, f, expr.Int(index))); err == nil {
			return step.WriterFor(f)(root), expr.Int(1)
		}
		v, err := algebra.Value(f)
		if err != nil || !v.IsInt() || v.Sign() <= 0 {
			return expr.Int(1), f
		}
		root := productOf(normal.Simplify(expr.New(expr.Root, expr.Fraction(v), expr.Int(index)), c.assume)).coefficient()
		return expr.Fraction(root), worked(expr.Div, f, arithmetic.Raised(expr.Fraction(root), expr.Int(index)))
	}
	if !exponent.IsWhole() {
		return expr.Int(1), f
	}
	times, left := new(big.Int).DivMod(exponent.Val.Num(), big.NewInt(index), new(big.Int))
	out = arithmetic.Raised(base, expr.Whole(times))
	if index%2 == 0 && times.Bit(0) == 1 && !c.positive(base) {
		out = expr.New(expr.Abs, out)
	}
	return out, arithmetic.Raised(base, expr.Whole(left))
}

func rootOfQuotient(n *expr.Node) (step.Step, bool) {
	p := productOf(n.Args[0])
	if len(p.bottom) == 0 || slices.ContainsFunc(p.bottom, (*expr.Node).IsSum) {
		return none()
	}
	top := product{negative: p.negative, top: p.top}.node()
	if !top.Is(1) {
		top = rootLike(n, top)
	}
	return step.Change(splitRoot, n, expr.New(expr.Frac, top, rootLike(n, row(p.bottom)))), true
}
