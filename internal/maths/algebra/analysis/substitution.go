package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// Stand is a letter that n does not use, to stand for a part of it.
func Stand(n *expr.Node) string {
	for _, letter := range []string{"u", "w", "v"} {
		if !Mentions(n, letter) {
			return letter
		}
	}
	return "u_1"
}

// InTermsOf is the integrand that n becomes when Stand(n) replaces a part, or nil if some of the variable is left.
func (x Variable) InTermsOf(n, part *expr.Node) *expr.Node {
	slope, u := x.Derivative(part), expr.Letter(Stand(n))
	if slope == nil || slope.Is(0) {
		return nil
	}
	replaced := n.Rewrite(func(m *expr.Node) *expr.Node {
		if expr.Equal(m, part) {
			return u
		}
		if base, exponent := asPower(m); expr.Equal(base, expr.E) && part.Kind == expr.Pow && expr.Equal(part.Args[0], base) {
			if times := simplest(Formula("u/v", exponent, part.Args[1])); !x.moves(times) {
				return expr.New(expr.Pow, u, times)
			}
		}
		return nil
	})
	moving, rest := factorsOf(replaced).split(x.moves)
	left := simplest(Formula("u/v", moving.node(), slope))
	if x.moves(left) {
		left = x.through(left, part, u)
	}
	if left == nil || Mentions(moving.node(), u.Name) && x.moves(left) {
		return nil
	}
	return normal.Tidy(product(left, rest.node()))
}

// through writes what is left of an integrand as a constant, as a multiple of
// the part or its reciprocal, or by undoing a linear part.
func (x Variable) through(left, part, u *expr.Node) *expr.Node {
	if a := x.slope(part); a != nil {
		return At(left, x.Letter, normal.Tidy(Formula("(u - v)/w", u, At(part, x.Letter, expr.Int(0)), a)))
	}
	if Mentions(left, u.Name) {
		return nil
	}
	for _, shape := range []string{"1", "u", "1/u"} {
		ratio := Formula("u/v", left, Formula(shape, part))
		for _, sample := range []string{"1", "1/2", "π/4"} {
			if c := finite(At(ratio, x.Letter, Formula(sample))); c != nil && c.Size() < 8 && algebra.Same(ratio, c) == algebra.Yes {
				return product(c, Formula(shape, u))
			}
		}
	}
	if slope, own := x.Derivative(left), x.Derivative(part); slope != nil {
		// What changes in step with the part, as x² does with x² + 1, is linear in it.
		if c := simplest(Formula("u/v", slope, own)); !x.moves(c) {
			if d := simplest(Formula("u - v w", left, c, part)); !x.moves(d) {
				return Formula("u v + w", c, u, d)
			}
		}
	}
	return nil
}

// parts lists what could be worth replacing in n, the insides of functions first.
func (x Variable) parts(n *expr.Node) []*expr.Node {
	const most = 8
	var insides, wholes []*expr.Node
	for m := range n.All() {
		switch {
		case m.Kind == expr.Call, m.Kind == expr.Pow, m.Kind == expr.Root:
			insides, wholes = append(insides, m.Args...), append(wholes, m)
		case isQuotient(m):
			insides = append(insides, factorsOf(m).bottom...)
		}
	}
	var all []*expr.Node
	for _, m := range append(insides, wholes...) {
		if x.moves(m) && !x.is(m) && m != n && len(all) < most && !slices.ContainsFunc(all, func(old *expr.Node) bool { return expr.Equal(old, m) }) {
			all = append(all, m.Bare())
		}
	}
	return all
}

func (s integration) substituted(n *expr.Node) Move {
	u := Stand(n)
	if n.IsSum() {
		return Move{}
	}
	for _, part := range s.parts(n) {
		// A linear part is only worth replacing under a root or a high power.
		if s.slope(part) != nil && !n.Has(func(m *expr.Node) bool {
			base, exponent := asPower(m)
			return expr.Equal(base, part) && !exponent.Is(1)
		}) {
			continue
		}
		*s.budget--
		inner := s.InTermsOf(n, part)
		if inner == nil || inner.Size() > n.Size()+6 || part.Kind == expr.Pow && s.is(part.Args[0]) && isRational(n) && !n.Has(isQuotient) {
			continue
		}
		if found := (integration{By(u), s.budget, s.depth + 1}).find(inner); found != nil {
			return Move{"integral-by-substitution", normal.Tidy(At(Neat(found), u, part)), part, inner}
		}
	}
	return Move{}
}

// identities rewrite a power of a trigonometric function so that it can be integrated.
var identities = map[string]string{
	"sin2": "(1 - cos(2u))/2", "cos2": "(1 + cos(2u))/2", "tan2": "(sec(u))^2 - 1", "cot2": "(csc(u))^2 - 1",
	"sin3": "(1 - (cos(u))^2) sin(u)", "cos3": "(1 - (sin(u))^2) cos(u)",
}

func (s integration) byIdentity(n *expr.Node) Move {
	for _, power := range []string{"3", "2"} {
		m := n.Rewrite(func(m *expr.Node) *expr.Node {
			if m.Kind != expr.Pow || m.Args[0].Kind != expr.Call || m.Args[1].Name != power || identities[m.Args[0].Name+power] == "" {
				return nil
			}
			return normal.Tidy(Formula(identities[m.Args[0].Name+power], m.Args[0].Args[0]))
		})
		if m != n && !n.IsSum() {
			return Move{Rule: "integrand-by-identity", Result: s.Integral(m), U: m}
		}
	}
	return Move{}
}

// byParts differentiates a logarithm or an inverse function if there is one, and otherwise a polynomial.
func (s integration) byParts(n *expr.Node) Move {
	isInverse := func(m *expr.Node) bool {
		base, exponent := asPower(m)
		return s.moves(base) && exponent.IsWhole() && isCall(base, "ln", "log", "arcsin", "arccos", "arctan")
	}
	chosen, rest := factorsOf(n).split(isInverse)
	if len(chosen.all()) == 0 {
		chosen, rest = factorsOf(n).split(func(m *expr.Node) bool { return s.moves(m) && isRational(m) })
		if !rest.node().Has(func(m *expr.Node) bool { _, exponent := asPower(m); return m.Kind == expr.Call || s.moves(exponent) }) {
			return Move{}
		}
	}
	if len(chosen.top) == 0 || len(chosen.bottom) > 0 || n.IsSum() {
		return Move{}
	}
	u := chosen.node()
	du, v := s.Derivative(u), s.find(rest.node())
	if du == nil || v == nil {
		return Move{}
	}
	left := expr.TermOf(normal.Tidy(product(du, v)))
	terms := []expr.Term{{Node: normal.Tidy(product(u, v))}, {Minus: !left.Minus, Node: s.Integral(left.Node)}}
	return Move{"integral-by-parts", expr.Sum(terms), u, rest.node()}
}
