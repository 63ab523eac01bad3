package calculus

import (
	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	constantKept       = wording.Rule("constant-not-dropped")
	slopeLost          = wording.Rule("coefficient-dropped")
	exponentKept       = wording.Rule("exponent-not-lowered")
	exponentNotBrought = wording.Rule("exponent-not-brought-down")
	exponentRaised     = wording.Rule("exponent-moved-up")
	powerOfExponential = wording.Rule("power-rule-on-an-exponential")
	logarithmLost      = wording.Rule("logarithm-of-base-forgotten")
	standardSign       = wording.Rule("sign-of-standard-form")
	derivativesTimes   = wording.Rule("derivatives-multiplied")
	derivativesOver    = wording.Rule("derivatives-divided")
	quotientOrder      = wording.Rule("quotient-rule-order")
	ruleSign           = wording.Rule("product-and-quotient-signs")
	notSquared         = wording.Rule("denominator-not-squared")
	innerForgotten     = wording.Rule("inner-derivative-forgotten")
	innerChanged       = wording.Rule("inside-differentiated-in-place")
)

// derivativeOf is the value of a Derivative node, or nil.
func derivativeOf(n *expr.Node) *expr.Node {
	x, of := analysis.By(n.Args[1].Name), n.Args[0]
	if orderOf(n) == 0 || of.Kind == expr.Var && of.Name != x.Letter {
		return nil
	}
	if of.Kind == expr.Derivative {
		of = derivativeOf(of)
	}
	for range orderOf(n) {
		of = x.Derivative(of)
	}
	return of
}

// differentiating is the stage that finds a derivative. Any tidy form with no derivative left in it ends it.
func (p problem) differentiating(x analysis.Variable, of *expr.Node) task.Stage {
	start := x.Of(of)
	isNamed := func(line *expr.Node) bool { return !expr.Equal(p.Meaning(line), line) }
	return task.Stage{
		Start: start, Letter: x.Letter, Assume: p.Assume,
		Meaning:  func(n *expr.Node) *expr.Node { return namesAsLetters(p.meaning(n)) },
		Finished: func(line *expr.Node) bool { return !line.HasKind(expr.Derivative) && !isNamed(line) && isTidy(line) },
		Next: func(line *expr.Node) (step.Step, bool) {
			if isNamed(line) {
				line = start
			}
			if !line.HasKind(expr.Derivative) {
				return tidying(line)
			}
			return termByTerm(line, expr.Derivative, x.Move, derivativeSlips(x))
		},
	}
}

// namesAsLetters lets algebra compare lines that hold functions with no formula, such as f'(x).
func namesAsLetters(n *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.Apply {
			return nil
		}
		return expr.Letter(m.With(normal.Simplify(m.Args[0].Bare(), algebra.AnyReal)).Bare().String())
	})
}

// termByTerm is the step for the first derivative or integral in a line. A sum
// is taken apart on the way, so that the learner need not copy it out.
func termByTerm(line *expr.Node, kind expr.Kind, first func(*expr.Node) (analysis.Move, bool), slips func(*expr.Node, analysis.Move) []step.Slip) (step.Step, bool) {
	lead := ""
	for {
		focus := innermost(line, kind)
		if focus == nil || len(focus.Args) != 2 {
			return step.Step{}, false
		}
		of := focus.Args[0].Bare()
		move, ok := first(of)
		if !ok {
			return step.Step{}, false
		}
		if move.Rule == "sum-rule" {
			line, lead = line.Replace(focus, move.Result), "Take "+step.Dollars(of)+" a term at a time. "
			continue
		}
		s := step.Change(wording.Rule(move.Rule), focus, move.Result)
		s.A, s.B, s.C, s.Words = of, move.U, move.V, map[string]string{"lead": lead}
		s.Put = func(n *expr.Node) *expr.Node { return settled(line.Replace(focus, n), kind) }
		s.Slips = func() []step.Slip { return slips(of, move) }
		s.Accepts = ingredients(s, move, kind)
		return s, true
	}
}

func settled(line *expr.Node, kind expr.Kind) *expr.Node {
	if line.HasKind(kind) {
		return normal.Tidy(line)
	}
	return analysis.Neat(line)
}

// ingredients recognises a part that a rule speaks of, or its derivative, unless a faulty rule gives just that.
func ingredients(s step.Step, move analysis.Move, kind expr.Kind) func(*expr.Node) bool {
	if !s.AsksTwice() || move.U == nil {
		return nil
	}
	return func(claim *expr.Node) bool {
		if claim.IsEquation() {
			claim = claim.Args[len(claim.Args)-1]
		}
		same := func(n *expr.Node) bool { return n != nil && algebra.Same(n, claim) == algebra.Yes }
		x := analysis.By(s.Focus.Args[1].Name)
		named := same(move.U) || kind == expr.Derivative && (same(x.Derivative(move.U)) || move.Rule != "chain-rule" && same(x.Derivative(move.V)))
		return named && s.Explain(same) == nil
	}
}

func derivativeSlips(x analysis.Variable) func(*expr.Node, analysis.Move) []step.Slip {
	return func(of *expr.Node, move analysis.Move) []step.Slip {
		u, v, right := move.U, move.V, x.Derivative(of)
		du, dv := x.Derivative(u), x.Derivative(v)
		slip := func(mistake *step.Rule, formula string, parts ...*expr.Node) step.Slip {
			return step.Slipped(mistake, analysis.Formula(formula, parts...))
		}
		switch {
		case right == nil:
			return nil
		case move.Rule == "constant-rule":
			return []step.Slip{step.Slipped(constantKept, of)}
		case move.Rule == "linear-term":
			return []step.Slip{slip(slopeLost, "0"), step.Slipped(exponentKept, of)}
		case move.Rule == "power-rule":
			return []step.Slip{slip(exponentKept, "u v", right, u), slip(exponentNotBrought, "u/v", right, v), slip(exponentRaised, "u v^2", right, u)}
		case move.Rule == "exponential-derivative":
			return []step.Slip{slip(powerOfExponential, "u v^(u - 1)", u, v), step.Slipped(logarithmLost, of)}
		case move.Rule == "standard-derivative", move.Rule == "constant-multiple" && v.Kind == expr.Call:
			return []step.Slip{slip(standardSign, "-u", right)}
		case move.Rule == "product-rule":
			return []step.Slip{slip(derivativesTimes, "u v", du, dv), slip(ruleSign, "w v - u z", u, v, du, dv)}
		case move.Rule == "quotient-rule":
			return []step.Slip{
				slip(derivativesOver, "u/v", du, dv), slip(quotientOrder, "-u", right),
				slip(ruleSign, "(w v + u z)/v^2", u, v, du, dv), slip(notSquared, "u v", right, v),
			}
		case move.Rule == "chain-rule":
			return []step.Slip{step.Slipped(innerForgotten, v), step.Slipped(innerChanged, v.Rewrite(replacing(u, du))), slip(standardSign, "-u", right)}
		default:
			return nil
		}
	}
}

func replacing(old, with *expr.Node) func(*expr.Node) *expr.Node {
	return func(n *expr.Node) *expr.Node {
		if expr.Equal(n, old) {
			return with
		}
		return nil
	}
}
