package function

import (
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

const inverseMark = "^-1"

func (s *Setting) isName(n *expr.Node) bool { return n.Kind == expr.Var && s.Named(n.Name) != nil }

// isCombination finds the f + g of (f + g)(x).
func (s *Setting) isCombination(n *expr.Node) bool {
	joins := n.IsSum() || n.Kind == expr.Mul || n.Kind == expr.Frac || n.Kind == expr.Div
	return s.isName(n) || joins && s.isCombination(n.Args[0]) && s.isCombination(n.Args[1])
}

// Spread writes (f + g)(2) as f(2) + g(2), (f∘g)(2) as f(g(2)), and a bare f as f(x).
func (s *Setting) Spread(n *expr.Node) *expr.Node {
	at := func(combination, input *expr.Node) *expr.Node {
		return combination.Rewrite(func(m *expr.Node) *expr.Node {
			if s.isName(m) {
				return apply(m.Name, s.Spread(input))
			}
			return nil
		})
	}
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		applied := m.Kind == expr.Mul && m.Style == expr.Implicit && !s.isCombination(m.Args[1])
		switch {
		case s.isName(m):
			return apply(m.Name, expr.Letter(s.Named(m.Name).Letter))
		case m.Kind == expr.Apply && strings.Contains(m.Name, "∘"):
			outer, inner, _ := strings.Cut(m.Name, "∘")
			return apply(outer, s.Spread(apply(inner, m.Args[0])))
		case applied && s.isCombination(m.Args[0]):
			return at(m.Args[0], m.Args[1]).Bare()
		case applied && m.Args[0].Kind == expr.Mul && s.isCombination(m.Args[0].Args[1]):
			return m.With(s.Spread(m.Args[0].Args[0]), at(m.Args[0].Args[1], m.Args[1]))
		default:
			return nil
		}
	})
}

// Meaning puts formulas and known values in place of the problem's functions.
func (s *Setting) Meaning(n *expr.Node) *expr.Node {
	const mostUses, largest = 40, 2000
	n = s.Spread(n)
	for range mostUses {
		use := Innermost(n, func(m *expr.Node) bool { return m.Kind == expr.Apply && s.Output(m) != nil })
		if use == nil || n.Size() > largest {
			break
		}
		n = n.Replace(use, s.Output(use))
	}
	return n
}

// Innermost is the first part of n that passes a test and holds no other that does.
func Innermost(n *expr.Node, test func(*expr.Node) bool) *expr.Node {
	for _, arg := range n.Args {
		if m := Innermost(arg, test); m != nil {
			return m
		}
	}
	if test(n) {
		return n
	}
	return nil
}

// Output is what f(2), f'(2) or f^-1(2) stands for, or nil.
func (s *Setting) Output(use *expr.Node) *expr.Node {
	if len(use.Args) != 1 {
		return nil
	}
	input := use.Args[0]
	if known := s.known(use); known != nil {
		return known
	}
	if d := s.piece(use); d != nil {
		return d.At(input)
	}
	name := strings.TrimRight(use.Name, "'")
	if d := s.piece(apply(name, input)); d != nil && d.Where == nil {
		body := s.formula(d)
		for range len(use.Name) - len(name) {
			body = analysis.By(d.Letter).Derivative(body)
		}
		if body != nil {
			return analysis.At(body, d.Letter, input)
		}
	}
	if d := s.Named(strings.TrimSuffix(use.Name, inverseMark)); d != nil && d.Name != use.Name && !input.HasKind(expr.Var) {
		return s.InputFor(d, input)
	}
	return nil
}

// formula is a function's body, with the formulas of any others that it is made from.
func (s *Setting) formula(d *Definition) *expr.Node {
	others := *s
	others.Functions = slices.DeleteFunc(slices.Clone(s.Functions), func(e *Definition) bool { return e.Name == d.Name })
	return others.Meaning(d.Body)
}

// known looks a value up among facts such as f(6) = 2, which also gives f^-1(2).
func (s *Setting) known(use *expr.Node) *expr.Node {
	input := use.Args[0].Substitute(s.Given())
	for _, fact := range s.Facts {
		if !isValueFact(fact) {
			continue
		}
		switch left, right := fact.Args[0], fact.Args[1]; {
		case left.Name == use.Name && algebra.Same(left.Args[0], input) == algebra.Yes:
			return right
		case (left.Name+inverseMark == use.Name || left.Name == use.Name+inverseMark) && algebra.Same(right, input) == algebra.Yes:
			return left.Args[0]
		}
	}
	return nil
}

func isValueFact(n *expr.Node) bool {
	return n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Apply && len(n.Args[0].Args) == 1 && !n.HasKind(expr.Var)
}

// piece is the definition that covers an input.
func (s *Setting) piece(use *expr.Node) *Definition {
	pieces := slices.DeleteFunc(slices.Clone(s.Functions), func(d *Definition) bool { return d.Name != use.Name })
	input := use.Args[0].Substitute(s.Given())
	for _, d := range pieces {
		if d.Where == nil || len(pieces) == 1 && input.HasKind(expr.Var) || algebra.Holds(analysis.At(d.Where, d.Letter, input)) == algebra.Yes {
			return d
		}
	}
	return nil
}

// Domain is the inputs that a function has values for, and that its condition allows.
func (d *Definition) Domain() (solution.Set, bool) {
	domain, err := solution.Domain(d.Body, d.Letter)
	if err != nil || d.Where == nil {
		return domain, err == nil
	}
	allowed, err := solution.Of(d.Where, d.Letter)
	return domain.Intersect(allowed), err == nil
}

// InputFor is the one input that gives an output, or nil.
func (s *Setting) InputFor(d *Definition, output *expr.Node) *expr.Node {
	inputs, err := solution.Of(expr.Relate(d.Body, expr.Eq, output), d.Letter)
	if domain, ok := d.Domain(); ok {
		inputs = inputs.Intersect(domain)
	}
	if points, _ := inputs.Points(); err == nil && len(points) == 1 {
		return points[0]
	}
	return nil
}
