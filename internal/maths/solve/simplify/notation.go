package simplify

import (
	"math/big"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
)

var (
	toRadical  = wording.Rule("exponent-as-radical")
	toExponent = wording.Rule("radical-as-exponent")

	indexSwapped = wording.Rule("index-and-power-swapped")
)

// withExponents writes every root as a power.
func withExponents(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if s, ok := radicalAsExponent(m); ok {
			return s.Result
		}
		return nil
	})
}

func radicalAsExponent(n *expr.Node) (step.Step, bool) {
	root, outer := asPower(n)
	if root.Kind != expr.Root || !outer.IsNumeral() {
		return none()
	}
	base, inner := asPower(root.Args[0])
	if !inner.IsNumeral() {
		base, inner = root.Args[0], expr.Int(1)
	}
	exponent := worked(expr.Div, expr.New(expr.Mul, inner, outer), root.Args[1])
	s := step.Change(toExponent, n, arithmetic.Raised(base, exponent))
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(indexSwapped, arithmetic.Raised(base, worked(expr.Div, expr.Int(1), exponent)))}
	}
	return s, true
}

func exponentAsRadical(n *expr.Node) (step.Step, bool) {
	base, exponent := asPower(n)
	if !exponent.IsNumeral() || arithmetic.ValueOf(exponent).IsInt() {
		return none()
	}
	e := arithmetic.ValueOf(exponent)
	power, index := expr.Whole(new(big.Int).Abs(e.Num())), expr.Whole(e.Denom())
	s := step.Change(toRadical, n, expr.New(expr.Root, arithmetic.Raised(base, power), index))
	if e.Sign() < 0 {
		s.Result = expr.New(expr.Frac, expr.Int(1), s.Result)
	}
	s.Slips = slipOf(indexSwapped, arithmetic.Raised(base, expr.New(expr.Frac, index, power)))
	return s, true
}
