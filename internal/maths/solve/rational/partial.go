package rational

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/factor"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	partialForm     = wording.Rule("form-of-partial-fractions")
	partialConstant = wording.Rule("constant-of-partial-fraction")
	partialResult   = wording.Rule("write-partial-fractions")
)

// constantNames leaves out E, which would be read as a number's exponent.
const constantNames = "ABCDFGHJ"

// decomposition is a proper fraction, top over bottom, as a sum of partial fractions.
type decomposition struct {
	start       *expr.Node
	whole       algebra.Poly // what an improper fraction leaves in front
	top, bottom algebra.Poly
	parts       []partial
}

// partial is unknown constants times powers of the letter, over a power of a prime.
type partial struct {
	bottom *expr.Node
	powers []algebra.Poly
}

func decompose(n *expr.Node) (decomposition, bool) {
	top, bottom, err := polynomials.Quotient(n)
	if err != nil || len(n.Letters()) != 1 || bottom.Degree() < 2 || bottom.Degree() > len(constantNames) {
		return decomposition{}, false
	}
	content, bottom := polynomials.Primitive(bottom)
	d := decomposition{start: n, bottom: bottom}
	primes, err1 := polynomials.Factor(bottom)
	var err2 error
	d.whole, d.top, err2 = polynomials.Divide(top.Scaled(new(big.Rat).Inv(content)), bottom)
	// Learners name the constants in the order that the factors are written.
	shown := productOf(n.Args[len(n.Args)-1]).Powers
	place := func(prime polynomials.Prime) int {
		return slices.IndexFunc(shown, func(p factor.Power) bool { return polynomials.Equal(expanded(p.Base), prime.Poly) })
	}
	slices.SortStableFunc(primes.Factors, func(a, b polynomials.Prime) int { return place(a) - place(b) })
	for _, prime := range primes.Factors {
		var powers []algebra.Poly
		for exponent := prime.Poly.Degree() - 1; exponent >= 0; exponent-- {
			powers = append(powers, expanded(expr.New(expr.Pow, expr.Letter(n.Letters()[0]), expr.Int(int64(exponent)))))
		}
		for times := 1; times <= prime.Times; times++ {
			power := polynomials.Factored{Content: one, Factors: []polynomials.Prime{{Poly: prime.Poly, Times: times}}}
			d.parts = append(d.parts, partial{power.Node(), powers})
		}
	}
	return d, err1 == nil && err2 == nil && len(d.parts) > 1 && !slices.ContainsFunc(n.Letters(), isConstantName)
}

func isConstantName(letter string) bool { return strings.Contains(constantNames, letter) }

// others is what is left of the whole denominator without a part's.
func (d decomposition) others(p partial) algebra.Poly {
	rest, _, _ := polynomials.Divide(d.bottom, expanded(p.bottom))
	return rest
}

// constants come from equating coefficients. The equations always have just one solution.
func (d decomposition) constants() []*big.Rat {
	var columns []algebra.Poly
	for _, p := range d.parts {
		for _, power := range p.powers {
			columns = append(columns, polynomials.Times(power, d.others(p)))
		}
	}
	rows := make([][]*big.Rat, len(columns))
	for i := range rows {
		for _, column := range append(slices.Clone(columns), d.top) {
			c := new(big.Rat)
			if at := slices.IndexFunc(column, func(m algebra.Monomial) bool { return m.Degree() == i }); at >= 0 {
				c.Set(column[at].Coefficient)
			}
			rows[i] = append(rows[i], c)
		}
	}
	return eliminate(rows)
}

// eliminate solves an augmented matrix that has one solution, and overwrites it.
func eliminate(rows [][]*big.Rat) []*big.Rat {
	for i := range rows {
		pivot := i + slices.IndexFunc(rows[i:], func(row []*big.Rat) bool { return row[i].Sign() != 0 })
		rows[i], rows[pivot] = rows[pivot], rows[i]
		for j, row := range rows {
			if j == i {
				continue
			}
			scale := new(big.Rat).Quo(row[i], rows[i][i])
			for k, c := range row {
				c.Sub(c, new(big.Rat).Mul(scale, rows[i][k]))
			}
		}
	}
	values := make([]*big.Rat, len(rows))
	for i, row := range rows {
		values[i] = new(big.Rat).Quo(row[len(rows)], row[i])
	}
	return values
}

// written gives the sum with letters for the constants, the equation that
// clearing its denominators leaves, and the sum with their values.
func (d decomposition) written(values []*big.Rat) (form, identity, result *expr.Node) {
	var unknown, cleared, known []expr.Term
	if len(d.whole) > 0 {
		unknown, known = d.whole.Node(expr.Fraction).Terms(), d.whole.Node(expr.Fraction).Terms()
	}
	next := 0
	for _, p := range d.parts {
		var letters []expr.Term
		var top algebra.Poly
		for _, power := range p.powers {
			letters = append(letters, expr.Term{Node: product(expr.Letter(constantNames[next:next+1]), power.Node(expr.Fraction))})
			top = top.Plus(power.Scaled(values[next]))
			next++
		}
		others, _ := polynomials.Factor(d.others(p)) // a part of what has been factored
		unknown = append(unknown, expr.Term{Node: over(expr.Sum(letters), p.bottom)})
		cleared = append(cleared, expr.Term{Node: product(append([]*expr.Node{expr.Sum(letters)}, others.Node().Factors()...)...)})
		if len(top) > 0 {
			known = append(known, withWholeTop(top, p.bottom))
		}
	}
	return expr.Sum(unknown), expr.Relate(d.top.Node(expr.Fraction), expr.Eq, expr.Sum(cleared)), expr.Sum(known)
}

func (d decomposition) stages() []task.Stage {
	values := d.constants()
	form, identity, result := d.written(values)
	s := step.Change(partialForm, d.start, form)
	setUp := task.Ask(s, d.hasForm)
	setUp.AnyLetters = true
	stages := []task.Stage{setUp}
	for i, v := range values {
		name := expr.Letter(constantNames[i : i+1])
		s := step.Change(partialConstant, identity, expr.Relate(name, expr.Eq, expr.Fraction(v)))
		s.A, s.B = form, name
		stages = append(stages, task.Ask(s, func(claim *expr.Node) algebra.Truth {
			if claim.IsEquation() && !expr.Equal(claim.Args[0], name) {
				return algebra.Unknown
			} else if claim.IsEquation() {
				claim = claim.Args[len(claim.Args)-1]
			}
			return algebra.Same(claim, expr.Fraction(v))
		}))
	}
	return append(stages, task.Stage{Start: d.start, Finished: isDecomposed, Next: func(line *expr.Node) (step.Step, bool) {
		s := step.Change(partialResult, line, result)
		s.A = form
		return s, true
	}})
}

// hasForm accepts the denominators in any order, with any letters for the constants.
func (d decomposition) hasForm(claim *expr.Node) algebra.Truth {
	if claim.IsEquation() {
		claim = claim.Args[len(claim.Args)-1]
	}
	_, terms := parts(claim)
	for _, p := range d.parts {
		if len(terms) != len(d.parts) || !slices.ContainsFunc(terms, func(t expr.Term) bool {
			f, ok := fractionOf(t.Node.AsLetters("e", "i"))
			constants := slices.DeleteFunc(t.Node.Letters(), func(letter string) bool { return letter == d.start.Letters()[0] })
			return ok && same(f.bottom, p.bottom) && len(constants) == len(p.powers) && len(f.top.Terms()) == len(p.powers)
		}) {
			return algebra.No
		}
	}
	return algebra.Yes
}

// isDecomposed reports whether each fraction in a line is over a different power of a prime, with a top of lower degree than the prime.
func isDecomposed(line *expr.Node) bool {
	var seen []algebra.Poly
	_, terms := parts(line)
	for _, t := range terms {
		top, bottom, err := polynomials.Quotient(t.Node)
		primes, _ := polynomials.Factor(bottom)
		_, bottom = polynomials.Primitive(bottom)
		if err != nil || len(primes.Factors) != 1 || top.Degree() >= primes.Factors[0].Poly.Degree() || uncollected(t.Node) != nil ||
			slices.ContainsFunc(seen, func(p algebra.Poly) bool { return polynomials.Equal(p, bottom) }) {
			return false
		}
		seen = append(seen, bottom)
	}
	return true
}
