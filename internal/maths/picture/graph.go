package picture

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

const (
	mostSquares = 12
	samples     = 96
)

type point struct {
	x, y float64
	node *expr.Node
}

// pointsIn finds the pairs of numbers in round brackets.
func pointsIn(maths ...*expr.Node) []point {
	var points []point
	for n := range expr.New(expr.List, maths...).All() {
		if n.Kind != expr.Tuple || n.Name != "()" || len(n.Args) != 2 {
			continue
		}
		x, isX := size(n.Args[0])
		y, isY := size(n.Args[1])
		if isX && isY && !slices.ContainsFunc(points, func(p point) bool { return p.x == x && p.y == y }) {
			points = append(points, point{x, y, n})
		}
	}
	return points
}

// plane is a graph that holds the origin and the points.
func plane(points []point, also ...float64) (picture *Picture, across, up scale) {
	xs, ys := append([]float64{0}, also...), append([]float64{0}, also...)
	for _, p := range points {
		xs, ys = append(xs, p.x), append(ys, p.y)
	}
	across, up = covering(mostSquares, xs...), covering(mostSquares, ys...)
	picture = &Picture{Kind: "graph", Across: across.ticks(across.everyOther), Up: up.ticks(up.everyOther)}
	for _, p := range points {
		picture.Dots = append(picture.Dots, Dot{Place: Place{across.at(p.x), up.at(p.y)}, Label: label(p.node.String())})
	}
	return picture, across, up
}

// givenPoints plots the two points of a slope, a distance or a line, and does not join them.
func givenPoints(p *solve.Problem) *Picture {
	points := pointsIn(p.Maths()...)
	if len(points) != 2 || len(p.Maths()) != 2 || !slices.Contains([]task.Kind{task.Find, task.Evaluate}, p.Task) {
		return nil
	}
	picture, _, _ := plane(points)
	picture.Text = "A grid showing the points " + step.Dollars(points[0].node) + " and " + step.Dollars(points[1].node) + "."
	return picture
}

// areaUnder shades a definite integral, on axes with no scale.
func areaUnder(p *solve.Problem) *Picture {
	given := p.Maths()
	if len(given) != 1 || given[0].Kind != expr.Integral || len(given[0].Args) != 4 {
		return nil
	}
	integral := given[0].Args
	curve, letter := integral[0], integral[1].Name
	from, isFrom := size(integral[2])
	to, isTo := size(integral[3])
	if !isFrom || !isTo || from >= to {
		return nil
	}
	heights := sample(curve, letter, from, to)
	if slices.ContainsFunc(heights, math.IsNaN) || slices.Min(heights) == 0 && slices.Max(heights) == 0 {
		return nil
	}
	roomy := func(low, high float64) scale {
		low, high = min(low, 0), max(high, 0)
		return scale{low: low - (high-low)/6, high: high + (high-low)/6}
	}
	across, up := roomy(from, to), roomy(slices.Min(heights), slices.Max(heights))
	region := Path{Through: []Place{{across.at(from), up.at(0)}}, Filled: true}
	for i, y := range heights {
		region.Through = append(region.Through, Place{across.at(from + (to-from)*float64(i)/samples), up.at(y)})
	}
	region.Through = append(region.Through, Place{across.at(to), up.at(0)})
	return &Picture{
		Kind: "graph", Text: "A sketch of " + step.Dollars(curve.Bare()) + ", shaded between the bounds of the integral.",
		Across: across.axis(), Up: up.axis(), Paths: append(trace(curve, letter, across, up), region),
	}
}

// curves graphs the equations of a solved problem, and marks the points that it found.
func curves(p *solve.Problem) *Picture {
	letter, graphs, names := "x", []*expr.Node(nil), []string(nil)
	points := pointsIn(append(p.Maths(), p.Answer())...)
	for _, n := range append(p.Maths(), p.Answer()) {
		if y := heightIn(n); y != nil {
			graphs, names = append(graphs, y), append(names, step.Dollars(n))
		}
	}
	if roots, y := quadratic(p); y != nil {
		letter, graphs, names, points = p.Unknown, []*expr.Node{y}, []string{step.Dollars(expr.Relate(expr.Letter("y"), expr.Eq, y))}, roots
	}
	if x, y := valueOf("x", p.Answer()), valueOf("y", p.Answer()); x != nil && y != nil && p.Answer().Name != expr.Or {
		points = pointsIn(expr.Point(x, y))
	}
	if len(graphs) == 0 || len(graphs) > 3 || p.Task == task.Solve && len(points) == 0 && p.Answer().Kind != expr.Words {
		return nil
	}
	const margin = 4
	picture, across, up := plane(points, -margin, margin)
	for i, y := range graphs {
		for _, piece := range trace(y, letter, across, up) {
			piece.Curve = i
			picture.Paths = append(picture.Paths, piece)
		}
	}
	if len(picture.Paths) == 0 {
		return nil
	}
	picture.Text = "The graph of " + strings.Join(names, " and of ")
	for i, p := range points {
		picture.Text += map[bool]string{true: ", with ", false: " and "}[i == 0] + step.Dollars(p.node)
	}
	picture.Text += map[bool]string{true: " marked.", false: "."}[len(points) > 0]
	return picture
}

// heightIn is y in terms of x, for a function's definition or an equation that is linear in y.
func heightIn(n *expr.Node) *expr.Node {
	if !n.IsEquation() || len(n.Args) != 2 {
		return nil
	}
	if n.Args[0].Kind == expr.Apply && slices.Equal(n.Letters(), []string{"x"}) && n.Args[0].Args[0].Kind == expr.Var && !n.Args[1].HasKind(expr.Apply) {
		return n.Args[1]
	}
	if !slices.Equal(n.Letters(), []string{"x", "y"}) {
		return nil
	}
	if in, ok := polynomials.Coefficients(expr.New(expr.Sub, n.Args...), "y"); ok && len(in) == 2 {
		return expr.New(expr.Frac, expr.New(expr.Neg, in[0]), in[1])
	}
	return nil
}

// quadratic gives the curve of a polynomial equation of the second degree or more, and where it meets the axis.
func quadratic(p *solve.Problem) ([]point, *expr.Node) {
	if !p.Start.IsEquation() || len(p.Start.Args) != 2 || !slices.Equal(p.Start.Letters(), []string{p.Unknown}) || p.Unknown == "y" {
		return nil, nil
	}
	y := p.Start.Args[0]
	if !p.Start.Args[1].Is(0) {
		y = expr.New(expr.Sub, p.Start.Args...)
	}
	set, err := solution.Of(p.Start, p.Unknown)
	if in, ok := polynomials.Coefficients(y, p.Unknown); err != nil || !ok || len(in) < 3 {
		return nil, nil
	}
	var roots []point
	for _, root := range set.Ends() {
		roots = append(roots, pointsIn(expr.Point(root, expr.Int(0)))...)
	}
	return roots, y
}

func valueOf(letter string, answer *expr.Node) *expr.Node {
	for _, item := range answer.Items() {
		if item.IsEquation() && item.Args[0].Kind == expr.Var && item.Args[0].Name == letter {
			return item.Args[1]
		}
	}
	return nil
}

// sample gives evenly spaced heights, with NaN where there is none.
func sample(y *expr.Node, letter string, from, to float64) []float64 {
	const fineness = 10000
	heights := make([]float64, samples+1)
	for i := range heights {
		x := big.NewRat(int64(math.Round((from+(to-from)*float64(i)/samples)*fineness)), fineness)
		v, ok := size(y.Substitute(map[string]*expr.Node{letter: expr.Fraction(x)}))
		if heights[i] = v; !ok {
			heights[i] = math.NaN()
		}
	}
	return heights
}

// trace follows a curve, and lifts the pen where it has no value or is far off the page.
func trace(y *expr.Node, letter string, across, up scale) []Path {
	var paths []Path
	var run []Place
	for i, height := range append(sample(y, letter, across.low, across.high), math.NaN()) {
		if at := up.at(height); at > -0.5 && at < 1.5 {
			run = append(run, Place{across.at(across.low + (across.high-across.low)*float64(i)/samples), at})
			continue
		}
		if len(run) > 1 {
			paths = append(paths, Path{Through: run})
		}
		run = nil
	}
	return paths
}
