package equation

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
)

var (
	tidyValue     = wording.Rule("tidy-the-value")
	workOutPart   = wording.Rule("work-out-a-part")
	imaginaryRoot = wording.Rule("imaginary-root")
	noRealRoot    = wording.Rule("no-real-root")

	partDivided = wording.Rule("only-part-of-the-top-divided")
)

// tidyAny works out the first constant side of a relation, or end of an interval, that needs it.
func (p *problem) tidyAny(line *expr.Node) (step.Step, bool) {
	for _, side := range line.Args {
		if side.Kind == expr.Tuple || side.Kind == expr.List {
			if s, ok := p.tidyAny(side); ok {
				return s.Inside(line, side), true
			}
			continue
		}
		if hasLetter(side) || isTidy(side) {
			continue
		}
		s, ok := p.tidy(line, side)
		s.Choice = false
		return s, ok
	}
	return step.Step{}, false
}

func (p *problem) tidy(line, value *expr.Node) (step.Step, bool) {
	if root := rootOfNegative(value); root != nil && p.Numbers != Complex && arithmetic.IsTidy(root.Args[0]) {
		s := step.Change(noRealRoot, line, expr.NoSolution)
		s.A = root
		return s, true
	}
	part := untidyPart(value)
	var s step.Step
	switch {
	case part == nil && isRational(spreadOf(value)):
		return step.Change(splitSigns, line, bothCases(line)), true
	case part == nil:
		s, part = step.Change(tidyValue, value, overOneBottom(value)), value
		s.Slips = func() []step.Slip { return partlyDivided(value) }
	case part != value && isRational(part):
		s = step.Change(workOutPart, part, p.worked(part))
	case part.Kind == expr.Root && isNegative(part.Args[0]) && !isRational(part) && algebra.IsReal(part) == algebra.No:
		s = step.Change(imaginaryRoot, part, simplest(part))
	default:
		s = tidyConstant(part)
	}
	return s.Inside(line, part), !expr.Equal(s.Focus, s.Result)
}

// tidyConstant is the next step in working out a constant, or the whole of it
// where the usual steps would not end in a form that an answer takes.
func tidyConstant(n *expr.Node) step.Step {
	stage := simplify.Stage(n, nil, algebra.AnyReal)
	stage.Finished = isTidy
	if steps, ok := stage.Steps(n); ok && len(steps) > 0 && (!n.HasKind(expr.Call) || isRational(simplest(n))) {
		return steps[0]
	}
	return step.Change(tidyValue, n, simplest(n))
}

// untidyPart finds what to work out first in a value: all of it, unless it holds ± or a root of a calculation.
func untidyPart(n *expr.Node) *expr.Node {
	if n.Kind == expr.Root && !isTidy(n.Args[0]) && isRational(n.Args[0]) {
		return n.Args[0]
	}
	if !n.HasKind(expr.PlusMinus) {
		if isTidy(n) {
			return nil
		}
		return n
	}
	for _, arg := range n.Args {
		if part := untidyPart(arg); part != nil {
			return part
		}
	}
	return nil
}

func rootOfNegative(n *expr.Node) *expr.Node {
	for m := range n.All() {
		if m.Kind == expr.Root && m.Args[1].Is(2) && isNegative(m.Args[0]) {
			return m
		}
	}
	return nil
}

// overOneBottom writes a value that holds ± as (a ± b)/c in lowest terms.
func overOneBottom(value *expr.Node) *expr.Node {
	cases := solution.Cases(value)
	halfOf := func(kind expr.Kind) *expr.Node {
		return simplest(expr.New(expr.Frac, expr.New(kind, cases[0], cases[1]), expr.Int(2)))
	}
	centre := halfOf(expr.Add)
	spread, _ := halfOf(expr.Sub).WithoutMinus()
	if centre.Is(0) {
		return expr.New(expr.PlusMinus, spread)
	}
	bottom := expr.Whole(algebra.LCM(numberIn(centre).Denom(), numberIn(spread).Denom()))
	top := expr.New(expr.PlusMinus, simplest(expr.Beside(bottom, centre)), simplest(expr.Beside(bottom, spread)))
	if bottom.Is(1) {
		return top
	}
	return expr.New(expr.Frac, top, bottom)
}

func partlyDivided(value *expr.Node) []step.Slip {
	if !isQuotient(value) || value.Args[0].Kind != expr.PlusMinus || len(value.Args[0].Args) != 2 {
		return nil
	}
	top := value.Args[0]
	a, b := top.Args[0], top.Args[1]
	return slips(partDivided, top.With(value.With(a, value.Args[1]), b), top.With(a, value.With(b, value.Args[1])))()
}
