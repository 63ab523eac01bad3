package equation

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	crossMultiply     = wording.Rule("cross-multiply")
	clearDenominators = wording.Rule("clear-denominators")

	straightAcross = wording.Rule("multiplied-straight-across")
	termLeftOut    = wording.Rule("term-left-unmultiplied")
	bottomsDropped = wording.Rule("denominators-dropped")
)

// dividesByLetter reports whether the letter is in a denominator, outside any root or function.
func dividesByLetter(n *expr.Node) bool {
	switch exponent, isPower := exponentOf(n); {
	case isQuotient(n) && hasLetter(n.Args[1]):
		return true
	case isPower && exponent.IsInt():
		return exponent.Sign() < 0 && hasLetter(n) || dividesByLetter(n.Args[0])
	case n.Kind == expr.Pow, n.Kind == expr.Root, n.Kind == expr.Call, n.Kind == expr.Abs:
		return false
	default:
		return slices.ContainsFunc(n.Args, dividesByLetter)
	}
}

// clearDenominators gets the letter out of the bottom of every fraction. That may bring in roots to be checked.
func (p *problem) clearDenominators(line *expr.Node) (step.Step, bool) {
	if !dividesByLetter(line) || p.isPowers(line.Args[0]) && p.isPowers(line.Args[1]) {
		return step.Step{}, false
	}
	left, right := line.Args[0], line.Args[1]
	a, b := topAndBottom(left)
	c, d := topAndBottom(right)
	proportion := !b.Is(1) && !d.Is(1) && !slices.ContainsFunc([]*expr.Node{a, b, c, d}, dividesByLetter)
	if s, ok := p.byCommonDenominator(line); ok && (!proportion || shareAFactor(b, d)) {
		return s, true
	}
	if b.Is(1) && d.Is(1) {
		if i := slices.IndexFunc(p.cores(line), dividesByLetter); i >= 0 {
			return p.clearBeside(line, p.cores(line)[i])
		}
		return step.Step{}, false
	}
	s := step.Change(crossMultiply, line, equals(times(a, d), times(c, b)))
	s.Effort, s.Slips = step.MoveEffort, slips(straightAcross, equals(times(a, c), times(b, d)), equals(times(a, b), times(c, d)))
	return s, true
}

func topAndBottom(side *expr.Node) (top, bottom *expr.Node) {
	size, minus := side.WithoutMinus()
	switch {
	case !isQuotient(size):
		return side, expr.Int(1)
	case minus:
		return negated(size.Args[0].Bare()), size.Args[1].Bare()
	default:
		return size.Args[0].Bare(), size.Args[1].Bare()
	}
}

func shareAFactor(a, b *expr.Node) bool {
	first, err := algebra.Expand(a)
	second, err2 := algebra.Expand(b)
	if err != nil || err2 != nil {
		return false
	}
	common, err := polynomials.GCD(first, second)
	return err == nil && common.Degree() > 0
}

// times writes a product with its numbers multiplied and put first, and its brackets left shut.
func times(a, b *expr.Node) *expr.Node {
	k := big.NewRat(1, 1)
	var factors []*expr.Node
	for _, f := range slices.Concat(a.Factors(), b.Factors()) {
		if size, minus := f.WithoutMinus(); minus {
			f, k = size, k.Neg(k)
		}
		if v, err := algebra.Value(f); err == nil {
			k.Mul(k, v)
		} else {
			factors = append(factors, f)
		}
	}
	slices.SortStableFunc(factors, func(f, g *expr.Node) int { return len(f.Bare().Terms()) - len(g.Bare().Terms()) })
	number := step.WriterFor(expr.Beside(a, b))(k)
	if len(factors) == 0 || k.Sign() == 0 {
		return number
	}
	size, minus := number.WithoutMinus()
	product := productOf(append([]*expr.Node{size}, factors...)).Bare()
	if minus {
		return expr.Negate(product)
	}
	return product
}

// fraction is a term as one polynomial over another, both with whole coefficients.
type fraction struct{ top, bottom algebra.Poly }

func fractionOf(n *expr.Node) (fraction, bool) {
	top, bottom, err := polynomials.Quotient(n)
	if err != nil || len(top) == 0 {
		return fraction{top, bottom}, err == nil
	}
	above, top := polynomials.Primitive(top)
	below, bottom := polynomials.Primitive(bottom)
	k := new(big.Rat).Quo(above, below)
	return fraction{top.Scaled(new(big.Rat).SetInt(k.Num())), bottom.Scaled(new(big.Rat).SetInt(k.Denom()))}, true
}

// byCommonDenominator multiplies each term of a rational equation by the lowest common denominator.
func (p *problem) byCommonDenominator(line *expr.Node) (step.Step, bool) {
	written := slices.Concat(line.Args[0].Bare().Terms(), line.Args[1].Bare().Terms())
	fractions := make([]fraction, len(written))
	common, number := polynomials.Constant(big.NewRat(1, 1)), big.NewInt(1)
	for i, t := range written {
		f, ok := fractionOf(t.Node)
		if !ok {
			return step.Step{}, false
		}
		content, bottom := polynomials.Primitive(f.bottom)
		multiple, err := polynomials.LCM(common, bottom)
		if err != nil {
			return step.Step{}, false
		}
		_, common = polynomials.Primitive(multiple)
		fractions[i], number = f, algebra.LCM(number, new(big.Int).Abs(content.Num()))
	}
	common = common.Scaled(new(big.Rat).SetInt(number))
	cleared, tops := slices.Clone(written), slices.Clone(written)
	for i, f := range fractions {
		rest, _, _ := polynomials.Divide(common, f.bottom) // a common multiple divides exactly
		tops[i].Node = f.top.Node(expr.Fraction)
		cleared[i].Node = times(tops[i].Node, inFactors(rest))
	}
	relate := func(terms []expr.Term) *expr.Node {
		split := len(line.Args[0].Bare().Terms())
		return equals(signedSum(terms[:split]), signedSum(terms[split:]))
	}
	s := step.Change(clearDenominators, line, relate(cleared))
	s.Move, s.Effort = &step.Move{Operation: "×", Operand: inFactors(common)}, step.MoveEffort
	s.Accepts = func(claim *expr.Node) bool { return algebra.Same(claim, s.Move.Operand) == algebra.Yes }
	s.Slips = func() []step.Slip {
		var all []step.Slip
		for i, f := range fractions {
			if missed := slices.Clone(cleared); f.bottom.Degree() == 0 {
				missed[i] = written[i]
				all = append(all, step.Slipped(termLeftOut, relate(missed)))
			}
		}
		return append(all, step.Slipped(bottomsDropped, relate(tops)))
	}
	return s, true
}

func inFactors(poly algebra.Poly) *expr.Node {
	if factored, err := polynomials.Factor(poly); err == nil && poly.Degree() > 0 {
		return factored.Node()
	}
	return poly.Node(expr.Fraction)
}

// signedSum joins terms whose nodes may start with a minus sign of their own.
func signedSum(terms []expr.Term) *expr.Node {
	var joined []expr.Term
	for _, t := range terms {
		own := expr.TermOf(t.Node)
		if own.Minus = own.Minus != t.Minus; own.Node.IsSum() && !own.Minus {
			joined = append(joined, sum([]term{{k: own.Node}}).Terms()...)
		} else {
			joined = append(joined, own)
		}
	}
	for i, t := range joined[1:] {
		if !t.Minus {
			joined[i+1] = expr.TermOf(t.Node)
		}
	}
	return expr.Sum(joined)
}
