package matrix

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// mostRows bounds both of a matrix's sizes.
const mostRows = 6

// Grid is a matrix of rational numbers, row by row.
type Grid [][]*big.Rat

// gridOf reads a matrix that is written out.
func gridOf(n *expr.Node) (Grid, bool) {
	if n.Kind != expr.Matrix || len(n.Args) == 0 || len(n.Args) > mostRows {
		return nil, false
	}
	g := make(Grid, len(n.Args))
	for i, row := range n.Args {
		for _, entry := range row.Items() {
			v, err := algebra.Value(entry)
			if err != nil {
				return nil, false
			}
			g[i] = append(g[i], v)
		}
		if len(g[i]) != len(g[0]) || len(g[i]) > mostRows {
			return nil, false
		}
	}
	return g, true
}

func filled(rows, columns int, entry func(i, j int) *big.Rat) Grid {
	g := make(Grid, rows)
	for i := range g {
		for j := range columns {
			g[i] = append(g[i], entry(i, j))
		}
	}
	return g
}

func identity(size int) Grid {
	return filled(size, size, func(i, j int) *big.Rat {
		if i == j {
			return big.NewRat(1, 1)
		}
		return new(big.Rat)
	})
}

// Node writes the matrix out, its entries in the given way.
func (g Grid) Node(write func(*big.Rat) *expr.Node) *expr.Node {
	rows := make([]*expr.Node, len(g))
	for i, row := range g {
		rows[i] = &expr.Node{Kind: expr.List, Name: expr.Commas}
		for _, v := range row {
			rows[i].Args = append(rows[i].Args, write(v))
		}
	}
	return expr.New(expr.Matrix, rows...)
}

func (g Grid) isSquare() bool { return len(g) == len(g[0]) }

func (g Grid) isLike(h Grid) bool { return len(g) == len(h) && len(g[0]) == len(h[0]) }

func (g Grid) equal(h Grid) bool {
	return slices.EqualFunc(g, h, func(p, q []*big.Rat) bool {
		return slices.EqualFunc(p, q, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
	})
}

func (g Grid) each(entry func(i, j int) *big.Rat) Grid { return filled(len(g), len(g[0]), entry) }

func (g Grid) scaled(by *big.Rat) Grid {
	return g.each(func(i, j int) *big.Rat { return new(big.Rat).Mul(g[i][j], by) })
}

func (g Grid) plus(h Grid) Grid {
	return g.each(func(i, j int) *big.Rat { return new(big.Rat).Add(g[i][j], h[i][j]) })
}

func (g Grid) minus(h Grid) Grid { return g.plus(h.scaled(big.NewRat(-1, 1))) }

func (g Grid) times(h Grid) Grid {
	return filled(len(g), len(h[0]), func(i, j int) *big.Rat {
		sum := new(big.Rat)
		for k := range h {
			sum.Add(sum, new(big.Rat).Mul(g[i][k], h[k][j]))
		}
		return sum
	})
}

func (g Grid) transposed() Grid {
	return filled(len(g[0]), len(g), func(i, j int) *big.Rat { return g[j][i] })
}

// Reduced gives the reduced row-echelon form, and how many of its rows are not all zero.
func (g Grid) Reduced() (reduced Grid, rank int) {
	g = slices.Clone(g)
	for column := range g[0] {
		pivot := slices.IndexFunc(g[rank:], func(row []*big.Rat) bool { return row[column].Sign() != 0 })
		if pivot < 0 {
			continue
		}
		g[rank], g[rank+pivot] = g[rank+pivot], g[rank]
		unit := Grid{g[rank]}.scaled(new(big.Rat).Inv(g[rank][column]))
		for i, row := range g {
			g[i] = Grid{row}.minus(unit.scaled(row[column]))[0]
		}
		g[rank] = unit[0]
		rank++
	}
	return g, rank
}

// inverse fails for a square matrix that has none.
func (g Grid) inverse() (Grid, bool) {
	size := len(g)
	if _, rank := g.Reduced(); rank < size {
		return nil, false
	}
	wide := identity(size)
	for i := range wide {
		wide[i] = slices.Concat(g[i], wide[i])
	}
	wide, _ = wide.Reduced()
	return g.each(func(i, j int) *big.Rat { return wide[i][size+j] }), true
}
