package coordinate

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	whichWay       = wording.Rule("which-way-it-opens")
	heightAtVertex = wording.Rule("value-at-the-vertex")
	nameVertex     = wording.Rule("name-the-vertex")
	readVertex     = wording.Rule("read-the-vertex")
	nameAxis       = wording.Rule("name-the-axis")
	nameExtreme    = wording.Rule("name-the-extreme-value")
	nameFocus      = wording.Rule("name-the-focus")
	nameDirectrix  = wording.Rule("name-the-directrix")
	signInBracket  = wording.Rule("sign-in-the-bracket")
	whereNotWhat   = wording.Rule("place-given-for-value")
	wrongSide      = wording.Rule("focus-and-directrix-swapped")

	axisFormula = formula{wording.Rule("axis-formula"), []string{"x = (-b)/(2a)"}, []fault{
		{wording.Rule("axis-without-minus"), "b/(2a)"},
		{wording.Rule("axis-without-doubling"), "-b/a"},
	}}
	focalFormula = formula{wording.Rule("focal-length-formula"), []string{"p = 1/(4a)", "x^2 = 4*p*y", "(x - h)^2 = 4*p*(y - k)", "(y - k)^2 = 4*p*(x - h)"}, nil}
)

// parabola is the curve y = ax² + bx + c, whose vertex is at x = h, y = k. For
// one that opens sideways, the curve's x is the letter y.
type parabola struct {
	curve
	a, b, h, k *expr.Node
}

func (c curve) parabola() (*parabola, bool) {
	p, ok := system.Difference(c.equation)
	if coefficient(p, c.y, 2).Sign() != 0 {
		c.x, c.y = c.y, c.x
	}
	scale := new(big.Rat).Neg(coefficient(p, c.y, 1))
	if !ok || p.Degree() != 2 || scale.Sign() == 0 || slices.ContainsFunc(p, func(m algebra.Monomial) bool {
		return m.Degree() == 2 && m.Powers[0] != algebra.Power{Letter: c.x, Exponent: 2}
	}) {
		return nil, false
	}
	p = p.Scaled(scale.Inv(scale))
	write := step.WriterFor(c.equation)
	values := letters{"a": write(coefficient(p, c.x, 2)), "b": write(coefficient(p, c.x, 1)), "c": write(p.Coefficient())}
	return &parabola{c, values["a"], values["b"], exactly("-b/(2a)", values), exactly("c - b^2/(4a)", values)}, true
}

// at is the point with these values of the curve's x and y.
func (p *parabola) at(x, y *expr.Node) *expr.Node {
	if p.x == "y" {
		return expr.Point(y, x)
	}
	return expr.Point(x, y)
}

// showsVertex reports whether the squared letter appears just once, as it does in vertex form.
func (p *parabola) showsVertex() bool { return occurrences(p.equation, p.x) == 1 }

func occurrences(n *expr.Node, letter string) int {
	count := 0
	for part := range n.All() {
		if part.Kind == expr.Var && part.Name == letter {
			count++
		}
	}
	return count
}

// across works out h, unless it can be read off.
func (p *parabola) across() *finding {
	if p.showsVertex() {
		return known(p.h)
	}
	f := axisFormula.calculate(p.equation, letters{"a": p.a, "b": p.b})
	if f != nil {
		f.stages[0].Label = expr.Letter(p.x)
	}
	return f
}

// working finds h and then k.
func (p *parabola) working() *finding {
	if p.showsVertex() {
		return known(p.k)
	}
	first := step.Change(heightAtVertex, p.equation, p.equation.Substitute(letters{p.x: p.h}))
	first.Words = map[string]string{"x": step.Dollars(expr.Letter(p.x))}
	return p.solving(first, p.y).after(p.across())
}

func (p *parabola) axis() *finding {
	return readOff(nameAxis, p.equation, []fact{{named(p.x, p.h)}}, step.Slipped(signInBracket, named(p.x, expr.Negate(p.h)))).after(p.across())
}

func (p *parabola) vertex() *finding {
	rule := nameVertex
	if p.showsVertex() {
		rule = readVertex
	}
	return readOff(rule, p.equation, []fact{{p.at(p.h, p.k)}},
		step.Slipped(signInBracket, p.at(expr.Negate(p.h), p.k)), step.Slipped(swapped, p.at(p.k, p.h))).after(p.working())
}

// extreme is the greatest or least value, for which the vertex is accepted too.
func (p *parabola) extreme() *finding {
	return readOff(nameExtreme, p.equation, []fact{{named(p.y, p.k), p.at(p.h, p.k)}}, step.Slipped(whereNotWhat, p.h)).after(p.working())
}

func (p *parabola) opening() *finding {
	way := expr.Upward
	if sign, _ := algebra.Sign(p.a); sign < 0 {
		way = expr.Downward
	}
	return readOff(whichWay, p.equation, []fact{{way}})
}

// focal finds the focus, or else the directrix.
func (p *parabola) focal(focus bool) *finding {
	values := letters{"a": p.a, "k": p.k}
	inside, outside := exactly("k + 1/(4a)", values), exactly("k - 1/(4a)", values)
	answer := readOff(nameDirectrix, p.equation, []fact{{named(p.y, outside)}}, step.Slipped(wrongSide, named(p.y, inside)))
	if focus {
		answer = readOff(nameFocus, p.equation, []fact{{p.at(p.h, inside)}}, step.Slipped(wrongSide, p.at(p.h, outside)))
	}
	return answer.after(p.vertex(), focalFormula.calculate(p.equation, values))
}

var (
	stretchFormula = formula{wording.Rule("stretch-from-a-point"), []string{"y = a*(x - h)^2 + k"}, []fault{{signInBracket, "y = a*(x + h)^2 + k"}}}
	writeParabola  = wording.Rule("write-the-parabola")
)

// parabolaThrough finds the equation of an upright parabola from its vertex and another point.
func parabolaThrough(vertex, through *expr.Node, general bool) *finding {
	values := letters{"h": vertex.Args[0], "k": vertex.Args[1], "x": through.Args[0], "y": through.Args[1]}
	if same(values["h"], values["x"]) || same(values["k"], values["y"]) {
		return nil
	}
	first := stretchFormula.step(expr.Join(expr.Commas, vertex, through), values, false)
	stretch := curve{equation: first.Result}.solving(first, "a")
	if stretch == nil {
		return nil
	}
	stretch.stages[0] = stretchFormula.leadInto(first, stretch.stages[0])
	a := exactly("(y - k)/(x - h)^2", values)
	c := curve{equation: named("y", plus(times(a, squared(shifted("x", values["h"]))), values["k"])), x: "x", y: "y"}
	to := asWritten(c.equation)
	if general {
		to = solvedFor("y")
	}
	return worked(task.LeadInto(step.Change(writeParabola, vertex, c.equation), c.rewriting(to, nil))).after(stretch)
}
