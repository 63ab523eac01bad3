package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	checkRoots     = wording.Rule("check-the-roots")
	keepReal       = wording.Rule("keep-real-roots")
	ratioAsFrac    = wording.Rule("ratios-as-fractions")
	toIntervals    = wording.Rule("to-interval-notation")
	toInequalities = wording.Rule("to-inequality-notation")
)

// next is the teacher's step from any valid line.
func (p *problem) next(line *expr.Node) (step.Step, bool) {
	switch {
	case p.allSolved(line):
		return p.conclude(line)
	case line.Kind == expr.List:
		return p.nextInList(line)
	default:
		return p.nextInOne(line)
	}
}

// conclude takes a line in which nothing is left to solve to the answer.
func (p *problem) conclude(line *expr.Node) (step.Step, bool) {
	m, ok := p.meaningOf(line)
	if !ok || p.answer.real.Within(m.real) != algebra.Yes {
		return step.Step{}, false
	}
	answer := p.written(p.answer.real)
	var s step.Step
	switch {
	case p.Notation == OneByOne && line.HasKind(expr.PlusMinus):
		s = step.Change(splitSigns, line, bothCases(line))
	case m.real.Equal(p.answer.real) != algebra.Yes:
		s = step.Change(checkRoots, line, p.survivors(line))
		s.A = p.start
	case !p.namesAllOrNoUnreal(m):
		s = step.Change(keepReal, line, answer)
	case !p.isJoined(line, m.real):
		s = p.join(line, m.real)
	case p.Notation == Intervals:
		s = step.Change(toIntervals, line, answer)
		s.Slips = func() []step.Slip { return notationSlips(m.real) }
	default:
		s = step.Change(toInequalities, line, answer)
	}
	return s, !expr.Equal(line, s.Result)
}

// survivors keeps the candidates that pass the check, as they were written.
func (p *problem) survivors(line *expr.Node) *expr.Node {
	var kept []*expr.Node
	for _, item := range bothCases(line).Items() {
		if m, ok := p.meaningOf(item); ok && m.within(p.answer) {
			kept = append(kept, item)
		}
	}
	if _, finite := p.answer.real.Points(); !finite || len(kept) == 0 {
		return p.written(p.answer.real)
	}
	return either(kept...)
}

// nextInOne takes a step in one relation, which may be a part of the line.
func (p *problem) nextInOne(line *expr.Node) (step.Step, bool) {
	switch {
	case line.Kind == expr.Tuple:
		return p.tidyAny(line)
	case line.Kind != expr.Relation:
		return step.Step{}, false
	case len(line.Args) > 2:
		return p.nextInChain(line)
	case line.HasKind(expr.Ratio):
		return asFractions(line)
	case isLinear(line):
		return p.nextInLinear(line)
	case p.valueIn(line) != nil:
		return p.tidyAny(line)
	}
	ways := []func(*expr.Node) (step.Step, bool){
		p.splitRational, p.zeroProduct, p.clearDenominators, p.nextInPolynomial, p.nextWithConstants, p.collect,
		p.nextInLogarithms, p.nextInExponentials, p.quadraticInForm, p.nextInAbsolute, p.nextInRadicals, p.peel, p.findAngles, p.quadraticWithConstants,
	}
	if !line.IsEquation() {
		ways = []func(*expr.Node) (step.Step, bool){p.nextWithConstants, p.nextInAbsolute, p.byCriticalPoints}
	}
	for _, way := range ways {
		if s, ok := way(line); ok && p.keepsDomain(line, s) {
			return s, true
		}
	}
	return step.Step{}, false
}

// keepsDomain refuses a step that cancels a root or a logarithm out of an
// inequality, which has no checking step to mend that later.
func (p *problem) keepsDomain(line *expr.Node, s step.Step) bool {
	if line.IsEquation() || s.Move == nil && s.Rule != collectAlike {
		return true
	}
	before, err := solution.Domain(line, p.letter)
	after, err2 := solution.Domain(s.Put(s.Result), p.letter)
	return err == nil && err2 == nil && before.Equal(after) == algebra.Yes
}

func asFractions(line *expr.Node) (step.Step, bool) {
	fractions := line.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind != expr.Ratio || len(n.Args) != 2 {
			return nil
		}
		return expr.New(expr.Frac, n.Args...)
	})
	return step.Change(ratioAsFrac, line, fractions), fractions != line
}

// facing puts the side that passes the test on the left. It is nil if neither does.
func facing(line *expr.Node, test func(side *expr.Node) bool) *expr.Node {
	switch slices.IndexFunc(line.Args, test) {
	case 0:
		return line
	case 1:
		return turned(line)
	default:
		return nil
	}
}
