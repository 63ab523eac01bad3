package polynomials_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func parse(t *testing.T, text string) *expr.Node {
	t.Helper()
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("reading %q: %v", text, err)
	}
	return n
}

func expand(t *testing.T, text string) algebra.Poly {
	t.Helper()
	p, err := algebra.Expand(parse(t, text))
	if err != nil {
		t.Fatalf("expanding %q: %v", text, err)
	}
	return p
}

func written(err error, polys ...algebra.Poly) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, p := range polys {
		parts = append(parts, p.Node(expr.Fraction).String())
	}
	return strings.Join(parts, " | ")
}

func TestFactor(t *testing.T) {
	mathstest.Rows(t, "testdata/factor.txt", func(in []string) string {
		f, err := polynomials.Factor(expand(t, in[0]))
		if err != nil {
			return err.Error()
		}
		return f.Node().String()
	})
}

func TestPairs(t *testing.T) {
	mathstest.Rows(t, "testdata/pairs.txt", func(in []string) string {
		p, q := expand(t, in[1]), expand(t, in[2])
		if in[0] == "divide" {
			quotient, remainder, err := polynomials.Divide(p, q)
			return written(err, quotient, remainder)
		}
		operation := polynomials.GCD
		if in[0] == "lcm" {
			operation = polynomials.LCM
		}
		result, err := operation(p, q)
		return written(err, result)
	})
}

func TestQuotient(t *testing.T) {
	mathstest.Rows(t, "testdata/quotient.txt", func(in []string) string {
		top, bottom, err := polynomials.Quotient(parse(t, in[0]))
		return written(err, top, bottom)
	})
}

func TestCoefficients(t *testing.T) {
	mathstest.Rows(t, "testdata/coefficients.txt", func(in []string) string {
		coefficients, ok := polynomials.Coefficients(parse(t, in[0]), "x")
		if !ok {
			return "none"
		}
		var parts []string
		for _, c := range coefficients {
			parts = append(parts, c.String())
		}
		return strings.Join(parts, " | ")
	})
}

// polynomial draws a few small terms in up to three letters, not all zero.
func polynomial(t *rapid.T, letters int) algebra.Poly {
	var p algebra.Poly
	for terms := rapid.IntRange(2, 3).Draw(t, "terms"); terms > 0; terms-- {
		m := algebra.Monomial{Coefficient: big.NewRat(rapid.Int64Range(-9, 9).Draw(t, "coefficient"), 1)}
		for range rapid.IntRange(0, 2).Draw(t, "degree") {
			letter := rapid.SampledFrom([]string{"x", "y", "z"}[:letters]).Draw(t, "letter")
			m = m.Times(algebra.Monomial{Coefficient: big.NewRat(1, 1), Powers: []algebra.Power{{Letter: letter, Exponent: 1}}})
		}
		p = p.Plus(algebra.Poly{m})
	}
	if len(p) == 0 {
		return polynomials.Constant(big.NewRat(1, 2))
	}
	return p
}

func three(t *rapid.T) (p, q, r algebra.Poly) {
	letters := rapid.IntRange(1, 3).Draw(t, "letters")
	return polynomial(t, letters), polynomial(t, letters), polynomial(t, letters)
}

func TestAProductHasTheFactorsOfItsParts(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		p, q, r := three(t)
		product, balance := polynomials.Times(p, polynomials.Times(q, r)), map[string]int{}
		for i, part := range []algebra.Poly{p, q, r, product} {
			f, err := polynomials.Factor(part)
			if err != nil {
				t.Fatalf("%s: %v", written(nil, part), err)
			}
			if back, _ := algebra.Expand(f.Node()); !polynomials.Equal(back, part) {
				t.Fatalf("%s is not %s", written(nil, part), f.Node())
			}
			for _, prime := range f.Factors {
				balance[written(nil, prime.Poly)] += prime.Times * []int{1, 1, 1, -1}[i]
			}
		}
		for prime, times := range balance {
			if times != 0 {
				t.Fatalf("%s: the count of %s is out by %d", written(nil, p, q, r), prime, times)
			}
		}
	})
}

func TestASharedFactorComesOutOfTheGCD(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		p, q, shared := three(t)
		without, err1 := polynomials.GCD(p, q)
		with, err2 := polynomials.GCD(polynomials.Times(p, shared), polynomials.Times(q, shared))
		want := polynomials.Times(without, shared)
		if errors.Join(err1, err2) != nil || !polynomials.Equal(with, want) && !polynomials.Equal(with, polynomials.Negated(want)) {
			t.Fatalf("%s: got %s", written(nil, p, q, shared), written(errors.Join(err1, err2), with))
		}
	})
}

func TestDivisionIsUndoneByMultiplying(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		p, q, divisor := three(t)
		p = polynomials.Times(p, q)
		quotient, remainder, err := polynomials.Divide(p, divisor)
		if err != nil || !polynomials.Equal(polynomials.Times(quotient, divisor).Plus(remainder), p) {
			t.Fatalf("%s: got %s", written(nil, p, divisor), written(err, quotient, remainder))
		}
	})
}

func TestAQuotientKeepsItsValue(t *testing.T) {
	mathstest.Check(t, func(t *rapid.T) {
		n := mathstest.Expression(3, "x", "y").Draw(t, "expression")
		top, bottom, err := polynomials.Quotient(n)
		if err != nil {
			return
		}
		shared, _ := polynomials.GCD(top, bottom)
		reduced := expr.New(expr.Frac, top.Node(expr.Fraction), bottom.Node(expr.Fraction))
		if algebra.Same(n, reduced) == algebra.No || written(nil, shared) != "1" {
			t.Fatalf("%s is not %s in lowest terms", reduced, n)
		}
	})
}
