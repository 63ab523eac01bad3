package simplify

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	clearRoot        = wording.Rule("rationalise-denominator")
	useConjugate     = wording.Rule("multiply-by-conjugate")
	conjugateProduct = wording.Rule("product-of-conjugates")
	divideComplex    = wording.Rule("divide-complex-numbers")

	onlyBottom    = wording.Rule("only-denominator-multiplied")
	conjugateSign = wording.Rule("sign-in-product-of-conjugates")
)

func (m manner) mustClear(f *expr.Node) bool {
	return !m.keepsRoots && (m.thorough || !f.HasKind(expr.Var))
}

// rationalise clears a denominator of one root, or of i.
func (c *search) rationalise(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	i := slices.IndexFunc(p.bottom, func(f *expr.Node) bool {
		return isImaginaryUnit(f) || f.Kind == expr.Root && indexOf(f) > 1 && c.mustClear(f) && !f.Args[0].IsSum() && !f.HasKind(expr.Const)
	})
	if i < 0 {
		return none()
	}
	rule, by := divideComplex, expr.I
	if root := p.bottom[i]; root.Kind == expr.Root {
		rule, by = clearRoot, completing(root)
	}
	cleared := normal.Simplify(expr.New(expr.Mul, p.bottom[i], by), algebra.Positive)
	if cleared.HasKind(expr.Root) {
		return none()
	}
	bottom := product{top: p.bottom}.with(cleared, i).withNumbersJoined()
	return scaledBy(rule, n, by, c.multiplied(product{negative: p.negative, top: p.top}, productOf(by)).node(), bottom.node()), true
}

// completing is the least root that makes a root exact: ∛2 for ∛4.
func completing(root *expr.Node) *expr.Node {
	if indexOf(root) == 2 {
		return root
	}
	rest := normal.Simplify(arithmetic.Raised(root, expr.Int(indexOf(root)-1)), algebra.Positive)
	return row(only(productOf(rest).top, func(f *expr.Node) bool { return f.Kind == expr.Root }))
}

// scaledBy is the step of multiplying the top and the bottom of n by the same thing.
func scaledBy(rule *step.Rule, n, by, top, bottom *expr.Node) step.Step {
	s := step.Change(rule, n, productOf(top).times(productOf(bottom).flipped()).node())
	p := productOf(n)
	s.B, s.Effort = row(p.bottom), 30
	s.Accepts = func(m *expr.Node) bool {
		if m.Kind == expr.Frac && expr.Equal(m.Args[0], m.Args[1]) {
			m = m.Args[0]
		}
		size, _ := worked(expr.Div, m, by).WithoutMinus()
		return size.Is(1) || expr.Equal(m, s.B) && size.IsNumeral()
	}
	s.Slips = slipOf(onlyBottom, expr.New(expr.Frac, product{negative: p.negative, top: p.top}.node(), bottom))
	return s
}

// conjugate clears a denominator of two terms that has square roots or i in it, and shortens a longer one.
func (c *search) conjugate(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	for i, f := range p.bottom {
		terms := f.Terms()
		last := len(terms) - 1
		if last == 0 || last > 1 && f.HasKind(expr.Var) || !f.Has(isIrrational) || !c.mustClear(f) {
			continue
		}
		by := expr.Sum(append(terms[:last:last], expr.Term{Minus: !terms[last].Minus, Node: terms[last].Node}))
		cleared := worked(expr.Mul, f, by)
		if left := cleared.Has(isIrrational) || cleared.HasKind(expr.Const); cleared.Is(0) || left && (last == 1 || len(cleared.Terms()) > last) {
			continue
		}
		rule := useConjugate
		if f.Has(isImaginaryUnit) {
			rule = divideComplex
		}
		top := product{negative: p.negative, top: append(slices.Clone(p.top), by)}.node()
		if len(p.top) == 1 && expr.Equal(p.top[0], by) && by.HasKind(expr.Var) {
			top = product{negative: p.negative, top: []*expr.Node{arithmetic.Raised(by, expr.Int(2))}}.node()
		}
		under := func(m *expr.Node) *expr.Node { return product{top: p.bottom}.with(m, i).withNumbersJoined().node() }
		return withSlips(scaledBy(rule, n, by, top, under(cleared)), func() []step.Slip {
			squares := worked(expr.Add, arithmetic.Raised(terms[0].Node, expr.Int(2)), arithmetic.Raised(terms[1].Node, expr.Int(2)))
			return []step.Slip{step.Slipped(conjugateSign, expr.New(expr.Frac, top, under(squares)))}
		}), true
	}
	return none()
}

// conjugatesBelow goes on from a learner's line in which both have been written, and must not be cancelled again.
func conjugatesBelow(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	below := product{top: p.bottom}
	i, j, ok := below.pair(func(a, b *expr.Node, _ bool) bool {
		return a.IsSum() && b.IsSum() && a.Has(isIrrational) && !worked(expr.Mul, a, b).Has(isIrrational)
	})
	if !ok {
		return none()
	}
	a, b := p.bottom[i], p.bottom[j]
	s := step.Change(conjugateProduct, expr.Beside(a, b), worked(expr.Mul, a, b))
	s.Put = func(result *expr.Node) *expr.Node { return p.with(result, len(p.top)+i, len(p.top)+j).node() }
	s.Effort = 20
	return s, true
}

func isIrrational(n *expr.Node) bool {
	return n.Kind == expr.Root || isImaginaryUnit(n)
}
