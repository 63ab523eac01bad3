package analysis

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// LimitMove is the first rule to use on a Limit node. The move's U, if it has
// one, is a function with the same limit. hopital puts L'Hôpital's rule first.
func LimitMove(limit *expr.Node, hopital bool) (Move, bool) {
	value, n := Limit(limit), limit.Args[0].Bare()
	if value == nil {
		return Move{}, false
	}
	sides := approaches(limit)
	a, again := sides[0], func(m *expr.Node) *expr.Node { return limit.With(m.Bare(), limit.Args[1], limit.Args[2]) }
	_, form := a.byLaws(n)
	switch {
	case a.isContinuous(n) && SameValue(At(n, a.Letter, a.target), value) == algebra.Yes:
		return Move{Rule: "direct-substitution", Result: At(n, a.Letter, a.target)}, true
	case len(sides) == 2 && (value == expr.Undefined || form != "" && n.HasKind(expr.Abs)):
		return Move{Rule: "both-sides", Result: value}, true
	case form != "":
		move, _ := a.resolve(n, form, hopital)
		if move.Result == nil {
			return Move{}, false
		}
		if after := Limit(again(move.Result)); after != nil && SameValue(after, value) == algebra.Yes {
			return Move{Rule: move.Rule, Result: again(move.Result), U: move.Result, V: move.V}, true
		}
	case n.Has(func(m *expr.Node) bool { return isWave(m) && a.tend(m) == nil }):
		return Move{Rule: "squeeze-theorem", Result: value}, true
	}
	if Infinite(a.target) != 0 {
		return Move{Rule: "limit-at-infinity", Result: value}, true
	}
	if Infinite(value) != 0 {
		return Move{Rule: "infinite-limit", Result: value}, true
	}
	return Move{Rule: "limit-of-parts", Result: value}, true
}

// isContinuous reports whether the target can simply be put into n.
func (a approach) isContinuous(n *expr.Node) bool {
	return Infinite(a.target) == 0 && !n.Has(func(m *expr.Node) bool {
		base, exponent := asPower(m)
		return finite(At(m, a.Letter, a.target)) == nil || a.moves(exponent) && isZero(At(base, a.Letter, a.target))
	})
}

// resolve finds the first way out of an indeterminate form that leads to a value.
func (a approach) resolve(n *expr.Node, f form, hopital bool) (Move, *expr.Node) {
	type way struct {
		rule    string
		rewrite func(*expr.Node) *expr.Node
	}
	ways := map[form][]way{
		quotientForm: {
			{"sign-of-absolute-value", a.withoutBars}, {"highest-power", a.byHighestPower}, {"factor-and-cancel", a.cancelled}, {"leading-terms", a.leadingTerm},
			{"limit-by-conjugate", a.byConjugate}, {"standard-limit", a.byStandardLimit}, {"hopital", a.byHopital}, {"as-one-quotient", asOneQuotient},
		},
		productForm:    {{"standard-limit", a.byStandardLimit}, {"as-one-quotient", a.overReciprocal}},
		differenceForm: {{"leading-terms", a.leadingTerm}, {"limit-by-conjugate", a.byConjugate}, {"as-one-quotient", asOneQuotient}, {"largest-term-out", largestOut}},
		powerForm:      {{"limit-by-logarithm", asExponential}},
	}[f]
	if hopital && f == quotientForm {
		ways = slices.Insert(ways, 0, way{"hopital", a.byHopital})
	}
	a.depth++
	for _, w := range ways {
		if m := w.rewrite(n); m != nil && !expr.Equal(m, n) {
			if value := a.tend(m); value != nil {
				return Move{Rule: w.rule, Result: m}, value
			}
		}
	}
	return Move{}, nil
}

func (a approach) withoutBars(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Abs || a.sign(m.Args[0]) == 0 {
			return nil
		}
		return product(expr.Int(int64(a.sign(m.Args[0]))), m.Args[0])
	})
}

func isRational(n *expr.Node) bool {
	_, _, err := polynomials.Quotient(n)
	return err == nil
}

// cancelled puts the rational factors of n in lowest terms.
func (a approach) cancelled(n *expr.Node) *expr.Node {
	rational, rest := factorsOf(n).split(isRational)
	if _, f := a.ofFactors(rational); f == "" || Infinite(a.target) != 0 {
		return nil
	}
	top, bottom, err := polynomials.Quotient(rational.node())
	if err != nil {
		return nil
	}
	lowest := factorsOf(expr.New(expr.Frac, top.Node(expr.Fraction), bottom.Node(expr.Fraction)))
	return normal.Tidy(fraction{append(lowest.top, rest.top...), append(lowest.bottom, rest.bottom...)}.node())
}

func (a approach) byHighestPower(n *expr.Node) *expr.Node {
	if Infinite(a.target) == 0 || !isQuotient(n) {
		return nil
	}
	_, isPolynomial := polynomials.Coefficients(n.Args[0], a.Letter)
	below, ok := polynomials.Coefficients(n.Args[1], a.Letter)
	if !ok || !isPolynomial {
		return nil
	}
	divided := func(term *expr.Node) *expr.Node {
		return normal.Tidy(Formula("u/v^w", term, expr.Letter(a.Letter), expr.Int(int64(len(below)-1))))
	}
	return expr.New(expr.Frac, termwise(simplest(n.Args[0]).Bare(), divided), termwise(simplest(n.Args[1]).Bare(), divided))
}

// leadingTerm is the one power that n behaves like far out.
func (a approach) leadingTerm(n *expr.Node) *expr.Node {
	if Infinite(a.target) == 0 {
		return nil
	}
	c, power := a.leading(n)
	if c == nil {
		return nil
	}
	return normal.Tidy(Formula("u v^w", simplest(c), product(expr.Int(int64(-a.side)), expr.Letter(a.Letter)), expr.Fraction(power)))
}

// leading gives the c and p for which n behaves like c|x|^p, or nil.
func (a approach) leading(n *expr.Node) (c *expr.Node, p *big.Rat) {
	switch base, exponent := asPower(n); {
	case !a.moves(n):
		return n, new(big.Rat)
	case a.is(n):
		return expr.Int(int64(-a.side)), big.NewRat(1, 1)
	case base != n:
		power, err := algebra.Value(exponent)
		if c, p = a.leading(base); c == nil || err != nil {
			return nil, nil
		}
		return n.With(append([]*expr.Node{c}, n.Args[1:]...)...), power.Mul(p, new(big.Rat).Set(power))
	case n.Kind == expr.Neg, n.Kind == expr.Abs:
		if c, p = a.leading(n.Args[0]); c != nil {
			return n.With(c), p
		}
	case n.IsSum(), n.Kind == expr.Mul, isQuotient(n):
		c, p = a.leading(n.Args[0])
		if d, q := a.leading(n.Args[1]); c != nil && d != nil {
			return joinLeading(n, c, d, p, q)
		}
	}
	return nil, nil
}

func joinLeading(n, c, d *expr.Node, p, q *big.Rat) (*expr.Node, *big.Rat) {
	switch {
	case n.Kind == expr.Mul:
		p = new(big.Rat).Add(p, q)
	case isQuotient(n):
		p = new(big.Rat).Sub(p, q)
	case p.Cmp(q) > 0:
		d = expr.Int(0)
	case p.Cmp(q) < 0:
		c, p = expr.Int(0), q
	}
	if joined := n.With(c, d); signOf(joined) != 0 {
		return joined, p
	}
	return nil, nil
}
