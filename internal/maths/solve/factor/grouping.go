package factor

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	groupPairs = wording.Rule("factor-each-pair")
	otherPair  = wording.Rule("factor-other-pair")
)

// grouping pairs four terms so that each pair leaves the same bracket.
func (s sum) grouping() (step.Step, bool) {
	orders := [][4]int{{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}}
	if len(s.terms) != len(orders[0]) || standard(s.terms).Degree() < 2 {
		return step.Step{}, false
	}
	for _, order := range orders {
		first, second := algebra.Poly{s.terms[order[0]], s.terms[order[1]]}, algebra.Poly{s.terms[order[2]], s.terms[order[3]]}
		front, back := polynomials.CommonTerm(first), polynomials.CommonTerm(second)
		if isNegative(first[0]) {
			front = minus(front)
		}
		bracket := divided(first, front)
		if !polynomials.Equal(standard(bracket), standard(divided(second, back))) {
			back = minus(back)
		}
		if first[0].Like(first[1]) || !polynomials.Equal(standard(bracket), standard(divided(second, back))) {
			continue
		}
		grouped := func(last ...algebra.Monomial) *expr.Node {
			return expr.Sum([]expr.Term{
				expr.TermOf(expr.Beside(s.write(front), s.write(bracket...))), expr.TermOf(expr.Beside(s.write(back), s.write(last...))),
			})
		}
		next := step.Change(groupPairs, s.node, grouped(bracket...))
		next.A, next.B, next.Effort = s.write(first...), s.write(second...), 2
		next.Slips = func() []step.Slip {
			if !isNegative(back) {
				return nil
			}
			return []step.Slip{step.Slipped(signsKept, grouped(bracket[0], minus(bracket[1])))}
		}
		return next, true
	}
	return step.Step{}, false
}

// halfGrouped goes on from x(x + 3) + 2x + 6, where one pair has been factored.
func halfGrouped(n *expr.Node) (step.Step, bool) {
	terms := n.Terms()
	i := slices.IndexFunc(terms, func(t expr.Term) bool { return t.Node.Has(polynomial.IsSumOfLetters) })
	if i < 0 || len(terms) != 3 {
		return step.Step{}, false
	}
	done, focus := terms[i], expr.Sum(slices.Delete(slices.Clone(terms), i, i+1))
	p, isProduct := ProductOf(done.Node)
	pair, isPair := polynomial.Collected(focus)
	if !isProduct || !isPair || len(brackets(p)) != 1 || done.Node.IsSum() {
		return step.Step{}, false
	}
	bracket := brackets(p)[0].Base
	inside, _ := polynomial.Collected(bracket)
	outside, rest, err := polynomials.Divide(standard(pair), standard(inside))
	if err != nil || len(rest) > 0 || len(outside) != 1 {
		return step.Step{}, false
	}
	s := step.Change(otherPair, focus, expr.Beside(outside.Node(step.WriterFor(n)), bracket))
	s.Put = func(result *expr.Node) *expr.Node {
		return expr.Sum(append([]expr.Term{done}, polynomial.Spliced(result)...))
	}
	return s, true
}
