package rational

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	joinTops      = wording.Rule("join-numerators")
	overLowest    = wording.Rule("write-over-lcd")
	turnOpposite  = wording.Rule("turn-opposite-denominator")
	clearComplex  = wording.Rule("clear-complex-fraction")
	bottomsAdded  = wording.Rule("rational-denominators-added")
	subtractedOne = wording.Rule("subtracted-first-term-only")
	topsNotScaled = wording.Rule("rational-numerators-not-scaled")
	bottomLost    = wording.Rule("denominator-dropped")
	oppositeKept  = wording.Rule("opposite-denominator-sign")
)

// fractionsOf reads a sum of fractions, each with the sign in front of it.
func fractionsOf(n *expr.Node) ([]fraction, bool) {
	var all []fraction
	for _, t := range n.Terms() {
		f, ok := fractionOf(t.Node)
		if !ok {
			return nil, false
		}
		f.negative = f.negative != t.Minus
		all = append(all, f)
	}
	return all, true
}

func sumOf(all []fraction) *expr.Node {
	terms := make([]expr.Term, len(all))
	for i, f := range all {
		terms[i] = expr.Term{Minus: f.negative, Node: over(f.top, f.bottom)}
	}
	return expr.Sum(terms)
}

// added takes a step on a sum of fractions: factoring the denominators, making them alike, or joining the numerators.
func added(n *expr.Node) (step.Step, bool) {
	all, _ := fractionsOf(n)
	first := all[0].bottom
	if !slices.ContainsFunc(all, func(f fraction) bool { return !same(f.bottom, first) }) {
		return joined(n, all), true
	}
	if len(all) == 2 && areOpposite(first, all[1].bottom) {
		return withOppositeTurned(n, all), true
	}
	faults := func() []step.Slip { return []step.Slip{{Mistake: bottomsAdded, Result: addedAcross(all), Whole: true}} }
	for _, f := range all {
		if part := uncollected(f.bottom); part != nil {
			s, ok := polynomial.Next(part)
			return s.Inside(n, part), ok
		}
		if s, ok := factorOne(f.bottom); ok {
			return withSlips(s.Inside(n, f.bottom), faults), true
		}
	}
	lcd := lowestDenominator(all)
	var scaled, unscaled []fraction
	unlike := 0
	for _, f := range all {
		if !same(f.bottom, lcd.Node()) {
			unlike++
		}
		scaled = append(scaled, fraction{f.negative, f.topOver(lcd), lcd.Node()})
		unscaled = append(unscaled, fraction{f.negative, f.top, lcd.Node()})
	}
	s := step.Change(overLowest, n, sumOf(scaled))
	s.Accepts, s.Effort = isMultipleOf(lcd.Node()), unlike
	s.Slips = func() []step.Slip { return append(faults(), step.Slipped(topsNotScaled, sumOf(unscaled))) }
	return s, true
}

// lowestDenominator is for fractions whose bottoms are factored.
func lowestDenominator(all []fraction) factor.Product {
	lcd := factor.Product{Number: one}
	for _, f := range all {
		bottom := productOf(f.bottom)
		lcd = lcd.Times(bottom.Over(lcd.Shared(bottom)))
	}
	lcd.Number = new(big.Rat).Abs(lcd.Number)
	return lcd
}

// topOver is the top that keeps f's value over a multiple of its bottom.
func (f fraction) topOver(multiple factor.Product) *expr.Node {
	missing := multiple.Over(productOf(f.bottom))
	if len(missing.Powers) == 0 && missing.Number.Cmp(one) == 0 {
		return f.top
	}
	return productOf(f.top).Times(missing).Node()
}

func isMultipleOf(n *expr.Node) func(*expr.Node) bool {
	return func(claim *expr.Node) bool {
		quotient, rest, err := polynomials.Divide(expanded(claim), expanded(n))
		return err == nil && len(rest) == 0 && len(quotient) > 0 && polynomials.CommonTerm(quotient).Coefficient.IsInt()
	}
}

// tops adds the numerators. One that is taken away keeps its brackets.
func tops(all []fraction) *expr.Node {
	var terms []expr.Term
	for _, f := range all {
		if f.negative {
			terms = append(terms, expr.Term{Minus: true, Node: f.top})
		} else {
			terms = append(terms, polynomial.Spliced(f.top.Bare())...)
		}
	}
	return expr.Sum(terms)
}

func addedAcross(all []fraction) *expr.Node {
	var bottoms []expr.Term
	for _, f := range all {
		bottoms = append(bottoms, expr.Term{Minus: f.negative && len(bottoms) > 0, Node: f.bottom})
	}
	return over(tops(all), expr.Sum(bottoms))
}

func joined(n *expr.Node, all []fraction) step.Step {
	bottom := all[0].bottom
	s := step.Change(joinTops, n, over(tops(all), bottom))
	s.Accepts = func(claim *expr.Node) bool { return same(claim, tops(all)) }
	s.Slips = func() []step.Slip {
		var unbracketed []expr.Term
		for _, f := range all {
			terms := polynomial.Spliced(expanded(f.top).Node(expr.Fraction))
			terms[0].Minus = terms[0].Minus != f.negative
			unbracketed = append(unbracketed, terms...)
		}
		return []step.Slip{
			step.Slipped(subtractedOne, over(expr.Sum(unbracketed), bottom)),
			step.Slipped(bottomsAdded, addedAcross(all)),
			step.Slipped(bottomLost, tops(all)),
		}
	}
	return s
}

func withOppositeTurned(n *expr.Node, all []fraction) step.Step {
	turned := func(negative bool) *expr.Node {
		return sumOf([]fraction{all[0], {negative, all[1].top, all[0].bottom}})
	}
	s := step.Change(turnOpposite, n, turned(!all[1].negative))
	s.A, s.B = all[0].bottom, all[1].bottom
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(oppositeKept, turned(all[1].negative))} }
	return s
}

// byLowestDenominator is Next, except that it clears a complex fraction by multiplying through.
func byLowestDenominator(n *expr.Node) (step.Step, bool) {
	if _, simple := fractionOf(n); simple || n.Kind != expr.Frac {
		return Next(n)
	}
	above, ok1 := fractionsOf(n.Args[0])
	below, ok2 := fractionsOf(n.Args[1])
	all := slices.Concat(above, below)
	if !ok1 || !ok2 || slices.ContainsFunc(all, func(f fraction) bool { return !f.isCollected() }) {
		return Next(n)
	}
	for _, f := range all {
		if s, ok := factorOne(f.bottom); ok {
			return s.Inside(n, f.bottom), true
		}
	}
	lcd := lowestDenominator(all)
	for i, f := range all {
		all[i].top = f.topOver(lcd)
	}
	s := step.Change(clearComplex, n, over(tops(all[:len(above)]), tops(all[len(above):])))
	s.Accepts = isMultipleOf(lcd.Node())
	return s, true
}
