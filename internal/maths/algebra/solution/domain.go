package solution

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Domain gives the values of the letter for which an expression, or every side
// of a relation, has a real value.
func Domain(n *expr.Node, letter string) (Set, error) {
	conditions, err := conditionsOf(n, letter)
	if err != nil {
		return Set{}, err
	}
	s := newSearch(letter)
	for _, c := range conditions {
		s.corners(c.left)
	}
	s.edges(conditions)
	return s.survey(conditions)
}

// edges gathers the points at which conditions may start or stop holding.
func (s *search) edges(conditions []condition) {
	for _, c := range conditions {
		s.zeros(minus(c.left, c.right))
	}
}

// condition is a relation that the letter must meet.
type condition struct {
	left  *expr.Node
	sign  expr.Sign
	right *expr.Node
}

// conditionsOf lists what must hold for n to have a real value, innermost first.
func conditionsOf(n *expr.Node, letter string) ([]condition, error) {
	if n.Kind != expr.Relation && !mentions(n, letter) {
		_, err := realConstant(n)
		return nil, err
	}
	var all []condition
	for _, arg := range n.Args {
		inner, err := conditionsOf(arg, letter)
		if err != nil {
			return nil, err
		}
		all = append(all, inner...)
	}
	own, known := ownConditions(n, letter)
	if !known {
		return nil, algebra.ErrBeyond
	}
	return append(all, own...), nil
}

// ownConditions gives what n asks of its arguments. It knows only the kinds
// that are continuous wherever those conditions hold.
func ownConditions(n *expr.Node, letter string) (own []condition, known bool) {
	switch n.Kind {
	case expr.Var, expr.Neg, expr.Add, expr.Sub, expr.Mul, expr.Abs, expr.Percent, expr.Relation:
		return nil, true
	case expr.Div, expr.Frac:
		return againstZero(n.Args[1], expr.Ne), true
	case expr.Root, expr.Pow:
		return powerConditions(n, letter)
	case expr.Call:
		return callConditions(n)
	default:
		return nil, false
	}
}

func againstZero(n *expr.Node, sign expr.Sign) []condition {
	return []condition{{n, sign, expr.Int(0)}}
}

func powerConditions(n *expr.Node, letter string) (own []condition, known bool) {
	base := n.Args[0]
	exponent, ok := rationalExponent(n)
	if !ok {
		if n.Kind == expr.Root || mentions(base, letter) {
			return nil, false
		}
		sign, sure := signOf(base)
		return nil, sure && sign > 0
	}
	if exponent.Denom().Bit(0) == 0 {
		own = againstZero(base, expr.Ge)
	}
	if exponent.Sign() <= 0 {
		own = append(own, againstZero(base, expr.Ne)...)
	}
	return own, true
}

func callConditions(n *expr.Node) (own []condition, known bool) {
	u, one := n.Args[0], expr.Int(1)
	switch n.Name {
	case "exp", "sin", "cos", "arctan", "arccot", "sinh", "cosh", "tanh", "arsinh":
		return nil, true
	case "ln", "log":
		own = againstZero(u, expr.Gt)
		if len(n.Args) == 2 {
			own = append(own, condition{n.Args[1], expr.Gt, expr.Int(0)}, condition{n.Args[1], expr.Ne, one})
		}
		return own, true
	case "arcsin", "arccos":
		return []condition{{u, expr.Ge, negative(one)}, {u, expr.Le, one}}, true
	default:
		return nil, false
	}
}
