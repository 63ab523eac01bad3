// Package matrix works out determinants, and does arithmetic and row operations on matrices.
package matrix

import (
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/task"
)

// Topic takes any problem that has a matrix written out in it.
var Topic = task.Topic{Build: build, Terms: `
determinant: determinant | det
minor: minor
matrix-inverse: inverse matrix | inverse of the matrix | inverse of matrix | multiplicative inverse of the matrix
transpose: transpose
[verbs]
interchange: interchange | swap
[plain]
matrix: matrix | matrices
row: row
`}

func build(r *task.Request) *task.Task {
	if !slices.ContainsFunc(r.Nodes(), func(n *expr.Node) bool { return n.HasKind(expr.Matrix) }) {
		return nil
	}
	named, subject := subjectOf(r)
	if r.Mentions("row") && r.AsksOnly("interchange") {
		for n := range r.Nodes()[0].All() {
			if n.Kind == expr.Matrix {
				return &task.Task{Kind: task.Find, Skill: "row-operations", Stages: rowOperation(r, n)}
			}
		}
	}
	if subject != nil && subject.Kind == expr.Apply && subject.Name == "det" && len(subject.Args) == 1 {
		subject = determinantOf(subject.Args[0])
	}
	inverts := r.HasWord("inverse")
	if subject == nil || !r.AsksOnly("determinant", "minor", "matrix-inverse", "inverse", "transpose") {
		return nil
	}
	t := &task.Task{Kind: task.Evaluate, Skill: "determinants"}
	switch written := subject.Substitute(named); {
	case r.Wants("minor"):
		if len(r.Letters) > 0 {
			t.Stages = minor(written, r.Letters[len(r.Letters)-1])
		}
		return t
	case written.Kind == expr.Determinant || r.Mentions("determinant") && !inverts:
		if written.Kind == expr.Determinant {
			written = written.Args[0]
		}
		if isExpandable(written) {
			t.Stages = []task.Stage{evaluation(written)}
		}
		return t
	case inverts && subject.Kind != expr.Pow:
		subject, t.Skill = expr.New(expr.Pow, subject, expr.Int(-1)), "inverse-matrices"
	case r.Mentions("transpose") && subject.Kind != expr.Pow:
		subject, t.Skill = expr.New(expr.Pow, subject, expr.Letter("T")), "matrix-arithmetic"
	case named.isMatrix(subject) && len(subject.Args) > 0 && subject.Kind != expr.Matrix:
		t.Skill = "matrix-arithmetic"
	default:
		return nil
	}
	if stage, ok := arithmetic(subject, named); ok {
		t.Stages = []task.Stage{stage}
	}
	return t
}

// subjectOf sorts the maths into named matrices and the one thing to work out, or nil.
func subjectOf(r *task.Request) (names, *expr.Node) {
	named := names{}
	var all, rest []*expr.Node
	for _, n := range r.Nodes() {
		switch {
		case n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var && n.Args[1].Kind == expr.Matrix:
			named[n.Args[0].Name], all = n.Args[1], append(all, n.Args[0])
		case n.Kind == expr.Matrix:
			all = append(all, n)
		case n.HasKind(expr.Var) || n.HasKind(expr.Matrix): // and not a size, such as 3 × 3
			rest = append(rest, n)
		}
	}
	if len(all) > 0 && named["I"] == nil {
		named["I"] = identity(min(len(all[0].Substitute(named).Args), mostRows)).Node(expr.Fraction)
	}
	switch {
	case len(rest) == 1:
		return named, rest[0]
	case len(rest) > 1:
		return named, nil
	case len(r.Letters) == 1 && named[r.Letters[0]] != nil && !r.Wants("sum", "difference", "product"):
		return named, expr.Letter(r.Letters[0])
	case len(all) == 1:
		return named, all[0]
	case len(all) == 2 && (r.Wants("sum") || r.Says("add")):
		return named, expr.New(expr.Add, all...)
	case len(all) == 2 && !inOrder(r.Letters, all):
		return named, nil
	case len(all) == 2 && r.Wants("difference"):
		return named, expr.New(expr.Sub, all...)
	case len(all) == 2 && (r.Wants("product") || r.Says("multiply")):
		return named, expr.Beside(all[0], all[1])
	default:
		return named, nil
	}
}

// inOrder reports whether the words name the matrices in the order that they are written.
func inOrder(letters []string, matrices []*expr.Node) bool {
	return len(letters) == 0 || letters[0] != matrices[1].Name
}
