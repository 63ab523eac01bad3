package calculus

import (
	"slices"
	"strconv"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/function"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	newtonFormula = wording.Rule("newton-formula")
	iterate       = wording.Rule("iterate")
)

// current is the letter that an iteration's formula is written in.
const current = "x_n"

// iteration finds x_k from x_0, by Newton's method or by a given formula.
func (p problem) iteration() *task.Task {
	const mostRounds, longestExact, carried = 8, 40, 40
	stages, formula := p.iterated()
	value, rounds := p.Given()["x_0"], 0
	for _, letter := range p.Letters { // the last one named is the one asked for
		if k, err := strconv.Atoi(strings.TrimPrefix(letter, "x_")); err == nil {
			rounds = k
		}
	}
	if formula == nil || value == nil || rounds < 1 || rounds > mostRounds || p.Rounding != nil && p.Rounding.Significant {
		return nil
	}
	shown := value
	for k := range rounds {
		next := analysis.At(formula, current, value)
		near, err := algebra.Round(next, carried)
		if err != nil {
			return nil
		}
		s := step.Change(iterate, expr.Relate(expr.Letter("x_"+strconv.Itoa(k)), expr.Eq, shown), nil)
		if p.Rounding == nil {
			value = normal.Simplify(next, algebra.AnyReal)
			shown = value
		} else {
			value = expr.Decimal(near)
			shown = p.rounded(value)
		}
		if len(shown.String()) > longestExact {
			return nil
		}
		s.Result, s.A, s.B, s.C = shown, formula, expr.Letter("x_"+strconv.Itoa(k+1)), expr.Letter(current)
		stages = append(stages, task.Ask(s, func(claim *expr.Node) algebra.Truth {
			if claim.IsEquation() {
				claim = claim.Args[len(claim.Args)-1]
			}
			return algebra.Same(p.rounded(claim), s.Result)
		}))
	}
	t := function.Finding("newtons-method", stages...)
	t.Rounded = true
	return t
}

// rounded rounds a constant as the problem asks, if it does.
func (p problem) rounded(n *expr.Node) *expr.Node {
	if p.Rounding != nil {
		if v, err := algebra.Round(n, p.Rounding.Digits); err == nil {
			return expr.Decimal(v)
		}
	}
	return n
}

// iterated gives the formula for the next value in terms of the current one, with the stages that find it.
func (p problem) iterated() ([]task.Stage, *expr.Node) {
	if !p.AsksOnly("newton", "approximate", "root", "zero", "zeros") {
		return nil, nil
	}
	if len(p.Facts) == 1 && len(p.Functions) == 0 && p.Facts[0].IsEquation() {
		// Typed on one line, x_{n+1} loses its braces.
		left, formula := p.Facts[0].Args[0], p.Facts[0].Args[1]
		if (left.Kind == expr.Index || expr.Equal(left, analysis.Formula("x_n + 1"))) && slices.Equal(formula.Letters(), []string{current}) && !formula.HasKind(expr.Apply) {
			return nil, formula
		}
	}
	if !p.Mentions("newton") || len(p.Functions) != 1 || p.HasWord("maximum", "minimum", "maxima", "minima", "fixed") {
		return nil, nil
	}
	d := p.Functions[0]
	stages, slope := p.derivativeStages(d, 1)
	if slope == nil {
		return nil, nil
	}
	formula := analysis.At(analysis.Formula("u - v/w", expr.Letter(d.Letter), d.Body, slope), d.Letter, expr.Letter(current))
	return append([]task.Stage{function.Formula(newtonFormula, d.Equation(), "x_n - f(x_n)/f'(x_n)")}, stages...), formula
}
