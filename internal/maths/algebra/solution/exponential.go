package solution

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

func isExponential(kernel *expr.Node) bool {
	return kernel.Kind == expr.Pow && !kernel.Args[0].HasKind(expr.Var)
}

// zerosOfExponentials takes logarithms of two terms, and treats more as a
// polynomial in one exponential.
func (s *search) zerosOfExponentials(k *kernels, p algebra.Poly) {
	terms := k.terms(p)
	logs := make([]*expr.Node, len(terms))
	for i, t := range terms {
		logs[i] = expr.Int(0)
		for _, q := range t.powers {
			kernel := k.meaning[q.Letter]
			logs[i] = plus(logs[i], times(times(expr.Int(int64(q.Exponent)), kernel.Args[1]), ln(kernel.Args[0])))
		}
	}
	switch len(terms) {
	case 0:
		s.flat = true
	case 1:
	case 2:
		if ratio := recognise(negative(over(terms[1].constant, terms[0].constant))).node; s.isPositive(ratio) {
			s.zeros(minus(minus(logs[0], logs[1]), ln(ratio)))
		}
	default:
		s.zerosInOneExponential(k, terms, logs)
	}
}

// zerosInOneExponential solves such as 4^x - 3·2^(x+1) + 8 = 0, given the logarithm of each term's kernels.
func (s *search) zerosInOneExponential(k *kernels, terms []term, logs []*expr.Node) {
	rates := make([]*expr.Node, len(terms))
	for i, log := range logs {
		line, ok := polynomials.Coefficients(minus(log, logs[0]), s.letter)
		if !ok || len(line) > 2 {
			s.fail(algebra.ErrBeyond)
			return
		}
		rates[i] = append(line, expr.Int(0), expr.Int(0))[1]
	}
	degrees, unit, ok := multiples(rates)
	if !ok {
		s.fail(algebra.ErrBeyond)
		return
	}
	if !s.isPositive(unit) { // so that the answer is ln 3, and not -ln(1/3)
		unit = negative(unit)
		for i := range degrees {
			degrees[i] = -degrees[i]
		}
	}
	lowest := slices.Min(degrees)
	coefficients := slices.Repeat([]*expr.Node{expr.Int(0)}, slices.Max(degrees)-lowest+1)
	for i, t := range terms {
		kernels := algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: t.powers}.Node(expr.Fraction).Substitute(k.meaning)
		coefficients[degrees[i]-lowest] = plus(coefficients[degrees[i]-lowest], times(t.constant, at(kernels, s.letter, expr.Int(0))))
	}
	for _, value := range s.realRoots(coefficients) {
		if s.isPositive(value.node) {
			s.keep(recognise(over(ln(value.node), unit)))
		}
	}
}

// zerosOfLogarithms joins a sum of logarithms into one, and undoes it.
func (s *search) zerosOfLogarithms(k *kernels, p algebra.Poly) {
	var weights, arguments []*expr.Node
	rest := expr.Int(0)
	for _, t := range k.terms(p) {
		switch {
		case len(t.powers) == 0:
			rest = t.constant
		case len(t.powers) == 1 && t.powers[0].Exponent == 1:
			kernel := k.meaning[t.powers[0].Letter]
			weights, arguments = append(weights, over(t.constant, ln(normal.BaseOf(kernel)))), append(arguments, kernel.Args[0])
		default:
			s.fail(algebra.ErrBeyond)
			return
		}
	}
	exponents, unit, ok := multiples(weights)
	if !ok {
		s.fail(algebra.ErrBeyond)
		return
	}
	product := expr.Int(1)
	for i, argument := range arguments {
		product = times(product, power(argument, exponents[i]))
	}
	s.zeros(minus(product, expr.New(expr.Pow, expr.E, negative(over(rest, unit)))))
}

// multiples writes constants as small whole multiples of one unit.
func multiples(constants []*expr.Node) (counts []int, unit *expr.Node, ok bool) {
	unit = expr.Int(1)
	if i := slices.IndexFunc(constants, func(c *expr.Node) bool { return !recognise(c).isZero() }); i >= 0 {
		unit = constants[i]
	}
	ratios, parts := make([]*big.Rat, len(constants)), big.NewInt(1)
	for i, c := range constants {
		if ratios[i] = recognise(over(c, unit)).rational; ratios[i] == nil {
			return nil, nil, false
		}
		parts = algebra.LCM(parts, ratios[i].Denom())
	}
	for _, ratio := range ratios {
		count, ok := small(new(big.Rat).Mul(ratio, new(big.Rat).SetInt(parts)).Num())
		if !ok {
			return nil, nil, false
		}
		counts = append(counts, count)
	}
	return counts, over(unit, expr.Whole(parts)), true
}
