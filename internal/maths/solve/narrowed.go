package solve

import (
	"math"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// sides says which sorts of number keep to one side of zero.
var sides = map[string]string{
	"positive": "x > 0", "negative": "x < 0", "nonnegative": "x ≥ 0", "nonpositive": "x ≤ 0", "nonzero": "x ≠ 0",
	"whole": "x ≥ 0", "natural": "x > 0", "prime": "x > 1",
}

// narrowed keeps the numbers of a set that a qualifier and a condition ask for.
// It fails if they cannot be listed, or if the greatest or least does not exist.
func narrowed(set solution.Set, q task.Qualifier, condition *expr.Node, letter string) (solution.Set, bool) {
	if condition != nil {
		allowed, err := solution.Of(condition, letter)
		if err != nil {
			return set, false
		}
		set = set.Intersect(allowed)
	}
	for _, sort := range q.Sorts {
		if bound, ok := sides[sort]; ok {
			allowed, _ := solution.Of(task.Maths(bound), "x") // each is a linear inequality
			set = set.Intersect(allowed)
		}
	}
	has := func(sorts ...string) bool {
		return slices.ContainsFunc(q.Sorts, func(sort string) bool { return slices.Contains(sorts, sort) })
	}
	values, listed := set.Points()
	integral := has("integer", "whole", "natural", "even", "odd", "prime")
	if integral && !listed {
		values, listed = integersIn(set, q.End)
	}
	if integral || has("rational", "irrational") {
		if !listed {
			return set, false
		}
		set = solution.Only(slices.DeleteFunc(values, func(n *expr.Node) bool {
			v, err := algebra.Value(solution.Simplest(n))
			if err != nil {
				return integral || has("rational")
			}
			odd := v.Num().Bit(0) == 1
			return has("irrational") || integral && !v.IsInt() || has("even") && odd || has("odd") && !odd || has("prime") && !v.Num().ProbablyPrime(0)
		})...)
	}
	return endOf(set, q.End)
}

// endOf keeps the greatest number for 1, the least for -1, and all for 0.
func endOf(set solution.Set, end int) (solution.Set, bool) {
	pieces := set.Pieces()
	switch last := len(pieces) - 1; {
	case end == 0:
		return set, true
	case last >= 0 && end > 0 && pieces[last].High != nil && pieces[last].HighClosed:
		return solution.Only(pieces[last].High), true
	case last >= 0 && end < 0 && pieces[0].Low != nil && pieces[0].LowClosed:
		return solution.Only(pieces[0].Low), true
	default:
		return set, false
	}
}

// integersIn lists a set's integers if they are few or, for an end, those nearest to it.
func integersIn(set solution.Set, end int) ([]*expr.Node, bool) {
	const most, largest = 30, 1e12
	var integers []*expr.Node
	for _, piece := range set.Pieces() {
		low, high := math.Floor(sizeOr(piece.Low, math.Inf(-1))), math.Ceil(sizeOr(piece.High, math.Inf(1)))
		if end > 0 {
			low = max(low, high-most)
		} else if end < 0 {
			high = min(high, low+most)
		}
		if bounded := high-low <= most && math.Abs(low) < largest; !bounded {
			return nil, false
		}
		for k := int64(low); k <= int64(high); k++ {
			if n := expr.Fraction(big.NewRat(k, 1)); set.Contains(n) == algebra.Yes {
				integers = append(integers, n)
			}
		}
	}
	return integers, true
}

func sizeOr(n *expr.Node, infinity float64) float64 {
	if n == nil {
		return infinity
	}
	if size, ok := algebra.Float(n); ok {
		return size
	}
	return infinity
}
