package equation

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	collectAlike = wording.Rule("collect-alike")
	openBrackets = wording.Rule("open-the-side")
)

// isolate takes one step toward a core standing alone on its side. It fails once the core does.
func (p *problem) isolate(line, core *expr.Node) (step.Step, bool) {
	s, ok := p.clearBeside(line, core)
	if !ok {
		s, ok = p.clearCoefficient(line, core)
	}
	return s, ok
}

func holding(core *expr.Node) func(term) bool {
	return func(t term) bool { return t.core != nil && expr.Equal(t.core, core) }
}

// clearBeside moves one term, so that the core comes to be in the only term of its side.
func (p *problem) clearBeside(line, core *expr.Node) (step.Step, bool) {
	own, other := p.terms(line.Args[0]), p.terms(line.Args[1])
	if !slices.ContainsFunc(own, holding(core)) {
		own, other = other, own
	}
	var away term
	rule := undoAddition
	if i := slices.IndexFunc(other, holding(core)); i >= 0 {
		away, rule = other[i], gatherLetters
	} else if i := slices.IndexFunc(own, func(t term) bool { return !holding(core)(t) }); i >= 0 {
		away = own[i]
	} else {
		return step.Step{}, false
	}
	m := step.Move{Operation: "-", Operand: away.node()}
	if size, minus := m.Operand.WithoutMinus(); minus {
		if m = (step.Move{Operation: "+", Operand: size}); rule == undoAddition {
			rule = undoSubtraction
		}
	}
	without := func(side *expr.Node) *expr.Node {
		terms := p.terms(side)
		if i := slices.IndexFunc(terms, func(t term) bool { return expr.Equal(t.node(), away.node()) }); i >= 0 {
			return sum(slices.Delete(terms, i, i+1))
		}
		return sum(p.added(terms, term{negated(away.k), away.core}))
	}
	s := moving(rule, m, line, line.With(without(line.Args[0]), without(line.Args[1])))
	s.Words = map[string]string{"x": step.Dollars(core)}
	return s, true
}

// clearCoefficient divides by what multiplies the core, which is in the only term of its side.
func (p *problem) clearCoefficient(line, core *expr.Node) (step.Step, bool) {
	faced := facing(line, func(side *expr.Node) bool { return slices.ContainsFunc(p.terms(side), holding(core)) })
	if faced == nil || len(p.terms(faced.Args[0])) != 1 {
		return step.Step{}, false
	}
	k := p.terms(faced.Args[0])[0].k
	if k.Is(1) {
		return step.Step{}, false
	}
	rule, m, named := undoProduct, step.Move{Operation: "÷", Operand: k}, k
	if v, err := algebra.Value(k); err == nil && v.Sign() != 0 {
		rule, m, named = undoing(v, p.write)
	}
	sign, other := faced.Signs[0], faced.Args[1]
	if isNegative(k) && sign != sign.Turned() {
		rule, sign = undoNegative, sign.Turned()
	}
	if terms := p.terms(other); hasLetter(other) || !isRational(other) && len(terms) == 1 && other.Kind != expr.PlusMinus && isRational(k) && m.Operation == "×" {
		for i := range terms {
			terms[i].k = p.quotient(terms[i].k, k)
		}
		other = sum(terms)
	} else {
		other = p.quotient(other, k)
	}
	s := moving(rule, m, line, expr.Relate(core, sign, other))
	s.A, s.Words = named, map[string]string{"x": step.Dollars(core)}
	return s, true
}

// moving is the step of a move whose sides are no polynomials. It has the usual slips of a move.
func moving(rule *step.Rule, m step.Move, line, result *expr.Node) step.Step {
	s := step.Change(rule, line, result)
	s.Move, s.Effort, s.A = &m, step.MoveEffort, m.Operand
	s.Slips = func() []step.Slip {
		sides := map[string]*expr.Node{"#left": line.Args[0], "#right": line.Args[1]}
		outline, ok := m.Step(rule, line.With(expr.Letter("#left"), expr.Letter("#right")))
		if !ok {
			return nil
		}
		all := outline.Slips()
		for i := range all {
			all[i].Result = all[i].Result.Substitute(sides)
		}
		return all
	}
	return s
}

// collect joins terms of one side whose cores differ only by a constant factor, as 2^(x+1) + 2^x do.
func (p *problem) collect(line *expr.Node) (step.Step, bool) {
	for _, side := range line.Args {
		var joined []term
		terms := p.terms(side)
		for _, t := range terms {
			for _, u := range terms {
				if t.core == nil || u.core == nil || u.core.Size() >= t.core.Size() || !isExponential(t.core) {
					continue
				}
				if ratio := p.ratio(t.core, u.core); ratio != nil {
					t = term{p.product(t.k, ratio), u.core}
				}
			}
			joined = p.added(joined, t)
		}
		if len(joined) < len(terms) {
			return step.Change(collectAlike, side, sum(joined)).Inside(line, side), true
		}
	}
	return step.Step{}, false
}

// ratio gives the constant that b must be multiplied by to make a, or nil.
func (p *problem) ratio(a, b *expr.Node) *expr.Node {
	for _, sample := range []int64{0, 1, 64} {
		k := expr.New(expr.Frac, a, b).Substitute(map[string]*expr.Node{p.letter: expr.Int(sample)})
		if sign, sure := algebra.Sign(k); !sure || sign == 0 {
			continue
		}
		if k = simplest(k); algebra.SameIf(a, expr.Beside(k, b), algebra.Positive) == algebra.Yes {
			return k
		}
		break
	}
	return nil
}

// nextWithConstants solves a linear relation whose coefficients are not all rational.
func (p *problem) nextWithConstants(line *expr.Node) (step.Step, bool) {
	var sides [2][]*expr.Node
	for i, side := range line.Args {
		c, ok := polynomials.Coefficients(side, p.letter)
		if !ok || len(c) > 2 {
			return step.Step{}, false
		}
		sides[i] = c
	}
	if !hasLetter(line) {
		return p.alwaysOrNever(line), true
	}
	if s, ok := p.tidyAny(line); ok {
		return s, true
	}
	if s, ok := p.collect(line); ok {
		return s, true
	}
	if s, ok := p.peel(line); ok {
		return s, true
	}
	for i, side := range line.Args {
		if slices.ContainsFunc(p.terms(side), func(t term) bool { return t.core != nil && t.core.Kind != expr.Var }) && len(sides[i]) == 2 {
			open := sum([]term{{simplest(sides[i][1]), p.x()}, {k: simplest(sides[i][0])}})
			return step.Change(openBrackets, side, open).Inside(line, side), true
		}
	}
	return step.Step{}, false
}

// peel undoes what is done to the one core of a relation.
func (p *problem) peel(line *expr.Node) (step.Step, bool) {
	cores := p.cores(line)
	if len(cores) != 1 {
		return step.Step{}, false
	}
	if s, ok := p.isolate(line, cores[0]); ok {
		return s, true
	}
	if !line.IsEquation() {
		return step.Step{}, false
	}
	return p.undoPower(facing(line, hasLetter))
}
