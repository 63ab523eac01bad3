package coordinate

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	nameQuadrant = wording.Rule("name-the-quadrant")
	swapped      = wording.Rule("coordinates-swapped")
	clockwise    = wording.Rule("quadrants-counted-clockwise")

	distanceFormula = formula{wording.Rule("distance-formula"), []string{"d = sqrt((x_2 - x_1)^2 + (y_2 - y_1)^2)", "a^2 + b^2 = c^2"}, []fault{
		{wording.Rule("distance-not-rooted"), "(x_2 - x_1)^2 + (y_2 - y_1)^2"},
		{wording.Rule("coordinates-added"), "sqrt((x_2 + x_1)^2 + (y_2 + y_1)^2)"},
		{wording.Rule("distance-by-adding-legs"), "abs(x_2 - x_1) + abs(y_2 - y_1)"},
	}}
	midpointFormula = formula{wording.Rule("midpoint-formula"), []string{"M = ((x_1 + x_2)/2, (y_1 + y_2)/2)"}, []fault{
		{wording.Rule("midpoint-by-subtracting"), "((x_2 - x_1)/2, (y_2 - y_1)/2)"},
		{wording.Rule("midpoint-by-subtracting"), "((x_1 - x_2)/2, (y_1 - y_2)/2)"},
		{wording.Rule("midpoint-not-halved"), "(x_1 + x_2, y_1 + y_2)"},
		{swapped, "((y_1 + y_2)/2, (x_1 + x_2)/2)"},
	}}
)

func coordinates(p, q *expr.Node) letters {
	return letters{"x_1": p.Args[0], "y_1": p.Args[1], "x_2": q.Args[0], "y_2": q.Args[1]}
}

func distance(p, q *expr.Node) *finding {
	return distanceFormula.calculate(expr.Join(expr.Commas, p, q), coordinates(p, q))
}

func midpoint(p, q *expr.Node) *finding {
	values := coordinates(p, q)
	first := midpointFormula.step(expr.Join(expr.Commas, p, q), values, true)
	first.Accepts = func(claim *expr.Node) bool {
		if claim.IsEquation() {
			claim = claim.Args[len(claim.Args)-1]
		}
		return same(claim, task.Maths(midpointFormula.ways[0]).Args[1])
	}
	stage := task.LeadInto(first, pointCalculation(first.Result, values))
	stage.AnyLetters = true
	return worked(stage)
}

// pointCalculation works out each coordinate in turn. The values are those of a formula's letters.
func pointCalculation(start *expr.Node, values letters) task.Stage {
	unfinished := func(n *expr.Node) bool { return !simplify.Finished(n, algebra.EitherWay) }
	return task.Stage{
		Start:    start,
		Finished: func(line *expr.Node) bool { return !slices.ContainsFunc(line.Args, unfinished) },
		Next: func(line *expr.Node) (step.Step, bool) {
			i := slices.IndexFunc(line.Args, unfinished)
			if i < 0 {
				return step.Step{}, false
			}
			s, ok := simplify.Next(line.Args[i], algebra.EitherWay)
			return s.Inside(line, line.Args[i]), ok
		},
		Relate: func(line, claim *expr.Node) task.Standing {
			if short, linked := system.Ends(claim); linked && short.IsEquation() && short.Args[0].Kind == expr.Var {
				claim = short.Args[1]
			}
			if claim.Kind == expr.Tuple && !claim.HasKind(expr.Var) && same(claim, start) {
				return task.Standing{Fit: task.Follows, Line: claim}
			}
			for _, coordinate := range line.Args {
				if unfinished(coordinate) && algebra.Same(coordinate, claim) == algebra.Yes {
					return task.Standing{Fit: task.Follows, Line: line.Replace(coordinate, claim)}
				}
			}
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return same(faulty, claim.Substitute(values)) }}
		},
	}
}

// quadrant is nil for a point on an axis.
func quadrant(p *expr.Node) *finding {
	across, _ := algebra.Sign(p.Args[0])
	up, _ := algebra.Sign(p.Args[1])
	numbers := map[[2]int]int64{{1, 1}: 1, {-1, 1}: 2, {-1, -1}: 3, {1, -1}: 4}
	number := numbers[[2]int{across, up}]
	if number == 0 {
		return nil
	}
	return readOff(nameQuadrant, p, []fact{{expr.Int(number)}}, step.Slipped(clockwise, expr.Int(numbers[[2]int{up, across}])))
}
