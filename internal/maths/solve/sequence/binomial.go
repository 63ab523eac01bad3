package sequence

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	secondPower = wording.Rule("power-in-a-binomial-term")
	chooseTerm  = wording.Rule("coefficient-of-the-term")
	joinTerm    = wording.Rule("build-the-binomial-term")
)

func isBinomialPower(n *expr.Node) bool {
	return n.Kind == expr.Pow && n.Args[1].IsWhole() && len(n.Args[0].Bare().Terms()) == 2
}

// binomialTerm counts terms from the highest power of the binomial's first part.
func binomialTerm(power *expr.Node, place int) *task.Task {
	const highest = 60
	n, _ := position(power.Args[1])
	if n > highest || place > n+1 {
		return nil
	}
	parts, k := power.Args[0].Bare().Terms(), place-1
	termAt := func(k int) *expr.Node {
		choose, _ := algebra.Value(expr.Function("binom", number(n), number(k))) // small whole numbers
		a, b := expr.New(expr.Pow, parts[0].Signed(), number(n-k)), expr.New(expr.Pow, parts[1].Signed(), number(k))
		return expr.New(expr.Mul, expr.New(expr.Mul, expr.Fraction(choose), a), b)
	}
	term := termAt(k)
	var slips []step.Slip
	if k < n {
		slips = append(slips, step.Slipped(otherPosition, termAt(k+1)))
	}
	exponent := step.Change(secondPower, power, number(k))
	exponent.C = parts[1].Signed()
	return task.Staged("binomial-terms", slips,
		task.AskNumber(exponent), task.AskNumber(step.Change(chooseTerm, power, term.Args[0].Args[0])),
		task.AskValue(step.Change(joinTerm, power, term)), simplify.Stage(term, nil, algebra.EitherWay))
}
