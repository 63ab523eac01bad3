// Package calculus tutors derivatives, limits and integrals, and their usual
// uses. The rules themselves are in algebra/analysis; here they become steps.
package calculus

import (
	"slices"

	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Topic takes a problem that asks for a derivative, a limit or an integral.
var Topic = task.Topic{Terms: terms, Build: func(r *task.Request) *task.Task { return withNaturalLogs(r, build(r)) }}

const terms = `
derivative: derivative | first derivative | instantaneous rate of change | instantaneous velocity | velocity function | velocity
acceleration: acceleration
level-tangent: horizontal tangent line | horizontal tangent | tangent line is horizontal | tangent is horizontal
tangent-slope: slope of the tangent | slope of the line tangent | gradient of the tangent | slope of the curve | gradient of the curve
tangent-line: tangent line | equation of the line tangent | equation of a line tangent | line tangent | equation of the tangent | equation for the tangent | linear approximation | linearization | linearisation
normal-line: normal line | equation of the normal
differential: differential | dy
critical-point: critical point | critical number | critical value
mean-value: mean value theorem | rolle's theorem
newton: newton's method | newton's
limit: limit
hopital: l'hôpital's | l'hopital's | l'hospital's | l'hôpital | l'hopital | lhopital
integral: integral | definite integral | indefinite integral | antiderivative | net signed area
average-value: average value
area-under: area under | area of the region under | area below
area-between: area between | area of the region between | area enclosed | area of the region enclosed | area of the region bounded
curve-length: arc length | length of the function | length of the curve
[plain]
kind-of-function: inverse trigonometric function | trigonometric function
[terms]
approaches tends respect curve implicit implicitly differentiation substitution direct chain definition indeterminate general
`

// problem is a setting in which derivatives, limits and integrals have meanings.
type problem struct{ *function.Setting }

func questions(p problem) []function.Question {
	ask := func(build func() *task.Task, also []string, terms ...string) function.Question {
		return function.Question{Terms: terms, Also: also, Build: func(*function.Setting) *task.Task { return build() }}
	}
	return []function.Question{
		ask(p.tangent, []string{"slope-intercept", "point", "line"}, "tangent-line", "normal-line"),
		ask(p.differential, nil, "differential"),
		ask(p.criticalPoints, []string{"domain"}, "critical-point"),
		ask(p.averageValue, nil, "average-value"),
		ask(p.areaUnder, nil, "area-under"),
		ask(p.areaBetween, []string{"integrate"}, "area-between"),
		ask(p.curveLength, nil, "curve-length"),
	}
}

func build(r *task.Request) *task.Task {
	p := problem{function.Read(r)}
	if t, asked := p.Answer(questions(p)); asked {
		return t
	}
	switch {
	case slices.ContainsFunc(r.Maths, lacksItsFactor):
		return nil
	case p.Mentions("level-tangent"):
		return p.levelTangents()
	case p.Mentions("mean-value"):
		return p.meanValue()
	case p.Mentions("newton"), p.HasWord("iterative", "iteration"):
		return p.iteration()
	case p.holds(expr.Limit), p.Wants("limit"), p.Mentions("limit") && len(p.Functions) == 0:
		return p.limit()
	case p.holds(expr.Derivative), slices.ContainsFunc(p.Rest, isDashed), p.Says("differentiate"), p.Wants(derivativeTerms...), p.motion() > 0:
		return p.derivative()
	case p.holds(expr.Integral), p.Says("integrate"), p.Wants("integral"):
		return p.integral()
	default:
		return nil
	}
}

// lacksItsFactor finds the "t^2" of "differentiate a t^2", whose a was taken for a word.
func lacksItsFactor(o task.Operand) bool {
	return len(o.Before) > 0 && o.Before[len(o.Before)-1] == "a" && o.Node.Kind != expr.Relation
}

func (p problem) holds(kind expr.Kind) bool {
	return slices.ContainsFunc(p.Rest, func(n *expr.Node) bool { return n.HasKind(kind) })
}

// innermost is the first part of n of one of the kinds that holds no other, or nil.
func innermost(n *expr.Node, kinds ...expr.Kind) *expr.Node {
	return function.Innermost(n, func(m *expr.Node) bool { return slices.Contains(kinds, m.Kind) })
}

// meaning works out the functions, derivatives, limits and integrals in n, as far as it can.
func (p problem) meaning(n *expr.Node) *expr.Node {
	if n.Kind == expr.Derivative && n.Args[0].Kind == expr.Var && len(p.Functions) == 1 && n.Args[0].Name != n.Args[1].Name {
		d := p.Functions[0] // dy/dx or y', whatever the function and its letter are called
		n = n.With(slices.Concat([]*expr.Node{d.Body, expr.Letter(d.Letter)}, n.Args[2:])...)
	}
	return p.workedOut(p.Meaning(n))
}

func (p problem) workedOut(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		switch m.Kind {
		case expr.Derivative:
			return derivativeOf(m)
		case expr.Limit:
			return p.limitOf(m)
		case expr.Integral:
			return integralOf(m)
		case expr.Bounded:
			return between(m.Args[0], boundLetter(m.Args[0]), m.Args[1], m.Args[2])
		default:
			return nil
		}
	})
}

// routine is a stage that goes on to simplify once next has nothing more to do.
func (p problem) routine(start *expr.Node, kinds []expr.Kind, next func(*expr.Node) (step.Step, bool)) task.Stage {
	stage := p.Stage(start, nil)
	simplifying, simplest := stage.Next, stage.Finished
	stage.Meaning = p.meaning
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if innermost(line, kinds...) != nil {
			return next(line)
		}
		return simplifying(line)
	}
	stage.Finished = func(line *expr.Node) bool {
		return innermost(line, kinds...) == nil && (analysis.Infinite(line) != 0 || simplest(line))
	}
	return stage
}
