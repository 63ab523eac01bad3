package simplify

import (
	"math/big"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	rootsMultiplied = wording.Rule("multiply-radicals")
	rootsDivided    = wording.Rule("divide-radicals")

	radicandsAdded  = wording.Rule("radicands-added-in-a-product")
	rootSignLost    = wording.Rule("root-sign-lost")
	negativesJoined = wording.Rule("roots-of-negatives-joined")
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
