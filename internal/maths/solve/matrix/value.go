package matrix

import (
	"math/big"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// names holds the matrices that a problem names.
type names map[string]*expr.Node

// undefined is the value of an operation on matrices of the wrong sizes, and of a missing inverse.
var undefined = Grid{}

// isMatrix reports whether n has a matrix in it, by name or written out.
func (m names) isMatrix(n *expr.Node) bool {
	return n.Has(func(part *expr.Node) bool {
		return part.Kind == expr.Matrix || part.Kind == expr.Var && m[part.Name] != nil
	})
}

// value works an expression out. It fails for what is not arithmetic on matrices.
func (m names) value(n *expr.Node) (Grid, bool) {
	const largest = 600
	switch {
	case n.Size() > largest || !m.isMatrix(n):
		return nil, false
	case n.Kind == expr.Var:
		return gridOf(m[n.Name])
	case n.Kind == expr.Matrix:
		return gridOf(n)
	}
	if factor, operand := m.scaling(n); operand != nil {
		g, ok := m.value(operand)
		if !ok || len(g) == 0 {
			return g, ok
		}
		return g.scaled(factor), true
	}
	if len(n.Args) != 2 {
		return nil, false
	}
	a, ok := m.value(n.Args[0])
	if !ok || len(a) == 0 {
		return a, ok
	}
	if n.Kind == expr.Pow {
		return power(a, n.Args[1])
	}
	b, ok := m.value(n.Args[1])
	if !ok || len(b) == 0 {
		return b, ok
	}
	return combined(n.Kind, a, b)
}

// scaling splits a number times a matrix, however it is written. The operand is nil for anything else.
func (m names) scaling(n *expr.Node) (factor *big.Rat, operand *expr.Node) {
	if n.Kind == expr.Neg {
		return big.NewRat(-1, 1), n.Args[0]
	}
	for i, arg := range n.Args {
		switch v, err := algebra.Value(arg); {
		case err != nil:
		case n.Kind == expr.Mul:
			return v, n.Args[1-i]
		case (n.Kind == expr.Frac || n.Kind == expr.Div) && i == 1 && v.Sign() != 0:
			return new(big.Rat).Inv(v), n.Args[0]
		}
	}
	return nil, nil
}

func combined(kind expr.Kind, a, b Grid) (Grid, bool) {
	switch {
	case kind == expr.Add && a.isLike(b):
		return a.plus(b), true
	case kind == expr.Sub && a.isLike(b):
		return a.minus(b), true
	case kind == expr.Mul && len(a[0]) == len(b):
		return a.times(b), true
	default:
		return undefined, kind == expr.Add || kind == expr.Sub || kind == expr.Mul
	}
}

func isTranspose(exponent *expr.Node) bool { return exponent.Kind == expr.Var && exponent.Name == "T" }

func isInverse(exponent *expr.Node) bool { return exponent.Kind == expr.Neg && exponent.Args[0].Is(1) }

func power(g Grid, exponent *expr.Node) (Grid, bool) {
	const highest, mostBits = 10, 32
	switch {
	case isTranspose(exponent):
		return g.transposed(), true
	case g.bits() > mostBits:
		return nil, false
	case !g.isSquare():
		return undefined, true
	case isInverse(exponent):
		if inverse, ok := g.inverse(); ok {
			return inverse, true
		}
		return undefined, true
	}
	product := g
	for times := int64(1); times <= highest; times++ {
		if exponent.Is(times) {
			return product, true
		}
		product = product.times(g)
	}
	return nil, false
}

// bits measures the longest entry.
func (g Grid) bits() int {
	bits := 0
	for _, row := range g {
		for _, v := range row {
			bits = max(bits, v.Num().BitLen(), v.Denom().BitLen())
		}
	}
	return bits
}
