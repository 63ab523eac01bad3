package calculus

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	findCritical    = wording.Rule("find-critical-numbers")
	findLevel       = wording.Rule("find-level-tangents")
	matchSlope      = wording.Rule("match-the-average-slope")
	outsideInterval = wording.Rule("outside-the-domain")
)

func (p problem) criticalPoints() *task.Task {
	d := p.TakeFunction()
	if d == nil || !p.IsSpent() {
		return nil
	}
	stages, slope := p.derivativeStages(d, 1)
	domain, known := d.Domain()
	if slope == nil || !known {
		return nil
	}
	critical, ok := analysis.By(d.Letter).Critical(d.Body, domain)
	if !ok {
		return nil
	}
	listing := function.Listing(step.Change(findCritical, slope, nil), d.Letter, critical, outside(domain))
	return function.Finding("critical-points", append(stages, listing)...)
}

func outside(allowed solution.Set) func(*expr.Node) *step.Rule {
	return func(stray *expr.Node) *step.Rule {
		if allowed.Contains(stray) == algebra.No {
			return outsideInterval
		}
		return nil
	}
}

// meanValue finds where the slope of a curve is that of its chord.
func (p problem) meanValue() *task.Task {
	from, to := p.TakeInterval()
	d := p.TakeFunction()
	if from == nil {
		from, to = p.TakeInterval()
	}
	if d == nil || from == nil || !p.IsSpent() || !p.Says("find") || !p.AsksOnly("mean-value", "point") {
		return nil
	}
	d = p.AsNamed(d)
	x := analysis.By(d.Letter)
	chord := p.Stage(analysis.Formula("(u - v)/(w - z)", d.Of("", to), d.Of("", from), to, from), nil)
	average := chord.End()
	stages, slope := p.derivativeStages(d, 1)
	interval, ok := analysis.Between(from, to)
	if average == nil || slope == nil || !ok || !x.Continuous(d.Body, from, to) {
		return nil
	}
	interval = interval.Without(solution.Only(from, to))
	matching, err := solution.Of(expr.Relate(slope, expr.Eq, average), d.Letter)
	points, finite := matching.Intersect(interval).Points()
	if err != nil || !finite || len(points) == 0 {
		return nil
	}
	s := step.Change(matchSlope, slope, nil)
	s.C = average
	return function.Finding("critical-points", chord, stages[0], function.Listing(s, d.Letter, points, outside(interval)))
}

// levelTangents finds the inputs at which a curve is level.
func (p problem) levelTangents() *task.Task {
	d := p.TakeFunction()
	if d == nil || !p.IsSpent() || !p.AsksOnly("level-tangent") || p.Wants("equation") {
		return nil
	}
	stages, slope := p.derivativeStages(d, 1)
	domain, known := d.Domain()
	if slope == nil || !known {
		return nil
	}
	level, err := solution.Of(expr.Relate(slope, expr.Eq, expr.Int(0)), d.Letter)
	points, finite := level.Intersect(domain).Points()
	if err != nil || !finite {
		return nil
	}
	return function.Finding("critical-points", stages[0], function.Listing(step.Change(findLevel, slope, nil), d.Letter, points, outside(domain)))
}
