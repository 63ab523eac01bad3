package system

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// literal is an equation with several letters, to be solved for one of them.
// Whatever it is divided by is taken not to be zero, and roots to be positive.
type literal struct {
	letter string
	value  *expr.Node
}

// Isolate solves an equation for one of its letters, in terms of the others.
func Isolate(equation *expr.Node, letter string) (task.Stage, bool) {
	l := &literal{letter: letter}
	stage := task.Stage{Start: equation, Letter: letter, Next: l.next, Finished: l.finished, Relate: l.relate}
	if !isPlainEquation(equation) || !has(equation, letter) || algebra.Fits(equation, algebra.MaxDigits) != nil {
		return stage, false
	}
	l.value = l.solved(equation)
	return stage, l.value != nil
}

// solved is the letter's value by the given equation, or nil if the steps do not reach it.
func (l *literal) solved(equation *expr.Node) *expr.Node {
	const mostSteps, largest = 12, 300
	for range mostSteps {
		if !isPlainEquation(equation) || equation.Size() > largest {
			break
		}
		if l.finished(equation) {
			_, other := l.sides(equation)
			return other
		}
		s, ok := l.next(equation)
		if !ok {
			break
		}
		equation = s.Put(s.Result)
	}
	return nil
}

// sides puts first a side that has the letter.
func (l *literal) sides(equation *expr.Node) (own, other *expr.Node) {
	if has(equation.Args[0], l.letter) {
		return equation.Args[0], equation.Args[1]
	}
	return equation.Args[1], equation.Args[0]
}

func (l *literal) finished(line *expr.Node) bool {
	own, other := l.sides(line)
	return own.Kind == expr.Var && !has(other, l.letter) && !other.Has(isArithmetic)
}

// isArithmetic finds a calculation with plain numbers that has yet to be done.
func isArithmetic(n *expr.Node) bool {
	return len(n.Args) == 2 && !slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return !arg.IsNumeral() }) && !isSimplest(n.Bare())
}

func (l *literal) relate(_, claim *expr.Node) task.Standing {
	claim, linked := Ends(claim)
	switch {
	case !linked, claim.Kind == expr.Words:
		return task.Standing{Fit: task.Differs}
	case claim.Kind == expr.List, claim.Kind == expr.Tuple:
		return task.Standing{}
	case claim.Kind != expr.Relation && !has(claim, l.letter):
		claim = equals(expr.Letter(l.letter), claim)
	case !claim.IsEquation():
		return task.Standing{Fit: task.Unclear, Note: "Write both sides, with “=” between them."}
	}
	if l.value.HasKind(expr.Root) && claim.Args[1].Kind == expr.PlusMinus && len(claim.Args[1].Args) == 1 {
		claim = equals(claim.Args[0], claim.Args[1].Args[0])
	}
	filled := claim.Substitute(map[string]*expr.Node{l.letter: l.value})
	switch holds := algebra.SameIf(filled.Args[0], filled.Args[1], algebra.Positive); {
	case holds == algebra.No:
		value := l.solved(claim)
		return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool {
			other := l.solved(faulty)
			return value != nil && other != nil && algebra.SameIf(value, other, algebra.Positive) == algebra.Yes
		}}
	case holds == algebra.Unknown:
		return task.Standing{}
	case algebra.Same(claim.Args[0], claim.Args[1]) == algebra.Yes:
		return task.Standing{Fit: task.Aside}
	default:
		return task.Standing{Fit: task.Follows, Line: claim}
	}
}

func (l *literal) next(line *expr.Node) (step.Step, bool) {
	if !isPlainEquation(line) || !has(line, l.letter) {
		return step.Step{}, false
	}
	own, other := l.sides(line)
	count := 0
	for n := range line.All() {
		if n.Kind == expr.Var && n.Name == l.letter {
			count++
		}
	}
	if count > 1 || l.isInDenominator(line) {
		return l.gather(line)
	}
	return l.undo(line, own.Bare(), other.Bare())
}
