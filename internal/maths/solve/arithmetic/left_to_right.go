package arithmetic

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var leftToRight = wording.Rule("worked-left-to-right")

// withLeftToRight adds the slips of taking every operation in the order
// written: the first of them alone, and the whole line.
func withLeftToRight(others func() []step.Slip, line *expr.Node) func() []step.Slip {
	return func() []step.Slip {
		var slips []step.Slip
		if others != nil {
			slips = others()
		}
		if naive := inWrittenOrder(line); !expr.Equal(naive, line) {
			for n := naive; rankOf(n) != rankPower && !n.IsNumeral(); n = n.Args[0] {
				slips = append(slips, step.Slip{Mistake: leftToRight, Result: n, Whole: true})
			}
		}
		return slips
	}
}

// inWrittenOrder reads 4 + 3 × 7 as (4 + 3) × 7.
func inWrittenOrder(n *expr.Node) *expr.Node {
	if !n.IsSum() {
		return n
	}
	left, right := inWrittenOrder(n.Args[0]), n.Args[1]
	if right.Kind != expr.Mul && right.Kind != expr.Div || right.Bracketed {
		return n.With(left, right)
	}
	return right.With(inWrittenOrder(n.With(left, right.Args[0])), right.Args[1])
}
