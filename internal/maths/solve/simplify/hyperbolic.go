package simplify

import (
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var hyperbolicDefinition = wording.Rule("hyperbolic-definition")

// hyperbolic writes such a function with exponentials.
func hyperbolic(n *expr.Node) (step.Step, bool) {
	if n.Kind != expr.Call {
		return none()
	}
	up, down := expr.New(expr.Pow, expr.E, n.Args[0]), expr.New(expr.Pow, expr.E, expr.Negate(n.Args[0]))
	odd, even, two := expr.New(expr.Sub, up, down), expr.New(expr.Add, up, down), expr.Int(2)
	quotient, ok := map[string][]*expr.Node{
		"sinh": {odd, two}, "cosh": {even, two}, "tanh": {odd, even}, "csch": {two, odd}, "sech": {two, even}, "coth": {even, odd},
	}[n.Name]
	return step.Change(hyperbolicDefinition, n, expr.New(expr.Frac, quotient...)), ok
}

// exactHyperbolic uses the definition where the exponentials then work out, as in sinh(ln 2).
func exactHyperbolic(n *expr.Node) (step.Step, bool) {
	s, ok := hyperbolic(n)
	return s, ok && !normal.Tidy(s.Result).Has(func(m *expr.Node) bool { return expr.Equal(m, expr.E) })
}

// withExponentials simplifies a sum of hyperbolic functions, such as cosh x + sinh x, from their definitions.
func withExponentials(r *task.Request) *task.Task {
	subject := expressionIn(r, "exponentials")
	if subject == nil || !r.Mentions("exponentials") && (!r.Says("simplify") || !subject.IsSum()) {
		return nil
	}
	if _, ok := anywhere(hyperbolic)(subject); !ok {
		return nil
	}
	return rewriting("exponent-laws", startingWith(Stage(subject, nil, r.Assume), anywhere(hyperbolic)))
}
