package picture

import (
	"fmt"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// fractionBars shows a fraction to simplify, or the two of a sum or a division, each in its own pieces.
func fractionBars(p *solve.Problem) *Picture {
	const mostParts = 24
	fractions := []*expr.Node{p.Start}
	if p.Start.IsSum() || p.Start.Kind == expr.Div {
		fractions = p.Start.Args
	}
	if p.Task != task.Evaluate && p.Task != task.Simplify {
		return nil
	}
	picture := &Picture{Kind: "fraction_bars"}
	var each []string
	for _, n := range fractions {
		top, bottom, ok := n.Parts()
		if !ok || n.Kind != expr.Frac || top.Sign() <= 0 || top.Cmp(bottom) > 0 || !bottom.IsInt64() || bottom.Int64() > mostParts {
			return nil
		}
		picture.Bars = append(picture.Bars, Bar{Parts: int(bottom.Int64()), Shaded: int(top.Int64())})
		each = append(each, step.Dollars(n.Bare()))
	}
	picture.Text = fmt.Sprintf("A bar cut into equal parts, with %s of it shaded.", each[0])
	if len(each) > 1 {
		picture.Text = fmt.Sprintf("Bars of the same length, shaded to show %s.", strings.Join(each, " and "))
	}
	return picture
}
