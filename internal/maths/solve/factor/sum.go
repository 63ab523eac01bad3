package factor

import (
	"math/big"
	"slices"
	"strconv"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
)

// sum is what a method of factoring works on: terms, in the order written.
type sum struct {
	node  *expr.Node
	terms []algebra.Monomial
	// standIns holds the brackets that the terms treat as letters.
	standIns map[string]*expr.Node
}

// by takes the step of the first method that applies.
func (s sum) by(methods ...func(sum) (step.Step, bool)) (step.Step, bool) {
	for _, method := range methods {
		if next, ok := method(s); ok {
			return next, true
		}
	}
	return step.Step{}, false
}

// write adds up terms, with each bracket back in the place of its stand-in.
func (s sum) write(terms ...algebra.Monomial) *expr.Node {
	if s.standIns == nil {
		return polynomial.Written(terms, step.WriterFor(s.node))
	}
	var written []expr.Term
	for _, m := range terms {
		p, _ := ProductOf(m.Node(expr.Fraction).Substitute(s.standIns))
		t := expr.TermOf(p.Node())
		if t.Node.IsSum() && !t.Minus {
			written = append(written, polynomial.Spliced(t.Node)...)
		} else {
			written = append(written, t)
		}
	}
	return expr.Sum(written)
}

// loose reads terms that may be alike, or be grouped in brackets with a plus in front.
func loose(n *expr.Node) ([]algebra.Monomial, bool) {
	var terms []algebra.Monomial
	for _, t := range n.Terms() {
		if m, ok := polynomial.TermValue(t); ok && m.Coefficient.Sign() != 0 {
			terms = append(terms, m)
			continue
		}
		group, ok := polynomial.Collected(t.Node)
		if !ok || t.Minus || !t.Node.IsSum() {
			return nil, false
		}
		terms = append(terms, group...)
	}
	return terms, true
}

// withStandIns reads (x + 1)² - 9 as u² - 9.
func withStandIns(n *expr.Node) (sum, bool) {
	s, names := sum{node: n, standIns: map[string]*expr.Node{}}, map[string]string{}
	terms := n.Terms()
	for i, t := range terms {
		terms[i].Node = t.Node.Rewrite(func(part *expr.Node) *expr.Node {
			if !polynomial.IsSumOfLetters(part) || !polynomial.Finished(part) {
				return nil
			}
			printed := part.Bare().String()
			if names[printed] == "" {
				names[printed] = "#" + strconv.Itoa(len(names))
				s.standIns[names[printed]] = part.Bare()
			}
			return expr.Letter(names[printed])
		})
	}
	var ok bool
	s.terms, ok = polynomial.Collected(expr.Sum(terms))
	return s, ok
}

// root is the square or cube root of a term, if that is a term too.
func root(m algebra.Monomial, index int) (algebra.Monomial, bool) {
	if index == 2 && m.Coefficient.Sign() < 0 {
		return m, false
	}
	v, err := algebra.Value(expr.New(expr.Root, expr.Fraction(m.Coefficient), expr.Int(int64(index))))
	powers := slices.Clone(m.Powers)
	for i, p := range powers {
		if p.Exponent%index != 0 {
			return m, false
		}
		powers[i].Exponent /= index
	}
	return algebra.Monomial{Coefficient: v, Powers: powers}, err == nil
}

func minus(m algebra.Monomial) algebra.Monomial { return m.Scaled(minusOne) }

func twice(m algebra.Monomial) algebra.Monomial { return m.Scaled(big.NewRat(2, 1)) }

func isNegative(m algebra.Monomial) bool { return m.Coefficient.Sign() < 0 }

func isUnit(m algebra.Monomial) bool { return m.Degree() == 0 && isOne(m.Coefficient) }

func squared(n *expr.Node) *expr.Node { return expr.New(expr.Pow, n, expr.Int(2)) }

func same(a, b *expr.Node) bool { return algebra.Same(a, b) == algebra.Yes }

// isPair accepts two things in either order.
func isPair(a, b *expr.Node) func(*expr.Node) bool {
	return func(claim *expr.Node) bool {
		if claim.Kind != expr.List && claim.Kind != expr.Tuple || len(claim.Args) != 2 {
			return false
		}
		first, second := claim.Args[0], claim.Args[1]
		return same(first, a) && same(second, b) || same(first, b) && same(second, a)
	}
}
