package number

import (
	"math/big"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	roundNumber   = wording.Rule("round-a-number")
	roundQuotient = wording.Rule("round-endless-digits")
	roundExact    = wording.Rule("round-exact-number")
	cutOff        = wording.Rule("cut-off")
	roundedUp     = wording.Rule("rounded-up-wrongly")
	otherPlace    = wording.Rule("wrong-place-kept")
	zerosLost     = wording.Rule("place-holders-dropped")
)

// rounding takes one number. A calculation is worked out first by the topic that knows it.
func rounding(r *task.Request, g task.Gist) *task.Task {
	if r.Rounding == nil || !g.Without("find", "write", "what", "is", "of", "as", "to", "round", "decimal").Is("#") {
		return nil
	}
	n := g.Nodes()[0]
	if !n.IsNumeral() && !simplify.Finished(n, r.Assume) {
		return nil
	}
	places, ok := placesFor(n, *r.Rounding)
	want, err := algebra.Round(n, places)
	if !ok || err != nil {
		return nil
	}
	t := task.Staged("rounding", roundingSlips(n, places, want), roundingStage(n, places, want, *r.Rounding))
	t.Rounded = true
	return t
}

// placesFor counts the places to keep after the point.
func placesFor(n *expr.Node, to task.Rounding) (int, bool) {
	const enough = 60
	if !to.Significant {
		return to.Digits, true
	}
	v, err := algebra.Round(n, enough)
	if err != nil || v.Sign() == 0 || to.Digits == 0 {
		return 0, false
	}
	return to.Digits - 1 - magnitude(v), true
}

// magnitude is the power of ten of a number's first digit.
func magnitude(v *big.Rat) int {
	size := new(big.Rat).Abs(v)
	exponent := len(size.Num().String()) - len(size.Denom().String())
	if size.Cmp(tenTo(exponent)) < 0 {
		exponent--
	}
	return exponent
}

// cutAt drops the digits after a place.
func cutAt(n *expr.Node, places int) *big.Rat {
	const guardDigits = 40
	v, err := algebra.Round(n, places+guardDigits)
	if err != nil {
		return new(big.Rat)
	}
	v = times(v, tenTo(places))
	return over(new(big.Rat).SetInt(new(big.Int).Quo(v.Num(), v.Denom())), tenTo(places))
}

func roundingStage(n *expr.Node, places int, want *big.Rat, to task.Rounding) task.Stage {
	longer := cutAt(n, places+1)
	digit := new(big.Rat).Abs(times(minus(longer, cutAt(n, places)), tenTo(places+1)))
	_, isDecimal := n.Signed()
	s := step.Change(roundNumber, n, task.ToPlaces(want, places))
	switch {
	case !isDecimal:
		s.Rule = roundQuotient
	case hasValue(want)(n):
		s.Rule = roundExact
	default:
		s.Accepts = hasValue(digit)
	}
	s.Words = map[string]string{"places": to.InWords()}
	stage := task.AskValue(s)
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		v, plain := claim.Signed()
		switch {
		case standing.Fit == task.Follows && !plain && !claim.IsEquation(), standing.Fit != task.Follows && algebra.Same(claim, n) == algebra.Yes:
			return task.Standing{Fit: task.Aside}
		case standing.Fit == task.Follows && plain && task.LacksZeros(claim, s.Result):
			return task.ZerosWanted
		case standing.Fit == task.Differs && plain && !isDecimal && showsMoreDigits(n, v, places):
			return task.Standing{Fit: task.Aside}
		default:
			return standing
		}
	}
	return stage
}

// showsMoreDigits reports whether v is n, rounded or cut short, to more places than are wanted.
func showsMoreDigits(n *expr.Node, v *big.Rat, places int) bool {
	const mostPlaces = 30
	own, ends := v.FloatPrec()
	if !ends || own <= places || own > mostPlaces {
		return false
	}
	rounded, err := algebra.Round(n, own)
	return err == nil && (rounded.Cmp(v) == 0 || cutAt(n, own).Cmp(v) == 0)
}

func roundingSlips(n *expr.Node, places int, want *big.Rat) []step.Slip {
	cut := cutAt(n, places)
	sign, _ := algebra.Sign(n)
	slips := []step.Slip{
		step.Slipped(cutOff, expr.Decimal(cut)),
		step.Slipped(roundedUp, expr.Decimal(plus(cut, times(whole(sign), tenTo(-places))))),
	}
	if places < 0 {
		slips = append(slips, step.Slipped(zerosLost, expr.Decimal(times(want, tenTo(places)))))
	}
	for _, other := range []int{places + 1, places - 1, places + 2, places - 2} {
		if v, err := algebra.Round(n, other); err == nil && v.Sign() != 0 {
			slips = append(slips, step.Slipped(otherPlace, expr.Decimal(v)))
		}
	}
	return slips
}

// recurs reports whether a number was written with digits that go on for ever.
func recurs(n *expr.Node) bool {
	return n.Has(func(m *expr.Node) bool { return m.Kind == expr.Num && strings.HasSuffix(m.Name, "...") })
}
