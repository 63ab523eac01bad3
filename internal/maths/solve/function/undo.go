package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	undoLast       = wording.Rule("undo-last-operation")
	clearForOutput = wording.Rule("clear-to-invert")
	gatherOutput   = wording.Rule("gather-to-invert")
	squareOutput   = wording.Rule("square-to-invert")
	notUndone      = wording.Rule("operation-repeated")
)

func holdsOutput(n *expr.Node) bool { return analysis.Mentions(n, output) }

func equate(a, b *expr.Node) *expr.Node { return expr.Relate(a.Bare(), expr.Eq, b.Bare()) }

func (u undoing) next(line *expr.Node) (step.Step, bool) {
	side, other := line.Args[0], line.Args[1]
	if !holdsOutput(side) {
		side, other = other, side
	}
	uses := 0
	for n := range line.All() {
		if n.Kind == expr.Var && n.Name == output {
			uses++
		}
	}
	if uses > 1 && (holdsOutput(other) || len(side.Args) == 2 && holdsOutput(side.Args[0]) && holdsOutput(side.Args[1])) {
		return gathering(line, side, other)
	}
	inner, undone := u.undo(side.Bare(), other)
	if inner == nil {
		return step.Step{}, false
	}
	if side.Kind != expr.Pow { // tidying would rationalise a root
		undone = normal.Tidy(undone)
	}
	s := step.Change(undoLast, line, equate(inner, undone))
	s.A, s.Move = side.Bare(), opposite(side, inner)
	if side.IsSum() || side.Kind == expr.Mul {
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(notUndone, equate(inner, side.Replace(inner, other)))}
		}
	}
	return s, true
}

// opposite is the arithmetic that undoes a side's outermost operation, or nil if it is not arithmetic.
func opposite(side, inner *expr.Node) *step.Move {
	if len(side.Args) != 2 {
		return nil
	}
	first := side.Args[0] == inner
	rest := side.Args[0].Bare()
	if first {
		rest = side.Args[1].Bare()
	}
	switch {
	case side.Kind == expr.Add:
		return &step.Move{Operation: "-", Operand: rest}
	case side.Kind == expr.Mul:
		return &step.Move{Operation: "÷", Operand: rest}
	case side.Kind == expr.Sub && first:
		return &step.Move{Operation: "+", Operand: rest}
	case side.Kind == expr.Frac && first:
		return &step.Move{Operation: "×", Operand: rest}
	default:
		return nil
	}
}

// undo takes the outermost operation off a side, and does its opposite to the other side.
func (u undoing) undo(side, other *expr.Node) (inner, undone *expr.Node) {
	at := slices.IndexFunc(side.Args, holdsOutput)
	if at < 0 {
		return nil, nil
	}
	inner, rest := side.Args[at], side.Args[len(side.Args)-1-at]
	opposites := map[expr.Kind][2]string{
		expr.Neg: {"-u"}, expr.Add: {"u - v", "u - v"}, expr.Sub: {"u + v", "v - u"}, expr.Mul: {"u/v", "u/v"},
		expr.Frac: {"u v", "v/u"}, expr.Div: {"u v", "v/u"}, expr.Root: {"u^v"},
	}
	switch {
	case opposites[side.Kind][min(at, 1)] != "":
		return inner, analysis.Formula(opposites[side.Kind][at], other, rest)
	case side.Kind == expr.Pow && at == 0:
		return u.root(inner, rest, other)
	case side.Kind == expr.Pow && expr.Equal(rest, expr.E), side.Name == "exp":
		return inner, expr.Function("ln", other.Bare())
	case side.Kind == expr.Pow:
		return inner, expr.Function("log", other.Bare(), rest)
	case normal.IsLogarithm(side) && at == 0:
		return inner, expr.New(expr.Pow, normal.BaseOf(side), other)
	default:
		return nil, nil
	}
}

// root undoes a power. An even one can be undone only if its base keeps one sign on the domain.
func (u undoing) root(base, exponent, other *expr.Node) (inner, undone *expr.Node) {
	power, err := algebra.Value(exponent)
	if err != nil || power.Sign() == 0 {
		return nil, nil
	}
	undone = expr.New(expr.Pow, other, normal.Tidy(analysis.Formula("1/u", exponent)))
	if exponent.IsWhole() {
		undone = expr.New(expr.Root, other.Bare(), exponent)
	}
	if power.Num().Bit(0) == 1 {
		return base, undone
	}
	for _, sign := range []expr.Sign{expr.Ge, expr.Le} {
		if kept, err := solution.Of(expr.Relate(base, sign, expr.Int(0)), output); err == nil && u.domain.Within(kept) == algebra.Yes {
			return base, undone
		}
		undone = expr.Negate(undone)
	}
	return nil, nil
}

// gathering brings together a letter that is written more than once.
func gathering(line, side, other *expr.Node) (step.Step, bool) {
	y := expr.Letter(output)
	k, ok := polynomials.Coefficients(expr.New(expr.Sub, side, other), output)
	switch {
	case ok && len(k) == 2:
		a, b := k[1], expr.Negate(k[0])
		if _, negative := a.Terms()[0].Signed().WithoutMinus(); negative {
			a, b = expr.Negate(a), k[0]
		}
		return step.Change(gatherOutput, line, equate(expr.Beside(normal.Simplify(a, algebra.AnyReal), y), normal.Simplify(b, algebra.AnyReal))), true
	case ok && len(k) == 3 && !holdsOutput(other):
		shift := normal.Tidy(analysis.Formula("u/(2v)", k[1], k[2]))
		rest := normal.Simplify(analysis.At(side, output, expr.Negate(shift)), algebra.AnyReal)
		return step.Change(squareOutput, line, equate(normal.Tidy(analysis.Formula("u(v + w)^2 + z", k[2], y, shift, rest)), other)), true
	case ok:
		return step.Step{}, false
	}
	top, bottom, err := polynomials.Quotient(side)
	if err != nil || polynomials.DegreeIn(bottom, output) != 1 || polynomials.DegreeIn(top, output) > 1 || holdsOutput(other) {
		return step.Step{}, false
	}
	return step.Change(clearForOutput, line, equate(expr.Beside(other, bottom.Node(expr.Fraction)), top.Node(expr.Fraction))), true
}
