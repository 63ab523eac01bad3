package calculus

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	averageFormula = wording.Rule("average-value-formula")
	lengthFormula  = wording.Rule("arc-length-formula")
	setUpArea      = wording.Rule("set-up-area")
)

// takeStretch takes a function and the interval that it is considered on.
func (p problem) takeStretch() (d *function.Definition, from, to *expr.Node) {
	if d = p.TakeFunction(); d == nil {
		return nil, nil, nil
	}
	if from, to = p.TakeInterval(); from == nil || !p.IsSpent() || algebra.Holds(expr.Relate(from, expr.Lt, to)) != algebra.Yes {
		return nil, nil, nil
	}
	return d, from, to
}

// after puts a stage before others, if there are any.
func after(first task.Stage, rest []task.Stage) *task.Task {
	if len(rest) == 0 {
		return nil
	}
	return function.Finding("areas-and-averages", append([]task.Stage{first}, rest...)...)
}

func (p problem) averageValue() *task.Task {
	d, from, to := p.takeStretch()
	if d == nil {
		return nil
	}
	formula := function.Formula(averageFormula, d.Equation(), `\frac{1}{b - a} \int_a^b f(x) dx`)
	return after(formula, p.definite(analysis.By(d.Letter), d.Body, from, to, "u/(w - v)"))
}

func (p problem) curveLength() *task.Task {
	d, from, to := p.takeStretch()
	if d == nil {
		return nil
	}
	x := analysis.By(d.Letter)
	stages, slope := p.derivativeStages(d, 1)
	if slope == nil {
		return nil
	}
	rest := p.definite(x, normal.Simplify(analysis.Formula("sqrt(1 + u^2)", slope), algebra.AnyReal), from, to, "u")
	if rest == nil {
		return nil
	}
	return after(function.Formula(lengthFormula, d.Equation(), `\int_a^b \sqrt{1 + (f'(x))^2} dx`), append(stages, rest...))
}

func (p problem) areaUnder() *task.Task {
	d, from, to := p.takeStretch()
	if d == nil || signBetween(d.Body, d.Letter, from, to) <= 0 {
		return nil
	}
	return p.area(d.Equation(), analysis.By(d.Letter), d.Body, from, to)
}

// areaBetween takes two curves that do not cross between the given ends, or between the two places where they meet.
func (p problem) areaBetween() *task.Task {
	curves := slices.Clone(p.Functions)
	if len(curves) == 1 {
		if i := slices.IndexFunc(p.Values, func(n *expr.Node) bool { return n.Args[0].Name == curves[0].Name }); i >= 0 {
			curves = append(curves, &function.Definition{Head: curves[0].Head, Letter: curves[0].Letter, Body: p.Values[i].Args[1]})
			p.Values = slices.Delete(p.Values, i, i+1)
		}
	}
	if len(curves) != 2 || curves[0].Letter != curves[1].Letter {
		return nil
	}
	x, gap := analysis.By(curves[0].Letter), expr.New(expr.Sub, curves[0].Body, curves[1].Body)
	from, to := p.TakeInterval()
	if from == nil {
		meeting, err := solution.Of(expr.Relate(gap, expr.Eq, expr.Int(0)), x.Letter)
		points, _ := meeting.Points()
		if err != nil || len(points) != 2 {
			return nil
		}
		from, to = points[0], points[1]
	}
	sign := signBetween(gap, x.Letter, from, to)
	if sign == 0 || !p.IsSpent() || algebra.Holds(expr.Relate(from, expr.Lt, to)) != algebra.Yes {
		return nil
	}
	both := expr.Join(expr.And, curves[0].Equation(), curves[1].Equation())
	return p.area(both, x, normal.Simplify(expr.Beside(expr.Int(int64(sign)), gap), algebra.AnyReal), from, to)
}

// signBetween is 1 if n is never negative on an interval, -1 if it is never positive, and otherwise or if unsure 0.
func signBetween(n *expr.Node, letter string, from, to *expr.Node) int {
	interval, ok := analysis.Between(from, to)
	for i, sign := range []expr.Sign{expr.Ge, expr.Le} {
		if kept, err := solution.Of(expr.Relate(n, sign, expr.Int(0)), letter); ok && err == nil && interval.Within(kept) == algebra.Yes {
			return 1 - 2*i
		}
	}
	return 0
}

// area asks for the integral that gives an area, and works it out.
func (p problem) area(subject *expr.Node, x analysis.Variable, height, from, to *expr.Node) *task.Task {
	whole := expr.New(expr.Integral, height, expr.Letter(x.Letter), from, to)
	setUp := task.Ask(step.Change(setUpArea, subject, whole), func(claim *expr.Node) algebra.Truth {
		if claim.IsEquation() {
			claim = claim.Args[len(claim.Args)-1]
		}
		if !claim.HasKind(expr.Integral) {
			return algebra.Same(p.meaning(claim), height)
		}
		return algebra.Same(p.meaning(claim), p.meaning(whole))
	})
	return after(setUp, p.definite(x, height, from, to, "u"))
}
