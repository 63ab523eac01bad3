package solve

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	leftToRight   = worded("worked-left-to-right")
	roundedAnswer = worded("rounded")
	runningEquals = worded("running-equals")
	wrongSum      = worded("calculation-wrong")
	dividedByZero = worded("divided-by-zero")
	unhelpfulMove = worded("move-does-not-undo")
)

// Mistake is a known faulty rule that gives what the learner wrote.
type Mistake struct {
	// Name is stable, and is stored.
	Name string
	// Remark points at the mistake without mending it.
	Remark string
}

// slip is what a faulty rule makes of a step's focus.
type slip struct {
	mistake *wording
	result  *expr.Node
}

func (s Step) mistake(w *wording) *Mistake {
	return &Mistake{Name: w.name, Remark: s.fill(w.fields["remark"])}
}

// explain finds a faulty rule whose line, or whose result alone, matches.
func (s Step) explain(matches func(faulty *expr.Node) bool) *Mistake {
	if s.slips == nil {
		return nil
	}
	for _, slip := range s.slips() {
		if algebra.Fits(slip.result, algebra.MaxDigits) != nil {
			continue
		}
		if matches(slip.result) || slip.mistake != leftToRight && matches(s.put(slip.result)) {
			return s.mistake(slip.mistake)
		}
	}
	return nil
}

// withLeftToRight adds the slips of taking every operation in the order
// written: the first of them alone, and the whole line.
func withLeftToRight(others func() []slip, line *expr.Node) func() []slip {
	return func() []slip {
		var slips []slip
		if others != nil {
			slips = others()
		}
		if naive := inWrittenOrder(line); !expr.Equal(naive, line) {
			for n := naive; rankOf(n) != rankPower && !n.IsNumeral(); n = n.Args[0] {
				slips = append(slips, slip{leftToRight, n})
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

// isRounding reports whether claim is the value rounded or cut short after the point.
func isRounding(claim *expr.Node, value *big.Rat) bool {
	written, ok := claim.Signed()
	if !ok || written.IsInt() {
		return false
	}
	places, _ := written.FloatPrec()
	if exact, ends := value.FloatPrec(); ends && exact <= places {
		return false
	}
	unit := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil))
	gap := new(big.Rat).Sub(value, written)
	return gap.Abs(gap).Cmp(unit) < 0
}
