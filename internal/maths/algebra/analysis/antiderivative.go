package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// standardForms pair a function of u with an antiderivative.
var standardForms = [][2]string{
	{"sin(u)", "-cos(u)"}, {"cos(u)", "sin(u)"}, {"(sec(u))^2", "tan(u)"}, {"(csc(u))^2", "-cot(u)"},
	{"sec(u) tan(u)", "sec(u)"}, {"csc(u) cot(u)", "-csc(u)"}, {"tan(u)", "-ln(abs(cos(u)))"}, {"cot(u)", "ln(abs(sin(u)))"},
	{"sec(u)", "ln(abs(sec(u) + tan(u)))"}, {"csc(u)", "-ln(abs(csc(u) + cot(u)))"},
	{"sinh(u)", "cosh(u)"}, {"cosh(u)", "sinh(u)"}, {"(sech(u))^2", "tanh(u)"}, {"tanh(u)", "ln(cosh(u))"},
}

// Integral writes an indefinite integral without finding it.
func (x Variable) Integral(n *expr.Node) *expr.Node {
	return expr.New(expr.Integral, n.Bare(), expr.Letter(x.Letter))
}

// integration is one search for an antiderivative.
type integration struct {
	Variable
	budget *int
	depth  int
}

func (x Variable) search() integration {
	const budget = 250
	return integration{Variable: x, budget: new(budget)}
}

// Antiderivative finds one, or gives nil.
func (x Variable) Antiderivative(n *expr.Node) *expr.Node {
	found := x.search().find(n)
	if found == nil {
		return nil
	}
	return Neat(found)
}

// IntegralMove is the first rule to use in integrating n. That of a
// substitution has the part to replace in U, and the integrand in terms of Stand in V.
func (x Variable) IntegralMove(n *expr.Node) (Move, bool) {
	move, found := x.search().first(n)
	return move, found != nil
}

func (s integration) find(n *expr.Node) *expr.Node {
	_, found := s.first(n)
	return found
}

// first tries the rules in the order that a teacher would, and keeps the first that leads to the end.
func (s integration) first(n *expr.Node) (Move, *expr.Node) {
	const deepest = 10
	if *s.budget--; *s.budget < 0 || s.depth > deepest || n.Size() > largest/5 || n.HasKind(expr.Integral) || n.HasKind(expr.Apply) {
		return Move{}, nil
	}
	s.depth++
	for _, rule := range []func(*expr.Node) Move{s.basic, s.standard, s.linear, s.inverseTrigonometric, s.substituted, s.multipliedOut, s.byIdentity, s.byParts} {
		move, stuck := rule(n.Bare()), false
		if move.Result == nil {
			continue
		}
		found := move.Result.Rewrite(func(m *expr.Node) *expr.Node {
			if m.Kind != expr.Integral || stuck {
				return nil
			}
			part := s.find(m.Args[0])
			stuck = part == nil
			return part
		})
		if !stuck {
			return move, found
		}
	}
	return Move{}, nil
}

// slope is the a of ax + b, or nil.
func (x Variable) slope(n *expr.Node) *expr.Node {
	if coefficients, ok := polynomials.Coefficients(n, x.Letter); ok && len(coefficients) == 2 {
		return coefficients[1]
	}
	return nil
}

func (s integration) basic(n *expr.Node) Move {
	if !s.moves(n) {
		return Move{Rule: "constant-integral", Result: normal.Tidy(expr.Beside(n, expr.Letter(s.Letter)))}
	}
	c, base, exponent := s.asOnePower(n)
	if c == nil {
		return Move{}
	}
	move := Move{U: base, V: exponent}
	switch {
	case !s.moves(base) && s.slope(exponent) != nil:
		move = Move{Rule: "exponential-integral", Result: Formula("u v^w/ln(v)", c, base, exponent), U: exponent}
	case s.moves(exponent), s.slope(base) == nil, base.IsSum() && exponent.Is(1):
		return Move{}
	case isZero(Formula("u + 1", exponent)):
		move.Rule, move.Result = "reciprocal-integral", Formula("u ln(abs(v))", c, base)
	default:
		move.Rule, move.Result = "power-integral", Formula("u v^w/w", c, base, simplest(Formula("u + 1", exponent)))
	}
	return s.overSlope(move)
}

// asOnePower sees n as a constant times a power, or gives nil.
func (x Variable) asOnePower(n *expr.Node) (c, base, exponent *expr.Node) {
	if c, power, ok := x.monomial(n); ok {
		return c, expr.Letter(x.Letter), power
	}
	moving, fixed := factorsOf(n).split(x.moves)
	if len(moving.all()) != 1 {
		return nil, nil, nil
	}
	base, exponent = asPower(moving.all()[0])
	if len(moving.bottom) == 1 {
		exponent = simplest(expr.Negate(exponent))
	}
	return fixed.node(), base, exponent
}

// overSlope finishes a standard form whose inside, U, is linear.
func (s integration) overSlope(move Move) Move {
	move.Result = normal.Tidy(Formula("u/v", move.Result, s.slope(move.U)))
	return move
}

func (s integration) standard(n *expr.Node) Move {
	moving, fixed := factorsOf(n).split(s.moves)
	if len(moving.all()) == 0 || n.IsSum() {
		return Move{}
	}
	call, _ := asPower(moving.all()[0])
	if call.Kind != expr.Call || s.slope(call.Args[0]) == nil {
		return Move{}
	}
	for _, pair := range standardForms {
		if algebra.Same(moving.node(), Formula(pair[0], call.Args[0])) == algebra.Yes {
			return s.overSlope(Move{Rule: "standard-integral", Result: product(fixed.node(), Formula(pair[1], call.Args[0])), U: call.Args[0].Bare()})
		}
	}
	return Move{}
}

func (s integration) linear(n *expr.Node) Move {
	if n.IsSum() {
		return Move{Rule: "sum-rule", Result: termwise(n, s.Integral)}
	}
	return Move{}
}

// inverseTrigonometric knows a + bx² below a fraction or under a root.
func (s integration) inverseTrigonometric(n *expr.Node) Move {
	moving, fixed := factorsOf(n).split(s.moves)
	overLetter := len(moving.top) == 0 && len(moving.bottom) == 2 && (s.is(moving.bottom[0]) || moving.bottom[0].Kind == expr.Abs && s.is(moving.bottom[0].Args[0]))
	if len(moving.all()) != 1 && !overLetter {
		return Move{}
	}
	base, exponent := asPower(moving.all()[len(moving.all())-1])
	if len(moving.bottom) > 0 {
		exponent = expr.Negate(exponent)
	}
	k, ok := polynomials.Coefficients(base, s.Letter)
	if !ok || len(k) != 3 || !isZero(k[1]) {
		return Move{}
	}
	type shape struct {
		exponent   string
		a, b       int
		overLetter bool
	}
	formula := map[shape]string{
		{"-1", 1, 1, false}:    "arctan(w)/(u v)",
		{"-1/2", 1, -1, false}: "arcsin(w)/v",
		{"1/2", 1, -1, false}:  "u^2 arcsin(w)/(2v) + u w z/(2v)",
		{"-1/2", 1, 1, false}:  "arsinh(w)/v",
		{"1/2", 1, 1, false}:   "u^2 ln(w + z/u)/(2v) + u w z/(2v)",
		{"-1/2", -1, 1, true}:  "arcsec(abs(w))/u",
	}[shape{simplest(exponent).String(), signOf(k[0]), signOf(k[2]), overLetter}]
	if formula == "" {
		return Move{}
	}
	a, b := simplest(Formula("sqrt(abs(u))", k[0])), simplest(Formula("sqrt(abs(u))", k[2]))
	inside := normal.Tidy(Formula("u v/w", b, expr.Letter(s.Letter), a))
	if overLetter && !s.is(moving.bottom[0]) {
		formula = "arcsec(w)/u"
	}
	return Move{Rule: "inverse-trigonometric-integral", Result: normal.Tidy(product(fixed.node(), Formula(formula, a, b, inside, Formula("sqrt(u)", base))))}
}

// multipliedOut rewrites a product or a quotient as a sum, or as one power.
func (s integration) multipliedOut(n *expr.Node) Move {
	m := simplest(n)
	if top, bottom, err := polynomials.Quotient(n); err == nil && len(bottom) > 1 {
		if whole, rest, err := polynomials.Divide(top, bottom); err == nil && len(whole) > 0 {
			m = normal.Tidy(Formula("u + v/w", whole.Node(expr.Fraction), rest.Node(expr.Fraction), bottom.Node(expr.Fraction)))
		}
	}
	if f := factorsOf(m); !m.IsSum() && slices.ContainsFunc(f.top, (*expr.Node).IsSum) && len(f.bottom) > 0 {
		m = termwise(simplest(product(f.top...)).Bare(), func(term *expr.Node) *expr.Node {
			return normal.Tidy(Formula("u/v", term, product(f.bottom...)))
		})
	}
	const mostTerms = 12
	if expr.Equal(m, n) || n.IsSum() || len(m.Terms()) > mostTerms {
		return Move{}
	}
	return Move{Rule: "rewrite-integrand", Result: s.Integral(m), U: m}
}
