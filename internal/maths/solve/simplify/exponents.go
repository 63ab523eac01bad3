package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	productRule  = wording.Rule("product-rule-of-exponents")
	quotientRule = wording.Rule("quotient-rule-of-exponents")
	cancelFactor = wording.Rule("cancel-same-factor")
	movePower    = wording.Rule("positive-exponents")

	exponentsMultiplied = wording.Rule("exponents-multiplied")
	exponentsDivided    = wording.Rule("exponents-divided")
	exponentsAddedBelow = wording.Rule("exponents-added-in-a-quotient")
	exponentsReversed   = wording.Rule("exponents-subtracted-backwards")
	basesMultiplied     = wording.Rule("bases-multiplied")
	exponentAsSign      = wording.Rule("negative-exponent-as-sign")
	coefficientMoved    = wording.Rule("coefficient-moved-with-power")
)

// asPower sees anything as a power, whose exponent may be an unwritten 1.
func asPower(n *expr.Node) (base, exponent *expr.Node) {
	if n.Kind == expr.Pow {
		return n.Args[0], n.Args[1]
	}
	return n, expr.Int(1)
}

func isNegative(n *expr.Node) bool {
	return n.IsNumeral() && arithmetic.ValueOf(n).Sign() < 0
}

func opposite(numeral *expr.Node) *expr.Node {
	return step.WriterFor(numeral)(new(big.Rat).Neg(arithmetic.ValueOf(numeral)))
}

func hasNegativeExponent(n *expr.Node) bool {
	return n.Kind == expr.Pow && isNegative(n.Args[1])
}

func sameBase(a, b *expr.Node) bool {
	base, _ := asPower(a)
	other, _ := asPower(b)
	return expr.Equal(base, other) && !base.Is(0) && !base.Is(1)
}

// lawOf joins two powers of one base, by the product rule or, across a bar, the quotient rule.
func lawOf(a, b *expr.Node, across bool) step.Step {
	base, first := asPower(a)
	_, second := asPower(b)
	with := func(kind expr.Kind) *expr.Node { return arithmetic.Raised(base, worked(kind, first, second)) }
	exponent := worked(expr.Add, first, second)
	s := step.Change(productRule, expr.New(expr.Mul, a, b), with(expr.Add))
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(exponentsMultiplied, with(expr.Mul)),
			step.Slipped(basesMultiplied, arithmetic.Raised(expr.New(expr.Mul, base, base), exponent)),
		}
	}
	if across {
		exponent = worked(expr.Sub, first, second)
		s = step.Change(quotientRule, expr.New(expr.Frac, a, b), with(expr.Sub))
		if isNegative(exponent) {
			s.Result = expr.New(expr.Frac, expr.Int(1), arithmetic.Raised(base, opposite(exponent)))
		}
		s.Slips = func() []step.Slip {
			return []step.Slip{
				step.Slipped(exponentsReversed, arithmetic.Raised(base, worked(expr.Sub, second, first))), step.Slipped(exponentsAddedBelow, with(expr.Add)),
				step.Slipped(exponentsDivided, with(expr.Div)), step.Slipped(exponentAsSign, expr.Negate(arithmetic.Raised(base, worked(expr.Sub, second, first)))),
			}
		}
	}
	if across && expr.Equal(a, b) {
		s.Rule, s.Slips = cancelFactor, slipOf(zeroPowerAsZero, expr.Int(0))
		return s
	}
	s.A, s.Effort = base, 5 // so that writing the sum of the exponents is progress
	s.Accepts = func(n *expr.Node) bool { return expr.Equal(n, exponent) }
	return s
}

func slipOf(mistake *step.Rule, result *expr.Node) func() []step.Slip {
	return func() []step.Slip { return []step.Slip{step.Slipped(mistake, result)} }
}

// oneBase joins (2x)^5/(2x)^3 before its brackets are opened.
func oneBase(n *expr.Node) (step.Step, bool) {
	if n.Kind == expr.Neg || !sameBase(n.Args[0], n.Args[1]) || n.Args[0].Kind != expr.Pow && n.Args[1].Kind != expr.Pow {
		return none()
	}
	if base, _ := asPower(n.Args[0]); base.IsSum() && n.Kind == expr.Mul {
		return none()
	}
	return lawOf(n.Args[0], n.Args[1], n.Kind != expr.Mul), true
}

// numberBases joins 2^3 × 2^x before the first becomes 8.
func numberBases(n *expr.Node) (step.Step, bool) {
	return joinPair(n, func(a, b *expr.Node, _ bool) bool {
		base, _ := asPower(a)
		return base.IsNumeral() && sameBase(a, b) && (a.HasKind(expr.Var) || b.HasKind(expr.Var) || isPower(a) && isPower(b) && !isArithmetic(expr.Beside(a, b)))
	})
}

func joinPowers(n *expr.Node) (step.Step, bool) {
	return joinPair(n, arePowersToJoin)
}

// arePowersToJoin leaves brackets that are multiplied for multiplying out.
func arePowersToJoin(a, b *expr.Node, across bool) bool {
	return sameBase(a, b) && !a.IsNumeral() && (across || !a.IsSum() || !b.IsSum())
}

func joinPair(n *expr.Node, together func(a, b *expr.Node, across bool) bool) (step.Step, bool) {
	p := productOf(n)
	i, j, ok := p.pair(together)
	if !ok {
		return none()
	}
	s := lawOf(p.factors()[i], p.factors()[j], p.isBelow(i) != p.isBelow(j))
	s.Put = func(result *expr.Node) *expr.Node { return p.with(result, i, j).node() }
	own := s.Slips
	s.Slips = func() []step.Slip { return append(own(), throughout(p, own())...) }
	return s, true
}

// throughout repeats each slip for every base of the term, as a learner who believes the rule would.
func throughout(p product, slips []step.Slip) []step.Slip {
	var whole []step.Slip
	for _, slip := range slips {
		q := p
		for range p.factors() {
			i, j, ok := q.pair(arePowersToJoin)
			if !ok {
				break
			}
			s := lawOf(q.factors()[i], q.factors()[j], q.isBelow(i) != q.isBelow(j))
			others := s.Slips()
			if k := slices.IndexFunc(others, func(other step.Slip) bool { return other.Mistake == slip.Mistake }); k >= 0 {
				s.Result = others[k].Result
			}
			q = q.with(s.Result, i, j)
		}
		whole = append(whole, step.Slip{Mistake: slip.Mistake, Result: q.node(), Whole: true})
	}
	return whole
}

// negativeExponent moves each power with one to the other side of the bar.
func (c *search) negativeExponent(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	moves := func(f *expr.Node) bool {
		return hasNegativeExponent(f) && (c.thorough || !expr.Equal(f.Args[0], expr.E))
	}
	if c.negativeExponents || !slices.ContainsFunc(p.factors(), moves) {
		return none()
	}
	moved := func(write func(power *expr.Node) *expr.Node) product {
		return p.each(func(_ int, f *expr.Node) *expr.Node {
			if !moves(f) {
				return f
			}
			return write(arithmetic.Raised(f.Args[0], opposite(f.Args[1])))
		})
	}
	result := moved(func(power *expr.Node) *expr.Node { return expr.New(expr.Frac, expr.Int(1), power) })
	s := step.Change(movePower, n, result.node())
	s.Slips = func() []step.Slip {
		slips := []step.Slip{step.Slipped(exponentAsSign, moved(expr.Negate).node())}
		if v := p.coefficient(); v.Sign() != 0 {
			slips = append(slips, step.Slipped(coefficientMoved, result.withCoefficient(v.Inv(v)).node()))
		}
		return slips
	}
	return s, true
}

func isPower(n *expr.Node) bool {
	return n.Kind == expr.Pow
}
