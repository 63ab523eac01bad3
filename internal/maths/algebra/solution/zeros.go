package solution

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// highestDegree bounds degrees and the indices of roots.
const highestDegree = 100

// search gathers the points at which expressions may be zero. It may gather too
// many, as squaring does, since each is tested afterwards. It never misses one.
type search struct {
	letter string
	found  Set
	// flat is set once something may be zero along a whole stretch, as |x| - x is.
	flat bool
	// window holds the ends of the set to search, where there would be endless points.
	window []*expr.Node
	budget int
	err    error
}

func newSearch(letter string) *search {
	const budget = 4000 // nodes, over all the expressions searched
	return &search{letter: letter, budget: budget}
}

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *search) keep(x number) {
	s.found = s.found.Union(ray(expr.Eq, x))
}

// corners gathers the points at which an absolute value or a root in f may turn.
func (s *search) corners(f *expr.Node) {
	for n := range f.All() {
		if exponent, ok := rationalExponent(n); n.Kind == expr.Abs || ok && !exponent.IsInt() {
			s.zeros(n.Args[0])
		}
	}
}

// zeros gathers the points at which f may be zero.
func (s *search) zeros(f *expr.Node) {
	if s.budget -= f.Size(); s.budget < 0 {
		s.fail(algebra.ErrTooBig)
	}
	_, isPower := rationalExponent(f)
	switch {
	case s.err != nil:
	case !mentions(f, s.letter):
		sign, sure := signOf(f)
		s.flat = s.flat || sign == 0 || !sure
	case f.Kind == expr.Mul:
		s.zeros(f.Args[0])
		s.zeros(f.Args[1])
	case isPower, f.Kind == expr.Neg, f.Kind == expr.Abs, f.Kind == expr.Frac, f.Kind == expr.Div, f.Kind == expr.Sub && f.Args[1].Is(0):
		s.zeros(f.Args[0])
	default:
		s.zerosOfSum(f)
	}
}

func (s *search) zerosOfSum(f *expr.Node) {
	k, top, err := abstract(f, s.letter)
	if err != nil {
		s.fail(err)
		return
	}
	if len(top) == 0 {
		s.flat = true
		return
	}
	factors := []polynomials.Prime{{Poly: top}}
	if names := k.in(top); len(names) > 1 || len(names) == 1 && polynomials.DegreeIn(top, s.letter) > 0 {
		if factored, err := polynomials.Factor(top); err == nil {
			factors = factored.Factors
		}
	}
	for _, factor := range factors {
		s.zerosOfFactor(k, factor.Poly)
	}
}

// zerosOfFactor gets rid of one kind of kernel, and searches what is left.
func (s *search) zerosOfFactor(k *kernels, p algebra.Poly) {
	names := k.in(p)
	bare := polynomials.DegreeIn(p, s.letter) > 0
	all := func(test func(*expr.Node) bool) bool {
		return !bare && !slices.ContainsFunc(names, func(name string) bool { return !test(k.meaning[name]) })
	}
	switch {
	case len(names) == 0:
		for _, x := range s.realRoots(k.coefficients(p, s.letter)) {
			s.keep(x)
		}
	case len(names) == 1 && !bare:
		for _, value := range s.realRoots(k.coefficients(p, names[0])) {
			s.invert(k.meaning[names[0]], value.node)
		}
	case k.meaning[names[0]].Kind == expr.Abs:
		inside, rest := k.meaning[names[0]].Args[0], p.Node(expr.Fraction)
		s.zeros(at(rest, names[0], inside).Substitute(k.meaning))
		s.zeros(at(rest, names[0], negative(inside)).Substitute(k.meaning))
	case k.meaning[names[0]].Kind == expr.Root:
		s.zerosWithRadical(k, p, names)
	case all(isExponential):
		s.zerosOfExponentials(k, p)
	case all(normal.IsLogarithm):
		s.zerosOfLogarithms(k, p)
	default:
		s.fail(algebra.ErrBeyond)
	}
}

// invert gathers the points at which a kernel may have a value.
func (s *search) invert(kernel, value *expr.Node) {
	switch {
	case kernel.Kind == expr.Abs:
		s.zeros(minus(kernel.Args[0], value))
		s.zeros(plus(kernel.Args[0], value))
	case kernel.Kind == expr.Root:
		s.zeros(minus(kernel.Args[0], expr.New(expr.Pow, value, kernel.Args[1])))
	case normal.IsLogarithm(kernel):
		s.zeros(minus(kernel.Args[0], expr.New(expr.Pow, normal.BaseOf(kernel), value)))
	case IsTrigonometric(kernel) && s.window != nil:
		s.invertRatio(kernel, value)
	case isExponential(kernel):
		if s.isPositive(value) {
			s.zeros(minus(times(kernel.Args[1], ln(kernel.Args[0])), ln(value)))
		}
	default:
		s.fail(algebra.ErrBeyond)
	}
}

func (s *search) isPositive(n *expr.Node) bool {
	sign, sure := signOf(n)
	if !sure {
		s.fail(algebra.ErrBeyond)
	}
	return sign > 0
}

// zerosWithRadical raises the first kernel, a root, to its index.
func (s *search) zerosWithRadical(k *kernels, p algebra.Poly, names []string) {
	radicand := k.meaning[names[0]].Args[0]
	index, _ := small(k.meaning[names[0]].Args[1].Val.Num())
	parts := make([]*expr.Node, index) // p is the sum of parts[i] × kernel^i
	for i, c := range k.coefficients(p, names[0]) {
		if c.Is(0) {
			continue
		}
		if c = times(c, power(radicand, i/index)); parts[i%index] != nil {
			c = plus(parts[i%index], c)
		}
		parts[i%index] = c
	}
	var present []int
	for i, part := range parts {
		if part != nil {
			present = append(present, i)
		}
	}
	if present[0] > 0 {
		s.zeros(radicand)
	}
	first := parts[present[0]]
	switch len(present) {
	case 1:
		s.zeros(first)
	case 2:
		s.zeros(minus(power(negative(first), index), times(power(parts[present[1]], index), power(radicand, present[1]-present[0]))))
		if s.flat { // it may be the conjugate that vanished
			s.zeros(first)
		}
	default:
		s.fail(algebra.ErrBeyond)
	}
}
