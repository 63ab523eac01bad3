package coordinate

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	factorLeading  = wording.Rule("factor-out-leading-coefficient")
	addAndSubtract = wording.Rule("add-and-subtract-the-square")
	toVertexForm   = wording.Rule("write-in-vertex-form")
	asSquare       = wording.Rule("write-as-binomial-squared")
	squareOneSide  = wording.Rule("square-on-one-side")
	notTakenBack   = wording.Rule("square-not-taken-back")
	factorIgnored  = wording.Rule("leading-factor-forgotten")
	notHalved      = wording.Rule("middle-coefficient-not-halved")

	completingFormula = formula{wording.Rule("number-that-completes"), []string{"c = (b/2)^2"}, []fault{
		{notHalved, "b^2"},
		{wording.Rule("half-not-squared"), "b/2"},
	}}
)

func isSquaredSum(n *expr.Node) bool { return n.Kind == expr.Pow && n.Args[0].IsSum() }

// isPair reports whether the parabola is y = x² + bx.
func (p *parabola) isPair() bool {
	return p.height(p.y) != nil && p.a.Is(1) && !isZero(p.b) && isZero(exactly("h^2 + k", letters{"h": p.h, "k": p.k}))
}

// perfectSquare completes x² + bx, and writes the result as a binomial squared.
func (p *parabola) perfectSquare(write func(*expr.Node) *expr.Node) *finding {
	start := p.height(p.y)
	values := letters{"b": p.b, "h": p.h, "k": p.k}
	square, trinomial := squared(shifted(p.x, write(p.h))), plus(start, exactly("h^2", values))
	s := step.Change(asSquare, trinomial, square)
	s.Slips = func() []slip {
		return []slip{
			step.Slipped(signInBracket, squared(shifted(p.x, exactly("-h", values)))),
			step.Slipped(notHalved, squared(shifted(p.x, exactly("-b", values)))),
		}
	}
	return worked(task.Stage{
		Start:    trinomial,
		Next:     func(*expr.Node) (step.Step, bool) { return s, true },
		Finished: func(line *expr.Node) bool { return isSquaredSum(line) && isMultipliedOut(line.Args[0].Bare()) },
	}).after(completingFormula.calculate(start, values))
}

// vertexForm is y = a(x - h)² + k, or (x - h)² = 4p(y - k) for an equation that is not solved for y.
func (p *parabola) vertexForm() *finding {
	square := squared(shifted(p.x, p.h))
	if p.height(p.y) == nil {
		result := equals(square, times(exactly("1/a", letters{"a": p.a}), shifted(p.y, p.k)))
		return worked(p.rewriting(form{
			finished: func(line *expr.Node) bool {
				return same(line.Args[0], square) && isSquareTerm(line.Args[0]) && (isZero(p.k) || !line.Args[1].IsSum() || p.a.Is(1))
			},
			next: func(line *expr.Node) (step.Step, bool) { return step.Change(squareOneSide, line, result), true },
		}, nil))
	}
	finished := func(line *expr.Node) bool {
		right := curve{equation: line}.height(p.y)
		if right == nil || occurrences(right, p.x) != 1 || len(right.Terms()) > 2 {
			return false
		}
		for _, t := range right.Terms() {
			if isUnworked(t.Node) || t.Node.HasKind(expr.Var) && !isSquareTerm(t.Node) {
				return false
			}
		}
		return true
	}
	return worked(p.rewriting(form{finished, p.completing}, letters{"a": p.a, "h": p.h, "k": p.k}))
}

// isSquareTerm finds (x - h)² or x², perhaps times or over a number.
func isSquareTerm(n *expr.Node) bool {
	switch n, _ = n.WithoutMinus(); {
	case n.Kind == expr.Mul && n.Args[0].IsNumeral():
		return isSquareTerm(n.Args[1])
	case n.Kind == expr.Frac && !n.Args[1].HasKind(expr.Var):
		return isSquareTerm(n.Args[0])
	default:
		return n.Kind == expr.Pow && n.Args[1].Is(2) && len(n.Letters()) == 1 && isMultipliedOut(n.Args[0].Bare())
	}
}

// completing is the next step toward y = a(x - h)² + k.
func (p *parabola) completing(line *expr.Node) (step.Step, bool) {
	values := letters{"a": p.a, "h": p.h, "k": p.k, "x": expr.Letter(p.x)}
	pair, err := algebra.Expand(task.Maths("x^2 - 2*h*x").Substitute(values))
	if err != nil {
		return step.Step{}, false
	}
	write := func(inside *expr.Node, outside string) *expr.Node {
		return named(p.y, plus(times(p.a, inside), exactly(outside, values)))
	}
	square, inside := squared(shifted(p.x, p.h)), pair.Node(expr.Fraction)
	padded := write(plus(inside, exactly("h^2", values)), "k + a*h^2")
	padded = named(p.y, plus(padded.Args[1], exactly("-a*h^2", values)))
	var s step.Step
	switch {
	case line.Has(isSquaredSum) || isZero(p.h) || line.Size() >= padded.Size()-1:
		s = step.Change(toVertexForm, line, write(square, "k"))
	case !p.a.Is(1) && isMultipliedOut(line.Args[1]):
		s = step.Change(factorLeading, line, write(inside, "k + a*h^2"))
	default:
		s = step.Change(addAndSubtract, line, padded)
	}
	s.Slips = func() []slip {
		return []slip{
			step.Slipped(notTakenBack, write(square, "k + a*h^2")),
			step.Slipped(factorIgnored, write(square, "k + a*h^2 - h^2")),
			step.Slipped(signInBracket, write(squared(shifted(p.x, exactly("-h", values))), "k")),
		}
	}
	return s, true
}

// vertexByRewriting completes the square, and reads the vertex from the result.
func (p *parabola) vertexByRewriting() *finding {
	form := p.vertexForm()
	if form == nil {
		return nil
	}
	rewritten := *p
	rewritten.equation = form.value()
	return rewritten.vertex().after(form)
}
