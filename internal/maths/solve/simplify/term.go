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
	multiplyNumbers = wording.Rule("multiply-coefficients")
	divideNumbers   = wording.Rule("divide-coefficients")
	oneFraction     = wording.Rule("term-as-one-fraction")
	tidyTerm        = wording.Rule("tidy-term")

	numbersAdded      = wording.Rule("coefficients-added")
	numbersSubtracted = wording.Rule("coefficients-subtracted")
)

// term simplifies a product or a quotient. Some laws are best used before the factors are worked on.
func (c *search) term(n *expr.Node) (step.Step, bool) {
	return firstOf(n,
		oneBase, numberBases, cancelFactorials, conjugatesBelow, c.multiplyRoots, c.divideRoots,
		c.eachFactor, c.numbers, mixedRoots, joinPowers, c.negativeExponent,
		c.conjugate, c.distribute, c.rationalise, cancelCommonFactor, changeBaseBack)
}

func (c *search) eachFactor(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	for _, f := range p.factors() {
		visit := c.visit
		if f.Kind == expr.Pow && !isArithmetic(f) && !f.Args[0].IsSum() {
			visit = c.power // its negative exponent waits until like bases are joined
		}
		if f.IsNumeral() {
			continue
		}
		if s, ok := visit(f); ok {
			return then(s.Inside(n, f), neat), true
		}
	}
	return none()
}

// neat puts a term's factors in order, where that takes no calculation.
func neat(n *expr.Node) *expr.Node {
	p := productOf(n)
	if _, _, repeats := p.pair(arePowersToJoin); !repeats && !isArithmetic(n) && hasPlainNumbers(n, p) && bars(n) <= 1 {
		return p.node()
	}
	return n
}

// bars counts the fraction bars of a term. A ÷ counts double, since it never stays.
func bars(n *expr.Node) int {
	count := 0
	switch n.Kind {
	case expr.Div:
		count = 2
	case expr.Frac:
		count = 1
	case expr.Neg, expr.Mul:
	default:
		return 0
	}
	for _, arg := range n.Args {
		count += bars(arg)
	}
	return count
}

// hasPlainNumbers reports whether a term has at most a number on top and one below, with nothing to cancel.
func hasPlainNumbers(n *expr.Node, p product) bool {
	top, bottom := only(p.top, (*expr.Node).IsNumeral), only(p.bottom, (*expr.Node).IsNumeral)
	switch {
	case len(top) > 1 || len(bottom) > 1 || p.coefficient().Sign() == 0:
		return false
	case len(top) == 1 && top[0].Kind != expr.Num:
		return false
	case len(top) == 1 && top[0].Is(1) && len(p.top) > 1: // but (1/2)x will do
		first, _ := n.Factors()[0].WithoutMinus()
		return first.IsNumeral() && first.Kind == expr.Frac && !bottom[0].Is(1)
	case len(bottom) == 0:
		return true
	default:
		return arithmetic.IsTidy(expr.New(expr.Frac, row(top), bottom[0])) || len(top) == 0 && bottom[0].IsDecimal()
	}
}

// isInOrder reports whether a term's sign and number stand in front. After a root, as in √2 × 5, will do too.
func isInOrder(n *expr.Node, p product) bool {
	size, negative := n.WithoutMinus()
	if size.Kind == expr.Frac && !negative {
		top, _ := size.Args[0].WithoutMinus()
		size = size.With(top, size.Args[1])
	}
	if first := size.Factors()[0]; first.Kind == expr.Frac && !negative {
		top, _ := first.Args[0].WithoutMinus()
		size = size.Replace(first, first.With(top, first.Args[1]))
	}
	place := slices.IndexFunc(p.top, (*expr.Node).IsNumeral)
	return !hasSign(size) && (place <= 0 || p.top[place-1].Kind == expr.Root)
}

func hasSign(n *expr.Node) bool {
	return n.Kind == expr.Neg || (n.Kind == expr.Mul || n.Kind == expr.Frac) && slices.ContainsFunc(n.Args, hasSign)
}

// numbers makes one fraction of a term, and one number of its numbers.
func (c *search) numbers(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	if slices.ContainsFunc(p.bottom, func(f *expr.Node) bool { return f.Is(0) }) {
		c.stuck = true
		return none()
	}
	top, bottom := only(p.top, (*expr.Node).IsNumeral), only(p.bottom, (*expr.Node).IsNumeral)
	several := len(without(slices.Concat(top, bottom), func(f *expr.Node) bool { return f.Is(1) })) > 1
	switch plain := hasPlainNumbers(n, p); {
	case isQuotientOfFractions(n) || bars(n) > 1 && len(p.rest().bottom) > 0 && n.Kind != expr.Div:
		return step.Change(oneFraction, n, p.node()), true
	case !plain && several:
		return joinNumbers(n, p, top, bottom), true
	case n.Kind == expr.Div:
		return step.Change(oneFraction, n, p.node()), true
	case !plain || bars(n) > 1 || !isInOrder(n, p):
		return step.Change(tidyTerm, n, p.withNumbersJoined().node()), true
	default:
		return none()
	}
}

func isQuotientOfFractions(n *expr.Node) bool {
	return (n.Kind == expr.Div || n.Kind == expr.Frac) && bars(n.Args[1]) > 0
}

func joinNumbers(n *expr.Node, p product, top, bottom []*expr.Node) step.Step {
	s := step.Change(multiplyNumbers, n, p.withNumbersJoined().node())
	if len(bottom) > 0 {
		s.Rule = divideNumbers
	}
	s.Accepts = step.Numbers(func(v *big.Rat) bool { return v.Cmp(p.coefficient()) == 0 })
	s.Slips = func() []step.Slip {
		mistake, terms := numbersAdded, []expr.Term{}
		for i, f := range slices.Concat(top, bottom) {
			if terms = append(terms, expr.Term{Minus: i >= len(top), Node: f}); i >= len(top) {
				mistake = numbersSubtracted
			}
		}
		return []step.Slip{step.Slipped(mistake, p.withCoefficient(arithmetic.ValueOf(expr.Sum(terms))).node())}
	}
	return s
}

// worked does a small calculation that is not worth a step, such as adding exponents.
func worked(kind expr.Kind, a, b *expr.Node) *expr.Node {
	if kind == expr.Mul {
		return normal.Simplify(expr.Beside(a, b), algebra.AnyReal)
	}
	return normal.Simplify(expr.New(kind, a, b), algebra.AnyReal)
}
