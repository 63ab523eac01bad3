package equation

import (
	"math/big"
	"sync"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Method is a way to solve a quadratic equation.
type Method uint8

// The methods that a problem can name.
const (
	Easiest Method = iota
	Factoring
	SquareRoots
	CompletingTheSquare
	QuadraticFormula
)

// Notation is how a set of solutions is written.
type Notation uint8

// The notations that a problem can ask for.
const (
	AnyNotation Notation = iota
	Intervals
	Inequalities
	// OneByOne leaves no ± in the answer, for working that goes on with each root.
	OneByOne
)

// Numbers says which roots count.
type Numbers uint8

// Books differ on x² = -4, so both answers are accepted unless the problem says.
const (
	RealOrComplex Numbers = iota
	Real
	Complex
)

// Manner is what a problem says about how to solve it. The zero Manner says nothing.
type Manner struct {
	Method   Method
	Notation Notation
	Numbers  Numbers
	// Window is the interval on which a trigonometric equation is solved, or nil.
	Window *expr.Node
}

// problem is one statement to solve for one letter.
type problem struct {
	Manner
	start  *expr.Node
	letter string
	answer meaning
	// unreal is set if the problem is known to have roots that are not real.
	unreal bool
	write  func(*big.Rat) *expr.Node
	// meanings and routes are remembered by how a line is written, since judging
	// one message asks about the same few lines many times.
	meanings, routes sync.Map
}

// Stage solves an equation, an inequality, a chain or an and/or list of them for
// its one letter. It ends in such as "x = 2", "x = 1 or x = 3", "x = 1 ± √2",
// "1 < x ≤ 4" or words; solution.Values and solution.Of read those.
func Stage(statement *expr.Node, letter string) (task.Stage, bool) {
	return StageIn(Manner{}, statement, letter)
}

// StageIn is Stage in a given manner.
func StageIn(manner Manner, statement *expr.Node, letter string) (task.Stage, bool) {
	p := &problem{Manner: manner, start: statement, letter: letter, write: step.WriterFor(statement)}
	var err error
	if p.answer.real, err = p.solutions(statement); err != nil {
		return task.Stage{}, false
	}
	if statement.IsEquation() && !isLinear(statement) {
		var known bool
		if p.answer.unreal, known = p.unrealRoots(statement); !known && p.Numbers == Complex {
			return task.Stage{}, false
		}
		p.unreal = len(p.answer.unreal) > 0
	}
	stage := task.Stage{Start: statement, Next: p.next, Finished: p.finished, Letter: letter, Relate: p.relate}
	// The formula and a substitution both bring letters of their own.
	stage.AnyLetters = !isLinear(statement)
	return stage, true
}

func (p *problem) stepsFrom(line *expr.Node) []step.Step {
	return remembered(&p.routes, line, func() []step.Step {
		steps, _ := (&task.Stage{Next: p.next, Finished: p.finished, Letter: p.letter}).Steps(line)
		return steps
	})
}

func remembered[T any](memory *sync.Map, line *expr.Node, find func() T) T {
	written := line.String()
	if known, ok := memory.Load(written); ok {
		return known.(T)
	}
	found := find()
	memory.Store(written, found)
	return found
}

func (p *problem) x() *expr.Node { return expr.Letter(p.letter) }

func hasLetter(n *expr.Node) bool { return n.HasKind(expr.Var) }

// degree is that of a polynomial equation or inequality once it is collected on one side.
func degree(relation *expr.Node) (int, bool) {
	if relation.Kind != expr.Relation || len(relation.Args) != 2 {
		return 0, false
	}
	difference, err := algebra.Expand(expr.New(expr.Sub, relation.Args...))
	return difference.Degree(), err == nil
}

// isLinear reports whether a relation is linear, with rational coefficients.
func isLinear(relation *expr.Node) bool {
	d, ok := degree(relation)
	return ok && d <= 1
}

func equals(left, right *expr.Node) *expr.Node { return expr.Relate(left, expr.Eq, right) }

func either(items ...*expr.Node) *expr.Node { return expr.Join(expr.Or, items...) }

func isInequality(statement *expr.Node) bool {
	return statement.Has(func(n *expr.Node) bool {
		return n.Kind == expr.Tuple || n.Kind == expr.Relation && !n.IsEquation()
	})
}

// turned writes a relation from right to left.
func turned(relation *expr.Node) *expr.Node {
	back := &expr.Node{Kind: expr.Relation}
	for i := range relation.Args {
		back.Args = append(back.Args, relation.Args[len(relation.Args)-1-i])
		if i > 0 {
			back.Signs = append(back.Signs, relation.Signs[len(relation.Signs)-i].Turned())
		}
	}
	return back
}

// slips makes the Slips of a step from one faulty rule and what it gives.
func slips(mistake *step.Rule, results ...*expr.Node) func() []step.Slip {
	return func() []step.Slip {
		all := make([]step.Slip, len(results))
		for i, result := range results {
			all[i] = step.Slipped(mistake, result)
		}
		return all
	}
}
