package simplify

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	logOfProduct    = wording.Rule("logarithm-of-a-product")
	logOfQuotient   = wording.Rule("logarithm-of-a-quotient")
	logOfPower      = wording.Rule("logarithm-of-a-power")
	multipleOfLog   = wording.Rule("multiple-of-a-logarithm")
	sumOfLogs       = wording.Rule("sum-of-logarithms")
	differenceOfLog = wording.Rule("difference-of-logarithms")

	logsMultiplied = wording.Rule("logarithms-multiplied")
	logsDivided    = wording.Rule("logarithms-divided")
	logOfSum       = wording.Rule("logarithm-of-a-sum")
	logRaised      = wording.Rule("logarithm-raised")
	multipleInside = wording.Rule("multiple-taken-inside")
)

// The laws of logarithms hold for positive letters, as every book assumes when it sets them.
var logManner = manner{assume: algebra.Positive}

// expanding splits each logarithm as far as it will go. One of a plain number may stay whole.
func expanding(start *expr.Node) task.Stage {
	ofFraction := func(n *expr.Node) (step.Step, bool) {
		if normal.IsLogarithm(n) && n.Args[0].IsNumeral() && expr.Equal(n, start) {
			return expandNumber(n)
		}
		return none()
	}
	return byRules(start, algebra.Positive, anywhere(logarithmOfPower), anywhere(logManner.afresh((*search).logarithm)), anywhere(expandOnce), ofFraction, logManner.outsideLogarithms)
}

// outsideLogarithms simplifies a line as though its logarithms were letters.
func (m manner) outsideLogarithms(line *expr.Node) (step.Step, bool) {
	m.sealed = normal.IsLogarithm
	return m.search().visit(line)
}

func expandOnce(n *expr.Node) (step.Step, bool) {
	if !normal.IsLogarithm(n) {
		return none()
	}
	of := func(m *expr.Node) *expr.Node { return logarithmLike(n, m) }
	argument := n.Args[0]
	if f, ok := factored(argument); ok {
		return step.Change(factorInside, argument, f.Node()).Inside(n, argument), true
	}
	if argument.Kind == expr.Root {
		argument = expr.New(expr.Pow, argument.Args[0], worked(expr.Div, expr.Int(1), argument.Args[1]))
	}
	switch p := productOf(argument); {
	case p.negative:
		return none()
	case argument.Kind == expr.Pow:
		s := step.Change(logOfPower, n, expr.Beside(argument.Args[1], of(argument.Args[0])))
		s.Slips = slipOf(logRaised, arithmetic.Raised(of(argument.Args[0]), argument.Args[1]))
		return s, true
	case len(p.bottom) > 0:
		top, bottom := of(row(p.top)), of(row(p.bottom))
		s := step.Change(logOfQuotient, n, expr.New(expr.Sub, top, bottom))
		s.Slips = slipOf(logsDivided, expr.New(expr.Frac, top, bottom))
		return s, true
	case len(p.top) > 1:
		var terms []expr.Term
		var factors []*expr.Node
		for _, f := range p.top {
			terms, factors = append(terms, expr.Term{Node: of(f)}), append(factors, of(f))
		}
		s := step.Change(logOfProduct, n, expr.Sum(terms))
		s.Slips = slipOf(logsMultiplied, inOrder(factors))
		return s, true
	default:
		return none()
	}
}

// expandNumber splits the logarithm of a whole number at its least prime factor.
func expandNumber(n *expr.Node) (step.Step, bool) {
	const largest = 1_000_000
	whole, _ := smallWhole(n.Args[0], largest)
	var terms []expr.Term
	for prime := int64(2); whole > 1; prime++ {
		if prime*prime > whole {
			prime = whole
		}
		times := int64(0)
		for ; whole%prime == 0; whole /= prime {
			times++
		}
		if times > 0 {
			terms = append(terms, expr.Term{Node: logarithmLike(n, arithmetic.Raised(expr.Int(prime), expr.Int(times)))})
		}
	}
	result := expr.Sum(terms)
	return step.Change(logOfProduct, n, result), len(terms) > 0 && !expr.Equal(result, n)
}

// condensing makes one logarithm of a line, and simplifies what it is taken of.
func condensing(start *expr.Node) task.Stage {
	inside := func(line *expr.Node) (step.Step, bool) {
		if !normal.IsLogarithm(line) {
			return logManner.outsideLogarithms(line)
		}
		m := logManner
		m.sealed = func(n *expr.Node) bool { return n.HasKind(expr.Var) && (n.IsSum() || n.Kind == expr.Root) }
		m.keepsBrackets, m.keepsRoots = true, true
		return m.search().visit(line)
	}
	stage := byRules(start, algebra.Positive, condense, inside)
	settled := stage.Finished
	stage.Finished = func(line *expr.Node) bool { return (normal.IsLogarithm(line) || line.IsNumeral()) && settled(line) }
	return stage
}

// condense moves each multiple inside its logarithm, and then joins the first two of one base.
func condense(line *expr.Node) (step.Step, bool) {
	terms := line.Terms()
	for i, t := range terms {
		if i > 0 || len(terms) == 1 || !productOf(t.Node).negative || !normal.IsLogarithm(expr.TermOf(t.Node).Node) {
			if s, ok := multipleToPower(t.Node); ok {
				return then(s, func(m *expr.Node) *expr.Node { return spliced(terms, i, m) }), true
			}
		}
	}
	terms[0] = expr.TermOf(terms[0].Node)
	i := slices.IndexFunc(terms, func(t expr.Term) bool { return !t.Minus && normal.IsLogarithm(t.Node) })
	if i < 0 {
		s, ok := multipleToPower(terms[0].Signed())
		return then(s, func(m *expr.Node) *expr.Node { return spliced(line.Terms(), 0, m) }), ok
	}
	for j, t := range terms {
		if j != i && normal.IsLogarithm(t.Node) && expr.Equal(normal.BaseOf(t.Node), normal.BaseOf(terms[i].Node)) {
			return then(joinLogarithms(terms[i].Node, t), func(m *expr.Node) *expr.Node {
				joined := slices.Clone(terms)
				joined[i].Node = m
				return expr.Sum(slices.Delete(joined, j, j+1))
			}), true
		}
	}
	return none()
}

func multipleToPower(n *expr.Node) (step.Step, bool) {
	p := productOf(n)
	i := slices.IndexFunc(p.top, normal.IsLogarithm)
	if i < 0 || normal.IsLogarithm(n) {
		return none()
	}
	logarithm, multiple := p.top[i], p.with(nil, i).withNumbersJoined().node()
	if multiple.Has(normal.IsLogarithm) {
		return none()
	}
	power := arithmetic.Raised(logarithm.Args[0], multiple)
	if v := p.coefficient(); multiple.IsNumeral() && v.Num().Cmp(big.NewInt(1)) == 0 && !v.IsInt() {
		power = expr.New(expr.Root, logarithm.Args[0], expr.Whole(v.Denom()))
	}
	s := step.Change(multipleOfLog, n, logarithmLike(logarithm, power))
	s.Slips = slipOf(multipleInside, logarithmLike(logarithm, expr.New(expr.Mul, multiple, logarithm.Args[0])))
	return s, true
}

func joinLogarithms(first *expr.Node, second expr.Term) step.Step {
	a, b := first.Args[0], second.Node.Args[0]
	focus := expr.Sum([]expr.Term{{Node: first}, second})
	rule, argument := sumOfLogs, productOf(a).times(productOf(b))
	slips := []step.Slip{step.Slipped(logOfSum, logarithmLike(first, focus.With(a, b))), step.Slipped(logsMultiplied, expr.Beside(first, second.Node))}
	if second.Minus {
		rule, argument = differenceOfLog, productOf(a).times(productOf(b).flipped())
		slips[1] = step.Slipped(logsDivided, expr.New(expr.Frac, first, second.Node))
	}
	s := step.Change(rule, focus, logarithmLike(first, argument.node()))
	s.Slips = func() []step.Slip { return slips }
	return s
}
