package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	rootsMultiplied = wording.Rule("multiply-radicals")
	rootsDivided    = wording.Rule("divide-radicals")
	clearRoot       = wording.Rule("rationalise-denominator")
	useConjugate    = wording.Rule("multiply-by-conjugate")
	divideComplex   = wording.Rule("divide-complex-numbers")

	radicandsAdded  = wording.Rule("radicands-added-in-a-product")
	rootSignLost    = wording.Rule("root-sign-lost")
	negativesJoined = wording.Rule("roots-of-negatives-joined")
	onlyBottom      = wording.Rule("only-denominator-multiplied")
	conjugateSign   = wording.Rule("sign-in-product-of-conjugates")
)

// areRootsToJoin finds two real roots of one index, neither of which is exact.
func (m manner) areRootsToJoin(a, b *expr.Node) bool {
	ready := func(root *expr.Node) bool {
		return root.Kind == expr.Root && indexOf(root) > 1 && !isEvenRootOfNegative(root) && len(productOf(root.Args[0]).bottom) == 0 &&
			m.finished(root.Args[0]) && normal.Simplify(root, m.assume).HasKind(expr.Root)
	}
	if a.Kind != expr.Root || b.Kind != expr.Root || !expr.Equal(a.Args[1], b.Args[1]) {
		return false
	}
	return (expr.Equal(a, b) || !a.Args[0].IsSum() && !b.Args[0].IsSum()) && ready(a) && ready(b)
}

func rootProduct(a, b *expr.Node) *expr.Node {
	if indexOf(a) == 2 && expr.Equal(a, b) {
		return a.Args[0]
	}
	return rootLike(a, worked(expr.Mul, a.Args[0], b.Args[0]))
}

func (c *search) multiplyRoots(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	if i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool {
		return !across && isEvenRootOfNegative(a) && isEvenRootOfNegative(b) && expr.Equal(a.Args[1], b.Args[1])
	}); ok {
		s, found := c.eachFactor(n)
		faulty := p.with(rootLike(p.factors()[i], worked(expr.Mul, p.factors()[i].Args[0], p.factors()[j].Args[0])), i, j).node()
		s.Slips = func() []step.Slip { return []step.Slip{{Mistake: negativesJoined, Result: faulty, Whole: true}} }
		return s, found
	}
	i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool { return !across && c.areRootsToJoin(a, b) })
	if !ok {
		return none()
	}
	a, b := p.factors()[i], p.factors()[j]
	s := step.Change(rootsMultiplied, expr.New(expr.Mul, a, b), rootProduct(a, b))
	s.Put = func(result *expr.Node) *expr.Node { return p.withNumbersJoined().withInstead(result, a, b).node() }
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(radicandsAdded, rootLike(a, worked(expr.Add, a.Args[0], b.Args[0]))),
			step.Slipped(rootSignLost, worked(expr.Mul, a.Args[0], b.Args[0])),
		}
	}
	return s, true
}

// divideRoots puts a quotient of roots under one sign, if something will then cancel.
func (c *search) divideRoots(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool {
		return across && !expr.Equal(a, b) && c.areRootsToJoin(a, b) && shareAFactor(a.Args[0], b.Args[0])
	})
	if !ok {
		return none()
	}
	a, b := p.factors()[i], p.factors()[j]
	s := step.Change(rootsDivided, expr.New(expr.Frac, a, b), rootLike(a, expr.New(expr.Frac, a.Args[0], b.Args[0])))
	s.Put = func(result *expr.Node) *expr.Node { return p.with(result, i, j).node() }
	s.Slips = slipOf(rootSignLost, s.Result.Args[0])
	return s, true
}

func shareAFactor(a, b *expr.Node) bool {
	p, q := productOf(a), productOf(b)
	_, _, sameLetter := p.times(q.flipped()).pair(func(f, g *expr.Node, across bool) bool { return across && sameBase(f, g) })
	return sameLetter || new(big.Int).GCD(nil, nil, p.coefficient().Num(), q.coefficient().Num()).BitLen() > 1
}

// mixedRoots turns to exponents where one letter is under roots of different kinds, as in √x × ∛x.
func mixedRoots(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	isPart := func(f *expr.Node) bool {
		return f.Kind == expr.Root || f.Kind == expr.Pow && f.Args[1].Kind == expr.Frac
	}
	_, _, ok := p.pair(func(a, b *expr.Node, _ bool) bool {
		return isPart(a) && isPart(b) && (a.Kind == expr.Root || b.Kind == expr.Root) && !expr.Equal(a, b) && sameBase(withExponents(a), withExponents(b))
	})
	if !ok {
		return none()
	}
	return step.Change(toExponent, n, withExponents(n)), true
}

// multiplied is a product of two terms as it is written in a row of them, with like roots and letters joined.
func (m manner) multiplied(a, b product) product {
	p := a.times(b)
	for {
		if i, j, ok := p.pair(func(a, b *expr.Node, across bool) bool { return !across && m.areRootsToJoin(a, b) }); ok {
			p = p.with(rootProduct(p.factors()[i], p.factors()[j]), i, j)
		} else if i, j, ok := p.pair(arePowersToJoin); ok {
			p = p.with(lawOf(p.factors()[i], p.factors()[j], p.isBelow(i) != p.isBelow(j)).Result, i, j)
		} else {
			return p.withNumbersJoined()
		}
	}
}

func (m manner) mustClear(f *expr.Node) bool {
	return !m.keepsRoots && (m.clearsLetters || !f.HasKind(expr.Var))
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
	rest := normal.Simplify(raised(root, expr.Int(indexOf(root)-1)), algebra.Positive)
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
		return worked(expr.Div, m, by).IsNumeral() && !m.Is(0)
	}
	s.Slips = slipOf(onlyBottom, expr.New(expr.Frac, product{negative: p.negative, top: p.top}.node(), bottom))
	return s
}

// conjugate clears a denominator of two terms that has square roots or i in it.
func (c *search) conjugate(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	for i, f := range p.bottom {
		terms := f.Terms()
		if len(terms) != 2 || !f.Has(isIrrational) || !c.mustClear(f) {
			continue
		}
		by := expr.Sum([]expr.Term{terms[0], {Minus: !terms[1].Minus, Node: terms[1].Node}})
		cleared := worked(expr.Mul, f, by)
		if cleared.Has(isIrrational) || cleared.Is(0) || cleared.HasKind(expr.Const) {
			continue
		}
		rule := useConjugate
		if f.Has(isImaginaryUnit) {
			rule = divideComplex
		}
		top := product{negative: p.negative, top: append(slices.Clone(p.top), by)}.node()
		if len(p.top) == 1 && expr.Equal(p.top[0], by) && by.HasKind(expr.Var) {
			top = product{negative: p.negative, top: []*expr.Node{raised(by, expr.Int(2))}}.node()
		}
		under := func(m *expr.Node) *expr.Node { return product{top: p.bottom}.with(m, i).withNumbersJoined().node() }
		return withSlips(scaledBy(rule, n, by, top, under(cleared)), func() []step.Slip {
			squares := worked(expr.Add, raised(terms[0].Node, expr.Int(2)), raised(terms[1].Node, expr.Int(2)))
			return []step.Slip{step.Slipped(conjugateSign, expr.New(expr.Frac, top, under(squares)))}
		}), true
	}
	return none()
}

func isIrrational(n *expr.Node) bool {
	return n.Kind == expr.Root || isImaginaryUnit(n)
}
