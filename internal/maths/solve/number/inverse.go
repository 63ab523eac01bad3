package number

import (
	"math/big"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	findReciprocal = wording.Rule("find-the-reciprocal")
	findOpposite   = wording.Rule("find-the-opposite")
	inversesMixed  = wording.Rule("reciprocal-and-opposite-swapped")
)

// inverse finds a reciprocal or an opposite.
func inverse(_ *task.Request, g task.Gist) *task.Task {
	if !g.Without("find", "write", "what", "is", "of").Is("reciprocal|opposite #") {
		return nil
	}
	n := g.Nodes()[0]
	v := valuesOf(n)
	if v == nil || v[0].Sign() == 0 {
		return nil
	}
	flipped, opposite := expr.Fraction(new(big.Rat).Inv(v[0])), step.WriterFor(n)(new(big.Rat).Neg(v[0]))
	s, other := step.Change(findReciprocal, n, flipped), opposite
	if g.Has("opposite") {
		s, other = step.Change(findOpposite, n, opposite), flipped
	}
	slips := []step.Slip{step.Slipped(inversesMixed, other), step.Slipped(inversesMixed, expr.Negate(flipped))}
	return task.Staged("reciprocals-and-opposites", slips, task.AskNumber(s))
}
