// Package excluded finds the values at which a rational expression is
// undefined. It stands apart from rational because it solves equations, whose
// own working uses rational.
package excluded

import (
	"cmp"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/rational"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	setToZero = wording.Rule("set-denominator-to-zero")

	numeratorUsed = wording.Rule("numerator-set-to-zero")
)

// Topic takes "For which values is … undefined?" and "State the restrictions on …".
var Topic = task.Topic{Build: build, Terms: `
excluded-values: excluded value | restriction | restricted value | non permissible value | nonpermissible value | not defined
`}

func build(r *task.Request) *task.Task {
	const fewWords = 6
	asked := r.Mentions("excluded-values") || r.HasWord("undefined") ||
		slices.ContainsFunc(r.Reading.Spans, func(s expr.Span) bool { return s.Node != nil && expr.Equal(s.Node, expr.Undefined) })
	if !asked || !r.AsksOnly("excluded-values") || r.Says(task.Commands...) || r.Strange > fewWords {
		return nil
	}
	n := subjectOf(r)
	if n == nil || !rational.Applies(n) {
		return nil
	}
	divisor := divisorOf(n)
	if divisor == nil || len(divisor.Letters()) != 1 {
		return nil
	}
	statement := expr.Relate(divisor, expr.Eq, expr.Int(0))
	solving, ok := equation.Stage(statement, divisor.Letters()[0])
	if !ok {
		return nil
	}
	relate := solving.Relate
	solving.Relate = func(line, claim *expr.Node) task.Standing {
		claim = asValues(claim)
		standing := relate(line, claim)
		standing.Line = cmp.Or(standing.Line, claim)
		return standing
	}
	return &task.Task{Kind: task.Find, Skill: setToZero.Field("skill"), Verb: "Find the excluded values of", Stages: []task.Stage{setUp(n, statement), solving}}
}

// subjectOf passes over numbers that show how to type the answer, and the name in "f(x) = …".
func subjectOf(r *task.Request) *expr.Node {
	nodes := slices.DeleteFunc(r.Nodes(), func(n *expr.Node) bool { return n.IsNumeral() && r.HasWord("ex", "example") })
	if len(nodes) != 1 {
		return nil
	}
	n := nodes[0]
	if n.IsEquation() && len(n.Args) == 2 && (n.Args[0].Kind == expr.Apply || n.Args[0].Kind == expr.Var) {
		n = n.Args[1]
	}
	return n.AsProducts()
}

// divisorOf is the product of everything with a letter that n divides by, before any cancelling.
func divisorOf(n *expr.Node) *expr.Node {
	var divisors []*expr.Node
	for part := range n.All() {
		var divisor *expr.Node
		switch {
		case part.Kind == expr.Frac, part.Kind == expr.Div:
			divisor = part.Args[1].Bare()
		case part.Kind == expr.Pow && expr.TermOf(part.Args[1]).Minus:
			divisor = part.Args[0].Bare()
		default:
			continue
		}
		if top, _, err := polynomials.Quotient(divisor); err == nil && rational.Applies(divisor) {
			divisor = top.Node(expr.Fraction)
		}
		if divisor.HasKind(expr.Var) && !slices.ContainsFunc(divisors, func(d *expr.Node) bool { return expr.Equal(d, divisor) }) {
			divisors = append(divisors, divisor)
		}
	}
	if len(divisors) == 0 {
		return nil
	}
	return arithmetic.Product(divisors, expr.Implicit)
}

func setUp(n, statement *expr.Node) task.Stage {
	s := step.Change(setToZero, n, statement)
	s.Slips = func() []step.Slip {
		if n.Kind != expr.Frac {
			return nil
		}
		return []step.Slip{step.Slipped(numeratorUsed, expr.Relate(n.Args[0], expr.Eq, expr.Int(0)))}
	}
	says := func(a, b *expr.Node) algebra.Truth { return solution.Equivalent(a, asValues(b), algebra.EitherWay) }
	stage := task.Ask(s, func(claim *expr.Node) algebra.Truth {
		if algebra.Same(claim, statement.Args[0]) == algebra.Yes { // the denominator alone
			return algebra.Yes
		}
		return says(statement, claim)
	})
	relate := stage.Relate
	stage.Letter = statement.Letters()[0]
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		standing.Like = func(faulty *expr.Node) bool { return says(faulty, claim) == algebra.Yes }
		return standing
	}
	return stage
}

// asValues reads "x ≠ 2 and x ≠ -2" as the values that it names.
func asValues(claim *expr.Node) *expr.Node {
	if claim.Kind == expr.Relation && len(claim.Signs) == 1 && claim.Signs[0] == expr.Ne {
		return expr.Relate(claim.Args[0], expr.Eq, claim.Args[1])
	}
	if claim.Kind != expr.List || claim.Name != expr.And && claim.Name != expr.Commas && claim.Name != expr.Or {
		return claim
	}
	var items []*expr.Node
	for _, item := range claim.Args {
		items = append(items, asValues(item))
	}
	if claim.Name == expr.And {
		return expr.Join(expr.Commas, items...)
	}
	return claim.With(items...)
}
