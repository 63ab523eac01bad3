package factor

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

var (
	differenceOfSquares = wording.Rule("factor-difference-of-squares")
	perfectSquare       = wording.Rule("factor-perfect-square")
	sumOfCubes          = wording.Rule("factor-sum-of-cubes")
	differenceOfCubes   = wording.Rule("factor-difference-of-cubes")
	groupSquare         = wording.Rule("group-a-square")

	differenceAsSquare = wording.Rule("difference-written-as-square")
	rootsNotTaken      = wording.Rule("roots-not-taken")
	sumFactored        = wording.Rule("sum-of-squares-factored")
	cubeOfBracket      = wording.Rule("cubes-written-as-cube")
	signsInCubes       = wording.Rule("signs-in-cubes")
	middleDoubled      = wording.Rule("middle-of-cubes-doubled")
)

// roots reads two terms as squares or as cubes.
func roots(first, second algebra.Monomial, index int) (a, b algebra.Monomial, ok bool) {
	a, ok1 := root(first, index)
	b, ok2 := root(second, index)
	return a, b, ok1 && ok2
}

func (s sum) squares() (step.Step, bool) {
	if len(s.terms) != 2 {
		return step.Step{}, false
	}
	a, b, ok := roots(s.terms[0], minus(s.terms[1]), 2)
	if !ok {
		return step.Step{}, false
	}
	less, more := s.write(a, minus(b)), s.write(a, b)
	next := step.Change(differenceOfSquares, s.node, expr.Beside(less, more))
	next.Accepts = isPair(s.write(a), s.write(b))
	next.Slips = func() []step.Slip {
		unrooted := algebra.Monomial{Coefficient: s.terms[0].Coefficient, Powers: a.Powers}
		return append([]step.Slip{
			step.Slipped(differenceAsSquare, squared(less)),
			step.Slipped(differenceAsSquare, squared(more)),
			step.Slipped(rootsNotTaken, expr.Beside(s.write(a, s.terms[1]), s.write(a, minus(s.terms[1])))),
			step.Slipped(rootsNotTaken, expr.Beside(s.write(unrooted, minus(b)), s.write(unrooted, b))),
		}, s.sumOfSquaresSlips([]algebra.Monomial{a, b}, func(n *expr.Node) *expr.Node { return expr.Beside(less, n) })...)
	}
	return next, true
}

// sumOfSquaresSlips are the false factors of terms that are a sum of squares, each put in its place.
func (s sum) sumOfSquaresSlips(terms []algebra.Monomial, put func(*expr.Node) *expr.Node) []step.Slip {
	if len(terms) != 2 {
		return nil
	}
	a, b, ok := roots(terms[0], terms[1], 2)
	if !ok {
		return nil
	}
	return []step.Slip{
		step.Slipped(sumFactored, put(squared(s.write(a, b)))),
		step.Slipped(sumFactored, put(expr.Beside(s.write(a, b), s.write(a, minus(b))))),
	}
}

func (s sum) cubes() (step.Step, bool) {
	if len(s.terms) != 2 {
		return step.Step{}, false
	}
	a, b, ok := roots(s.terms[0], s.terms[1], 3)
	if !ok {
		return step.Step{}, false
	}
	with := func(second, middle algebra.Monomial) *expr.Node {
		return expr.Beside(s.write(a, second), s.write(a.Times(a), middle, b.Times(b)))
	}
	rule, size := sumOfCubes, b
	if isNegative(b) {
		rule, size = differenceOfCubes, minus(b)
	}
	middle := minus(a.Times(b))
	next := step.Change(rule, s.node, with(b, middle))
	next.Accepts = func(claim *expr.Node) bool {
		return isPair(s.write(a), s.write(size))(claim) || isPair(s.write(a), s.write(b))(claim)
	}
	next.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(signsInCubes, with(b, minus(middle))),
			step.Slipped(signsInCubes, with(minus(b), minus(middle))),
			step.Slipped(signsInCubes, with(minus(b), middle)),
			step.Slipped(middleDoubled, with(b, twice(middle))),
			step.Slipped(cubeOfBracket, expr.New(expr.Pow, s.write(a, b), expr.Int(3))),
		}
	}
	return next, true
}

// squareRoot reads three terms, in any order, as (a + b)².
func squareRoot(terms []algebra.Monomial) (a, b algebra.Monomial, ok bool) {
	first, middle, last, ok := quadraticForm(terms)
	if !ok {
		return a, b, false
	}
	if a, b, ok = roots(first, last, 2); !ok {
		return a, b, false
	}
	if isNegative(middle) {
		b = minus(b)
	}
	return a, b, twice(a.Times(b)).Coefficient.Cmp(middle.Coefficient) == 0
}

func (s sum) perfectSquare() (step.Step, bool) {
	a, b, ok := squareRoot(s.terms)
	if !ok {
		return step.Step{}, false
	}
	next := step.Change(perfectSquare, s.node, squared(s.write(a, b)))
	next.Accepts = func(claim *expr.Node) bool {
		return isPair(s.write(a), s.write(b))(claim) || isPair(s.write(a), s.write(minus(b)))(claim)
	}
	next.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(signsInBrackets, squared(s.write(a, minus(b)))),
			step.Slipped(signsInBrackets, expr.Beside(s.write(a, b), s.write(a, minus(b)))),
			step.Slipped(rootsNotTaken, squared(s.write(a, b.Times(b)))),
		}
	}
	return next, true
}

// squareAndSquare turns x² + 6x + 9 - y² into (x + 3)² - y², and y² - x² - 6x - 9 into y² - (x + 3)².
func (s sum) squareAndSquare() (step.Step, bool) {
	const terms = 4
	if len(s.terms) != terms {
		return step.Step{}, false
	}
	for i, lone := range s.terms {
		rest, size := slices.Delete(slices.Clone(s.terms), i, i+1), minus(lone)
		if !isNegative(lone) {
			rest, size = divided(rest, algebra.Monomial{Coefficient: minusOne}), lone
		}
		a, b, isSquare := squareRoot(rest)
		if _, ok := root(size, 2); !ok || !isSquare {
			continue
		}
		sides := []*expr.Node{s.write(size), squared(s.write(a, b))}
		if isNegative(lone) {
			slices.Reverse(sides)
		}
		return step.Change(groupSquare, s.node, expr.New(expr.Sub, sides...)), true
	}
	return step.Step{}, false
}
