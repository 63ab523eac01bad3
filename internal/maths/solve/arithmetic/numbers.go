package arithmetic

import (
	"fmt"
	"math/big"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	opposite      = wording.Rule("opposite")
	absoluteValue = wording.Rule("absolute-value")
	addPercents   = wording.Rule("add-percents")

	// The rules for plain, negative and decimal numbers, in that order.
	additions       = [...]*step.Rule{wording.Rule("add"), wording.Rule("add-signed"), wording.Rule("add-decimals")}
	subtractions    = [...]*step.Rule{wording.Rule("subtract"), wording.Rule("subtract-signed"), wording.Rule("subtract-decimals")}
	multiplications = [...]*step.Rule{wording.Rule("multiply"), wording.Rule("multiply-signed"), wording.Rule("multiply-decimals")}
	divisions       = [...]*step.Rule{wording.Rule("divide"), wording.Rule("divide-signed"), wording.Rule("divide-decimals")}
	countOn         = wording.Rule("count-on")
	countBack       = wording.Rule("count-back")
	divideUnevenly  = wording.Rule("divide-unevenly")

	signOfProduct    = wording.Rule("sign-of-product")
	subtractNegative = wording.Rule("subtracted-a-negative")
	signDropped      = wording.Rule("sign-dropped")
	pointMisplaced   = wording.Rule("point-misplaced")
)

// numberOperation adds, subtracts, multiplies or divides two whole or decimal numbers.
func numberOperation(n *expr.Node, value *big.Rat) step.Step {
	if n.Args[0].HasKind(expr.Percent) {
		return step.Change(addPercents, n, expr.New(expr.Percent, expr.Decimal(value.Mul(value, big.NewRat(100, 1)))))
	}
	a, b := ValueOf(n.Args[0]), ValueOf(n.Args[1])
	variant := 0
	switch {
	case a.Sign() < 0 || b.Sign() < 0 || value.Sign() < 0:
		variant = 1
	case !a.IsInt() || !b.IsInt():
		variant = 2
	}
	rules := map[expr.Kind][3]*step.Rule{expr.Add: additions, expr.Sub: subtractions, expr.Mul: multiplications}
	family, ok := rules[n.Kind]
	if !ok {
		family = divisions
	}
	s := step.Change(family[variant], n, writeQuotient(n, value))
	if n.Kind == expr.Frac {
		s.Focus = expr.New(expr.Div, n.Args...)
	}
	switch small := b.Cmp(big.NewRat(10, 1)) < 0; {
	case s.Rule == divisions[0] && !value.IsInt():
		s.Rule = divideUnevenly
	case s.Rule == additions[0] && small:
		s.Rule = countOn
	case s.Rule == subtractions[0] && small:
		s.Rule = countBack
	}
	if !n.IsSum() {
		// Splitting a long multiplication into short ones is progress.
		work := significantDigits(a) * significantDigits(b)
		s.Effort = work * work
	}
	s.Working = func() string { return numberAside(s.Focus, a, b, value) }
	s.Slips = func() []step.Slip { return numberSlips(n, a, b, value) }
	return s
}

// writeQuotient prefers 2.5 to 5/2 where the decimal is short.
func writeQuotient(n *expr.Node, value *big.Rat) *expr.Node {
	const fewPlaces = 3
	if places, ends := value.FloatPrec(); ends && places <= fewPlaces {
		return expr.Decimal(value)
	}
	return step.WriterFor(n)(value)
}

func significantDigits(v *big.Rat) int {
	const plenty = 30
	digits := expr.Decimal(new(big.Rat).Abs(v)).Name
	return min(plenty, len(digits)-strings.Count(digits, "0")-strings.Count(digits, "."))
}

func numberSlips(n *expr.Node, a, b, value *big.Rat) []step.Slip {
	negated := expr.Decimal(new(big.Rat).Neg(value))
	var slips []step.Slip
	switch negative := a.Sign() < 0 || b.Sign() < 0 || value.Sign() < 0; {
	case n.Kind == expr.Sub && b.Sign() < 0:
		slips = append(slips, step.Slipped(subtractNegative, expr.Decimal(new(big.Rat).Add(a, b))))
	case negative && n.IsSum():
		slips = append(slips, step.Slipped(signDropped, negated))
	case negative:
		slips = append(slips, step.Slipped(signOfProduct, negated))
	}
	if !a.IsInt() || !b.IsInt() {
		for _, shift := range []*big.Rat{big.NewRat(10, 1), big.NewRat(100, 1), big.NewRat(1, 10), big.NewRat(1, 100)} {
			slips = append(slips, step.Slipped(pointMisplaced, expr.Decimal(shift.Mul(shift, value))))
		}
	}
	return slips
}

// numberAside shows how a calculation can be done by hand.
func numberAside(n *expr.Node, a, b, value *big.Rat) string {
	first, second, result := n.Args[0].Bare(), n.Args[1].Bare(), expr.Decimal(value)
	lead, rest := splitLeadingDigit(b)
	switch {
	case n.Kind == expr.Sub && b.Sign() < 0:
		return step.Chain(n, expr.New(expr.Add, first, expr.Decimal(new(big.Rat).Neg(b))), result)
	case n.Kind == expr.Div:
		return fmt.Sprintf("%s, so %s", step.Chain(expr.New(expr.Mul, second, result), first), step.Chain(n, result))
	case a.Sign() < 0 || b.Sign() <= 0:
		return ""
	case rest.Sign() == 0 && n.Kind == expr.Mul && b.IsInt() && b.Cmp(big.NewRat(2, 1)) > 0 && b.Cmp(big.NewRat(10, 1)) < 0:
		lead, rest = new(big.Rat).Sub(b, big.NewRat(1, 1)), big.NewRat(1, 1)
	case n.IsSum() && a.IsInt() && b.IsInt() && b.Cmp(big.NewRat(10, 1)) < 0:
		return counting(n, b)
	case rest.Sign() == 0:
		return ""
	}
	head := expr.New(n.Kind, first, expr.Decimal(lead))
	if n.IsSum() {
		return step.Chain(n, expr.New(n.Kind, head, expr.Decimal(rest)), expr.New(n.Kind, expr.Decimal(ValueOf(head)), expr.Decimal(rest)), result)
	}
	tail := expr.New(expr.Mul, first, expr.Decimal(rest))
	return step.Chain(step.SpelledOut(n), expr.New(expr.Add, head, tail), expr.New(expr.Add, expr.Decimal(ValueOf(head)), expr.Decimal(ValueOf(tail))), result)
}

// counting goes from the first number to the result in ones.
func counting(n *expr.Node, steps *big.Rat) string {
	var stops []string
	for i := range steps.Num().Int64() + 1 {
		stops = append(stops, step.Dollars(expr.Fraction(ValueOf(n.With(n.Args[0], expr.Int(i))))))
	}
	return strings.Join(stops, " → ")
}

// splitLeadingDigit splits 347 into 300 and 47.
func splitLeadingDigit(v *big.Rat) (lead, rest *big.Rat) {
	kept := false
	digits := strings.Map(func(r rune) rune {
		if r < '1' || r > '9' {
			return r
		}
		if kept {
			return '0'
		}
		kept = true
		return r
	}, expr.Decimal(v).Name)
	lead, ok := new(big.Rat).SetString(digits)
	if !ok {
		lead = v
	}
	return lead, new(big.Rat).Sub(v, lead)
}
