package coordinate

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

var (
	findOtherSquare = wording.Rule("other-denominator")
	circleFormula   = formula{wording.Rule("circle-formula"), []string{"(x - h)^2 + (y - k)^2 = r^2"}, []fault{
		{signInBracket, "(x + h)^2 + (y + k)^2 = r^2"},
		{wording.Rule("radius-not-squared"), "(x - h)^2 + (y - k)^2 = r"},
	}}
	conicFormula = formula{wording.Rule("conic-formula"), []string{
		"(x - h)^2/a^2 + (y - k)^2/b^2 = 1", "(x - h)^2/b^2 + (y - k)^2/a^2 = 1", "x^2/a^2 + y^2/b^2 = 1", "x^2/b^2 + y^2/a^2 = 1",
	}, nil}
	hyperbolaFormula = formula{conicFormula.rule, []string{
		"(x - h)^2/a^2 - (y - k)^2/b^2 = 1", "(y - k)^2/a^2 - (x - h)^2/b^2 = 1", "x^2/a^2 - y^2/b^2 = 1", "y^2/a^2 - x^2/b^2 = 1",
	}, nil}
	parabolaFormula = formula{wording.Rule("parabola-formula"), []string{"(x - h)^2 = 4*p*(y - k)", "(y - k)^2 = 4*p*(x - h)", "x^2 = 4*p*y", "y^2 = 4*p*x"}, nil}
)

// write asks for a standard form, and then for the equation in that form.
func (f formula) write(subject, equation *expr.Node, values letters) *finding {
	first := f.step(subject, values, false)
	first.Result = equation
	return worked(f.leadInto(first, curve{equation: equation, x: "x", y: "y"}.rewriting(asWritten(equation), nil)))
}

// circle takes a centre with a radius or a point, or the ends of a diameter.
func (g *givens) circle() *finding {
	centres, others := g.called("centre"), g.called("")
	if len(centres) == 0 && g.HasWord("origin") {
		centres = []*expr.Node{expr.Point(expr.Int(0), expr.Int(0))}
	}
	var centre, radius *finding
	switch r := g.numbers["radius"]; {
	case len(g.curves) > 0:
	case len(centres) == 1 && r != nil && len(others) == 0:
		centre, radius = known(centres[0]), known(r)
	case len(centres) == 1 && r == nil && len(others) == 1:
		centre, radius = known(centres[0]), distance(centres[0], others[0])
	case len(centres) == 0 && len(others) == 2 && g.HasWord("diameter"):
		if centre = midpoint(others[0], others[1]); centre != nil {
			radius = distance(centre.value(), others[0])
		}
	}
	if radius == nil {
		return nil
	}
	at := centre.value()
	values := letters{"h": at.Args[0], "k": at.Args[1], "r": radius.value()}
	if sign, _ := algebra.Sign(values["r"]); sign <= 0 {
		return nil
	}
	left := expr.New(expr.Add, squared(shifted("x", at.Args[0])), squared(shifted("y", at.Args[1])))
	return circleFormula.write(at, equals(left, exactly("r^2", values)), values).after(centre, radius)
}

// offset is how far a point lies from another along an axis. It fails unless they differ in just one coordinate.
func offset(from, to *expr.Node) (axis int, by *expr.Node, ok bool) {
	if same(from.Args[0], to.Args[0]) {
		axis = 1
	}
	by = exactly("b - a", letters{"a": from.Args[axis], "b": to.Args[axis]})
	return axis, by, same(from.Args[1-axis], to.Args[1-axis]) && !isZero(by)
}

func halfway(p, q *expr.Node) *expr.Node {
	values := coordinates(p, q)
	return expr.Point(exactly("(x_1 + x_2)/2", values), exactly("(y_1 + y_2)/2", values))
}

// centralConic finds an ellipse or a hyperbola from its centre or both vertices, a vertex and a focus.
func (g *givens) centralConic() *finding {
	centres, vertices, foci := g.called("centre"), g.called("vertex"), g.called("focus")
	if len(vertices) == 2 {
		centres = []*expr.Node{halfway(vertices[0], vertices[1])}
	}
	if len(centres) != 1 || len(vertices) == 0 || len(foci) == 0 || len(g.curves)+len(g.called("")) > 0 {
		return nil
	}
	axis, a, ok := offset(centres[0], vertices[0])
	focalAxis, c, ok2 := offset(centres[0], foci[0])
	major, err := algebra.Value(exactly("a^2", letters{"a": a}))
	minor, err2 := algebra.Value(exactly("a^2 - c^2", letters{"a": a, "c": c}))
	if !ok || !ok2 || err != nil || err2 != nil || axis != focalAxis || minor.Sign() == 0 {
		return nil
	}
	k := conic{centre: [2]*expr.Node(centres[0].Args), under: [2]*big.Rat{minor, minor}}
	k.under[axis] = major
	f := conicFormula
	if k.isHyperbola() {
		f = hyperbolaFormula
	}
	if g.misnames(&k) {
		return nil
	}
	subject := expr.Join(expr.Commas, vertices[0], foci[0])
	other := readOff(findOtherSquare, subject, []fact{{k.size(1 - axis), equals(squared(expr.Letter("b")), k.size(1-axis))}})
	return f.write(subject, k.standard(), nil).after(other)
}

// misnames reports whether the problem calls a hyperbola an ellipse, or the other way round.
func (g *givens) misnames(k *conic) bool {
	return k.isHyperbola() && g.Mentions("ellipse") || !k.isHyperbola() && g.Mentions("hyperbola")
}

// parabolaFromFocus takes a focus with the vertex or the directrix.
func (g *givens) parabolaFromFocus() *finding {
	foci, vertices := g.called("focus"), g.called("vertex")
	if len(foci) != 1 || len(g.curves) > 1 || len(vertices) > 1 {
		return nil
	}
	for _, directrix := range g.curves {
		for axis, letter := range axes {
			if at := directrix.height(letter); at != nil && !at.HasKind(expr.Var) {
				foot := [2]*expr.Node(foci[0].Args)
				foot[axis] = at
				vertices = []*expr.Node{halfway(foci[0], expr.Point(foot[:]...))}
			}
		}
	}
	if len(vertices) == 0 {
		return nil
	}
	axis, p, ok := offset(vertices[0], foci[0])
	if !ok {
		return nil
	}
	at := vertices[0].Args
	equation := equals(squared(shifted(axes[1-axis], at[1-axis])), times(exactly("4p", letters{"p": p}), shifted(axes[axis], at[axis])))
	return parabolaFormula.write(foci[0], equation, nil)
}
