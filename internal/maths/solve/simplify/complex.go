package simplify

import (
	"math/big"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	imaginaryRoot = wording.Rule("root-as-imaginary")
	iSquared      = wording.Rule("i-squared")
	powerCycle    = wording.Rule("power-of-i")
	conjugateOf   = wording.Rule("complex-conjugate")
	toModulus     = wording.Rule("modulus")

	iSquaredAsOne = wording.Rule("i-squared-as-one")
	cycleMiscount = wording.Rule("cycle-of-i-miscounted")
	realNegated   = wording.Rule("real-part-negated")
	modulusWithI  = wording.Rule("i-kept-in-modulus")
	modulusAsSum  = wording.Rule("modulus-as-sum")
)

func isImaginaryUnit(n *expr.Node) bool {
	return n.Kind == expr.Const && n.Name == expr.I.Name
}

func powerOfI(n *expr.Node) (step.Step, bool) {
	exponent, ok := n.Args[1].Signed()
	if !isImaginaryUnit(n.Args[0]) || !ok || !exponent.IsInt() {
		return none()
	}
	cycle := []*expr.Node{expr.Int(1), expr.I, expr.Int(-1), expr.Negate(expr.I)}
	left := new(big.Int).Mod(exponent.Num(), big.NewInt(int64(len(cycle)))).Int64()
	s := step.Change(powerCycle, n, cycle[left])
	s.Slips = slipOf(cycleMiscount, cycle[(left+2)%4])
	if n.Args[1].Is(2) {
		s.Rule, s.Slips = iSquared, slipOf(iSquaredAsOne, expr.Int(1))
	} else {
		s.Effort = min(exponent.Num().BitLen(), 10) // so that a smaller exponent is progress
		s.Working = func() string { return step.Chain(n, expr.New(expr.Pow, expr.I, expr.Int(left)), s.Result) }
	}
	return s, true
}

// parts gives the a and b of a number a + bi.
func parts(n *expr.Node) (re, im *expr.Node) {
	conjugate := n.Rewrite(func(m *expr.Node) *expr.Node {
		if isImaginaryUnit(m) {
			return expr.Negate(m)
		}
		return nil
	})
	re = worked(expr.Div, expr.New(expr.Add, n, conjugate), expr.Int(2))
	return re, worked(expr.Div, expr.New(expr.Sub, n, re), expr.I)
}

func modulus(n *expr.Node) (step.Step, bool) {
	if n.HasKind(expr.Var) || !n.Has(isImaginaryUnit) {
		return none()
	}
	re, im := parts(n.Args[0])
	if re.Has(isImaginaryUnit) || im.Has(isImaginaryUnit) {
		return none()
	}
	root := func(kind expr.Kind) *expr.Node {
		return expr.New(expr.Root, expr.New(kind, arithmetic.Raised(re, expr.Int(2)), arithmetic.Raised(im, expr.Int(2))), expr.Int(2))
	}
	s := step.Change(toModulus, n, root(expr.Add))
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(modulusWithI, root(expr.Sub)),
			step.Slipped(modulusAsSum, normal.Tidy(expr.New(expr.Add, expr.New(expr.Abs, re), expr.New(expr.Abs, im)))),
		}
	}
	return s, true
}

// inStandardForm has the engine's last step write a + bi, though a learner may stop at (2 + 11i)/5.
func inStandardForm(stage task.Stage) task.Stage {
	next, finished := stage.Next, stage.Finished
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		s, ok := next(line)
		return then(s, func(n *expr.Node) *expr.Node {
			if split, splits := splitFraction(n); splits && !n.HasKind(expr.Var) && n.Has(isImaginaryUnit) && finished(n) {
				return realPartFirst(split.Result)
			}
			return n
		}), ok
	}
	return stage
}

// realPartFirst turns bi + a round.
func realPartFirst(n *expr.Node) *expr.Node {
	terms := n.Terms()
	if len(terms) != 2 || terms[0].Node.IsSum() || !terms[0].Node.Has(isImaginaryUnit) || !terms[1].Node.IsNumeral() {
		return n
	}
	return expr.Sum([]expr.Term{terms[1], expr.TermOf(terms[0].Node)})
}

func complexPart(r *task.Request) *task.Task {
	subject := expressionIn(r, "conjugate", "modulus")
	if subject == nil || subject.HasKind(expr.Var) || !subject.Has(isImaginaryUnit) {
		return nil
	}
	t := &task.Task{Kind: task.Find, Skill: "complex-numbers"}
	switch re, im := parts(subject); {
	case (r.Wants("modulus") || r.Wants("absolute-value")) && subject.Kind != expr.Abs:
		t.Stages = []task.Stage{Stage(expr.New(expr.Abs, subject), nil, r.Assume)}
	case r.Wants("conjugate"):
		number := func(re, im *expr.Node) *expr.Node { return worked(expr.Add, re, expr.Beside(im, expr.I)) }
		s := step.Change(conjugateOf, subject, number(re, expr.New(expr.Neg, im)))
		s.Slips = func() []step.Slip {
			return []step.Slip{step.Slipped(realNegated, expr.New(expr.Neg, subject)), step.Slipped(realNegated, number(expr.New(expr.Neg, re), im))}
		}
		t.Stages = []task.Stage{task.AskValue(s)}
	default:
		return nil
	}
	return t
}
