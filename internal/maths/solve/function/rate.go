package function

import (
	"strings"

	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	rateFormula     = wording.Rule("average-rate-formula")
	quotientFormula = wording.Rule("difference-quotient-formula")
)

func averageRate(s *Setting) *task.Task {
	d := s.TakeFunction()
	from, to := s.TakeInterval()
	if d == nil || from == nil || !s.IsSpent() {
		return nil
	}
	d = s.AsNamed(d)
	rate := analysis.Formula("(u - v)/(w - z)", d.Of("", to), d.Of("", from), to, from)
	formula := Formula(rateFormula, d.Equation(), "(f(b) - f(a))/(b - a)", "m = (y_2 - y_1)/(x_2 - x_1)")
	return Finding("average-rate-of-change", formula, s.Stage(rate, nil))
}

func differenceQuotient(s *Setting) *task.Task {
	d := s.TakeFunction()
	if d == nil || len(s.Functions) != 1 || len(s.Values)+len(s.Pairs) > 0 || len(s.Rest) > 1 {
		return nil
	}
	if len(s.Rest) == 1 {
		return Finding("average-rate-of-change", s.Stage(s.Rest[0], nil))
	}
	d = s.AsNamed(d)
	x, h := expr.Letter(d.Letter), expr.Letter("h")
	quotient := analysis.Formula("(u - v)/w", d.Of("", expr.New(expr.Add, x, h)), d.Of("", x), h)
	return Finding("average-rate-of-change", Formula(quotientFormula, d.Equation(), "(f(x + h) - f(x))/h"), s.Stage(quotient, nil))
}

// AsNamed calls the function of "y = …", or of a bare expression, f, so that its values can be written.
func (s *Setting) AsNamed(d *Definition) *Definition {
	if d.Head != nil && d.Head.Kind == expr.Apply {
		return d
	}
	named := &Definition{Head: apply("f", expr.Letter(d.Letter)), Name: "f", Letter: d.Letter, Body: d.Body, Where: d.Where}
	s.Functions = append(s.Functions, named)
	return named
}

// Formula is task.Formula for formulas about any function at all.
func Formula(rule *step.Rule, subject *expr.Node, formulas ...string) task.Stage {
	var particular []*expr.Node
	for _, formula := range formulas {
		particular = append(particular, forOneFunction(analysis.Formula(formula)))
	}
	stage, asked := task.Formula(rule, subject, particular...), step.Change(rule, subject, analysis.Formula(formulas[0]))
	relate := stage.Relate
	stage.Next = func(*expr.Node) (step.Step, bool) { return asked, true }
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		if claim.IsEquation() && !expr.Equal(claim, subject) && claim.Args[0].Kind != expr.Var && !strings.Contains(formulas[0], "=") {
			claim = claim.Args[len(claim.Args)-1]
		}
		standing := relate(line, forOneFunction(claim))
		if standing.Fit == task.Follows {
			standing.Line = asked.Result
		}
		return standing
	}
	return stage
}

// forOneFunction makes every function the same unusual one, which algebra can compare.
func forOneFunction(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		switch {
		case m.Kind == expr.Apply:
			return analysis.Formula("u^v + u^2", forOneFunction(m.Args[0]), expr.Int(int64(5+2*strings.Count(m.Name, "'"))))
		case m.Kind == expr.Derivative:
			return forOneFunction(apply("f'", m.Args[1]))
		case m.Kind == expr.Limit:
			return forOneFunction(m.Args[0])
		case m.Kind == expr.Integral && len(m.Args) == 4:
			body, letter := forOneFunction(m.Args[0]), m.Args[1].Name
			return analysis.Formula("u - 2v", analysis.At(body, letter, m.Args[3]), analysis.At(body, letter, m.Args[2]))
		default:
			return nil
		}
	})
}
