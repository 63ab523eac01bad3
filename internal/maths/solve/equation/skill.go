package equation

import (
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// skillOf names what a problem is about by its kind, and a quadratic by how it is solved.
func skillOf(subject *expr.Node, stage task.Stage) string {
	holds := func(test func(*expr.Node) bool) bool {
		return subject.Has(func(n *expr.Node) bool { return hasLetter(n) && test(n) })
	}
	d, polynomial := degree(subject)
	switch {
	case isInequality(subject):
		return inequalitySkill(subject, holds(isAbsolute))
	case hasRatio(subject):
		return "trigonometric-equations"
	case holds(func(n *expr.Node) bool { return n.Kind == expr.Call && n.Name != "exp" }):
		return "logarithmic-equations"
	case holds(func(n *expr.Node) bool { return isExponential(n) || n.Kind == expr.Call }):
		return "exponential-equations"
	case holds(func(n *expr.Node) bool { return indexOf(n) > 1 }):
		return "radical-equations"
	case holds(isAbsolute):
		return "absolute-value-equations"
	case isProportion(subject):
		return "proportions"
	case dividesByLetter(subject):
		return "rational-equations"
	case polynomial && d > 2:
		return "polynomial-equations"
	case !polynomial || d < 2:
		return "linear-equations"
	}
	steps, _ := stage.Steps(subject)
	for _, s := range steps {
		switch s.Rule {
		case useFormula, addTheSquare, takeSquareRoots:
			return s.Skill()
		case neverNegative:
			return takeSquareRoots.Field("skill")
		}
	}
	return "quadratics-by-factoring"
}

func inequalitySkill(subject *expr.Node, absolute bool) string {
	switch {
	case absolute:
		return "absolute-value-inequalities"
	case !hasLetter(subject):
		return "interval-notation"
	case subject.Kind == expr.List || len(subject.Args) > 2:
		return "compound-inequalities"
	case dividesByLetter(subject):
		return "rational-inequalities"
	case isLinear(subject):
		return "linear-inequalities"
	default:
		return "quadratic-inequalities"
	}
}

// isProportion finds one fraction equal to another, with no powers in either.
func isProportion(subject *expr.Node) bool {
	return len(subject.Args) == 2 && subject.Args[0].Kind == expr.Frac && subject.Args[1].Kind == expr.Frac && !subject.HasKind(expr.Pow)
}
