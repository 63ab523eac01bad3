package number

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// missingTerm solves 3:4 = x:20, by scaling where that is whole and as an equation otherwise.
func missingTerm(n *expr.Node) *task.Task {
	isPair := func(side *expr.Node) bool { return side.Kind == expr.Ratio && len(side.Args) == 2 }
	if !n.IsEquation() || len(n.Args) != 2 || !isPair(n.Args[0]) || !isPair(n.Args[1]) || len(n.Letters()) != 1 {
		return nil
	}
	known, other := n.Args[0], n.Args[1]
	if known.HasKind(expr.Var) {
		known, other = other, known
	}
	parts, i := partsOf(known), slices.IndexFunc(other.Args, func(n *expr.Node) bool { return n.Kind == expr.Var })
	if i < 0 || parts == nil || valuesOf(other.Args[1-i]) == nil {
		return proportion(n)
	}
	partner := valuesOf(other.Args[1-i])[0]
	scale := over(partner, parts[1-i])
	if scale.Sign() <= 0 {
		return nil
	}
	answer := expr.Relate(other.Args[i], expr.Eq, expr.Decimal(times(parts[i], scale)))
	first, second := step.Change(findScale, n, expr.Decimal(scale)), step.Change(applyScale, n, answer)
	first.A, first.B = known.Args[1-i], other.Args[1-i]
	second.A, second.B, second.C = known.Args[i], first.Result, other.Args[i]
	stages := []task.Stage{task.AskNumber(first), task.AskNumber(second)}
	for k := range stages {
		stages[k] = allowingEquations(stages[k], answer)
	}
	return task.Staged("equal-ratios", []step.Slip{step.Slipped(addedToRatio, expr.Decimal(plus(parts[i], minus(partner, parts[1-i]))))}, stages...)
}

// allowingEquations lets a learner write any equation that has the answer as its solution.
func allowingEquations(stage task.Stage, answer *expr.Node) task.Stage {
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		switch named := claim.IsEquation() && expr.Equal(claim.Args[0], answer.Args[0]); {
		case algebra.SameEquation(claim, answer) == algebra.Yes && standing.Fit != task.Follows:
			return task.Standing{Fit: task.Aside}
		case named && standing.Fit == task.Follows && !standing.Line.IsEquation():
			return task.Standing{Fit: task.Differs}
		default:
			return standing
		}
	}
	return stage
}

func proportion(n *expr.Node) *task.Task {
	left, right := n.Args[0].Args, n.Args[1].Args
	crossed := expr.Relate(expr.New(expr.Mul, left[0], right[1]), expr.Eq, expr.New(expr.Mul, left[1], right[0]))
	solving, ok := equation.Stage(crossed, n.Letters()[0])
	if p, err := algebra.Expand(expr.New(expr.Sub, crossed.Args...)); !ok || err != nil || p.Degree() > 1 {
		return nil
	}
	return task.Staged("equal-ratios", nil, setUp(step.Change(crossRatios, n, crossed)), solving)
}
