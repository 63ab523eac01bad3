package rational

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	divideLeads  = wording.Rule("long-division")
	divideLast   = wording.Rule("long-division-last")
	writeOutcome = wording.Rule("write-quotient-and-remainder")

	productAdded   = wording.Rule("added-in-long-division")
	remainderLost  = wording.Rule("remainder-left-out")
	remainderAlone = wording.Rule("remainder-not-over-divisor")
)

// division is one polynomial over another, as it was set and as it comes out.
type division struct {
	fraction
	start                        *expr.Node
	divisor, quotient, remainder algebra.Poly
}

func divisionOf(n *expr.Node) (division, bool) {
	if !isQuotient(n) {
		return division{}, false
	}
	dividend, err1 := algebra.Expand(n.Args[0])
	divisor, err2 := algebra.Expand(n.Args[1])
	if err1 != nil || err2 != nil || divisor.Degree() == 0 || len(dividend) == 0 {
		return division{}, false
	}
	d := division{fraction: fraction{top: n.Args[0].Bare(), bottom: n.Args[1].Bare()}, start: n, divisor: divisor}
	var err error
	d.quotient, d.remainder, err = polynomials.Divide(dividend, divisor)
	const mostTerms = 20
	return d, err == nil && len(d.quotient) <= mostTerms
}

// line writes some of the quotient, and what is left over the divisor.
func (d division) line(quotient, left algebra.Poly) *expr.Node {
	var terms []expr.Term
	if len(quotient) > 0 {
		terms = polynomial.Spliced(quotient.Node(expr.Fraction))
	}
	if len(left) == 0 {
		return expr.Sum(terms)
	}
	return expr.Sum(append(terms, withWholeTop(left, d.divisor.Node(expr.Fraction))))
}

// withWholeTop writes a fraction to stand in a sum: 1/(2(x + 1)), with no fraction on top.
func withWholeTop(top algebra.Poly, bottom *expr.Node) expr.Term {
	scale := polynomials.CommonTerm(top).Coefficient.Denom()
	t := expr.TermOf(top.Scaled(new(big.Rat).SetInt(scale)).Node(expr.Fraction))
	return expr.Term{Minus: t.Minus, Node: over(t.Node, product(expr.Whole(scale), bottom))}
}

// parts splits a line into its polynomial terms and the others.
func parts(line *expr.Node) (whole, rest []expr.Term) {
	for _, t := range line.Terms() {
		if t.Node.Has(dividesByLetter) {
			rest = append(rest, t)
		} else {
			whole = append(whole, t)
		}
	}
	return whole, rest
}

// isDone reports whether a valid line is the quotient, plus any remainder over the divisor.
func (d division) isDone(line *expr.Node) bool {
	whole, rest := parts(line)
	if !polynomial.Finished(expr.Sum(whole)) || !polynomials.Equal(expanded(expr.Sum(whole)), d.quotient) || len(rest) != min(len(d.remainder), 1) {
		return false
	}
	return len(rest) == 0 || uncollected(rest[0].Node) == nil
}

// long finds the next term of the quotient. It gives what is then left as well.
func (d division) long(line *expr.Node) (s step.Step, left algebra.Poly) {
	whole, _ := parts(line)
	found := expanded(expr.Sum(whole))
	missing := d.quotient.Plus(polynomials.Negated(found))
	if len(missing) == 0 || len(missing) > len(d.quotient) || !polynomials.Equal(found, d.quotient[:len(d.quotient)-len(missing)]) {
		return d.outcome(line), nil
	}
	term, before := missing[:1], polynomials.Times(missing, d.divisor).Plus(d.remainder)
	taken := polynomials.Times(term, d.divisor)
	found, left = found.Plus(term), before.Plus(polynomials.Negated(taken))
	s = step.Change(divideLeads, line, d.line(found, left))
	s.A, s.B, s.C = before.Node(expr.Fraction), d.divisor.Node(expr.Fraction), d.divisor[0].Node(expr.Fraction)
	s.Accepts = func(claim *expr.Node) bool {
		return same(claim, term.Node(expr.Fraction)) || same(claim, taken.Node(expr.Fraction))
	}
	s.Working = func() string {
		return step.Chain(expr.Sum([]expr.Term{{Node: s.A}, {Minus: true, Node: taken.Node(expr.Fraction)}}), left.Node(expr.Fraction))
	}
	s.Slips = func() []step.Slip {
		faulty := before[1:].Plus(taken[1:])
		return append(d.slips(), step.Slipped(productAdded, d.line(found, faulty)), step.Slipped(productAdded, faulty.Node(expr.Fraction)))
	}
	if len(missing) == 1 {
		s.Rule = divideLast
	}
	return s, left
}

func (d division) outcome(line *expr.Node) step.Step {
	s := step.Change(writeOutcome, line, d.line(d.quotient, d.remainder))
	s.B, s.Slips = d.divisor.Node(expr.Fraction), d.slips
	return s
}

func (d division) slips() []step.Slip {
	return []step.Slip{
		step.Slipped(remainderLost, d.line(d.quotient, nil)),
		step.Slipped(remainderAlone, d.line(d.quotient.Plus(d.remainder), nil)),
	}
}

// isLeft accepts what is left after subtracting from before, whether or not the later terms have been brought down.
func (d division) isLeft(claim *expr.Node, left, before algebra.Poly) bool {
	written, err := algebra.Expand(claim)
	if err != nil || len(written) > len(left) || !polynomials.Equal(written, left[:len(written)]) {
		return false
	}
	return len(written) == len(left) || len(written) > 0 && left[len(written)].Degree() < before.Degree()-d.divisor.Degree()
}

// longStage has a Relate so that a learner can give just what is left after a
// subtraction, as they would write it under the division sign.
func (d division) longStage() task.Stage {
	return task.Stage{
		Start: d.start, Finished: d.isDone,
		Next: func(line *expr.Node) (step.Step, bool) {
			s, _ := d.long(line)
			return s, true
		},
		Relate: func(line, claim *expr.Node) task.Standing {
			truth := algebra.Same(claim, d.start)
			s, left := d.long(line)
			switch isLeft := s.Rule != writeOutcome && d.isLeft(claim, left, expanded(s.A)); {
			case truth == algebra.Yes:
				return task.Standing{Fit: task.Follows}
			case truth == algebra.Unknown:
				return task.Standing{}
			case isLeft && s.Rule == divideLeads && !s.Accepts(claim):
				return task.Standing{Fit: task.Follows, Line: s.Result}
			case isLeft && s.Rule == divideLast && line != d.start:
				return task.Standing{Fit: task.Aside}
			default:
				return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return same(faulty, claim) }}
			}
		},
	}
}
