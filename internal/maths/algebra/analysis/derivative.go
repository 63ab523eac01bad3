package analysis

import (
	"slices"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
)

// derivatives are those of the known functions of u.
var derivatives = map[string]string{
	"sin": "cos(u)", "cos": "-sin(u)", "tan": "(sec(u))^2", "cot": "-(csc(u))^2", "sec": "sec(u) tan(u)", "csc": "-csc(u) cot(u)",
	"arcsin": "1/sqrt(1 - u^2)", "arccos": "-1/sqrt(1 - u^2)", "arctan": "1/(1 + u^2)", "arccot": "-1/(1 + u^2)",
	"arcsec": "1/(abs(u) sqrt(u^2 - 1))", "arccsc": "-1/(abs(u) sqrt(u^2 - 1))",
	"sinh": "cosh(u)", "cosh": "sinh(u)", "tanh": "(sech(u))^2", "coth": "-(csch(u))^2", "sech": "-sech(u) tanh(u)", "csch": "-csch(u) coth(u)",
	"arsinh": "1/sqrt(u^2 + 1)", "arcosh": "1/sqrt(u^2 - 1)", "artanh": "1/(1 - u^2)",
}

// Variable is the letter to differentiate by, with any other letters that depend on it.
type Variable struct {
	Letter    string
	Dependent []string
}

// By is a variable that no other letter depends on.
func By(letter string) Variable { return Variable{Letter: letter} }

// Of writes the derivative of n without finding it.
func (x Variable) Of(n *expr.Node) *expr.Node {
	return expr.New(expr.Derivative, n.Bare(), expr.Letter(x.Letter))
}

func (x Variable) moves(n *expr.Node) bool {
	return Mentions(n, x.Letter) || slices.ContainsFunc(x.Dependent, func(letter string) bool { return Mentions(n, letter) })
}

func (x Variable) is(n *expr.Node) bool { return n.Kind == expr.Var && n.Name == x.Letter }

// Derivative finds the derivative of n, or gives nil. Those of dependent letters
// and of functions that are only named stay as dy/dx and f'(x).
func (x Variable) Derivative(n *expr.Node) *expr.Node {
	if n == nil || n.Size() > largest {
		return nil
	}
	budget := largest
	d := x.derive(n, &budget)
	if budget < 0 || d.Size() > 4*largest {
		return nil
	}
	return normal.Tidy(d)
}

func (x Variable) derive(n *expr.Node, budget *int) *expr.Node {
	if n.Kind == expr.Var && slices.Contains(x.Dependent, n.Name) {
		return x.Of(n)
	}
	move, ok := x.Move(n)
	if *budget--; !ok || *budget < 0 {
		*budget = -1
		return n
	}
	return move.Result.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Derivative {
			return nil
		}
		return x.derive(m.Args[0], budget)
	})
}

// Move is the first rule to use in differentiating n.
func (x Variable) Move(n *expr.Node) (Move, bool) {
	switch {
	case n.HasKind(expr.Derivative):
		return Move{}, false
	case !x.moves(n):
		return Move{Rule: "constant-rule", Result: expr.Int(0)}, true
	case x.is(n):
		return Move{Rule: "linear-term", Result: expr.Int(1)}, true
	case n.IsSum() && len(n.Terms()) == 2 && len(n.Letters()) == 1 && x.slope(n) != nil:
		return Move{Rule: "linear-term", Result: x.slope(n)}, true
	case n.IsSum():
		return Move{Rule: "sum-rule", Result: termwise(n, x.Of)}, true
	case n.Kind == expr.Integral:
		return x.ofIntegral(n)
	case n.Kind == expr.Neg, n.Kind == expr.Mul, isQuotient(n):
		return x.ofProduct(n)
	}
	if base, exponent := asPower(n); x.moves(base) && x.moves(exponent) {
		return Move{"logarithmic-differentiation", expr.Beside(n, x.Of(Formula("u ln(v)", exponent, base))), base, exponent}, true
	}
	outer, ok := x.outer(n)
	if !ok || x.is(outer.U) {
		return outer, ok
	}
	return Move{"chain-rule", expr.Beside(outer.Result, x.Of(outer.U)), outer.U, outer.Result}, true
}

// outer differentiates a function by what is inside it, which is the move's U.
func (x Variable) outer(n *expr.Node) (Move, bool) {
	base, exponent := asPower(n)
	switch {
	case base != n && x.moves(base):
		lowered := simplest(Formula("u - 1", exponent))
		if n.Kind == expr.Root && n.Args[1].Is(2) {
			return Move{"root-derivative", Formula("1/(2u)", n), base, exponent}, true
		}
		if lowered.Is(1) {
			return Move{"power-rule", product(exponent, base), base, exponent}, true
		}
		return Move{"power-rule", product(exponent, expr.New(expr.Pow, base, lowered)), base, exponent}, true
	case expr.Equal(base, expr.E):
		return Move{"exponential-derivative", n.Bare(), exponent, base}, true
	case base != n:
		return Move{"exponential-derivative", Formula("u ln(v)", n, base), exponent, base}, true
	case n.Kind == expr.Abs:
		return Move{Rule: "standard-derivative", Result: Formula("u/v", n.Args[0], n), U: n.Args[0].Bare()}, true
	case normal.IsLogarithm(n) && !x.moves(normal.BaseOf(n)):
		u := n.Args[0].Bare()
		if u.Kind == expr.Abs {
			u = u.Args[0]
		}
		if expr.Equal(normal.BaseOf(n), expr.E) {
			return Move{Rule: "logarithm-derivative", Result: Formula("1/u", u), U: u}, true
		}
		return Move{"logarithm-derivative", Formula("1/(u ln(v))", u, normal.BaseOf(n)), u, normal.BaseOf(n)}, true
	case n.Kind == expr.Call && derivatives[n.Name] != "":
		return Move{Rule: "standard-derivative", Result: Formula(derivatives[n.Name], n.Args[0]), U: n.Args[0].Bare()}, true
	case n.Kind == expr.Apply && len(n.Args) == 1 && (len(n.Name) == 1 || n.Name[1] == '\''):
		return Move{Rule: "standard-derivative", Result: &expr.Node{Kind: expr.Apply, Name: n.Name + "'", Args: n.Args}, U: n.Args[0]}, true
	default:
		return Move{}, false
	}
}

func (x Variable) ofProduct(n *expr.Node) (Move, bool) {
	moving, fixed := factorsOf(n).split(x.moves)
	if c, power, ok := x.monomial(n); ok {
		move := Move{"power-rule", normal.Tidy(Formula("u v w^(v - 1)", c, power, expr.Letter(x.Letter))), expr.Letter(x.Letter), power}
		if n.HasKind(expr.Root) { // so that a root stays a root
			move.Result = normal.Tidy(Formula("u v/w", power, n, move.U))
		}
		if power.Is(1) {
			move.Rule, move.Result = "linear-term", c
		}
		return move, true
	}
	switch {
	case len(moving.bottom) > 0:
		whole := factorsOf(n)
		u, v := product(whole.top...), product(whole.bottom...)
		return Move{"quotient-rule", Formula("(w v - u z)/v^2", u, v, x.Of(u), x.Of(v)), u, v}, true
	case len(moving.top) > 1:
		u, v := product(fixed.node(), moving.top[0]), product(moving.top[1:]...)
		return Move{"product-rule", Formula("w v + u z", u, v, x.Of(u), x.Of(v)), u, v}, true
	default:
		return Move{"constant-multiple", product(fixed.node(), x.Of(moving.top[0])), fixed.node(), moving.top[0]}, true
	}
}

// monomial sees n as c times a power of the variable.
func (x Variable) monomial(n *expr.Node) (c, power *expr.Node, ok bool) {
	moving, fixed := factorsOf(n).split(x.moves)
	var exponents []expr.Term
	for i, factor := range moving.all() {
		base, exponent := asPower(factor)
		// The cube root of x² is a power of x, but its square root is not.
		if inner, times := asPower(base); factor.Kind == expr.Root && factor.Args[1].IsWhole() && times.IsWhole() && factor.Args[1].Val.Num().Bit(0)+times.Val.Num().Bit(0) > 0 {
			base, exponent = inner, Formula("u v", times, exponent)
		}
		if !x.is(base) || x.moves(exponent) {
			return nil, nil, false
		}
		exponents = append(exponents, expr.Term{Minus: i >= len(moving.top), Node: exponent})
	}
	return normal.Tidy(fixed.node()), simplest(expr.Sum(exponents)), true
}

func (x Variable) ofIntegral(n *expr.Node) (Move, bool) {
	f, t := n.Args[0], n.Args[1].Name
	if len(n.Args) == 2 {
		return Move{Rule: "derivative-of-integral", Result: f}, t == x.Letter
	}
	var terms []expr.Term
	for _, i := range []int{3, 2} {
		switch bound := n.Args[i]; {
		case x.is(bound):
			terms = append(terms, expr.Term{Minus: i == 2, Node: At(f, t, bound)})
		case x.moves(bound):
			terms = append(terms, expr.Term{Minus: i == 2, Node: expr.Beside(At(f, t, bound), x.Of(bound))})
		}
	}
	return Move{Rule: "derivative-of-integral", Result: expr.Sum(terms)}, t == x.Letter || !x.moves(f)
}
