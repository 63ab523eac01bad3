package coordinate

import (
	"slices"

	"meno/internal/maths/algebra"
)

func isFeature(term string) bool { return features[term] != "" }

// wanted lists the features that are asked for, in order.
func (g *givens) wanted() []string {
	wanted := slices.DeleteFunc(slices.Clone(g.Wanted), func(term string) bool { return !isFeature(term) })
	last := g.lastOf(isFeature)
	switch {
	case len(g.curves) == 0 && len(g.points) > 0 && g.Mentions("equation") && g.Mentions("vertex", "focus", "centre"):
		return nil // the features are given, and the equation is wanted
	case g.lastOf(func(term string) bool { return isFeature(term) || isForm(term) }) != last && len(g.curves) == 1 && g.Says("write"):
		return nil // "find the vertex, and rewrite it in vertex form"
	case len(wanted) == 0 && last != "" && (g.Wants("x-value", "y-value") || len(g.curves) == 1 && len(g.points) == 0 && g.Wants("equation") && g.Says("find", "write") && !g.Mentions("parallel", "perpendicular")):
		wanted = []string{last}
	case slices.Equal(wanted, []string{"intercept"}) && features[last] == "intercepts":
		wanted = []string{last} // "Find the intercepts. x-intercept:"
	}
	if g.Wants("value") && g.Mentions("maximum", "minimum") && slices.Equal(wanted, []string{"axis"}) {
		wanted = []string{"maximum", "axis"} // "Is there a maximum or a minimum? Find the value and the axis."
	}
	if i := slices.Index(wanted, "intercept"); i >= 0 {
		wanted = slices.Replace(wanted, i, i+1, "x-intercept", "y-intercept")
	}
	if slices.Contains(wanted, "maximum") {
		wanted = slices.DeleteFunc(wanted, func(term string) bool { return term == "minimum" })
	}
	return slices.Compact(wanted)
}

func isForm(term string) bool {
	return slices.Contains([]string{"standard-form", "general-form", "vertex-form", "slope-intercept"}, term)
}

func (g *givens) lastOf(is func(term string) bool) string {
	for _, term := range slices.Backward(g.Terms) {
		if is(term) {
			return term
		}
	}
	return ""
}

func (g *givens) feature(term string) *finding {
	if c, ok := g.only(); ok && term != "slope" {
		return g.ofCurve(c, term)
	}
	points, isPair := g.pair()
	switch {
	case term == "slope" && (len(g.points) == 0 || isPair):
		slope, _ := g.slopeOf()
		return slope
	case term == "quadrant" && len(g.points) == 1 && len(g.Maths) == 1:
		return quadrant(points[0])
	case !isPair:
		return nil
	case term == "distance":
		return distance(points[0], points[1])
	case term == "midpoint", term == "centre" && g.HasWord("diameter"):
		return midpoint(points[0], points[1])
	default:
		return nil
	}
}

func (g *givens) ofCurve(c curve, term string) *finding {
	coordinate := g.lastOf(func(term string) bool { return term == "x-value" || term == "y-value" })
	switch {
	case isPolar(c.equation):
		return c.polarFeature(term)
	case g.Mentions("parallel", "perpendicular"):
		return nil
	case term == "x-intercept" && coordinate != "y-value":
		return c.intercepts(c.x, coordinate != "")
	case term == "y-intercept" && coordinate != "x-value":
		return c.intercepts(c.y, coordinate != "")
	}
	if k, ok := c.conic(); ok {
		return k.feature(term)
	}
	p, ok := c.parabola()
	if !ok || !g.fits(p) {
		return nil
	}
	switch turning := features[term] == "parabolas" && term != "axis"; {
	case turning && (g.Mentions("both-values") || term != "vertex" && g.HasWord("point")):
		return p.vertex()
	case turning && coordinate == p.x+"-value" && !p.showsVertex():
		return p.across()
	case turning && coordinate == p.y+"-value", turning && coordinate == "" && term != "vertex":
		return p.extreme()
	case term == "vertex" && coordinate == "" && g.Says("write") && g.Mentions("standard-form", "vertex-form"):
		return p.vertexByRewriting()
	case term == "vertex" && coordinate == "":
		return p.vertex()
	case term == "axis":
		return p.axis()
	case term == "focus", term == "directrix":
		return p.focal(term == "focus")
	default:
		return nil
	}
}

// fits reports whether a parabola has the maximum or the minimum that the problem speaks of.
func (g *givens) fits(p *parabola) bool {
	sign, _ := algebra.Sign(p.a)
	return g.Mentions("maximum") == g.Mentions("minimum") || g.Mentions("minimum") == (sign > 0)
}
