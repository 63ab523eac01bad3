package simplify

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	binomialTheorem = wording.Rule("binomial-theorem")
	binomialTerms   = wording.Rule("binomial-terms")
	pascalNumber    = wording.Rule("binomial-coefficient")
	pickTerm        = wording.Rule("term-of-an-expansion")

	noCoefficients = wording.Rule("binomial-coefficients-left-out")
	countedFromOne = wording.Rule("term-counted-from-the-wrong-start")
)

// wantsBinomialTheorem finds a power of two terms that is too high to write out.
func (m manner) wantsBinomialTheorem(n *expr.Node) bool {
	const highest, lowestUnasked = 20, 4
	base, exponent := asPower(n)
	power, ok := smallWhole(exponent, highest)
	return ok && len(base.Terms()) == 2 && (power >= lowestUnasked || m.binomial && power > 1)
}

func byBinomialTheorem(n *expr.Node) step.Step {
	terms, power := n.Args[0].Terms(), n.Args[1].Val.Num().Int64()
	expansion := func(coefficient func(k int64) *big.Int) *expr.Node {
		var all []expr.Term
		for k := range power + 1 {
			factors := []*expr.Node{expr.Whole(coefficient(k)), arithmetic.Raised(terms[0].Signed(), expr.Int(power-k)), arithmetic.Raised(terms[1].Signed(), expr.Int(k))}
			all = append(all, expr.Term{Node: inOrder(without(factors, func(f *expr.Node) bool { return f.Is(1) }))})
		}
		return expr.Sum(all)
	}
	s := step.Change(binomialTheorem, n, expansion(func(k int64) *big.Int { return new(big.Int).Binomial(power, k) }))
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(noCoefficients, expansion(func(int64) *big.Int { return big.NewInt(1) }))}
	}
	return s
}

// wholeTerm works out one term of a long sum in one step: a step for each power would lose the thread.
func (c *search) wholeTerm(n *expr.Node) (step.Step, bool) {
	if !isBinomialExpansion(n) {
		return none()
	}
	terms := n.Terms()
	for i, t := range terms {
		if s, ok := c.termAtOnce(t.Node); ok {
			return then(s, func(m *expr.Node) *expr.Node { return spliced(terms, i, m) }), true
		}
	}
	return none()
}

func (c *search) termAtOnce(n *expr.Node) (step.Step, bool) {
	if c.finished(n) {
		return none()
	}
	s := step.Change(binomialTerms, n, normal.Simplify(n, c.assume))
	s.Effort = n.Size()
	return s, c.finished(s.Result)
}

func isBinomialExpansion(n *expr.Node) bool {
	const fewestTerms = 4
	return n.IsSum() && len(n.Terms()) >= fewestTerms && slices.ContainsFunc(n.Terms(), isProductOfPowers)
}

// isProductOfPowers finds a term such as 6(2x)²(-3)².
func isProductOfPowers(t expr.Term) bool {
	return !t.Node.Has((*expr.Node).IsSum) && slices.ContainsFunc(t.Node.Factors(), func(f *expr.Node) bool {
		return f.Kind == expr.Pow && f.Args[0].Kind != expr.Var && !isImaginaryUnit(f.Args[0])
	})
}

// binomialExpansion takes "expand (1/x + y)^5" before it is seen as a rational expression.
func binomialExpansion(r *task.Request) *task.Task {
	if subject, _ := r.Subject(); subject == nil || !mannerOf(r, subject).binomial {
		return nil
	}
	return build(r)
}

var ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth")

// binomialTerm finds one term of an expansion, counting from the highest power of the first part.
func binomialTerm(r *task.Request) *task.Task {
	const highest = 100
	nodes := r.Nodes()
	if len(nodes) == 0 || len(nodes) > 2 || !r.HasWord("term") || r.HasWord("terms", "sequence", "coefficient", "constant") {
		return nil
	}
	subject := nodes[len(nodes)-1]
	base, exponent := asPower(subject)
	power, ok := smallWhole(exponent, highest)
	before := int64(slices.IndexFunc(ordinals, func(word string) bool { return r.HasWord(word) }))
	if place, given := smallWhole(nodes[0], highest); given && len(nodes) == 2 {
		before = place - 1
	} else if len(nodes) == 2 {
		return nil
	}
	if !ok || power < 2 || len(base.Terms()) != 2 || !base.HasKind(expr.Var) || before < 0 || before > power {
		return nil
	}
	powers := func(k int64) *expr.Node {
		return inOrder([]*expr.Node{arithmetic.Raised(base.Terms()[0].Signed(), expr.Int(power-k)), arithmetic.Raised(base.Terms()[1].Signed(), expr.Int(k))})
	}
	term := func(k int64) *expr.Node {
		return inOrder(append([]*expr.Node{expr.Function("binom", exponent, expr.Int(k))}, powers(k).Args...))
	}
	s := step.Change(pickTerm, subject, term(before))
	s.Slips = func() []step.Slip {
		return []step.Slip{step.Slipped(countedFromOne, term(min(before+1, power))), step.Slipped(noCoefficients, powers(before))}
	}
	simplest, m := normal.Simplify(s.Result, r.Assume), manner{assume: r.Assume}
	stage := task.Stage{Start: subject, Finished: func(line *expr.Node) bool { return !expr.Equal(line, subject) && Finished(line, r.Assume) }}
	stage.Same = func(claim *expr.Node) algebra.Truth { return algebra.Same(claim, simplest) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if expr.Equal(line, subject) {
			return s, true
		}
		return firstOf(line, anywhere(binomialCoefficient), m.afresh((*search).termAtOnce), m.next)
	}
	return &task.Task{Kind: task.Find, Skill: "binomial-terms", Stages: []task.Stage{stage}}
}

func binomialCoefficient(n *expr.Node) (step.Step, bool) {
	if n.Name != "binom" {
		return none()
	}
	s := step.Change(pascalNumber, n, normal.Tidy(n))
	return s, s.Result.IsNumeral()
}
