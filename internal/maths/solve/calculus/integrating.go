package calculus

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/analysis"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	chooseInside = wording.Rule("choose-substitution")
	rewriteInU   = wording.Rule("rewrite-in-new-letter")
	backToX      = wording.Rule("change-back")
	addConstant  = wording.Rule("add-the-constant")

	differentiated = wording.Rule("differentiated-instead")
	notDivided     = wording.Rule("not-divided-by-new-exponent")
	insideIgnored  = wording.Rule("inner-coefficient-ignored")
	differentialIn = wording.Rule("differential-not-changed")
	integralsTimes = wording.Rule("integrals-multiplied")
)

// constant is the constant of integration.
const constant = "C"

// integralOf is an antiderivative for an Integral node, or the value of a definite one, or nil.
func integralOf(n *expr.Node) *expr.Node {
	x := analysis.By(n.Args[1].Name)
	found := x.Antiderivative(n.Args[0])
	if found == nil || len(n.Args) == 2 {
		return found
	}
	if !x.Continuous(n.Args[0], n.Args[2], n.Args[3]) || !x.Continuous(found, n.Args[2], n.Args[3]) {
		return nil
	}
	return between(found, x.Letter, n.Args[2], n.Args[3])
}

func between(antiderivative *expr.Node, letter string, from, to *expr.Node) *expr.Node {
	return expr.New(expr.Sub, analysis.At(antiderivative, letter, to), analysis.At(antiderivative, letter, from))
}

// boundLetter is the letter that the bounds of [F] are put in for.
func boundLetter(n *expr.Node) string {
	if letters := slices.DeleteFunc(n.Letters(), func(letter string) bool { return letter == constant }); len(letters) == 1 {
		return letters[0]
	}
	return "x"
}

// integration is the search for one antiderivative, as a learner makes it.
type integration struct {
	problem
	x         analysis.Variable
	integrand *expr.Node
	// u stands for part, if a substitution is made.
	u             string
	part          *expr.Node
	needsConstant bool
}

// integrating gives the stages that find an antiderivative, and the one that they find, which is nil if they cannot.
func (p problem) integrating(x analysis.Variable, integrand *expr.Node, needsConstant bool) ([]task.Stage, *expr.Node) {
	move, ok := x.IntegralMove(integrand)
	if !ok {
		return nil, nil
	}
	in := integration{problem: p, x: x, integrand: integrand, needsConstant: needsConstant}
	var stages []task.Stage
	if move.Rule == "integral-by-substitution" {
		in.u, in.part = analysis.Stand(integrand), move.U
		stages = append(stages, in.choosing())
	}
	stage := task.Stage{Start: x.Integral(integrand), Letter: x.Letter, Meaning: in.meaning, Same: in.same, Next: in.next, Finished: in.finished}
	stage.AnyLetters = in.part != nil // for du and dx
	end := stage.End()
	if end == nil || in.same(end) != algebra.Yes {
		return nil, nil
	}
	return append(stages, stage), end
}

func (in integration) choosing() task.Stage {
	s := step.Change(chooseInside, in.x.Integral(in.integrand), expr.Relate(expr.Letter(in.u), expr.Eq, in.part))
	s.B = expr.Letter(in.u)
	stage := task.AskValue(s)
	relate := stage.Relate
	stage.Relate = func(line, claim *expr.Node) task.Standing {
		standing := relate(line, claim)
		if standing.Fit == task.Differs && claim.IsEquation() && in.x.InTermsOf(in.integrand, claim.Args[1]) != nil {
			return task.Standing{Fit: task.Aside} // another substitution that works
		}
		return standing
	}
	return stage
}

// meaning drops the constant of integration, unless it changes the slope, as in Cx.
func (in integration) meaning(n *expr.Node) *expr.Node {
	n = in.problem.meaning(n).Substitute(map[string]*expr.Node{in.u: in.part})
	if !analysis.Mentions(n, constant) || analysis.Mentions(in.integrand, constant) {
		return n
	}
	without := analysis.At(n, constant, expr.Int(0))
	if slope := in.x.Derivative(expr.New(expr.Sub, n, without)); slope != nil && algebra.Same(slope, expr.Int(0)) == algebra.No {
		return n
	}
	return without
}

// same judges any antiderivative by differentiating it.
func (in integration) same(claim *expr.Node) algebra.Truth {
	slope := in.x.Derivative(in.meaning(claim))
	if slope == nil || claim.Kind == expr.Relation {
		return algebra.Unknown
	}
	return algebra.Same(slope, in.integrand)
}

func (in integration) hasConstant(line *expr.Node) bool {
	return slices.ContainsFunc(line.Terms(), func(t expr.Term) bool {
		return t.Node.Kind == expr.Var && t.Node.Name != in.x.Letter && !analysis.Mentions(in.integrand, t.Node.Name)
	})
}

func (in integration) finished(line *expr.Node) bool {
	return !line.HasKind(expr.Integral) && !analysis.Mentions(line, in.u) && (!in.needsConstant || in.hasConstant(line)) && isTidy(line)
}

func (in integration) next(line *expr.Node) (step.Step, bool) {
	focus := innermost(line, expr.Integral)
	switch {
	case focus == nil && analysis.Mentions(line, in.u):
		s := step.Change(backToX, line, analysis.At(line, in.u, in.part))
		s.B = expr.Letter(in.u)
		return s, true
	case focus == nil && !isTidy(line):
		return tidying(line)
	case focus == nil:
		s := step.Change(addConstant, line, expr.New(expr.Add, line.Bare(), expr.Letter(constant)))
		s.Accepts = func(claim *expr.Node) bool { return claim.Kind == expr.Var && claim.Name == constant }
		return s, true
	case in.part != nil && expr.Equal(focus, in.x.Integral(in.integrand)):
		u := analysis.By(in.u)
		s := step.Change(rewriteInU, focus, u.Integral(in.x.InTermsOf(in.integrand, in.part)))
		s.B, s.C = expr.Letter(in.u), in.part
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(differentialIn, u.Integral(withoutCoefficient(s.Result.Args[0], in.u)))}
		}
		s.Accepts = func(claim *expr.Node) bool { // du = 2x dx, or the derivative alone
			if claim.IsEquation() {
				claim = analysis.At(claim.Args[1], "d", analysis.Formula("1/u", expr.Letter(in.x.Letter)))
			}
			return algebra.Same(claim, in.x.Derivative(in.part)) == algebra.Yes
		}
		return s.Inside(line, focus), true
	}
	x := analysis.By(focus.Args[1].Name)
	return termByTerm(line, expr.Integral, x.IntegralMove, integralSlips(x))
}

func withoutCoefficient(n *expr.Node, letter string) *expr.Node {
	switch {
	case n.Kind == expr.Neg:
		return withoutCoefficient(n.Args[0], letter)
	case n.Kind == expr.Mul && !analysis.Mentions(n.Args[0], letter):
		return withoutCoefficient(n.Args[1], letter)
	case n.Kind == expr.Frac && !analysis.Mentions(n.Args[1], letter):
		return withoutCoefficient(n.Args[0], letter)
	case n.Kind == expr.Frac:
		return n.With(n.Args[0], withoutCoefficient(n.Args[1], letter))
	default:
		return n
	}
}

func integralSlips(x analysis.Variable) func(*expr.Node, analysis.Move) []step.Slip {
	return func(of *expr.Node, move analysis.Move) []step.Slip {
		var slips []step.Slip
		add := func(mistake *step.Rule, formula string, parts ...*expr.Node) {
			if !slices.Contains(parts, nil) {
				slips = append(slips, step.Slipped(mistake, analysis.Formula(formula, parts...)))
			}
		}
		switch move.Rule {
		case "power-integral":
			add(notDivided, "u(v + 1)", move.Result, move.V)
			add(insideIgnored, "u v", move.Result, x.Derivative(move.U))
		case "standard-integral":
			add(standardSign, "-u", move.Result)
			add(insideIgnored, "u v", move.Result, x.Derivative(move.U))
		case "exponential-integral", "reciprocal-integral":
			add(insideIgnored, "u v", move.Result, x.Derivative(move.U))
		case "integral-by-parts":
			add(integralsTimes, "u v", x.Antiderivative(move.U), x.Antiderivative(move.V))
		}
		add(differentiated, "u", x.Derivative(of))
		return slips
	}
}
