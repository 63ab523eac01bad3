package algebra

import (
	"errors"
	"math/big"
	"slices"

	"meno/internal/maths/expr"
)

// unfold writes out a series, a determinant, or a binom or perm of so many
// factors, as plain arithmetic. It gives ErrBeyond for anything else.
func (c *calculator) unfold(n *expr.Node) (*expr.Node, error) {
	switch {
	case n.Kind == expr.Series && len(n.Args) == 4:
		return c.series(n)
	case n.Kind == expr.Determinant && len(n.Args) == 1 && n.Args[0].Kind == expr.Matrix:
		return c.determinant(n.Args[0])
	case n.Kind == expr.Call && (n.Name == "binom" || n.Name == "perm") && len(n.Args) == 2:
		return c.factors(n)
	default:
		return nil, ErrBeyond
	}
}

// whole gives the value of n, which must be a whole number.
func (c *calculator) whole(n *expr.Node) (*big.Int, error) {
	v, err := c.value(n)
	switch {
	case err != nil:
		return nil, err
	case !v.IsInt():
		return nil, ErrBeyond
	default:
		return v.Num(), nil
	}
}

func (c *calculator) series(n *expr.Node) (*expr.Node, error) {
	const maxTerms = 10000
	first, err := c.whole(n.Args[2])
	last, lastErr := c.whole(n.Args[3])
	if err != nil || lastErr != nil {
		return nil, ErrBeyond
	}
	span := new(big.Int).Sub(last, first)
	if span.Sign() < 0 {
		return nil, ErrUndefined
	}
	if span.Cmp(big.NewInt(maxTerms)) >= 0 {
		return nil, ErrTooBig
	}
	terms := make([]*expr.Node, span.Int64()+1)
	work := stepWork*(n.Args[0].Size()/4+2) + first.BitLen()*first.BitLen()/256
	for i := range terms {
		if !c.spend(work) {
			return nil, ErrTooBig
		}
		terms[i] = put(n.Args[0], n.Args[1], expr.Whole(new(big.Int).Add(first, big.NewInt(int64(i)))))
	}
	return balanced(expr.Add, terms), nil
}

// put gives the counter of a series a value, except where an inner series uses the same one.
func put(n, counter, value *expr.Node) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		switch {
		case (m.Kind == expr.Var || m.Kind == expr.Const) && m.Name == counter.Name:
			return value
		case m.Kind == expr.Series && len(m.Args) == 4 && m.Args[1].Name == counter.Name:
			return m.With(m.Args[0], m.Args[1], put(m.Args[2], counter, value), put(m.Args[3], counter, value))
		default:
			return nil
		}
	})
}

// balanced joins parts by halves, so that neither depth nor rounding piles up.
func balanced(kind expr.Kind, parts []*expr.Node) *expr.Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return expr.New(kind, balanced(kind, parts[:len(parts)/2]), balanced(kind, parts[len(parts)/2:]))
}

func (c *calculator) determinant(matrix *expr.Node) (*expr.Node, error) {
	const widest = 6
	rows := make([][]*expr.Node, len(matrix.Args))
	for i, row := range matrix.Args {
		if rows[i] = row.Items(); len(rows[i]) != len(rows) {
			return nil, ErrUndefined
		}
	}
	if len(rows) == 0 {
		return nil, ErrUndefined
	}
	if len(rows) > widest || !c.spend(stepWork<<(2*len(rows))) {
		return nil, ErrTooBig
	}
	return byMinors(rows), nil
}

// byMinors expands a determinant along its first row.
func byMinors(rows [][]*expr.Node) *expr.Node {
	if len(rows) == 1 {
		return rows[0][0]
	}
	terms := make([]*expr.Node, len(rows))
	for column, entry := range rows[0] {
		minor := make([][]*expr.Node, len(rows)-1)
		for i, row := range rows[1:] {
			minor[i] = slices.Concat(row[:column], row[column+1:])
		}
		if terms[column] = expr.New(expr.Mul, entry, byMinors(minor)); column%2 == 1 {
			terms[column] = expr.New(expr.Neg, terms[column])
		}
	}
	return balanced(expr.Add, terms)
}

// factors writes perm(n, 3) as n(n - 1)(n - 2), and binom(n, 3) as that over 3!.
func (c *calculator) factors(n *expr.Node) (*expr.Node, error) {
	const most = 64
	k, err := c.whole(n.Args[1])
	if errors.Is(err, ErrTooBig) || !c.spend(most*stepWork) {
		return nil, ErrTooBig
	}
	if err != nil || k.Sign() < 0 || k.Cmp(big.NewInt(most)) > 0 {
		return nil, ErrBeyond
	}
	parts := []*expr.Node{expr.Int(1)}
	for i := range k.Int64() {
		parts = append(parts, expr.New(expr.Sub, n.Args[0], expr.Int(i)))
	}
	if n.Name == "perm" {
		return balanced(expr.Mul, parts), nil
	}
	return expr.New(expr.Div, balanced(expr.Mul, parts), expr.Whole(fallingProduct(k, k.Int64()))), nil
}
