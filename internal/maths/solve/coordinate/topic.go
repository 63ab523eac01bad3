// Package coordinate does geometry with coordinates: points, straight lines,
// intercepts, parabolas and the other conics.
package coordinate

import (
	_ "embed"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

//go:embed terms.txt
var terms string

// Topic takes problems that ask for a feature of a curve or of some points, or for a curve's equation.
var Topic = task.Topic{Build: build, Terms: terms}

// features are the terms that can be asked for, with the skill of each.
var features = map[string]string{
	"slope": "slope", "x-intercept": "intercepts", "y-intercept": "intercepts", "intercept": "intercepts",
	"midpoint": "midpoint", "distance": "distance", "quadrant": "quadrants",
	"vertex": "parabolas", "axis": "parabolas", "maximum": "parabolas", "minimum": "parabolas",
	"centre": "circles", "radius": "circles",
	"co-vertex": "conics", "focus": "conics", "directrix": "conics", "eccentricity": "conics", "asymptote": "conics",
}

// otherCurves are words that make a problem about something other than the maths that it shows.
var otherCurves = []string{
	"tangent", "secant", "normal", "inverse", "derivative", "bisector", "area", "reflected", "reflection", "shifted", "translated", "rotated", "rotating", "product", "difference",
}

func build(r *task.Request) *task.Task {
	const fewWords = 8
	understood := []string{"graph", "slope-intercept", "point-slope", "vertex-form", "rectangular", "standard-form", "general-form", "completing"}
	for term := range features {
		understood = append(understood, term)
	}
	if r.Mentions("ellipse", "hyperbola") && r.Mentions("standard-form") || r.Mentions("opens") {
		understood = append(understood, "prove") // "is it an ellipse? If so, write it in standard form"
	}
	if r.Mentions("maximum", "minimum", "completing") {
		understood = append(understood, "decimal", "prove")
	}
	if r.Mentions("opens") {
		understood = append(understood, "way", "direction")
	}
	if len(r.Terms) == 0 && !slices.ContainsFunc(r.Nodes(), isVertexTemplate) || r.Strange > fewWords || r.HasWord(otherCurves...) || !r.AsksOnly(understood...) {
		return nil
	}
	g, ok := sortGivens(r)
	if !ok {
		return nil
	}
	f, skill := g.find()
	if f == nil {
		return nil
	}
	switch {
	case (skill == "slope" || skill == "equation-of-a-line") && r.HasWord("parallel", "perpendicular"):
		skill = "parallel-and-perpendicular"
	case skill == "parabolas" && r.HasWord("vertices", "ellipse", "hyperbola"):
		skill = "conics"
	}
	return &task.Task{Kind: task.Find, Skill: skill, Stages: f.stages}
}

func (g *givens) find() (*finding, string) {
	c, alone := g.only()
	wanted := g.wanted()
	switch {
	case g.Mentions("sum") && !g.Mentions("completing"):
		if alone && g.Mentions("x-intercept") && g.Mentions("y-intercept") {
			return c.interceptSum(), "intercepts"
		}
		return nil, ""
	case len(wanted) == 0 && g.Says("graph"):
		return nil, ""
	case len(wanted) == 0 && alone && isPolar(c.equation):
		return c.polarFeature(g.lastOf(func(term string) bool { return term == "rectangular" })), "conics"
	case len(wanted) == 0 && alone:
		return g.rewritten(c)
	case len(wanted) == 0:
		return g.equation()
	}
	var findings []*finding
	for _, term := range wanted {
		findings = append(findings, g.feature(term))
	}
	subject := c.equation
	if points, ok := g.pair(); ok {
		subject = expr.Join(expr.Commas, points...)
	}
	if subject == nil && len(findings) > 1 {
		return nil, ""
	}
	return together(subject, findings...), features[wanted[0]]
}

// rewritten puts a curve's equation into the form that is named.
func (g *givens) rewritten(c curve) (*finding, string) {
	if g.Says("solve", "factor") || g.For != "" {
		return nil, ""
	}
	if p, ok := c.parabola(); ok && g.Mentions("opens") && p.y == "y" {
		return p.opening(), "parabolas"
	}
	if k, ok := c.conic(); ok && g.Mentions("standard-form") && !g.misnames(k) {
		return k.inStandardForm(), "conics"
	}
	p, ok := c.parabola()
	// "Standard form" of a bare polynomial only puts its terms in order.
	isCurve := g.HasWord("quadratic", "parabola") || slices.ContainsFunc(g.Nodes(), (*expr.Node).IsEquation)
	switch {
	case !ok && isCurve:
		return g.line(), "equation-of-a-line"
	case !ok:
		return nil, ""
	case g.Mentions("completing") && !g.Mentions("vertex-form", "standard-form") && !slices.ContainsFunc(g.Nodes(), (*expr.Node).IsEquation) && p.isPair():
		return p.perfectSquare(g.writer()), "perfect-squares"
	case g.Mentions("general-form"), g.Mentions("standard-form") && isCurve && c.equation.Has(isSquaredSum) && p.height(p.y) != nil:
		return worked(p.rewriting(solvedFor(p.y), nil)), "vertex-form"
	case g.Mentions("vertex-form", "completing"), g.Mentions("standard-form") && isCurve, slices.ContainsFunc(g.Nodes(), isVertexTemplate):
		return p.vertexForm(), "vertex-form"
	default:
		return nil, ""
	}
}

func isVertexTemplate(n *expr.Node) bool {
	return isTemplate(n) && n.Has(isSquaredSum) && !n.HasKind(expr.Frac)
}

// writer gives decimals, where they are exact, if the problem speaks of them.
func (g *givens) writer() func(*expr.Node) *expr.Node {
	return func(n *expr.Node) *expr.Node {
		if v, err := algebra.Value(n); err == nil && (g.Rounding != nil || g.Mentions("decimal")) {
			return expr.Decimal(v)
		}
		return n
	}
}

// equation finds the equation of the curve that the problem describes.
func (g *givens) equation() (*finding, string) {
	vertices, others := g.called("vertex"), g.called("")
	switch {
	case !g.Mentions("equation", "line", "standard-form", "general-form", "slope-intercept", "point-slope", "vertex-form", "parabola"):
		return nil, ""
	case g.Mentions("circle"):
		if g.Mentions("general-form") {
			return nil, ""
		}
		return g.circle(), "circles"
	case g.Mentions("ellipse", "hyperbola"):
		return g.centralConic(), "conics"
	case g.Mentions("focus"):
		return g.parabolaFromFocus(), "conics"
	case len(vertices) == 1 && len(others) == 1 && len(g.curves) == 0 && !g.HasWord("left", "right", "horizontal", "absolute"):
		return parabolaThrough(vertices[0], others[0], g.Mentions("general-form")), "vertex-form"
	case g.Mentions("parabola", "vertex", "centre") || g.HasWord("quadratic", "exponential", "logarithmic", "polynomial", "cubic", "varies", "parametric", "polar"):
		return nil, ""
	default:
		return g.line(), "equation-of-a-line"
	}
}
