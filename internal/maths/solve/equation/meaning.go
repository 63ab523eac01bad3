package equation

import (
	"cmp"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// meaning is the numbers that a line allows.
type meaning struct {
	real   solution.Set
	unreal []*expr.Node
}

// meaningOf reads a statement. Roots that are not real are only looked for where
// the problem has some, or the statement names some.
func (p *problem) meaningOf(line *expr.Node) (meaning, bool) {
	m := remembered(&p.meanings, line, func() *meaning {
		if m, ok := p.findMeaning(line); ok {
			return &m
		}
		return nil
	})
	return *cmp.Or(m, &meaning{}), m != nil
}

func (p *problem) findMeaning(line *expr.Node) (meaning, bool) {
	set, err := p.solutions(line)
	if err == nil && !p.unreal || isInequality(line) {
		return meaning{real: set}, err == nil
	}
	var m meaning
	for _, item := range line.Items() {
		for _, one := range solution.Cases(item) {
			if root := p.linearRoot(one); root != nil && algebra.IsReal(root) == algebra.No {
				m.unreal = append(m.unreal, root)
				continue
			}
			set, err := solution.Of(one, p.letter)
			if err != nil {
				return meaning{}, false
			}
			roots, _ := p.unrealRoots(one)
			m.real, m.unreal = m.real.Union(set), append(m.unreal, roots...)
		}
	}
	return m, true
}

func (p *problem) unrealRoots(equation *expr.Node) (unreal []*expr.Node, known bool) {
	roots, err := solution.Roots(equation, p.letter)
	return slices.DeleteFunc(roots, func(root *expr.Node) bool { return algebra.IsReal(root) != algebra.No }), err == nil
}

// linearRoot solves a linear equation whose coefficients may be complex, or gives nil.
func (p *problem) linearRoot(equation *expr.Node) *expr.Node {
	if !equation.IsEquation() || len(equation.Args) != 2 {
		return nil
	}
	if value := p.valueIn(equation); value != nil {
		return value
	}
	c, ok := polynomials.Coefficients(expr.New(expr.Sub, equation.Args...), p.letter)
	if !ok || len(c) != 2 {
		return nil
	}
	return expr.New(expr.Frac, expr.Negate(c[0]), c[1])
}

// valueIn gives the constant that the letter stands alone against, or nil.
func (p *problem) valueIn(relation *expr.Node) *expr.Node {
	if relation.Kind != expr.Relation || len(relation.Args) != 2 {
		return nil
	}
	for i, side := range relation.Args {
		if side.Kind == expr.Var && side.Name == p.letter && !hasLetter(relation.Args[1-i]) {
			return relation.Args[1-i]
		}
	}
	return nil
}

func (m meaning) isEmpty() bool { return m.real.IsEmpty() && len(m.unreal) == 0 }

func (m meaning) within(o meaning) bool {
	return m.real.Within(o.real) == algebra.Yes && allAmong(m.unreal, o.unreal)
}

func (m meaning) same(o meaning) bool {
	return m.real.Equal(o.real) == algebra.Yes && allAmong(m.unreal, o.unreal) && allAmong(o.unreal, m.unreal)
}

func (m meaning) isFinite() bool {
	_, finite := m.real.Points()
	return finite
}

func allAmong(some, others []*expr.Node) bool {
	return !slices.ContainsFunc(some, func(a *expr.Node) bool {
		return !slices.ContainsFunc(others, func(b *expr.Node) bool { return algebra.Same(a, b) == algebra.Yes })
	})
}

// isAnswer reports whether a line allows the solutions and nothing else.
func (p *problem) isAnswer(m meaning) bool {
	if p.Numbers == Complex {
		return m.same(p.answer)
	}
	return m.real.Equal(p.answer.real) == algebra.Yes && allAmong(m.unreal, p.answer.unreal)
}

// written is a set of solutions in the notation that the problem asks for.
func (p *problem) written(set solution.Set) *expr.Node {
	n := set.Inequalities(p.letter)
	if p.Notation == Intervals {
		n = set.Intervals()
	}
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if v, err := algebra.Value(m); err == nil {
			return p.write(v)
		}
		if m.Kind == expr.Relation || m.Kind == expr.List || m.Kind == expr.Tuple {
			return nil
		}
		return m
	})
}
