package equation

import (
	"slices"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	joinLogarithms   = wording.Rule("join-the-logarithms")
	equateArguments  = wording.Rule("equate-arguments")
	changeBase       = wording.Rule("match-the-bases")
	undoLogarithm    = wording.Rule("undo-the-logarithm")
	gatherLogarithms = wording.Rule("gather-the-logarithms")

	logsDropped   = wording.Rule("logs-dropped-across-a-sum")
	baseAndPower  = wording.Rule("base-and-exponent-swapped")
	logJustErased = wording.Rule("logarithm-erased")
)

// logTerms sorts a side's terms into multiples of logarithms to one base, constant or not, and the rest.
func (p *problem) logTerms(side, base *expr.Node) (logs, rest []term) {
	for _, t := range p.terms(side) {
		if t.core == nil { // read 2 ln 3 as 2 times ln 3
			size, minus := t.k.WithoutMinus()
			factors := size.Factors()
			if last := len(factors) - 1; normal.IsLogarithm(factors[last]) {
				if t = (term{productOf(factors[:last]), factors[last]}); minus {
					t.k = negated(t.k)
				}
			}
		}
		if t.core != nil && normal.IsLogarithm(t.core) && expr.Equal(normal.BaseOf(t.core), base) && isRational(t.k) {
			logs = append(logs, t)
		} else {
			rest = append(rest, t)
		}
	}
	return logs, rest
}

// nextInLogarithms gets to one logarithm on a side, and undoes it. Joining them may bring in roots to be checked.
func (p *problem) nextInLogarithms(line *expr.Node) (step.Step, bool) {
	cores := p.cores(line)
	if len(cores) == 0 || count(cores, normal.IsLogarithm) < len(cores) {
		return step.Step{}, false
	}
	base := normal.BaseOf(cores[0])
	var logs, rest [2][]term
	for i, side := range line.Args {
		logs[i], rest[i] = p.logTerms(side, base)
	}
	all := len(logs[0]) + len(logs[1])
	if slices.ContainsFunc(slices.Concat(rest[0], rest[1]), func(t term) bool { return t.core != nil }) {
		return toBase(line, cores, base)
	}
	if all == 1 {
		if s, ok := p.isolate(line, cores[0]); ok {
			return s, true
		}
		return undoOneLogarithm(facing(line, hasLetter)), true
	}
	for i, side := range line.Args {
		if len(logs[i]) > 1 || len(logs[i]) == 1 && !logs[i][0].k.Is(1) {
			s := step.Change(joinLogarithms, side, sum(append([]term{{expr.Int(1), p.joined(logs[i])}}, rest[i]...))).Inside(line, side)
			s.Effort, s.Slips = step.MoveEffort, func() []step.Slip { return droppedLogs(line, logs[i]) }
			return s, true
		}
	}
	if len(rest[0])+len(rest[1]) == 0 {
		s := step.Change(equateArguments, line, equals(logs[0][0].core.Args[0].Bare(), logs[1][0].core.Args[0].Bare()))
		s.Effort = step.MoveEffort
		return s, true
	}
	// There is a logarithm on each side, and a number too.
	keep := 0
	if len(rest[0]) > 0 && len(rest[1]) == 0 {
		keep = 1
	}
	away := logs[1-keep][0]
	gathered := sum(slices.Concat(logs[keep], []term{{negated(away.k), away.core}}, rest[keep]))
	return moving(gatherLogarithms, step.Move{Operation: "-", Operand: away.core}, line, equals(gathered, sum(rest[1-keep]))), true
}

// toBase rewrites a logarithm whose base is a power of the given one.
func toBase(line *expr.Node, logarithms []*expr.Node, base *expr.Node) (step.Step, bool) {
	for _, log := range logarithms {
		if k, ok := rationalLog(base, normal.BaseOf(log)); ok && !expr.Equal(base, normal.BaseOf(log)) {
			for part := range line.All() {
				if expr.Equal(part, log) {
					s := step.Change(changeBase, part, expr.Beside(expr.Fraction(k), withArgument(logarithms[0], log.Args[0])))
					s.A = logarithms[0]
					return s.Inside(line, part), true
				}
			}
		}
	}
	return step.Step{}, false
}

// joined is the one logarithm that a sum of them makes.
func (p *problem) joined(logs []term) *expr.Node {
	top, bottom := expr.Int(1), expr.Int(1)
	for _, t := range logs {
		size, minus := t.k.WithoutMinus()
		factor := t.core.Args[0].Bare()
		if !size.Is(1) {
			factor = p.worked(expr.New(expr.Pow, factor, size))
		}
		if minus {
			bottom = times(bottom, factor)
		} else {
			top = times(top, factor)
		}
	}
	if !bottom.Is(1) {
		top = expr.New(expr.Frac, top, bottom)
	}
	return withArgument(logs[0].core, top)
}

func withArgument(logarithm, argument *expr.Node) *expr.Node {
	return logarithm.With(append([]*expr.Node{argument}, logarithm.Args[1:]...)...)
}

// droppedLogs adds the arguments where they should be multiplied, with the logarithm kept or rubbed out.
func droppedLogs(line *expr.Node, logs []term) []step.Slip {
	arguments := make([]term, len(logs))
	for i, t := range logs {
		arguments[i] = term{t.k, t.core.Args[0]}
	}
	erased := line.Rewrite(func(n *expr.Node) *expr.Node {
		if normal.IsLogarithm(n) {
			return n.Args[0]
		}
		return nil
	})
	added := withArgument(logs[0].core, sum(arguments))
	return []step.Slip{
		step.Slipped(logsDropped, added),
		{Mistake: logsDropped, Result: erased, Whole: true},
	}
}

func undoOneLogarithm(line *expr.Node) step.Step {
	argument, base, value := line.Args[0].Args[0].Bare(), normal.BaseOf(line.Args[0]).Bare(), line.Args[1]
	result := equals(argument, expr.New(expr.Pow, base, value))
	s := step.Change(undoLogarithm, line, facing(result, hasLetter))
	s.Effort = step.MoveEffort
	s.Slips = func() []step.Slip {
		return append(slips(baseAndPower, equals(argument, expr.New(expr.Pow, value, base)), equals(argument, expr.Beside(base, value)))(),
			step.Slipped(logJustErased, equals(argument, value)))
	}
	return s
}
