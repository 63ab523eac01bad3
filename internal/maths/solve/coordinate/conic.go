package coordinate

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/system"
)

var (
	completeSquares = wording.Rule("complete-both-squares")
	divideConic     = wording.Rule("divide-to-standard-form")
	showSquares     = wording.Rule("denominators-as-squares")
	readCentre      = wording.Rule("read-the-centre")
	readRadius      = wording.Rule("read-the-radius")
	nameVertices    = wording.Rule("name-the-vertices")
	nameCoVertices  = wording.Rule("name-the-co-vertices")
	nameFoci        = wording.Rule("name-the-foci")
	nameAsymptotes  = wording.Rule("name-the-conic-asymptotes")
	radiusSquared   = wording.Rule("square-taken-for-length")
	wrongAxis       = wording.Rule("along-the-wrong-axis")
	rightSideKept   = wording.Rule("squares-added-to-one-side")

	ellipseFocal   = formula{wording.Rule("focal-distance-formula"), []string{"c = sqrt(A - B)", "c^2 = a^2 - b^2", "c = sqrt(a^2 - b^2)"}, []fault{{wording.Rule("other-conic-relation"), "sqrt(A + B)"}}}
	hyperbolaFocal = formula{wording.Rule("focal-distance-formula"), []string{"c = sqrt(A + B)", "c^2 = a^2 + b^2", "c = sqrt(a^2 + b^2)"}, []fault{{wording.Rule("other-conic-relation"), "sqrt(A - B)"}}}
	eccentricity   = formula{wording.Rule("eccentricity-formula"), []string{"E = c/a"}, nil}
)

// conic is a circle, an ellipse or a hyperbola whose axes run along x and y:
// (x - h)²/under[0] + (y - k)²/under[1] = 1, with one of them negative for a hyperbola.
type conic struct {
	curve
	centre [2]*expr.Node
	under  [2]*big.Rat
}

var axes = [2]string{"x", "y"}

func (c curve) conic() (*conic, bool) {
	p, ok := system.Difference(c.equation)
	if !ok || p.Degree() != 2 || slices.ContainsFunc(p, func(m algebra.Monomial) bool { return len(m.Powers) > 1 }) {
		return nil, false
	}
	k, right := &conic{curve: c}, new(big.Rat).Neg(p.Coefficient())
	for i, letter := range axes {
		a, b := coefficient(p, letter, 2), coefficient(p, letter, 1)
		if a.Sign() == 0 {
			return nil, false
		}
		middle := new(big.Rat).Quo(b, new(big.Rat).Mul(a, big.NewRat(-2, 1)))
		k.centre[i] = expr.Fraction(middle)
		right.Add(right, new(big.Rat).Mul(a, new(big.Rat).Mul(middle, middle)))
	}
	for i, letter := range axes {
		k.under[i] = new(big.Rat).Quo(right, coefficient(p, letter, 2))
	}
	return k, k.under[0].Sign() > 0 || k.under[1].Sign() > 0
}

func (k *conic) isCircle() bool { return k.under[0].Cmp(k.under[1]) == 0 }

func (k *conic) isHyperbola() bool { return k.under[0].Sign() != k.under[1].Sign() }

// major is the axis that the vertices and foci lie along.
func (k *conic) major() int { return max(0, k.under[1].Cmp(k.under[0])) }

func (k *conic) square(axis int) *expr.Node { return squared(shifted(axes[axis], k.centre[axis])) }

func (k *conic) size(axis int) *expr.Node { return expr.Fraction(new(big.Rat).Abs(k.under[axis])) }

func (k *conic) standard() *expr.Node {
	if k.isCircle() {
		return equals(expr.New(expr.Add, k.square(0), k.square(1)), k.size(0))
	}
	var terms []expr.Term
	for axis := range axes {
		term := expr.Term{Minus: k.under[axis].Sign() < 0, Node: k.square(axis)}
		if !k.size(axis).Is(1) {
			term.Node = expr.New(expr.Frac, term.Node, k.size(axis))
		}
		terms = append(terms, term)
	}
	if terms[0].Minus {
		slices.Reverse(terms)
	}
	return equals(expr.Sum(terms), expr.Int(1))
}

func hasSquaresOnly(line *expr.Node) bool {
	terms := line.Args[0].Terms()
	return len(terms) == 2 && isSquareTerm(terms[0].Node) && isSquareTerm(terms[1].Node) && !line.Args[1].HasKind(expr.Var)
}

// standardForm completes the squares and divides, as far as either is needed.
func (k *conic) standardForm() *finding {
	finished := func(line *expr.Node) bool {
		scaled := slices.ContainsFunc(line.Args[0].Terms(), func(t expr.Term) bool { return t.Node.Kind == expr.Mul })
		return hasSquaresOnly(line) && !scaled && same(line.Args[1], k.standard().Args[1]) && (k.isCircle() || line.Args[1].Is(1))
	}
	return worked(k.rewriting(form{finished, func(line *expr.Node) (step.Step, bool) {
		p, _ := system.Difference(line)
		if hasSquaresOnly(line) || len(p) == 0 {
			return step.Change(divideConic, line, k.standard()), true
		}
		var terms []expr.Term
		for axis, letter := range axes {
			terms = append(terms, expr.TermOf(times(expr.Fraction(coefficient(p, letter, 2)), k.square(axis))))
		}
		right := expr.Fraction(new(big.Rat).Mul(k.under[0], coefficient(p, "x", 2)))
		s := step.Change(completeSquares, line, equals(expr.Sum(terms), right))
		s.Slips = func() []slip {
			return []slip{step.Slipped(rightSideKept, equals(expr.Sum(terms), expr.Fraction(polynomials.Negated(p).Coefficient())))}
		}
		return s, true
	}}, nil))
}

// inStandardForm is standardForm, or for an equation that is in it already, the writing of its denominators as squares.
func (k *conic) inStandardForm() *finding {
	f := k.standardForm()
	if f == nil || k.isCircle() || !expr.Equal(f.value(), k.equation) {
		return f
	}
	shown := k.equation.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind != expr.Frac || !n.HasKind(expr.Var) || n.Args[1].Kind == expr.Pow {
			return nil
		}
		return n.With(n.Args[0], squared(exactly("sqrt(s)", letters{"s": n.Args[1]})))
	})
	return worked(k.rewriting(form{
		finished: func(line *expr.Node) bool { return expr.Equal(line, shown) },
		next:     func(line *expr.Node) (step.Step, bool) { return step.Change(showSquares, line, shown), true },
	}, nil))
}

// either gives the points that lie a distance from the centre along an axis.
func (k *conic) either(axis int, distance *expr.Node) []fact {
	var points []fact
	for _, way := range []string{"h - d", "h + d"} {
		at := k.centre
		at[axis] = exactly(way, letters{"h": k.centre[axis], "d": distance})
		points = append(points, fact{expr.Point(at[:]...)})
	}
	return points
}

func (k *conic) half(axis int) *expr.Node { return exactly("sqrt(s)", letters{"s": k.size(axis)}) }

func (k *conic) focalDistance() *finding {
	f, major := ellipseFocal, k.major()
	if k.isHyperbola() {
		f = hyperbolaFocal
	}
	return f.calculate(k.standard(), letters{"A": k.size(major), "B": k.size(1 - major)})
}

// feature finds something that is read from the standard form.
func (k *conic) feature(term string) *finding {
	standard, major := k.standard(), k.major()
	along := func(rule *step.Rule, axis int, distance *expr.Node) *finding {
		return readOff(rule, standard, k.either(axis, distance),
			step.Slipped(wrongAxis, k.either(1-axis, distance)[0][0]), step.Slipped(wrongAxis, k.either(1-axis, distance)[1][0]))
	}
	var f *finding
	switch c := k.focalDistance(); {
	case term == "centre":
		f = readOff(readCentre, standard, []fact{{expr.Point(k.centre[:]...)}}, step.Slipped(signInBracket, expr.Point(expr.Negate(k.centre[0]), expr.Negate(k.centre[1]))))
	case k.isCircle() && term == "radius":
		f = readOff(readRadius, standard, []fact{{k.half(0)}}, step.Slipped(radiusSquared, k.size(0)))
	case k.isCircle(), c == nil && (term == "focus" || term == "eccentricity"):
	case term == "vertex":
		f = along(nameVertices, major, k.half(major))
	case term == "co-vertex":
		f = along(nameCoVertices, 1-major, k.half(1-major))
	case term == "focus":
		f = along(nameFoci, major, c.value()).after(c)
	case term == "eccentricity":
		f = eccentricity.calculate(standard, letters{"c": c.value(), "a": k.half(major)}).after(c)
	case term == "asymptote" && k.isHyperbola():
		var lines []fact
		for _, slope := range []string{"b/a", "-b/a"} {
			m := exactly(slope, letters{"a": k.half(0), "b": k.half(1)})
			lines = append(lines, fact{named("y", plus(times(m, shifted("x", k.centre[0])), k.centre[1]))})
		}
		f = readOff(nameAsymptotes, standard, lines)
	}
	return f.after(k.standardForm())
}
