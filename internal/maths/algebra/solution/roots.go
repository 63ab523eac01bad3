package solution

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// Roots lists each root of an equation once: the real ones in rising order and
// then, for a polynomial or rational equation, the complex ones.
func Roots(equation *expr.Node, letter string) ([]*expr.Node, error) {
	set, err := Of(equation, letter)
	if err != nil {
		return nil, err
	}
	roots, finite := set.Points()
	if !finite {
		return nil, algebra.ErrBeyond
	}
	if !equation.IsEquation() || len(equation.Args) != 2 || equation.HasKind(expr.PlusMinus) {
		return roots, nil
	}
	k, top, err := abstract(minus(equation.Args[0], equation.Args[1]), letter)
	if err != nil || len(k.in(top)) > 0 {
		return roots, err
	}
	s := newSearch(letter)
	for _, factor := range s.split(k.coefficients(top, letter), false) {
		roots = append(roots, s.complexRoots(factor)...)
	}
	return roots, s.err
}

// realRoots solves a polynomial, given its constant coefficients from the lowest power up.
func (s *search) realRoots(coefficients []*expr.Node) []number {
	var roots []number
	for _, factor := range s.split(coefficients, true) {
		reduced, step := deflate(factor)
		if len(reduced) > 3 && !hasNoRealRoot(factor) {
			s.fail(algebra.ErrBeyond)
		}
		for _, w := range s.byFormula(reduced) {
			switch {
			case step%2 == 1:
				roots = append(roots, recognise(root(w, step)))
			case s.isPositive(w):
				roots = append(roots, recognise(root(w, step)), recognise(negative(root(w, step))))
			}
		}
	}
	return roots
}

// complexRoots gives the roots of one factor that are not real.
func (s *search) complexRoots(factor []number) []*expr.Node {
	reduced, step := deflate(factor)
	conjugates := func(centre, square *expr.Node) []*expr.Node {
		imaginary := times(root(square, 2), expr.I)
		return []*expr.Node{recognise(plus(centre, imaginary)).node, recognise(minus(centre, imaginary)).node}
	}
	if len(factor) == 3 {
		if centre, square := completed(factor); s.isPositive(negative(square)) {
			return conjugates(centre, negative(square))
		}
		return nil
	}
	squares := s.byFormula(reduced)
	if step > 2 || len(squares) < len(reduced)-1 {
		s.fail(algebra.ErrBeyond)
	}
	var roots []*expr.Node
	for _, w := range squares {
		if step == 2 && !s.isPositive(w) {
			roots = append(roots, conjugates(expr.Int(0), negative(w))...)
		}
	}
	return roots
}

// split gives the distinct factors of a polynomial, as far as they can be found.
func (s *search) split(coefficients []*expr.Node, realOnly bool) [][]number {
	var c []number
	for _, n := range coefficients {
		c = append(c, recognise(n))
	}
	for len(c) > 0 && c[len(c)-1].isZero() {
		c = c[:len(c)-1]
	}
	if len(c) <= 1 {
		s.flat = s.flat || len(c) == 0
		return nil
	}
	if c[0].isZero() {
		lowest := slices.IndexFunc(c, func(n number) bool { return !n.isZero() })
		return append(s.split(coefficients[lowest:], realOnly), []number{c[0], recognise(expr.Int(1))})
	}
	// The formula is quicker than factoring, which would leave x^5 - 32 with a quartic to solve.
	// The likes of x^60 + 1 are also the slowest to factor, and have complex roots that could not be written.
	const highestComplex = 16
	if reduced, _ := deflate(c); len(c) <= 3 || len(reduced) <= 3 && (realOnly || len(c)-1 > highestComplex) {
		return [][]number{c}
	}
	var p algebra.Poly
	for i, n := range c {
		ratio := recognise(over(n.node, c[len(c)-1].node)).rational
		if ratio == nil {
			return [][]number{c}
		}
		m := algebra.Monomial{Coefficient: ratio}
		if i > 0 {
			m.Powers = []algebra.Power{{Letter: s.letter, Exponent: i}}
		}
		p = p.Plus(algebra.Poly{m})
	}
	factored, err := polynomials.Factor(p)
	if err != nil {
		return [][]number{c}
	}
	factors := make([][]number, len(factored.Factors))
	for i, f := range factored.Factors {
		for _, n := range new(kernels).coefficients(f.Poly, s.letter) {
			factors[i] = append(factors[i], recognise(n))
		}
	}
	return factors
}

// deflate reads a polynomial as one in the highest power of its letter that it can.
func deflate(c []number) (reduced []number, step int) {
	for i, n := range c {
		if !n.isZero() {
			step = gcd(step, i)
		}
	}
	for i := 0; i < len(c); i += step {
		reduced = append(reduced, c[i])
	}
	return reduced, step
}

// byFormula gives the real roots of a linear or a quadratic polynomial.
func (s *search) byFormula(c []number) []*expr.Node {
	switch len(c) {
	case 2:
		return []*expr.Node{negative(over(c[0].node, c[1].node))}
	case 3:
		centre, square := completed(c)
		if square.Is(0) {
			return []*expr.Node{centre}
		}
		if s.isPositive(square) {
			return []*expr.Node{plus(centre, root(square, 2)), minus(centre, root(square, 2))}
		}
	}
	return nil
}

// completed writes a quadratic equation as (x - centre)² = square.
func completed(c []number) (centre, square *expr.Node) {
	centre = recognise(negative(over(c[1].node, times(expr.Int(2), c[2].node)))).node
	return centre, recognise(minus(power(centre, 2), over(c[0].node, c[2].node))).node
}

// hasNoRealRoot recognises a sum of even powers whose coefficients have one sign.
func hasNoRealRoot(c []number) bool {
	first, sure := signOf(c[0].node)
	for i, n := range c {
		if sign, _ := signOf(n.node); !n.isZero() && (i%2 == 1 || sign != first) {
			return false
		}
	}
	return sure
}
