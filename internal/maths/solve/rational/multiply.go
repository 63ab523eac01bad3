package rational

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	multiplyAcross = wording.Rule("multiply-rational")
	turnOver       = wording.Rule("multiply-by-reciprocal")
	raiseBoth      = wording.Rule("raise-top-and-bottom")

	crossMultiplied = wording.Rule("multiplied-crosswise")
	notTurned       = wording.Rule("rational-divisor-not-turned")
	wrongOneTurned  = wording.Rule("rational-dividend-turned")
)

// multiplied writes a product of fractions as one, without multiplying out.
func multiplied(n *expr.Node) step.Step {
	var tops, bottoms []*expr.Node
	negative := false
	for _, part := range n.Factors() {
		f, _ := fractionOf(part)
		tops, bottoms, negative = append(tops, f.top), append(bottoms, f.bottom), negative != f.negative
	}
	s := step.Change(multiplyAcross, n, fraction{negative, product(tops...), product(bottoms...)}.node())
	s.Slips = func() []step.Slip {
		if len(tops) != 2 {
			return nil
		}
		crosswise := fraction{negative, product(tops[0], bottoms[1]), product(bottoms[0], tops[1])}
		return []step.Slip{step.Slipped(crossMultiplied, crosswise.node())}
	}
	return s
}

// divided turns the division of one fraction by another into a product.
func divided(n *expr.Node) step.Step {
	reciprocal := func(n *expr.Node) *expr.Node {
		f, _ := fractionOf(n)
		return fraction{f.negative, f.bottom, f.top}.node()
	}
	times := func(a, b *expr.Node) *expr.Node { return arithmetic.Product([]*expr.Node{a, b}, expr.Times) }
	dividend, divisor := n.Args[0], n.Args[1]
	s := step.Change(turnOver, n, times(dividend, reciprocal(divisor)))
	s.Accepts = func(claim *expr.Node) bool { return same(claim, reciprocal(divisor)) }
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(notTurned, times(dividend, divisor)),
			step.Slipped(wrongOneTurned, times(reciprocal(dividend), divisor)),
			step.Slipped(wrongOneTurned, times(reciprocal(dividend), reciprocal(divisor))),
		}
	}
	return s
}

// raised takes a whole power of a fraction.
func raised(n *expr.Node) step.Step {
	f, _ := fractionOf(n.Args[0])
	if f.negative {
		f.top = expr.Negate(f.top)
	}
	power := func(base *expr.Node) *expr.Node {
		if base.Is(1) {
			return base
		}
		return n.Bare().With(base, n.Args[1])
	}
	return step.Change(raiseBoth, n, over(power(f.top), power(f.bottom)))
}
