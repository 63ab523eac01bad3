package matrix

import (
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/simplify"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	scaleMatrix      = wording.Rule("scale-matrix")
	combineMatrices  = wording.Rule("add-matrices")
	multiplyMatrices = wording.Rule("multiply-matrices")
	transposeMatrix  = wording.Rule("transpose-matrix")
	invertSmall      = wording.Rule("invert-by-formula")
	invertLarge      = wording.Rule("invert-by-row-operations")
	workOutEntries   = wording.Rule("work-out-entries")
	sizesDisagree    = wording.Rule("matrix-undefined")
	entryByEntry     = wording.Rule("matrices-multiplied-entry-by-entry")
	orderReversed    = wording.Rule("matrices-in-reverse-order")
	firstRowOnly     = wording.Rule("first-row-only-scaled")
	notDivided       = wording.Rule("inverse-not-divided")
)

// calculation is some arithmetic on matrices.
type calculation struct {
	names
	answer Grid
	write  func(*big.Rat) *expr.Node
}

func arithmetic(start *expr.Node, named names) (task.Stage, bool) {
	answer, ok := named.value(start)
	c := calculation{named, answer, step.WriterFor(start.Substitute(named))}
	return task.Stage{Start: start, Next: c.next, Finished: isWorkedOut, Relate: c.relate}, ok
}

func isWorkedOut(n *expr.Node) bool {
	return n.Kind == expr.Words || n.Kind == expr.Matrix && !slices.ContainsFunc(n.Args, func(row *expr.Node) bool {
		return slices.ContainsFunc(row.Items(), func(entry *expr.Node) bool { return !simplify.Finished(entry, algebra.EitherWay) })
	})
}

func (c calculation) relate(line, claim *expr.Node) task.Standing {
	claim = lastSide(claim)
	if claim.Kind == expr.Words {
		if len(c.answer) == 0 && (expr.Equal(claim, expr.Undefined) || expr.Equal(claim, expr.NoSolution)) {
			return task.Standing{Fit: task.Follows, Line: expr.Undefined}
		}
		return task.Standing{Fit: task.Differs}
	}
	g, ok := c.value(claim)
	if !ok {
		return task.Standing{Fit: task.Unclear, Note: "Write a whole matrix, row by row, like [[a, b], [c, d]]."}
	}
	same := func(n *expr.Node) bool { h, ok := c.value(n); return ok && g.equal(h) }
	if g.equal(c.answer) {
		return task.Standing{Fit: task.Follows, Line: claim}
	}
	for part := range line.All() {
		if !c.isLeaf(part) && same(part) {
			return task.Standing{Fit: task.Follows, Line: line.Replace(part, claim)}
		}
	}
	return task.Standing{Fit: task.Differs, Like: same}
}

func (c calculation) isLeaf(n *expr.Node) bool {
	return !c.isMatrix(n) || n.Kind == expr.Var || n.Kind == expr.Matrix
}

// next does the first operation whose operands are ready.
func (c calculation) next(line *expr.Node) (step.Step, bool) {
	for part := range line.All() {
		if c.isLeaf(part) && part != line || slices.ContainsFunc(part.Args, func(n *expr.Node) bool { return !c.isLeaf(n) }) {
			continue
		}
		g, ok := c.value(part)
		switch {
		case !ok:
			return step.Step{}, false
		case len(g) == 0:
			s := step.Change(sizesDisagree, line, expr.Undefined)
			s.A = part
			return s, true
		default:
			return c.operation(part, g).Inside(line, part), true
		}
	}
	return step.Step{}, false
}

func (c calculation) operation(part *expr.Node, result Grid) step.Step {
	s := step.Change(workOutEntries, part, result.Node(c.write))
	if c.isLeaf(part) {
		return s
	}
	var slips []step.Slip
	slip := func(mistake *step.Rule, g Grid) { slips = append(slips, step.Slipped(mistake, g.Node(c.write))) }
	a, _ := c.value(s.A)
	b, _ := c.value(s.B)
	switch _, operand := c.scaling(part); {
	case operand != nil:
		s.Rule = scaleMatrix
		g, _ := c.value(operand)
		slip(firstRowOnly, slices.Concat(result[:1], g[1:]))
	case part.IsSum():
		s.Rule = combineMatrices
		slip(orderReversed, b.minus(a))
	case part.Kind == expr.Pow && isTranspose(s.B):
		s.Rule = transposeMatrix
	case part.Kind == expr.Pow && isInverse(s.B) && len(a) == 2:
		s.Rule = invertSmall
		determinant, _ := algebra.Value(determinantOf(a.Node(c.write))) // of plain numbers
		if determinant != nil {
			s.Result = expr.Beside(expr.New(expr.Frac, expr.Int(1), c.write(determinant)), result.scaled(determinant).Node(c.write))
			slip(notDivided, result.scaled(determinant))
		}
	case part.Kind == expr.Pow && isInverse(s.B):
		s.Rule = invertLarge
	default:
		s.Rule = multiplyMatrices
		if part.Kind == expr.Pow {
			b = a
		}
		if a.isLike(b) && a.isSquare() {
			slip(entryByEntry, a.each(func(i, j int) *big.Rat { return new(big.Rat).Mul(a[i][j], b[i][j]) }))
			slip(orderReversed, b.times(a))
		}
	}
	s.Slips = func() []step.Slip { return slips }
	return s
}

// Written is a stage of one step that asks for a matrix, which the step gives as its result.
func Written(s step.Step) task.Stage {
	want, _ := gridOf(s.Result)
	c := calculation{answer: want}
	stage := task.Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) task.Standing { return c.relate(s.Result, claim) }
	return stage
}
