package matrix

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	swapRows  = wording.Rule("swap-rows")
	scaleRow  = wording.Rule("scale-row")
	addToRow  = wording.Rule("add-to-row")
	lastEntry = wording.Rule("last-entry-left-out")
)

// rowOperation reads "interchange rows 1 and 2", "multiply row 2 by 5" and
// "multiply row 3 by -2 and add it to row 1", or "… and add row 1 to it".
func rowOperation(r *task.Request, matrix *expr.Node) []task.Stage {
	g, ok := gridOf(matrix)
	rows, factor, toLast := rowsNamed(r, len(g))
	if !ok || len(rows) == 0 || len(rows) > 2 {
		return nil
	}
	from, other := rows[0], rows[len(rows)-1]
	s, changed := step.Change(swapRows, matrix, nil), slices.Clone(g)
	switch swaps := r.Says("interchange"); {
	case swaps && factor == nil && from != other:
		changed[from], changed[other] = g[other], g[from]
	case swaps || factor == nil || r.Says("add") != (from != other) || r.Says("subtract", "divide"):
		return nil
	case from == other:
		s.Rule, changed[from] = scaleRow, Grid{g[from]}.scaled(factor)[0]
	default:
		target := from
		if toLast {
			target = other
		}
		s.Rule, changed[target] = addToRow, Grid{g[from]}.scaled(factor).plus(Grid{g[other]})[0]
	}
	write := step.WriterFor(matrix)
	s.Result = changed.Node(write)
	s.Slips = func() []step.Slip {
		unfinished := changed.each(func(i, j int) *big.Rat {
			if j == len(g[0])-1 {
				return g[i][j]
			}
			return changed[i][j]
		})
		return []step.Slip{step.Slipped(lastEntry, unfinished.Node(write))}
	}
	return []task.Stage{Written(s)}
}

// rowsNamed counts rows from 0, and gives none if a number is neither a row nor the factor.
func rowsNamed(r *task.Request, size int) (rows []int, factor *big.Rat, toLast bool) {
	for _, o := range r.Maths {
		if o.Node.HasKind(expr.Matrix) {
			continue
		}
		v, err := algebra.Value(o.Node)
		switch {
		case err != nil || len(o.Before) == 0:
			return nil, nil, false
		case o.Before[len(o.Before)-1] == "by" && factor == nil:
			factor = v
		case !v.IsInt() || v.Sign() <= 0 || v.Cmp(big.NewRat(int64(size), 1)) > 0:
			return nil, nil, false
		default:
			rows, toLast = append(rows, int(v.Num().Int64())-1), slices.Contains(o.Before, "to")
		}
	}
	return rows, factor, toLast
}
