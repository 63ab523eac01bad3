package coordinate

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	writeLine = wording.Rule("write-the-line")
	levelLine = wording.Rule("level-or-upright-line")

	pointSlopeFormula = formula{wording.Rule("point-slope-formula"), []string{"y - y_1 = m*(x - x_1)", "y = m*x + b"}, []fault{
		{wording.Rule("sign-in-point-slope"), "y + y_1 = m*(x + x_1)"},
		{wording.Rule("sign-in-point-slope"), "y - y_1 = m*(x + x_1)"},
		{wording.Rule("sign-in-point-slope"), "y + y_1 = m*(x - x_1)"},
		{swapped, "y - x_1 = m*(x - y_1)"},
		{wording.Rule("point-taken-for-intercept"), "y = m*x + y_1"},
	}}
	slopeInterceptFormula = formula{wording.Rule("slope-intercept-formula"), []string{"y = m*x + b"}, []fault{{interceptForSlope, "y = y_1*x + m"}}}
)

// line finds the equation of a straight line.
func (g *givens) line() *finding {
	if c, ok := g.only(); ok {
		if c.slope() == nil || !g.Mentions("slope-intercept", "standard-form") || g.Mentions("parallel", "perpendicular") {
			return nil
		}
		return worked(c.rewriting(g.lineForm(), nil))
	}
	slope, through := g.slopeOf()
	if len(through) == 0 && g.HasWord("origin") {
		through = []*expr.Node{expr.Point(expr.Int(0), expr.Int(0))}
	}
	if slope == nil || len(through) != 1 || len(g.curves) > 0 && !g.Mentions("parallel", "perpendicular") {
		return nil
	}
	return g.lineThrough(through[0], slope.value()).after(slope)
}

func (g *givens) lineThrough(p, m *expr.Node) *finding {
	x, y := named("x", p.Args[0]), named("y", p.Args[1])
	if m.Kind == expr.Words || isZero(m) && !g.Mentions("point-slope") {
		if m.Kind == expr.Words {
			x, y = y, x
		}
		first := step.Change(levelLine, p, y)
		first.Slips = func() []slip { return []slip{step.Slipped(levelForUpright, x)} }
		return worked(task.LeadInto(first, curve{equation: y, x: "x", y: "y"}.rewriting(asWritten(y), nil)))
	}
	values := letters{"m": m, "x_1": p.Args[0], "y_1": p.Args[1]}
	use, start := pointSlopeFormula, equals(shifted("y", p.Args[1]), times(m, shifted("x", p.Args[0])))
	if isZero(p.Args[0]) && !g.Mentions("point-slope") {
		use, start = slopeInterceptFormula, named("y", plus(times(m, expr.Letter("x")), p.Args[1]))
	}
	first, to := use.step(p, values, false), g.lineForm()
	first.Result = start
	if g.Mentions("point-slope") && !g.Mentions("slope-intercept", "standard-form") {
		to = form{isPointSlope, asWritten(start).next}
	}
	b := exactly("y_1 - m*x_1", values)
	stage := curve{equation: start, x: "x", y: "y"}.rewriting(to, letters{"m": m, "b": b, "c": b})
	return worked(use.leadInto(first, orByIntercept(stage, m, b)))
}

// orByIntercept lets a learner put the point into y = mx + b instead, and solve for b.
func orByIntercept(stage task.Stage, m, b *expr.Node) task.Stage {
	isAboutB := func(n *expr.Node) bool { return slices.Equal(n.Letters(), []string{"b"}) }
	either := stage
	either.Finished = func(line *expr.Node) bool { return !isAboutB(line) && stage.Finished(line) }
	either.Next = func(line *expr.Node) (step.Step, bool) {
		if !isAboutB(line) {
			return stage.Next(line)
		}
		if forB, ok := equation.Stage(line, "b"); ok && !forB.Finished(line) {
			s, ok := forB.Next(line)
			return system.About(s, line, "b"), ok
		}
		return step.Change(writeLine, line, named("y", plus(times(m, expr.Letter("x")), b))), true
	}
	either.Relate = func(line, claim *expr.Node) task.Standing {
		if isAboutB(line) && !claim.HasKind(expr.Var) && claim.Kind != expr.Relation {
			claim = named("b", claim)
		}
		if isAboutB(claim) && system.Proportional(claim, named("b", b)) {
			return task.Standing{Fit: task.Follows, Line: claim}
		}
		return stage.Relate(line, claim)
	}
	return either
}

// lineForm is the one that the problem names. If it names none, standard form will do as well as y = mx + b.
func (g *givens) lineForm() form {
	solved := solvedFor("y")
	switch {
	case g.Mentions("standard-form", "general-form"):
		return standardForm()
	case g.Mentions("slope-intercept"):
		return solved
	default:
		return form{func(line *expr.Node) bool { return solved.finished(line) || system.IsLinedUp(line) }, solved.next}
	}
}

func isPointSlope(line *expr.Node) bool {
	isShift := func(n *expr.Node, letter string) bool {
		first := n.Bare().Terms()[0].Node
		return first.Kind == expr.Var && first.Name == letter && len(n.Letters()) == 1
	}
	right, _ := line.Args[1].WithoutMinus()
	factors := right.Factors()
	return isShift(line.Args[0], "y") && isShift(factors[len(factors)-1], "x")
}
