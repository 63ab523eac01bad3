package equation

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	splitChain  = wording.Rule("split-the-chain")
	shiftChain  = wording.Rule("shift-every-part")
	scaleChain  = wording.Rule("scale-every-part")
	joinBoth    = wording.Rule("where-both-hold")
	joinEither  = wording.Rule("where-either-holds")
	partSkipped = wording.Rule("part-of-chain-skipped")

	chainNotTurned = wording.Rule("chain-not-turned")
	wrongDirection = wording.Rule("interval-on-the-wrong-side")
)

func chain(low *expr.Node, first expr.Sign, middle *expr.Node, second expr.Sign, high *expr.Node) *expr.Node {
	return &expr.Node{Kind: expr.Relation, Args: []*expr.Node{low, middle, high}, Signs: []expr.Sign{first, second}}
}

// nextInChain does the same to all three parts of such as -3 < 2x + 1 ≤ 7, or else splits it.
func (p *problem) nextInChain(line *expr.Node) (step.Step, bool) {
	if len(line.Args) != 3 || line.IsEquation() {
		return step.Step{}, false
	}
	low, middle, high := line.Args[0], line.Args[1], line.Args[2]
	if middle.Kind == expr.Var && !hasLetter(low) && !hasLetter(high) {
		if s, ok := p.tidyAny(line); ok {
			return s, true
		}
	}
	poly, err := algebra.Expand(middle)
	if err != nil || poly.Degree() != 1 || !isRational(low) || !isRational(high) || !runsOneWay(line) {
		first, second := expr.Relate(low, line.Signs[0], middle), expr.Relate(middle, line.Signs[1], high)
		return step.Change(splitChain, line, expr.Join(expr.And, first, second)), true
	}
	terms := p.terms(middle)
	if len(terms) == 1 && !terms[0].k.Is(1) {
		return p.scaleChain(line, terms[0]), true
	}
	if s, ok := p.tidySides(line); ok {
		return s, true
	}
	if len(poly) != 2 {
		return step.Step{}, false
	}
	m := step.Undoing(poly[1], p.write)
	shifted := func(end *expr.Node) *expr.Node { return p.total(end, p.write(new(big.Rat).Neg(poly[1].Coefficient))) }
	return inEveryPart(shiftChain, line, m.Operand, line.With(shifted(low), poly[:1].Node(p.write), shifted(high))), true
}

func (p *problem) scaleChain(line *expr.Node, middle term) step.Step {
	k, _ := algebra.Value(middle.k) // the middle is a polynomial
	_, m, _ := undoing(k, p.write)
	scaled := line.With(p.quotient(line.Args[0], middle.k), middle.core, p.quotient(line.Args[2], middle.k))
	if k.Sign() > 0 {
		return inEveryPart(scaleChain, line, m.Operand, scaled)
	}
	s := inEveryPart(scaleChain, line, m.Operand, chain(scaled.Args[2], line.Signs[1], middle.core, line.Signs[0], scaled.Args[0]))
	s.Slips = slips(chainNotTurned, scaled, chain(scaled.Args[2], line.Signs[0], middle.core, line.Signs[1], scaled.Args[0]))
	return s
}

func inEveryPart(rule *step.Rule, line, operand, result *expr.Node) step.Step {
	s := step.Change(rule, line, result)
	s.A, s.Effort = line.Args[1], step.MoveEffort
	s.Accepts = func(claim *expr.Node) bool {
		return algebra.Same(expr.New(expr.Abs, claim), expr.New(expr.Abs, operand)) == algebra.Yes
	}
	s.Slips = slips(partSkipped, result.With(line.Args[0], result.Args[1], result.Args[2]), result.With(result.Args[0], result.Args[1], line.Args[2]))
	return s
}

// join makes one answer of solved parts that overlap, or that leave nothing between them.
func (p *problem) join(line *expr.Node, set solution.Set) step.Step {
	rule, mixed := joinBoth, expr.Or
	if line.Kind == expr.List && line.Name != expr.And {
		rule, mixed = joinEither, expr.And
	}
	s := step.Change(rule, line, p.written(set))
	s.Slips = slips(andOrMixed, expr.Join(mixed, line.Items()...))
	return s
}

func notationSlips(set solution.Set) []step.Slip {
	ends := solution.Only(set.Ends()...)
	other := solution.Reals().Without(set).Without(ends)
	return slips(wrongDirection, other.Intervals(), other.Union(ends).Intervals())()
}
