package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

func (c *curves) relate(line, claim *expr.Node) task.Standing {
	if claim.Kind == expr.Words {
		if expr.Equal(claim, c.answer()) {
			return task.Standing{Fit: task.Follows}
		}
		return task.Standing{Fit: task.Differs}
	}
	if claim.HasKind(expr.Tuple) {
		return c.relatePoints(claim)
	}
	if len(claim.Letters()) == 2 {
		return c.relateBoth(claim)
	}
	if point := c.completedBy(line, claim); point != nil {
		return c.relatePoints(point)
	}
	letters := slices.Concat(claim.Letters(), line.Letters(), c.letters)
	if !slices.Contains(c.letters, letters[0]) || !claim.HasKind(expr.Var) && len(line.Letters()) != 1 {
		return task.Standing{Fit: task.Unclear, Note: "Write a whole equation, so that I can tell which letter you mean."}
	}
	if c.solving.Start != nil && has(c.single(), letters[0]) {
		if !slices.Equal(line.Letters(), letters[:1]) {
			line = c.single()
		}
		if standing := c.solving.Relate(line, claim); standing.Fit != task.Differs {
			return standing
		}
	}
	return c.relateOne(claim, letters[0])
}

// completedBy is the one solution that has a claimed value, where the line gives the other letter's values.
func (c *curves) completedBy(line, claim *expr.Node) *expr.Node {
	letter, value := subjectOf(claim)
	if _, found := subjectOf(line.Items()[0]); value == nil || found == nil || has(line, letter) {
		return nil
	}
	points := slices.DeleteFunc(slices.Clone(c.points), func(point *expr.Node) bool { return !satisfies(claim, c.letters, point.Args) })
	if len(points) != 1 {
		return nil
	}
	return points[0]
}

// relateOne marks a statement about one letter by the values that the solutions give it.
func (c *curves) relateOne(claim *expr.Node, letter string) task.Standing {
	roots, ok := rootsOf(claim, letter)
	if !ok || len(c.points) == 0 {
		return task.Standing{}
	}
	var values []*expr.Node
	for _, point := range c.points {
		values = append(values, point.Args[slices.Index(c.letters, letter)])
	}
	switch claimed, wanted := solution.Only(roots...), solution.Only(values...); {
	case claimed.Equal(wanted) == algebra.Yes && claim.HasKind(expr.Var), wanted.Within(claimed) == algebra.Yes && isPlainEquation(claim):
		return task.Standing{Fit: task.Follows}
	case len(roots) > 0 && claimed.Within(wanted) == algebra.Yes:
		return task.Standing{Fit: task.Part, Note: "That belongs to a solution. What are all of the solutions, written as points?"}
	default:
		return differs(claim)
	}
}

// relateBoth marks an equation in both letters, or values for both.
func (c *curves) relateBoth(claim *expr.Node) task.Standing {
	holdsAt := func(point *expr.Node) bool { return satisfies(claim, c.letters, point.Args) }
	failsAt := func(point *expr.Node) bool { return !holdsAt(point) }
	switch i := slices.IndexFunc(c.points, holdsAt); {
	case claim.Kind == expr.List && i >= 0 && !slices.ContainsFunc(claim.Args, func(n *expr.Node) bool { return len(n.Letters()) != 1 }):
		return c.relatePoints(c.points[i])
	case slices.ContainsFunc(c.start.Args, func(given *expr.Node) bool { return Proportional(given, claim) }):
		return task.Standing{Fit: task.Follows}
	case len(c.points) == 0 || !isPlainEquation(claim):
		return task.Standing{}
	case slices.ContainsFunc(c.points, failsAt):
		return differs(claim)
	default:
		return task.Standing{Fit: task.Follows}
	}
}

func (c *curves) relatePoints(claim *expr.Node) task.Standing {
	found := map[int]bool{}
	for _, item := range claim.Items() {
		if item.Kind != expr.Tuple {
			continue // a value that was found on the way
		}
		for _, point := range solution.Cases(item) {
			i := slices.IndexFunc(c.points, func(p *expr.Node) bool { return solution.Equivalent(p, point, algebra.EitherWay) == algebra.Yes })
			switch {
			case i >= 0:
				found[i] = true
			case len(point.Args) == 2 && satisfies(c.start, c.letters, []*expr.Node{point.Args[1], point.Args[0]}):
				return task.Standing{Fit: task.Differs, Mistake: coordinatesSwapped}
			default:
				return task.Standing{Fit: task.Differs}
			}
		}
	}
	switch len(found) {
	case 0:
		return task.Standing{}
	case len(c.points):
		return task.Standing{Fit: task.Follows, Line: c.answer()}
	default:
		return task.Standing{Fit: task.Part, Note: "That is a solution. Where else do the graphs meet?"}
	}
}
