package sequence

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	infiniteFormula = wording.Rule("infinite-sum-formula")
	firstOfSigma    = wording.Rule("first-terms-of-a-sum")
	writeOut        = wording.Rule("write-out-the-sum")
	standardSums    = wording.Rule("use-standard-sums")
	pairsNotHalved  = wording.Rule("sum-not-halved")
	termForSum      = wording.Rule("term-for-sum")
	termMissed      = wording.Rule("term-left-out")
	ratioAdded      = wording.Rule("sign-of-ratio-in-sum")
)

const (
	byEnds = "S_n = (n(a_1 + a_n))/2"
	byGap  = "S_n = (n(2a_1 + (n - 1)d))/2"
)

func (p *progression) series() *task.Task {
	stages, given := p.start(), p.values()
	count := max(p.wanted.count, p.count)
	switch {
	case count > 0 && p.last != nil && algebra.Same(p.last, orZero(p.term(count))) != algebra.Yes:
		return nil
	case count > 0:
	case p.last != nil:
		counting, found, ok := p.counting()
		if !ok {
			return nil
		}
		stages, count = append(stages, counting), found
	case p.endless:
		return p.infinite(stages)
	case p.added && p.stated != "":
		count, p.last = len(p.known), p.known[len(p.known)]
	default: // a plain sum, with nothing left out
		return nil
	}
	last := p.term(count)
	if last == nil || p.kind == geometric && p.step.Is(1) {
		return nil
	}
	given["n"] = number(count)
	formulas := []string{"S_n = (a_1(1 - r^n))/(1 - r)"}
	if p.kind == arithmetic {
		if formulas = []string{byGap, byEnds}; p.last != nil {
			formulas, given = []string{byEnds, byGap}, map[string]*expr.Node{"a_1": p.first, "a_n": last, "n": number(count)}
		}
	}
	sum := task.Maths(formulas[0]).AsProducts().Args[1]
	slips := []step.Slip{step.Slipped(termForSum, last), step.Slipped(termMissed, expr.New(expr.Sub, sum.Substitute(given), last))}
	if p.kind == arithmetic {
		slips = append(slips, step.Slipped(pairsNotHalved, sum.Args[0].Substitute(given)))
	}
	working := simplify.Stage(sum, given, algebra.EitherWay)
	working.Label = expr.Letter("S_n")
	return task.Staged(p.sumSkill, slips, slices.Concat([]task.Stage{formulaStage(p.sum, p.shown(), formulas...)}, stages, []task.Stage{working})...)
}

func orZero(n *expr.Node) *expr.Node {
	if n == nil {
		return number(0)
	}
	return n
}

// infinite leaves alone a series that has no sum.
func (p *progression) infinite(stages []task.Stage) *task.Task {
	if p.kind != geometric || algebra.Holds(expr.Relate(expr.New(expr.Abs, p.step), expr.Lt, number(1))) != algebra.Yes {
		return nil
	}
	const formula = "S = a_1/(1 - r)"
	working := simplify.Stage(task.Maths(formula).Args[1], p.values(), algebra.EitherWay)
	slips := []step.Slip{step.Slipped(ratioAdded, task.Maths("a_1/(1 + r)").Substitute(p.values()))}
	return task.Staged("infinite-series", slips, slices.Concat([]task.Stage{formulaStage(infiniteFormula, p.shown(), formula)}, stages, []task.Stage{working})...)
}

// isGeometric reports whether a term is a product of constants and of their powers, with exponents that grow steadily.
func isGeometric(term *expr.Node, letter string) bool {
	switch {
	case !slices.Contains(term.Letters(), letter):
		return true
	case term.Kind == expr.Pow:
		exponent, err := algebra.Expand(term.Args[1])
		return err == nil && exponent.Degree() == 1 && !term.Args[0].HasKind(expr.Var)
	case slices.Contains([]expr.Kind{expr.Mul, expr.Div, expr.Frac, expr.Neg}, term.Kind):
		return !slices.ContainsFunc(term.Args, func(n *expr.Node) bool { return !isGeometric(n, letter) })
	default:
		return false
	}
}

func (q *question) sigmaTask() *task.Task {
	const short, mostWritten = 7, 20
	letter := q.sigma.Args[1].Name
	term := q.sigma.Args[0].AsLetters(letter)
	from, starts := position(q.sigma.Args[2])
	to, ends := position(q.sigma.Args[3])
	if q.endless = expr.Equal(q.sigma.Args[3], expr.Infinity); !starts || !q.endless && (!ends || to < from) || len(q.known) > 0 {
		return nil
	}
	count := to - from + 1
	polynomial, err := algebra.Expand(term)
	switch {
	case !q.endless && count <= short:
		return q.writtenOut(term, letter, from, to)
	case !q.endless && err == nil && polynomial.Degree() == 1:
		q.stated = arithmetic.word
	case err != nil && isGeometric(term, letter):
		q.stated = geometric.word
	case !q.endless && err == nil && from == 1:
		return q.byStandardSums(polynomial, letter, to)
	case !q.endless && count <= mostWritten:
		return q.writtenOut(term, letter, from, to)
	default:
		return nil
	}
	var first []*expr.Node
	for i := range 3 {
		if first = append(first, q.worked(term.Substitute(at(letter, from+i)))); first[i] == nil {
			return nil
		}
		q.known[i+1] = first[i]
	}
	if q.listed, q.wanted = true, (item{word: "sum"}); !q.endless {
		q.count = count
	}
	t := q.progressionTask()
	if t != nil {
		t.Stages = slices.Insert(t.Stages, 0, listStage(firstOfSigma, q.sigma, first))
	}
	return t
}

func (q *question) writtenOut(term *expr.Node, letter string, from, to int) *task.Task {
	var terms []expr.Term
	for i := from; i <= to; i++ {
		value := q.worked(term.Substitute(at(letter, i)))
		if value == nil {
			return nil
		}
		terms = append(terms, expr.TermOf(value))
	}
	s := step.Change(writeOut, q.sigma, expr.Sum(terms))
	s.C = expr.Letter(letter)
	s.Accepts = func(claim *expr.Node) bool {
		return claim.Kind == expr.List && slices.EqualFunc(claim.Args, terms, func(n *expr.Node, t expr.Term) bool { return algebra.Same(n, t.Signed()) == algebra.Yes })
	}
	slips := []step.Slip{step.Slipped(termMissed, expr.Sum(terms[1:])), step.Slipped(termMissed, expr.Sum(terms[:len(terms)-1]))}
	return task.Staged("sigma-notation", slips, opening(s))
}

// opening is the stage that takes a step on Σ, and then simplifies.
func opening(s step.Step) task.Stage {
	stage := simplify.Stage(s.Focus, nil, algebra.EitherWay)
	next, finished := stage.Next, stage.Finished
	stage.Meaning = func(n *expr.Node) *expr.Node {
		return n.Rewrite(func(m *expr.Node) *expr.Node {
			if expr.Equal(m, s.Focus) {
				return s.Result
			}
			return nil
		})
	}
	stage.Finished = func(line *expr.Node) bool { return !line.HasKind(expr.Series) && finished(line) }
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		if line.HasKind(expr.Series) {
			return s, true
		}
		return next(line)
	}
	return stage
}

func (q *question) byStandardSums(polynomial algebra.Poly, letter string, last int) *task.Task {
	sums := []string{"n", "(n × (n + 1))/2", "(n × (n + 1) × (2 × n + 1))/6", "((n × (n + 1))/2)^2"}
	var terms []expr.Term
	for _, monomial := range polynomial {
		n := monomial.Node(expr.Fraction)
		coefficient := q.worked(n.Substitute(at(letter, 1)))
		if coefficient == nil || monomial.Degree() >= len(sums) {
			return nil
		}
		t, sum := expr.TermOf(coefficient), task.Maths(sums[monomial.Degree()]).Substitute(at("n", last))
		if t.Node = expr.New(expr.Mul, t.Node, sum); t.Node.Args[0].Is(1) {
			t.Node = sum
		}
		terms = append(terms, t)
	}
	return task.Staged("sigma-notation", nil, opening(step.Change(standardSums, q.sigma, expr.Sum(terms))))
}
