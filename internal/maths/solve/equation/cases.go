package equation

import (
	"slices"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	solveEach     = wording.Rule("solve-each-case")
	solvePart     = wording.Rule("solve-one-part")
	rearrangeCase = wording.Rule("rearrange-one-case")
	splitSigns    = wording.Rule("split-plus-or-minus")

	rootSign = wording.Rule("sign-of-root-copied")
)

// nextInList works on the first case that is not solved. By now a linear one is routine.
func (p *problem) nextInList(line *expr.Node) (step.Step, bool) {
	if line.Name == expr.Union || line.Name == expr.Braces {
		return p.tidyAny(line)
	}
	if s, ok := p.solveEach(line); ok {
		return s, true
	}
	i := slices.IndexFunc(line.Args, func(item *expr.Node) bool { return !p.isSolved(item) })
	item := line.Args[i]
	s, ok := p.nextInOne(item)
	switch {
	case !ok:
		return step.Step{}, false
	case isLinear(item) && p.valueIn(item) == nil:
		s = p.inOneGo(solvePart, item, func(step.Step) bool { return true })
	case s.Move != nil:
		s = p.inOneGo(rearrangeCase, item, func(s step.Step) bool { return s.Move != nil })
	}
	inner := s.Put
	s.Put = func(result *expr.Node) *expr.Node { return withCase(line, i, inner(result)) }
	if after := s.Put(s.Result); count(after.Items(), isList) > 0 { // "or" inside "and" cannot be written plainly
		set, err := solution.Of(line, p.letter)
		return step.Change(testIntervals, line, p.written(set)), err == nil
	}
	return s, true
}

// inOneGo joins a run of routine steps into one, which keeps their slips.
func (p *problem) inOneGo(rule *step.Rule, item *expr.Node, routine func(step.Step) bool) step.Step {
	const longestRun = 30
	var run []step.Step
	end := item
	for len(run) < longestRun && !p.isSolved(end) {
		s, ok := p.nextInOne(end)
		if !ok || !routine(s) {
			break
		}
		run, end = append(run, s), s.Put(s.Result)
	}
	joined := step.Change(rule, item, end)
	joined.Slips = func() (all []step.Slip) {
		for _, s := range run {
			if s.Move == nil || s.Slips == nil {
				continue
			}
			all = append(all, s.Slips()...)
		}
		return all
	}
	return joined
}

// solveEach reads the roots off such as "x - 2 = 0 or 3x + 1 = 0".
func (p *problem) solveEach(line *expr.Node) (step.Step, bool) {
	var roots, flipped []*expr.Node
	open := 0
	for _, item := range line.Args {
		if !p.isSolved(item) {
			if !item.IsEquation() || !isLinear(item) {
				return step.Step{}, false
			}
			item, open = p.inOneGo(solvePart, item, func(step.Step) bool { return true }).Result, open+1
		}
		value := p.valueIn(item)
		if value == nil {
			return step.Step{}, false
		}
		roots, flipped = append(roots, item), append(flipped, equals(p.x(), negated(value)))
	}
	s := step.Change(solveEach, line, either(distinct(roots)...))
	s.Slips, s.Effort = slips(rootSign, either(flipped...)), open*2
	return s, open > 1
}

// withCase puts a case's new form in its place, and drops one that no longer matters.
func withCase(line *expr.Node, i int, with *expr.Node) *expr.Node {
	how, idle := expr.Or, expr.NoSolution
	if line.Name == expr.And && isInequality(line) {
		how, idle = expr.And, expr.AllReals
	}
	if spread := spreadOf(with); spread != nil && spread.IsNumeral() && with.IsEquation() && with.Args[1].Kind == expr.PlusMinus {
		with = bothCases(with) // "x = 1 or x = ±1" would hide a repeat
	}
	items := []*expr.Node{with}
	switch {
	case expr.Equal(with, idle):
		items = nil
	case with.Kind == expr.Words:
		return with
	case with.Kind == expr.List && with.Name == how:
		items = with.Args
	}
	if items = distinct(slices.Concat(line.Args[:i], items, line.Args[i+1:])); len(items) == 0 {
		return idle
	}
	return expr.Join(how, items...)
}

func distinct(items []*expr.Node) []*expr.Node {
	var kept []*expr.Node
	for _, item := range items {
		if !slices.ContainsFunc(kept, func(old *expr.Node) bool { return expr.Equal(old, item) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

// bothCases writes out each ± in a line.
func bothCases(line *expr.Node) *expr.Node {
	var items []*expr.Node
	for _, item := range line.Items() {
		items = append(items, solution.Cases(item)...)
	}
	return either(distinct(items)...)
}

// splitRational splits x + 3 = ±5, where nothing is gained by carrying the ± along.
func (p *problem) splitRational(line *expr.Node) (step.Step, bool) {
	if !line.HasKind(expr.PlusMinus) {
		return step.Step{}, false
	}
	if s, ok := p.tidyAny(line); ok {
		return s, true
	}
	if spread, cores := spreadOf(line), p.cores(line); !isRational(spread) && !hasLetter(spread) && len(cores) == 1 && p.linearRoot(solution.Cases(line)[0]) != nil {
		if s, ok := p.isolate(line, cores[0]); ok {
			return s, true
		}
	}
	return step.Change(splitSigns, line, bothCases(line)), true
}

// spreadOf gives what follows the first ±.
func spreadOf(n *expr.Node) *expr.Node {
	for m := range n.All() {
		if m.Kind == expr.PlusMinus {
			return m.Args[len(m.Args)-1]
		}
	}
	return nil
}

func isList(n *expr.Node) bool { return n.Kind == expr.List }
