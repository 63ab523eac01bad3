package factor

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	findPair    = wording.Rule("factor-by-pair")
	splitMiddle = wording.Rule("split-middle-term")
	likeLetter  = wording.Rule("factor-bracket-as-letter")

	signsInBrackets = wording.Rule("signs-in-factors")
	pairSum         = wording.Rule("pair-has-wrong-sum")
	pairProduct     = wording.Rule("pair-has-wrong-product")
	productOnly     = wording.Rule("brackets-miss-middle-term")
	sumOnly         = wording.Rule("brackets-miss-last-term")
	leadIgnored     = wording.Rule("leading-coefficient-ignored")
	partnersSwapped = wording.Rule("numbers-in-wrong-brackets")
	letterLost      = wording.Rule("second-letter-lost")
)

// quadraticForm orders three terms as au², buv and cv², whatever u and v are.
func quadraticForm(terms []algebra.Monomial) (first, middle, last algebra.Monomial, ok bool) {
	if len(terms) != 3 {
		return first, middle, last, false
	}
	for i, m := range terms {
		if ends := slices.Delete(slices.Clone(terms), i, i+1); m.Times(m).Like(ends[0].Times(ends[1])) {
			return ends[0], m, ends[1], true
		}
	}
	return first, middle, last, false
}

// pair finds two numbers with a product and a sum, the smaller in size first.
func pair(product, total *big.Rat) (p, q *big.Rat, ok bool) {
	half := new(big.Rat).Mul(total, big.NewRat(1, 2))
	square := new(big.Rat).Mul(half, half)
	gap, ok := root(algebra.Monomial{Coefficient: square.Sub(square, product)}, 2)
	if !ok {
		return nil, nil, false
	}
	p, q = new(big.Rat).Sub(half, gap.Coefficient), new(big.Rat).Add(half, gap.Coefficient)
	if total.Sign() < 0 {
		return q, p, true
	}
	return p, q, true
}

// quadratic is au² + buv + cv², where p and q have the product ac and the sum b.
type quadratic struct {
	sum
	u, v          []algebra.Power
	a, b, c, p, q *big.Rat
}

func (s sum) trinomial() (step.Step, bool) {
	first, middle, last, ok := quadraticForm(standard(s.terms))
	if !ok {
		return step.Step{}, false
	}
	u, v, ok := roots(algebra.Monomial{Coefficient: one, Powers: first.Powers}, algebra.Monomial{Coefficient: one, Powers: last.Powers}, 2)
	t := quadratic{sum: s, u: u.Powers, v: v.Powers, a: first.Coefficient, b: middle.Coefficient, c: last.Coefficient}
	if !ok || !isOne(t.a) && !isWhole(s.terms) {
		return step.Step{}, false
	}
	if t.p, t.q, ok = pair(new(big.Rat).Mul(t.a, t.c), t.b); !ok {
		return step.Step{}, false
	}
	parts := []algebra.Monomial{{Coefficient: t.p, Powers: middle.Powers}, {Coefficient: t.q, Powers: middle.Powers}}
	var next step.Step
	switch {
	case s.standIns != nil:
		return step.Change(likeLetter, s.node, t.brackets(t.factors())), true
	case isOne(t.a):
		next = step.Change(findPair, s.node, t.brackets(t.factors()))
	default:
		next = step.Change(splitMiddle, s.node, s.write(first, parts[0], parts[1], last))
	}
	write := step.WriterFor(s.node)
	next.A, next.B, next.C, next.Slips = write(t.a), write(t.b), write(t.c), t.slips
	next.Accepts = func(claim *expr.Node) bool {
		return isPair(write(t.p), write(t.q))(claim) || isPair(s.write(parts[0]), s.write(parts[1]))(claim)
	}
	next.Working = func() string {
		p, q := write(t.p), write(t.q)
		return step.Chain(expr.New(expr.Mul, p, q), write(new(big.Rat).Mul(t.a, t.c))) + " and " + step.Chain(expr.New(expr.Add, p, q), write(t.b))
	}
	return next, true
}

// factors gives the numbers of (ku + m)(lu + n).
func (t quadratic) factors() (k, m, l, n *big.Rat) {
	shared := one
	if !isOne(t.a) {
		shared = polynomials.CommonTerm(algebra.Poly{{Coefficient: t.a}, {Coefficient: t.p}}).Coefficient
	}
	k = new(big.Rat).Quo(t.a, shared)
	return k, new(big.Rat).Quo(t.p, shared), shared, new(big.Rat).Quo(t.q, k)
}

func (t quadratic) brackets(k, m, l, n *big.Rat) *expr.Node {
	bracket := func(first, second *big.Rat) *expr.Node {
		return t.write(algebra.Monomial{Coefficient: first, Powers: t.u}, algebra.Monomial{Coefficient: second, Powers: t.v})
	}
	return expr.Beside(bracket(k, m), bracket(l, n))
}

func (t quadratic) slips() []step.Slip {
	const largestTried = 12
	k, m, l, n := t.factors()
	opposite := func(v *big.Rat) *big.Rat { return new(big.Rat).Neg(v) }
	oneLetter := t
	oneLetter.v = nil
	slips := []step.Slip{
		step.Slipped(signsInBrackets, t.brackets(k, opposite(m), l, opposite(n))),
		step.Slipped(signsInBrackets, t.brackets(k, opposite(m), l, n)),
		step.Slipped(signsInBrackets, t.brackets(k, m, l, opposite(n))),
		step.Slipped(partnersSwapped, t.brackets(k, n, l, m)),
		step.Slipped(leadIgnored, t.brackets(one, t.p, one, t.q)),
		step.Slipped(letterLost, oneLetter.brackets(k, m, l, n)),
	}
	for i := int64(-largestTried); i <= largestTried; i++ {
		if i == 0 {
			continue
		}
		tried := big.NewRat(i, 1)
		if other := new(big.Rat).Quo(t.c, tried); other.IsInt() {
			slips = append(slips, step.Slipped(productOnly, t.brackets(k, tried, l, other)))
		}
		if isOne(t.a) {
			slips = append(slips, step.Slipped(sumOnly, t.brackets(one, tried, one, new(big.Rat).Sub(t.b, tried))))
		}
	}
	return append(slips, t.wrongPairs()...)
}

// wrongPairs have the product or the sum, but not both.
func (t quadratic) wrongPairs() []step.Slip {
	const largestTried = 60
	var slips []step.Slip
	add := func(mistake *step.Rule, first, second *big.Rat) {
		if second.IsInt() && first.Cmp(t.p) != 0 && first.Cmp(t.q) != 0 {
			slips = append(slips, step.Slip{Mistake: mistake, Result: expr.Join(expr.And, expr.Fraction(first), expr.Fraction(second)), Whole: true})
		}
	}
	for i := int64(-largestTried); i <= largestTried; i++ {
		if tried := big.NewRat(i, 1); i != 0 {
			add(pairSum, tried, new(big.Rat).Quo(new(big.Rat).Mul(t.a, t.c), tried))
			add(pairProduct, tried, new(big.Rat).Sub(t.b, tried))
		}
	}
	return slips
}
