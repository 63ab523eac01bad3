package matrix

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	crossMultiply    = wording.Rule("determinant-of-two")
	expandByMinors   = wording.Rule("expand-by-minors")
	strikeOut        = wording.Rule("strike-out-for-minor")
	diagonalsAdded   = wording.Rule("diagonals-added")
	diagonalsSwapped = wording.Rule("diagonals-swapped")
	cofactorSign     = wording.Rule("cofactor-sign")
)

// evaluation works out the determinant of a square matrix that is written out.
func evaluation(matrix *expr.Node) task.Stage {
	stage := simplify.Stage(determinantOf(matrix), nil, algebra.EitherWay)
	next, finished := stage.Next, stage.Finished
	stage.Next = func(line *expr.Node) (step.Step, bool) {
		for part := range line.All() {
			if part.Kind == expr.Determinant && isExpandable(part.Args[0]) {
				return expansion(part).Inside(line, part), true
			}
		}
		return next(line)
	}
	stage.Finished = func(line *expr.Node) bool { return !line.HasKind(expr.Matrix) && finished(line) }
	stage.AnyLetters = len(matrix.Args) == 2
	return stage
}

func determinantOf(matrix *expr.Node) *expr.Node { return expr.New(expr.Determinant, matrix) }

func isExpandable(matrix *expr.Node) bool {
	const largest = 4
	size := len(matrix.Args)
	return matrix.Kind == expr.Matrix && size >= 2 && size <= largest &&
		!slices.ContainsFunc(matrix.Args, func(row *expr.Node) bool { return len(row.Items()) != size })
}

func expansion(determinant *expr.Node) step.Step {
	matrix := determinant.Args[0]
	if len(matrix.Args) == 2 {
		return diagonals(determinant)
	}
	var terms, unsigned []expr.Term
	for j, entry := range matrix.Args[0].Args {
		product := expr.New(expr.Mul, entry, determinantOf(without(matrix, 0, j)))
		if !entry.Is(0) {
			terms, unsigned = append(terms, expr.Term{Minus: j%2 == 1, Node: product}), append(unsigned, expr.Term{Node: product})
		}
	}
	s := step.Change(expandByMinors, determinant, expr.Sum(terms))
	s.Slips = func() []step.Slip { return []step.Slip{step.Slipped(cofactorSign, expr.Sum(unsigned))} }
	return s
}

func diagonals(determinant *expr.Node) step.Step {
	top, bottom := determinant.Args[0].Args[0].Args, determinant.Args[0].Args[1].Args
	down, up := expr.New(expr.Mul, top[0], bottom[1]), expr.New(expr.Mul, top[1], bottom[0])
	s := step.Change(crossMultiply, determinant, expr.New(expr.Sub, down, up))
	s.Accepts = func(claim *expr.Node) bool {
		return claim.HasKind(expr.Var) && algebra.Same(lastSide(claim), task.Maths("a*d - b*c")) == algebra.Yes
	}
	s.Slips = func() []step.Slip {
		return []step.Slip{
			step.Slipped(diagonalsAdded, expr.New(expr.Add, down, up)), step.Slipped(diagonalsAdded, task.Maths("a*d + b*c")),
			step.Slipped(diagonalsSwapped, expr.New(expr.Sub, up, down)), step.Slipped(diagonalsSwapped, task.Maths("b*c - a*d")),
		}
	}
	return s
}

// without strikes out a row and a column.
func without(matrix *expr.Node, row, column int) *expr.Node {
	var rows []*expr.Node
	for i, r := range matrix.Args {
		if i != row {
			rows = append(rows, r.With(slices.Delete(slices.Clone(r.Args), column, column+1)...))
		}
	}
	return matrix.With(rows...)
}

// minor works out the minor of an entry such as b_3, whose letter gives its column and whose number its row.
func minor(matrix *expr.Node, entry string) []task.Stage {
	if len(entry) != len("a_1") || len(matrix.Args) < 3 || !isExpandable(matrix) {
		return nil
	}
	row, column := int(entry[2])-'1', int(entry[0])-'a'
	if min(row, column) < 0 || max(row, column) >= len(matrix.Args) {
		return nil
	}
	s := step.Change(strikeOut, matrix, without(matrix, row, column))
	s.A = expr.Letter(entry)
	return []task.Stage{DeterminantAfter(s)}
}

// DeterminantAfter works out the determinant of the matrix that a first step gives.
func DeterminantAfter(first step.Step) task.Stage {
	entries := first.Result
	then := evaluation(entries)
	first.Result, then.AnyLetters = then.Start, true
	// Bars are hard to type, so the entries will do.
	then.Same = func(claim *expr.Node) algebra.Truth {
		if expr.Equal(claim, entries) {
			return algebra.Yes
		}
		return algebra.Same(claim, then.Start)
	}
	next := then.Next
	then.Next = func(line *expr.Node) (step.Step, bool) {
		if line.Kind == expr.Matrix {
			line = determinantOf(line)
		}
		return next(line)
	}
	return task.LeadInto(first, then)
}

func lastSide(claim *expr.Node) *expr.Node {
	if claim.IsEquation() {
		return claim.Args[len(claim.Args)-1]
	}
	return claim
}
