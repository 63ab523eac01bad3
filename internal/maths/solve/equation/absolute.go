package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	twoCases     = wording.Rule("absolute-two-cases")
	withinRange  = wording.Rule("absolute-within")
	outsideRange = wording.Rule("absolute-outside")
	bySign       = wording.Rule("absolute-by-its-sign")

	barsIgnored      = wording.Rule("one-case-of-absolute-value")
	splitTooSoon     = wording.Rule("split-before-isolating")
	insideChanged    = wording.Rule("signs-inside-bars-changed")
	andOrMixed       = wording.Rule("and-or-mixed-up")
	negativeDistance = wording.Rule("distance-taken-as-negative")
)

func isAbsolute(n *expr.Node) bool { return n.Kind == expr.Abs }

// nextInAbsolute gets an absolute value on its own, and splits it into its cases.
func (p *problem) nextInAbsolute(line *expr.Node) (step.Step, bool) {
	cores := p.cores(line)
	i := slices.IndexFunc(cores, isAbsolute)
	if i < 0 || !line.IsEquation() && count(cores, isAbsolute) > 1 {
		return step.Step{}, false
	}
	if s, ok := p.collect(line); ok {
		return s, true
	}
	if s, ok := p.isolate(line, cores[i]); ok {
		own := s.Slips
		s.Slips = func() []step.Slip {
			open := line.Rewrite(withoutBars)
			return append(own(), step.Slipped(splitTooSoon, either(open, open.With(open.Args[0], expr.Negate(open.Args[1])))))
		}
		return s, true
	}
	if s, ok := p.tidyAny(line); ok {
		return s, true
	}
	faced := facing(line, func(side *expr.Node) bool { return expr.Equal(side, cores[i]) })
	if faced == nil {
		return step.Step{}, false
	}
	s := p.splitAbsolute(faced)
	s.Focus, s.Effort = line, step.MoveEffort
	return s, s.Result != nil
}

func withoutBars(n *expr.Node) *expr.Node {
	if !isAbsolute(n) {
		return nil
	}
	return n.Args[0]
}

// splitAbsolute takes the bars off the left side of a relation.
func (p *problem) splitAbsolute(line *expr.Node) step.Step {
	inside, sign, other := line.Args[0].Args[0].Bare(), line.Signs[0], line.Args[1]
	if size, sure := algebra.Sign(other); sure && size <= 0 {
		return p.absoluteAgainstNonPositive(line, size)
	}
	if t := p.termOf(other); t.core != nil && isAbsolute(t.core) && !isNegative(t.k) && sign == expr.Eq {
		other = term{t.k, t.core.Args[0].Bare()}.node()
	}
	same, opposite := expr.Relate(inside, sign, other), expr.Relate(inside, sign.Turned(), negated(other))
	unturned := expr.Relate(inside, sign, negated(other))
	var s step.Step
	switch sign {
	case expr.Eq:
		s = step.Change(twoCases, line, either(same, opposite))
		s.Slips = func() []step.Slip {
			terms := p.terms(inside)
			for i := range terms {
				terms[i].k, _ = terms[i].k.WithoutMinus()
			}
			return slips(insideChanged, either(same, equals(sum(terms), other)), equals(sum(terms), other))()
		}
		return s
	case expr.Ne:
		return step.Change(twoCases, line, expr.Join(expr.And, same, opposite))
	case expr.Lt, expr.Le:
		s = step.Change(withinRange, line, chain(negated(other), sign, inside, sign, other))
	default:
		s = step.Change(outsideRange, line, either(opposite, same))
	}
	s.Slips = func() []step.Slip {
		inverted := expr.Relate(line.Args[0], sign.Turned(), other)
		return slices.Concat(slips(andOrMixed, inverted, either(same, opposite), expr.Join(expr.And, same, opposite))(), slips(barsIgnored, same, opposite, unturned)())
	}
	return s
}

// absoluteAgainstNonPositive needs no cases, since a distance is never negative.
func (p *problem) absoluteAgainstNonPositive(line *expr.Node, size int) step.Step {
	inside, sign, zero := line.Args[0].Args[0].Bare(), line.Signs[0], expr.Int(0)
	var result *expr.Node
	switch onZero, above := sign.Holds(-size), sign.Holds(1); {
	case onZero && above:
		if domain, err := solution.Domain(inside, p.letter); err == nil {
			result = domain.Inequalities(p.letter)
		}
	case onZero:
		result = equals(inside, zero)
	case above:
		result = expr.Relate(inside, expr.Ne, zero)
	default:
		result = expr.NoSolution
	}
	s := step.Change(bySign, line, result)
	if other := line.Args[1]; size < 0 {
		s.Slips = slips(negativeDistance, line.With(line.Args[0], negated(other)), line.With(inside, other))
	}
	return s
}
