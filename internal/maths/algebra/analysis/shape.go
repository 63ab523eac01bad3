package analysis

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// Critical gives the numbers inside a domain at which the derivative of n is zero or has no value.
func (x Variable) Critical(n *expr.Node, domain solution.Set) ([]*expr.Node, bool) {
	slope := x.Derivative(n)
	if slope == nil {
		return nil, false
	}
	level, err := solution.Of(expr.Relate(slope, expr.Eq, expr.Int(0)), x.Letter)
	smooth, beyond := solution.Domain(slope, x.Letter)
	if err != nil || beyond != nil {
		return nil, false
	}
	return level.Union(domain.Without(smooth)).Intersect(domain).Without(solution.Only(domain.Ends()...)).Points()
}

// Range gives the values that n takes on a part of its domain. Between critical
// numbers it only rises or falls, so it takes just the values between those at the ends.
func (x Variable) Range(n *expr.Node, domain solution.Set) (solution.Set, bool) {
	if !x.moves(n) {
		return solution.Only(n), algebra.IsReal(n) == algebra.Yes
	}
	if wave, ok := x.ofWave(n); ok && domain.IsReals() {
		full, _ := Between(expr.Int(-1), expr.Int(1))
		return x.Range(wave, full)
	}
	critical, ok := x.Critical(n, domain)
	if !ok {
		return solution.Set{}, false
	}
	var values solution.Set
	for _, c := range slices.Concat(critical, domain.Ends()) {
		if domain.Contains(c) == algebra.Yes {
			values = values.Union(solution.Only(simplest(At(n, x.Letter, c))))
		}
	}
	for _, piece := range domain.Without(solution.Only(slices.Concat(critical, domain.Ends())...)).Pieces() {
		low, high := x.Beside(n, piece)
		if low == nil || high == nil {
			return solution.Set{}, false
		}
		if Infinite(low) > Infinite(high) || Infinite(low) == Infinite(high) && signOf(Formula("u - v", low, high)) > 0 {
			low, high = high, low
		}
		between, err := solution.Of(expr.Point(low, high), x.Letter)
		if err != nil {
			return solution.Set{}, false
		}
		values = values.Union(between)
	}
	return values, true
}

// Beside gives the limits of n at the two ends of an interval, from inside it. Either is nil if unsure.
func (x Variable) Beside(n *expr.Node, piece solution.Piece) (atLow, atHigh *expr.Node) {
	low, high := piece.Low, piece.High
	if low == nil {
		low = MinusInfinity
	}
	if high == nil {
		high = expr.Infinity
	}
	return Limit(LimitOf(n, x.Letter, low, "+")), Limit(LimitOf(n, x.Letter, high, "-"))
}

// ofWave puts the variable in place of the one sine or cosine that n depends on.
func (x Variable) ofWave(n *expr.Node) (*expr.Node, bool) {
	for m := range n.All() {
		if isCall(m, "sin", "cos") && x.slope(m.Args[0]) != nil {
			return n.Replace(m, expr.Letter(x.Letter)), !x.moves(n.Replace(m, expr.Int(0)))
		}
	}
	return nil, false
}
