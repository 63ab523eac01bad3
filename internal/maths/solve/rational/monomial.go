package rational

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

var (
	splitTop   = wording.Rule("split-over-monomial")
	divideTerm = wording.Rule("divide-term-by-monomial")

	firstTermOnly    = wording.Rule("monomial-divided-one-term")
	termVanished     = wording.Rule("term-over-itself-lost")
	exponentsDivided = wording.Rule("exponents-divided-in-quotient")
)

// isTermByTerm reports whether a line is unlike terms, each in lowest terms.
func isTermByTerm(line *expr.Node) bool {
	terms := line.Terms()
	for i, t := range terms {
		like := func(o expr.Term) bool {
			top, bottom, err := polynomials.Quotient(over(t.Node, o.Node))
			return err != nil || top.Degree()+bottom.Degree() == 0
		}
		if !isOneTerm(t) || slices.ContainsFunc(terms[:i], like) {
			return false
		}
	}
	return true
}

func isOneTerm(t expr.Term) bool {
	_, negative := t.Node.WithoutMinus()
	return Finished(t.Node) && !t.Node.Has(polynomial.IsSumOfLetters) && (!t.Minus || !negative)
}

// termByTerm divides by a monomial.
func (d division) termByTerm(line *expr.Node) (step.Step, bool) {
	terms := line.Terms()
	i := slices.IndexFunc(terms, func(t expr.Term) bool { return !isOneTerm(t) })
	top, bottom, err := polynomials.Quotient(terms[max(i, 0)].Signed())
	if err != nil {
		return step.Step{}, false
	}
	if i >= 0 && !terms[i].Node.Has(polynomial.IsSumOfLetters) {
		s := step.Change(divideTerm, terms[i].Signed(), lowestTerm(top, bottom).Signed())
		s.Put = func(result *expr.Node) *expr.Node {
			return expr.Sum(slices.Concat(terms[:i], polynomial.Spliced(result), terms[i+1:]))
		}
		s.Slips = func() []step.Slip { return termSlips(terms[i], s.Result) }
		return s, true
	}
	var apart []expr.Term
	for _, m := range expanded(d.top) {
		t := expr.TermOf(m.Node(expr.Fraction))
		apart = append(apart, expr.Term{Minus: t.Minus, Node: over(t.Node, d.divisor.Node(expr.Fraction))})
	}
	s := step.Change(splitTop, line, expr.Sum(apart))
	s.B = d.bottom
	s.Slips = func() []step.Slip {
		rest := expanded(d.top)[1:].Node(expr.Fraction)
		return []step.Slip{step.Slipped(firstTermOnly, expr.New(expr.Add, apart[0].Signed(), rest))}
	}
	return s, true
}

func lowestTerm(top, bottom algebra.Poly) expr.Term {
	t := expr.TermOf(top.Node(expr.Fraction))
	return expr.Term{Minus: t.Minus, Node: over(t.Node, bottom.Node(expr.Fraction))}
}

func termSlips(t expr.Term, result *expr.Node) []step.Slip {
	var slips []step.Slip
	if size, _ := result.WithoutMinus(); size.Is(1) {
		slips = append(slips, step.Slipped(termVanished, expr.Int(0)))
	}
	if f, ok := fractionOf(t.Signed()); ok && result.HasKind(expr.Var) && isPlain(result) {
		faulty, below := expanded(result)[0], expanded(f.bottom)[0]
		for i, p := range faulty.Powers {
			if by := polynomials.Exponent(below, p.Letter); by > 0 && p.Exponent%by == 0 {
				faulty.Powers[i].Exponent = p.Exponent/by + 1
			}
		}
		slips = append(slips, step.Slipped(exponentsDivided, faulty.Node(expr.Fraction)))
	}
	return slips
}
