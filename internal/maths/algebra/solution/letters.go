package solution

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/polynomials"
	"meno/internal/maths/expr"
)

// relations compares equations, inequalities and systems in any letters.
func (c comparison) relations(a, b *expr.Node) algebra.Truth {
	if a.Kind != expr.Relation || b.Kind != expr.Relation {
		return c.systems(a, b)
	}
	if a.HasKind(expr.PlusMinus) || b.HasKind(expr.PlusMinus) || len(a.Args) != 2 || len(b.Args) != 2 {
		return differSomewhere(a, b)
	}
	if !isValue(a.Args[0]) || !isValue(a.Args[1]) || !isValue(b.Args[0]) || !isValue(b.Args[1]) {
		return algebra.Unknown
	}
	f, g := minus(a.Args[0], a.Args[1]), minus(b.Args[0], b.Args[1])
	if scale, ok := c.scale(f, g); ok {
		if sign := b.Signs[0]; scale > 0 && a.Signs[0] == sign || scale < 0 && a.Signs[0] == sign.Turned() {
			return algebra.Yes
		}
	}
	if a.IsEquation() && b.IsEquation() && sameTop(f, g) {
		return algebra.Yes
	}
	return differSomewhere(a, b)
}

// scale gives the sign of the constant that g must be multiplied by to make f, if there is one.
func (c comparison) scale(f, g *expr.Node) (sign int, ok bool) {
	ratio := over(f, g).Substitute(sample(minus(f, g).Letters(), 0))
	if sign, sure := algebra.Sign(ratio); sure {
		return sign, sign != 0 && algebra.SameIf(f, times(ratio, g), c.assume) == algebra.Yes
	}
	if algebra.SameIf(f, g, c.assume) == algebra.Yes {
		return 1, true
	}
	return -1, algebra.SameIf(f, negative(g), c.assume) == algebra.Yes
}

// sameTop recognises a formula rearranged by multiplying or dividing by its
// letters, which books take not to be zero.
func sameTop(f, g *expr.Node) bool {
	if len(f.Letters()) < 2 {
		return false
	}
	piAsLetter := func(n *expr.Node) *expr.Node {
		if expr.Equal(n, expr.Pi) {
			return expr.Letter("#pi")
		}
		return nil
	}
	p, _, err := polynomials.Quotient(f.Rewrite(piAsLetter))
	q, _, err2 := polynomials.Quotient(g.Rewrite(piAsLetter))
	if err != nil || err2 != nil || len(p) == 0 || len(q) == 0 {
		return false
	}
	ratio := new(big.Rat).Quo(p[0].Coefficient, q[0].Coefficient)
	return len(p.Plus(q.Scaled(ratio.Neg(ratio)))) == 0
}

// sample gives each letter a value that no school problem makes special.
// Rounds go outward from zero, to either side in turn.
func sample(letters []string, round int) map[string]*expr.Node {
	const parts = 101
	values := make(map[string]*expr.Node, len(letters))
	for i, letter := range letters {
		top := int64(parts*(round/2) + 37 + 16*i*i + 7*i)
		if round%2 == 1 {
			top = -top
		}
		values[letter] = expr.Fraction(big.NewRat(top, parts))
	}
	return values
}

// differSomewhere fixes all letters but one, and looks for a difference in the solutions for that one.
func differSomewhere(a, b *expr.Node) algebra.Truth {
	const rounds, mostLetters = 20, 8
	letters := expr.Point(a, b).Letters()
	if len(letters) < 2 || len(letters) > mostLetters {
		return algebra.Unknown
	}
	for i, letter := range letters {
		for round := range rounds {
			values := sample(slices.Delete(slices.Clone(letters), i, i+1), round)
			first, err := Of(a.Substitute(values), letter)
			second, err2 := Of(b.Substitute(values), letter)
			if err != nil || err2 != nil {
				break
			}
			if first.Equal(second) == algebra.No {
				return algebra.No
			}
			if round > 1 && !first.IsEmpty() {
				return algebra.Unknown
			}
		}
	}
	return algebra.Unknown
}
