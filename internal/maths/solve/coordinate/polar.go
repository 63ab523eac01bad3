package coordinate

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
	"meno/internal/maths/solve/task"
)

var (
	polarEccentricity = wording.Rule("polar-eccentricity")
	polarDirectrix    = wording.Rule("polar-directrix")
	toRectangular     = wording.Rule("polar-to-rectangular")
	notScaledToOne    = wording.Rule("polar-form-not-scaled")
)

func isPolar(equation *expr.Node) bool {
	return len(equation.Letters()) == 2 && occurrences(equation, "r") > 0 && equation.HasKind(expr.Call)
}

// polarFeature reads r = ep/(1 ± e cos θ), or the same with a sine.
func (c curve) polarFeature(term string) *finding {
	axis := ""
	linear := c.equation.Rewrite(func(n *expr.Node) *expr.Node {
		if letter := map[string]string{"cos": "x", "sin": "y"}[n.Name]; n.Kind == expr.Call && letter != "" && n.Args[0].Kind == expr.Var {
			axis = letter
			return expr.New(expr.Frac, expr.Letter(letter), expr.Letter("r"))
		}
		return nil
	})
	// With x/r for cos θ, a conic's equation comes to ar + bx + d = 0, perhaps times r.
	p, ok := numeratorOverR(linear)
	a, b := coefficient(p, "r", 1), coefficient(p, axis, 1)
	if !ok || len(p) != 3 || p.Degree() != 1 || a.Sign() == 0 || b.Sign() == 0 || p.Coefficient().Sign() != -a.Sign() {
		return nil
	}
	values := letters{"a": expr.Fraction(a), "b": expr.Fraction(b), "d": expr.Fraction(p.Coefficient())}
	e := readOff(polarEccentricity, c.equation, []fact{{exactly("abs(b/a)", values)}}, step.Slipped(notScaledToOne, exactly("abs(b)", values)))
	switch term {
	case "eccentricity":
		return e
	case "directrix":
		return readOff(polarDirectrix, c.equation, []fact{{named(axis, exactly("-d/b", values))}}).after(e)
	case "rectangular":
		rooted := system.LinedUp(primitive(p)).Substitute(letters{"r": task.Maths("sqrt(x^2 + y^2)")})
		values["t"] = expr.Letter(axis)
		return readOff(toRectangular, c.equation, []fact{{rooted, task.Maths("a^2*(x^2 + y^2) = (b*t + d)^2").Substitute(values)}})
	default:
		return nil
	}
}

func numeratorOverR(equation *expr.Node) (algebra.Poly, bool) {
	top, _, err := polynomials.Quotient(expr.New(expr.Sub, equation.Args...))
	if err != nil || len(top) == 0 {
		return nil, false
	}
	p, _, err := polynomials.Divide(top, algebra.Poly{polynomials.CommonTerm(top)})
	return p, err == nil
}
