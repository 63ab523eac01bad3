package equation

import (
	"math"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	commonBase      = wording.Rule("write-with-a-common-base")
	equateExponents = wording.Rule("equate-exponents")
	takeLogarithms  = wording.Rule("take-logarithms")
	alwaysPositive  = wording.Rule("power-is-always-positive")

	basesIgnored  = wording.Rule("exponents-equated-across-bases")
	dividedByBase = wording.Rule("power-undone-by-dividing")
)

func isExponential(n *expr.Node) bool {
	return n.Kind == expr.Pow && !hasLetter(n.Args[0]) && hasLetter(n.Args[1])
}

// power is a constant base to an exponent that may hold the letter.
type power struct{ base, exponent *expr.Node }

// powersOf reads a side as a product of powers of positive constants.
func (p *problem) powersOf(n *expr.Node) ([]power, bool) {
	switch {
	case n.Kind == expr.Call && n.Name == "exp":
		return []power{{expr.E, n.Args[0].Bare()}}, true
	case n.Kind == expr.Pow && (hasLetter(n) || expr.Equal(n.Args[0], expr.E)):
		inner, ok := p.powersOf(n.Args[0])
		for i := range inner {
			inner[i].exponent = times(inner[i].exponent, n.Args[1].Bare())
		}
		return inner, ok && (!hasLetter(n.Args[0]) || !hasLetter(n.Args[1]))
	case !hasLetter(n):
		sign, sure := algebra.Sign(n)
		return []power{{n.Bare(), expr.Int(1)}}, sure && sign > 0
	case n.Kind == expr.Mul, isQuotient(n):
		first, ok := p.powersOf(n.Args[0])
		second, ok2 := p.powersOf(n.Args[1])
		for i := range second {
			if isQuotient(n) {
				second[i].exponent = negated(second[i].exponent)
			}
		}
		return append(first, second...), ok && ok2
	default:
		return nil, false
	}
}

func (p *problem) isPowers(side *expr.Node) bool {
	_, ok := p.powersOf(side)
	return ok
}

// nextInExponentials gets a power on each side, and then the letter out of the exponents.
func (p *problem) nextInExponentials(line *expr.Node) (step.Step, bool) {
	cores := p.cores(line)
	if len(cores) == 0 || count(cores, p.isPowers) < len(cores) || len(p.onLeft(line)) > 2 {
		return step.Step{}, false
	}
	if len(cores) == 1 {
		if s, ok := p.isolate(line, cores[0]); ok {
			return s, true
		}
	} else if s, ok := p.clearBeside(line, cores[0]); ok {
		return s, true
	}
	faced := facing(line, hasLetter)
	left, ok := p.powersOf(faced.Args[0])
	right, ok2 := p.powersOf(faced.Args[1])
	if !ok || !ok2 {
		if k := p.termOf(faced.Args[0]).k; isNegative(k) {
			return p.clearCoefficient(line, p.termOf(faced.Args[0]).core)
		}
		return step.Change(alwaysPositive, faced, expr.NoSolution), ok
	}
	s, ok := p.byCommonBase(faced, left, right)
	if !ok {
		s = step.Change(takeLogarithms, faced, equals(logarithmOf(left, right), logarithmOf(right, left)))
	}
	s.Effort = step.MoveEffort
	if len(left) == 1 && len(right) == 1 && s.Rule != equateExponents {
		s.Slips = slips(basesIgnored, equals(left[0].exponent, right[0].exponent))
		if !hasLetter(faced.Args[1]) {
			s.Slips = slips(dividedByBase, equals(left[0].exponent, expr.New(expr.Frac, faced.Args[1], left[0].base)))
		}
	}
	return s, true
}

// byCommonBase writes both sides as powers of one base, and then compares the exponents.
func (p *problem) byCommonBase(line *expr.Node, left, right []power) (step.Step, bool) {
	a, b := line.Args[0], line.Args[1]
	if a.Kind == expr.Pow && b.Kind == expr.Pow && expr.Equal(a.Args[0], b.Args[0]) && !hasLetter(a.Args[0]) {
		return step.Change(equateExponents, line, equals(a.Args[1].Bare(), b.Args[1].Bare())), true
	}
	own := left[max(0, slices.IndexFunc(left, func(f power) bool { return hasLetter(f.exponent) }))].base
	for _, base := range []*expr.Node{own, leastBase(own)} {
		u, ok := exponentIn(base, left)
		v, ok2 := exponentIn(base, right)
		if ok && ok2 && (base != own || !v.HasKind(expr.Frac) || leastBase(own) == own) {
			return step.Change(commonBase, line, equals(expr.New(expr.Pow, base, u), expr.New(expr.Pow, base, v))), true
		}
	}
	return step.Step{}, false
}

// leastBase gives 2 for 8 or 1/4, and the base itself if it is no power of a simpler one.
func leastBase(base *expr.Node) *expr.Node {
	v, err := algebra.Value(base)
	if err != nil {
		if base.Kind == expr.Root {
			return leastBase(base.Args[0])
		}
		return base
	}
	const highestPower = 20
	for index := highestPower; index > 1; index-- {
		if root, err := algebra.Value(rootOf(base, index)); err == nil && root.Cmp(v) != 0 { // 0, 1 and -1 are their own roots
			return leastBase(expr.Fraction(root))
		}
	}
	if v.Sign() > 0 && v.Cmp(big.NewRat(1, 1)) < 0 {
		return expr.Fraction(new(big.Rat).Inv(v))
	}
	return base
}

// exponentIn writes a product of powers as one exponent of a base.
func exponentIn(base *expr.Node, powers []power) (*expr.Node, bool) {
	var terms []expr.Term
	for _, f := range powers {
		k, ok := rationalLog(f.base, base)
		if !ok {
			return nil, false
		}
		if k.Sign() != 0 {
			terms = append(terms, expr.Term{Node: times(expr.Fraction(k), f.exponent)})
		}
	}
	if len(terms) == 0 {
		return expr.Int(0), true
	}
	return signedSum(terms), true
}

// rationalLog finds the simple fraction that a base must be raised to, to make n.
func rationalLog(n, base *expr.Node) (*big.Rat, bool) {
	const largestBottom, largestTop, slack = 12, 1000, 1e-9
	f, ok := algebra.Float(expr.New(expr.Frac, expr.Function("ln", n), expr.Function("ln", base)))
	for bottom := 1.0; bottom <= largestBottom && (ok || n.Is(1)); bottom++ {
		if top := math.Round(f * bottom); math.Abs(f*bottom-top) < slack && math.Abs(top) < largestTop {
			return big.NewRat(int64(top), int64(bottom)), algebra.Same(arithmetic.Raised(n, expr.Int(int64(bottom))), arithmetic.Raised(base, expr.Int(int64(top)))) == algebra.Yes
		}
	}
	return nil, false
}

// logarithmOf is the logarithm of one side: to base 10 if that is all that either side raises, and otherwise natural.
func logarithmOf(side, other []power) *expr.Node {
	name, own := "log", expr.Int(10)
	if slices.ContainsFunc(slices.Concat(side, other), func(f power) bool { return hasLetter(f.exponent) && !f.base.Is(10) }) {
		name, own = "ln", expr.E
	}
	var terms []term
	for _, f := range side {
		t := term{expr.Function(name, f.base), f.exponent}
		if k, ok := rationalLog(f.base, own); ok {
			t.k = expr.Fraction(k)
		}
		if !hasLetter(f.exponent) {
			t = term{k: times(f.exponent, t.k)}
		} else if size, minus := f.exponent.WithoutMinus(); minus {
			t = term{negated(t.k), size}
		}
		terms = append(terms, t)
	}
	return sum(terms)
}
