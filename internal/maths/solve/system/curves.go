package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var pairUp = wording.Rule("pair-up-the-values")

// curves is a pair of equations in two letters that are not both linear. One
// letter is removed, the equation that is left is solved, and its roots are paired up.
type curves struct {
	start   *expr.Node
	letters []string
	// removal takes the system to an equation in one letter, in one or two steps.
	removal []step.Step
	// solving works that equation. Its Start is nil if the engine cannot.
	solving task.Stage
	points  []*expr.Node
}

func newCurves(equations []*expr.Node, method string) (*curves, bool) {
	c := &curves{start: expr.Join(expr.Commas, equations...)}
	c.letters = c.start.Letters()
	c.removal = bySubstitution(equations)
	if combined := c.byElimination(); combined != nil && (method == "elimination" || c.removal == nil) {
		c.removal = combined
	}
	if c.removal == nil || len(c.single().Letters()) != 1 {
		return nil, false
	}
	letter := c.single().Letters()[0]
	if stage, ok := equation.Stage(c.single(), letter); ok {
		c.solving = stage
	}
	roots, ok := rootsOf(c.single(), letter)
	for _, root := range roots {
		points, found := c.pointsAt(letter, root)
		c.points, ok = append(c.points, points...), ok && found
	}
	return c, ok
}

func (c *curves) single() *expr.Node { return c.removal[len(c.removal)-1].Result }

func bySubstitution(equations []*expr.Node) []step.Step {
	for i, e := range equations {
		if _, value := subjectOf(e); value != nil {
			return []step.Step{substitution(e, equations[1-i])}
		}
	}
	isolate, ok := isolation(equations)
	if !ok {
		return nil
	}
	return []step.Step{isolate, substitution(isolate.Result, equations[1-slices.Index(equations, isolate.Focus)])}
}

func (c *curves) byElimination() []step.Step {
	for _, exponent := range []int{2, 1} {
		for _, letter := range c.letters {
			way, ok := combining(c.start.Args[0], c.start.Args[1], algebra.Power{Letter: letter, Exponent: exponent})
			if ok && len(LinedUp(way.result()).Letters()) == 1 {
				return []step.Step{way.step()}
			}
		}
	}
	return nil
}

func rootsOf(statement *expr.Node, letter string) ([]*expr.Node, bool) {
	set, err := solution.Of(statement, letter)
	roots, finite := set.Points()
	return roots, err == nil && finite
}

// pointsAt finds the solutions in which a letter has the given value.
func (c *curves) pointsAt(letter string, value *expr.Node) ([]*expr.Node, bool) {
	place := slices.Index(c.letters, letter)
	for _, e := range slices.SortedStableFunc(slices.Values(c.start.Args), func(a, b *expr.Node) int { return a.Size() - b.Size() }) {
		partners, ok := rootsOf(e.Substitute(map[string]*expr.Node{letter: value}), c.letters[1-place])
		if !ok {
			continue
		}
		var points []*expr.Node
		for _, partner := range partners {
			pair := []*expr.Node{value, value}
			if pair[1-place] = normal.Simplify(partner, algebra.EitherWay); satisfies(c.start, c.letters, pair) {
				points = append(points, expr.Point(pair...))
			}
		}
		return points, true
	}
	return nil, false
}

func (c *curves) answer() *expr.Node {
	if len(c.points) == 0 {
		return expr.NoSolution
	}
	return expr.Join(expr.Commas, c.points...)
}

func (c *curves) stage() task.Stage {
	return task.Stage{Start: c.start, Next: c.next, Relate: c.relate, Finished: func(line *expr.Node) bool {
		return line.Kind == expr.Words || line.HasKind(expr.Tuple)
	}}
}

func (c *curves) next(line *expr.Node) (step.Step, bool) {
	s, ok := c.choose(line)
	s.Effort = max(s.Effort, efforts[s.Rule])
	return s, ok
}

func (c *curves) choose(line *expr.Node) (step.Step, bool) {
	letters := line.Letters()
	if len(letters) != 1 {
		for i, given := range c.start.Args {
			if _, value := subjectOf(line); value != nil && Proportional(given, line) {
				return substitution(line, c.start.Args[1-i]), true
			}
		}
		return c.removal[0], true
	}
	stage, ok := c.solving, c.solving.Start != nil
	if !has(c.single(), letters[0]) {
		stage, ok = equation.Stage(line, letters[0])
	}
	if ok && !stage.Finished(line) {
		s, ok := stage.Next(line)
		return About(s, line, letters[0]), ok
	}
	return step.Change(pairUp, line, c.answer()), true
}
