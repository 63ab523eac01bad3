package simplify

import (
	"math/big"

	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	imaginaryRoot = wording.Rule("root-of-a-negative")
	iSquared      = wording.Rule("i-squared")
	powerCycle    = wording.Rule("power-of-i")
	toModulus     = wording.Rule("modulus")

	iSquaredAsOne = wording.Rule("i-squared-as-one")
	cycleMiscount = wording.Rule("cycle-of-i-miscounted")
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
		s.Effort = 10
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
		return expr.New(expr.Root, expr.New(kind, raised(re, expr.Int(2)), raised(im, expr.Int(2))), expr.Int(2))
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

// realPartFirst turns bi + a round.
func realPartFirst(n *expr.Node) *expr.Node {
	terms := n.Terms()
	if len(terms) != 2 || terms[0].Node.IsSum() || !terms[0].Node.Has(isImaginaryUnit) || !terms[1].Node.IsNumeral() {
		return n
	}
	return expr.Sum([]expr.Term{terms[1], expr.TermOf(terms[0].Node)})
}
