// Package picture draws number lines, fraction bars and graphs. A question's
// picture shows only what the problem gives. Places are fractions of the
// picture's width and height, so one without a scale holds no value to read off.
package picture

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Picture is something to draw, and the same in words.
type Picture struct {
	Kind   string `json:"kind" enum:"number_line,fraction_bars,graph"`
	Text   string `json:"text" doc:"What the picture shows, as plain text with $LaTeX$."`
	Bars   []Bar  `json:"bars,omitempty"`
	Across []Tick `json:"across,omitempty" doc:"From the left."`
	Up     []Tick `json:"up,omitempty" doc:"From the bottom."`
	Paths  []Path `json:"paths,omitempty"`
	Dots   []Dot  `json:"dots,omitempty"`
}

// Bar is a whole, cut into equal parts.
type Bar struct {
	Parts  int `json:"parts"`
	Shaded int `json:"shaded"`
}

// Tick is a mark on a scale.
type Tick struct {
	At    float64 `json:"at" doc:"From 0 to 1."`
	Label string  `json:"label,omitempty"`
	Axis  bool    `json:"axis,omitempty" doc:"The tick is at zero."`
}

// Place is a point of the picture, from 0 to 1 across and up.
type Place struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Path is a curve, a stretch of a number line or a region.
type Path struct {
	Through []Place `json:"through"`
	Filled  bool    `json:"filled,omitempty"`
	Curve   int     `json:"curve,omitempty" doc:"Which of a graph's curves this is a piece of, from 0."`
}

// Dot is a marked point.
type Dot struct {
	Place
	Label  string `json:"label,omitempty"`
	Hollow bool   `json:"hollow,omitempty" doc:"The point itself is left out."`
}

type drawing func(*solve.Problem) *Picture

func first(p *solve.Problem, drawings ...drawing) *Picture {
	for _, draw := range drawings {
		if picture := draw(p); picture != nil {
			return picture
		}
	}
	return nil
}

// OfQuestion draws what a problem gives, or is nil if no picture would help.
func OfQuestion(p *solve.Problem) *Picture {
	return first(p, fractionBars, startingPoint, givenPoints, areaUnder)
}

// OfAnswer draws what a solved problem found, or else what it gave.
func OfAnswer(p *solve.Problem) *Picture {
	return first(p, solutionsOnALine, curves, OfQuestion)
}

// size is a constant's value, if it is one that fits on a page.
func size(n *expr.Node) (float64, bool) {
	const largest = 1e6
	v, ok := algebra.Float(n)
	return v, ok && v > -largest && v < largest
}
