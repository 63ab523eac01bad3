package solution

import "meno/internal/maths/expr"

// Piece is one unbroken stretch of a Set. A nil end is infinite, and a single
// number has the same node at both ends.
type Piece struct {
	Low, High             *expr.Node
	LowClosed, HighClosed bool
}

// Pieces splits the set into its intervals, in rising order.
func (s Set) Pieces() []Piece {
	var pieces []Piece
	var open Piece
	for i, c := range s.cuts {
		switch {
		case s.before(i):
			open.High, open.HighClosed = c.node, c.on
			pieces = append(pieces, open)
		case !c.above:
			pieces = append(pieces, Piece{c.node, c.node, true, true})
		}
		open = Piece{Low: c.node, LowClosed: c.on}
	}
	if s.before(len(s.cuts)) {
		pieces = append(pieces, open)
	}
	return pieces
}

func (p Piece) isPoint() bool {
	return p.Low != nil && p.Low == p.High
}

// Intervals writes the set in interval notation, as (-∞, 2) ∪ [5, ∞).
func (s Set) Intervals() *expr.Node {
	if points, finite := s.Points(); finite && len(points) > 0 {
		return expr.Join(expr.Braces, points...)
	}
	return s.join(expr.Union, Piece.interval)
}

func (p Piece) interval() *expr.Node {
	if p.isPoint() {
		return expr.Join(expr.Braces, p.Low)
	}
	left, right, low, high := "(", ")", negative(expr.Infinity), expr.Infinity
	if p.Low != nil {
		low = p.Low
	}
	if p.High != nil {
		high = p.High
	}
	if p.LowClosed {
		left = "["
	}
	if p.HighClosed {
		right = "]"
	}
	return &expr.Node{Kind: expr.Tuple, Name: left + right, Args: []*expr.Node{low, high}}
}

// Inequalities writes the set as statements about a letter, such as
// "x < 2 or x ≥ 5", "x = 1 or x = 3" or "x ≠ 0".
func (s Set) Inequalities(letter string) *expr.Node {
	x := expr.Letter(letter)
	holes, finite := Reals().Without(s).Points()
	if !finite {
		return s.join(expr.Or, func(p Piece) *expr.Node { return p.inequality(x) })
	}
	if len(holes) == 0 {
		return expr.AllReals
	}
	for i, hole := range holes {
		holes[i] = expr.Relate(x, expr.Ne, hole)
	}
	return expr.Join(expr.And, holes...)
}

func (p Piece) inequality(x *expr.Node) *expr.Node {
	less := func(closed bool) expr.Sign {
		if closed {
			return expr.Le
		}
		return expr.Lt
	}
	switch {
	case p.isPoint():
		return expr.Relate(x, expr.Eq, p.Low)
	case p.Low == nil:
		return expr.Relate(x, less(p.HighClosed), p.High)
	case p.High == nil:
		return expr.Relate(x, less(p.LowClosed).Turned(), p.Low)
	default:
		return &expr.Node{Kind: expr.Relation, Args: []*expr.Node{p.Low, x, p.High}, Signs: []expr.Sign{less(p.LowClosed), less(p.HighClosed)}}
	}
}

func (s Set) join(how string, write func(Piece) *expr.Node) *expr.Node {
	var items []*expr.Node
	for _, p := range s.Pieces() {
		items = append(items, write(p))
	}
	if len(items) == 0 {
		return expr.NoSolution
	}
	return expr.Join(how, items...)
}
