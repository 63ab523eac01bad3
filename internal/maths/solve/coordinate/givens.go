package coordinate

import (
	"slices"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// givens is the maths of a problem, sorted.
type givens struct {
	*task.Request
	curves []curve
	points []point
	// numbers holds a slope, an intercept or a radius, under its term.
	numbers map[string]*expr.Node
}

// point is a point with the terms that it was introduced by, such as "centre".
type point struct {
	*expr.Node
	terms []string
}

// curve is an equation in two letters, either of which may be missing from it.
type curve struct {
	equation *expr.Node
	x, y     string
	terms    []string
}

var numberLetters = map[string]string{"m": "slope", "b": "y-intercept", "r": "radius"}

// sortGivens fails if there is maths that it cannot account for.
func sortGivens(r *task.Request) (*givens, bool) {
	g := &givens{Request: r, numbers: map[string]*expr.Node{}}
	var terms []string
	for _, o := range r.Maths {
		if isCount(o) {
			continue
		}
		if len(o.Before) > 0 && !slices.Equal(o.Before, []string{"and"}) { // "foci (0, 3) and (0, -3)" introduces both
			terms = o.Terms
		}
		for _, n := range o.Node.Items() {
			if !g.add(n, terms) {
				return nil, false
			}
		}
	}
	return g, true
}

// isCount finds the number in "the two points" and "one focus".
func isCount(o task.Operand) bool {
	return o.Node.IsWhole() && len(o.After) > 0 && slices.Contains([]string{"points", "given", "focus", "vertex"}, o.After[0])
}

func (g *givens) add(n *expr.Node, terms []string) bool {
	name, value := n, n
	if n.IsEquation() && len(n.Args) == 2 {
		name, value = n.Args[0], n.Args[1]
	}
	switch constant := !value.HasKind(expr.Var); {
	case n.Kind == expr.Apply, isTemplate(n):
	case value.HasKind(expr.Tuple):
		return g.addPoints(name, value, terms)
	case constant && name.Kind == expr.Apply && len(name.Args) == 1 && !name.HasKind(expr.Var):
		g.points = append(g.points, point{expr.Point(name.Args[0], value), nil})
	case constant && name.Kind == expr.Var && numberLetters[name.Name] != "":
		g.numbers[numberLetters[name.Name]] = value
	case constant && name == value:
		i := slices.IndexFunc(terms, func(term string) bool {
			return slices.Contains([]string{"slope", "x-intercept", "y-intercept", "radius"}, term)
		})
		if i < 0 {
			return false
		}
		g.numbers[terms[i]] = value
	default:
		c, ok := curveOf(n)
		if c.terms = terms; ok && !slices.ContainsFunc(g.curves, func(old curve) bool { return expr.Equal(old.equation, c.equation) }) {
			g.curves = append(g.curves, c)
		}
		return ok
	}
	return true
}

// isTemplate finds a form that is shown in letters, as y = mx + b or (h, k).
func isTemplate(n *expr.Node) bool {
	return len(n.Letters()) > 3 || n.Kind == expr.Tuple && len(n.Letters()) == 2
}

// addPoints also takes "A(1, 2)", "(1, 2)(3, 4)" and "(±3, 0)".
func (g *givens) addPoints(name, value *expr.Node, terms []string) bool {
	if name.Kind == expr.Tuple && slices.Equal(name.Letters(), []string{"h", "k"}) {
		terms = []string{"vertex", "centre"}
	} else if name != value && name.Kind == expr.Tuple {
		terms = nil
	}
	for _, factor := range value.Factors() {
		switch {
		case factor.Kind == expr.Var:
		case factor.Kind != expr.Tuple || factor.Name != "()" || len(factor.Args) != 2 || factor.HasKind(expr.Var):
			return false
		default:
			for _, each := range solution.Cases(factor) {
				g.points = append(g.points, point{each.Bare(), terms})
			}
		}
	}
	return true
}

// curveOf reads f(x) = …, and a bare expression, as y = ….
func curveOf(n *expr.Node) (curve, bool) {
	c := curve{equation: n, x: "x", y: "y"}
	if n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Apply && len(n.Args[0].Name) == 1 {
		n = n.Args[1]
	}
	if n.Kind != expr.Relation {
		if letters := n.Letters(); len(letters) == 1 {
			c.x = letters[0]
		}
		if c.x == "y" {
			c.y = "x"
		}
		c.equation = equals(expr.Letter(c.y), n)
	}
	foreign := func(letter string) bool { return letter != c.x && letter != c.y }
	ok := c.equation.IsEquation() && len(c.equation.Args) == 2 && c.equation.HasKind(expr.Var) && !c.equation.HasKind(expr.Apply)
	return c, ok && (!slices.ContainsFunc(c.equation.Letters(), foreign) || isPolar(c.equation))
}

// called lists the points that a term introduces, or with no term those that have no special part.
func (g *givens) called(term string) []*expr.Node {
	var points []*expr.Node
	for _, p := range g.points {
		special := slices.ContainsFunc(p.terms, func(t string) bool { return slices.Contains([]string{"centre", "vertex", "co-vertex", "focus"}, t) })
		if term == "" && !special || slices.Contains(p.terms, term) {
			if !slices.ContainsFunc(points, func(old *expr.Node) bool { return expr.Equal(old, p.Node) }) {
				points = append(points, p.Node)
			}
		}
	}
	return points
}

// only is the problem's one curve, if it gives nothing else.
func (g *givens) only() (curve, bool) {
	if len(g.curves) != 1 || len(g.points)+len(g.numbers) > 0 {
		return curve{}, false
	}
	return g.curves[0], true
}

// pair is the problem's two points, if it gives nothing else.
func (g *givens) pair() ([]*expr.Node, bool) {
	points := g.called("")
	return points, len(points) == 2 && len(g.curves)+len(g.numbers) == 0
}
