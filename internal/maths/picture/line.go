package picture

import (
	"math"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// startingPoint marks where a small addition or subtraction starts. The line
// runs as far each way and the other ticks are bare, so the counting is left to do.
func startingPoint(p *solve.Problem) *Picture {
	const farthest = 12
	if !p.Start.IsSum() || p.Task != task.Evaluate {
		return nil
	}
	var numbers [2]float64
	for i, n := range p.Start.Args {
		v, ok := n.Signed()
		if !ok || !v.IsInt() || v.Sign() == 0 {
			return nil
		}
		numbers[i], _ = v.Float64()
	}
	start, reach := numbers[0], math.Abs(numbers[1])+2
	if reach > farthest+2 || math.Abs(start) > 1000 {
		return nil
	}
	s := scale{start - reach, start + reach, 1}
	answer, _ := size(p.Answer())
	return &Picture{
		Kind: "number_line", Text: "A number line to count along, starting from " + step.Dollars(p.Start.Args[0].Bare()) + ".",
		Across: unmarked(s.ticks(func(v float64) bool { return v == 0 && answer != 0 && start != 0 })),
		Dots:   []Dot{{Place: Place{X: s.at(start)}, Label: label(p.Start.Args[0].Bare().String())}},
	}
}

// unmarked makes zero look like any other tick where it has no number.
func unmarked(ticks []Tick) []Tick {
	for i := range ticks {
		ticks[i].Axis = ticks[i].Label != ""
	}
	return ticks
}

// solutionsOnALine shades the numbers that solve an inequality.
func solutionsOnALine(p *solve.Problem) *Picture {
	if p.Unknown == "" || !p.Start.Has(func(n *expr.Node) bool { return n.Kind == expr.Relation && !n.IsEquation() }) {
		return nil
	}
	set, err := solution.Of(p.Start, p.Unknown)
	if err != nil || len(set.Ends()) == 0 {
		return nil
	}
	var ends []float64
	for _, end := range set.Ends() {
		v, ok := size(end)
		if !ok {
			return nil
		}
		ends = append(ends, v-4, v+4)
	}
	const mostTicks = 14
	s := covering(mostTicks, ends...)
	picture := &Picture{Kind: "number_line", Text: "A number line, shaded where " + step.Dollars(set.Inequalities(p.Unknown)) + ".", Across: s.ticks(s.everyOther)}
	for _, piece := range set.Pieces() {
		place := func(end *expr.Node, closed bool, edge float64) Place {
			if end == nil {
				return Place{X: edge}
			}
			v, _ := size(end)
			picture.Dots = append(picture.Dots, Dot{Place: Place{X: s.at(v)}, Label: label(end.String()), Hollow: !closed})
			return Place{X: s.at(v)}
		}
		picture.Paths = append(picture.Paths, Path{Through: []Place{place(piece.Low, piece.LowClosed, 0), place(piece.High, piece.HighClosed, 1)}})
	}
	return picture
}
