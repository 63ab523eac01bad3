package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	tryValues = wording.Rule("try-the-values")
	decideFit = wording.Rule("decide-whether-it-fits")
)

// trial answers "is this number, or this point, a solution?".
func trial(r *task.Request) *task.Task {
	asks := r.HasWord("whether", "check") || len(r.Words) > 0 && r.Words[0] == "is" || r.Says("find") && r.HasWord("if") && r.HasWord("a")
	if !asks || !r.HasWord("solution") || r.Says("solve") || r.For != "" || !r.AsksOnly("prove") {
		return nil
	}
	values, statements := offered(r)
	if len(statements) == 0 || len(statements) > len(values) {
		return nil
	}
	t, verdict := &task.Task{Kind: task.Find, Skill: "substitution"}, expr.Fits
	for _, statement := range statements {
		filled := statement.Substitute(values)
		holds := algebra.Holds(filled)
		if len(statement.Args) != 2 || filled.HasKind(expr.Var) || holds == algebra.Unknown {
			return nil
		}
		t.Stages = append(t.Stages, trying(statement, filled, values))
		if holds == algebra.No {
			verdict = expr.DoesNotFit
			break
		}
	}
	t.Stages = append(t.Stages, task.Ask(step.Change(decideFit, expr.Join(expr.Commas, statements...), verdict), func(claim *expr.Node) algebra.Truth {
		switch {
		case expr.Equal(claim, verdict):
			return algebra.Yes
		case claim.Kind == expr.Words:
			return algebra.No
		default:
			return algebra.Unknown
		}
	}))
	return t
}

// offered gives the values on trial, by letter, and the statements to try them in.
func offered(r *task.Request) (values map[string]*expr.Node, statements []*expr.Node) {
	values, rest, ok := r.Given()
	i := slices.IndexFunc(rest, func(n *expr.Node) bool { return n.Kind != expr.Relation })
	if !ok || i < 0 {
		return values, rest
	}
	statements = slices.DeleteFunc(r.Nodes(), func(n *expr.Node) bool { return n.Kind != expr.Relation })
	coordinates, letters := []*expr.Node{rest[i]}, expr.Point(statements...).Letters()
	if rest[i].Kind == expr.Tuple {
		coordinates = rest[i].Args
	}
	if len(coordinates) != len(letters) || len(statements)+1 != len(r.Nodes()) {
		return nil, nil
	}
	values = map[string]*expr.Node{}
	for j, letter := range letters {
		values[letter] = coordinates[j]
	}
	return values, statements
}

// trying asks what a statement comes to, which may well be something false.
func trying(statement, filled *expr.Node, values map[string]*expr.Node) task.Stage {
	s := step.Change(tryValues, statement, filled.With(normal.Simplify(filled.Args[0], algebra.EitherWay), normal.Simplify(filled.Args[1], algebra.EitherWay)))
	s.A = progress{values: values}.node()
	stage := task.Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		isSide := func(i int, n *expr.Node) bool { return algebra.Same(n, filled.Args[i]) == algebra.Yes }
		switch {
		case claim.Kind == expr.Relation && len(claim.Args) == 2 && isSide(0, claim.Args[0]) && isSide(1, claim.Args[1]):
			return task.Standing{Fit: task.Follows, Line: s.Result}
		case isSide(0, claim), isSide(1, claim):
			return task.Standing{Fit: task.Aside}
		default:
			return task.Standing{Fit: task.Differs}
		}
	}
	return stage
}
