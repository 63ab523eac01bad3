package coordinate

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/normal"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	onTheAxis      = wording.Rule("put-zero-for-intercept")
	nameIntercept  = wording.Rule("name-the-intercept")
	missesAxis     = wording.Rule("look-for-intercept")
	addIntercepts  = wording.Rule("add-the-intercepts")
	otherLetterSet = wording.Rule("wrong-letter-made-zero")
)

// height is the right side of y = …, or nil if the equation is not solved for that letter.
func (c curve) height(letter string) *expr.Node {
	if left, right := c.equation.Args[0], c.equation.Args[1]; left.Kind == expr.Var && left.Name == letter && !slices.Contains(right.Letters(), letter) {
		return right
	}
	return nil
}

// intercepts finds where the curve meets a letter's axis. The answer is the
// points, or with asNumbers their coordinates on that axis; either is accepted.
func (c curve) intercepts(letter string, asNumbers bool) *finding {
	other, zero := c.x, expr.Int(0)
	if letter == c.x {
		other = c.y
	}
	filled := c.equation.Substitute(letters{other: zero})
	roots, ok := c.crossings(filled, letter)
	if !ok {
		return nil
	}
	words := map[string]string{"x": step.Dollars(expr.Letter(letter)), "other": step.Dollars(expr.Letter(other))}
	if len(roots) == 0 {
		return readOff(missesAxis, c.equation, []fact{{expr.NoSolution, expr.Undefined}}).worded(words)
	}
	var facts []fact
	var slips []slip
	for _, root := range roots {
		at, across := expr.Point(root, zero), expr.Point(zero, root)
		ways := fact{at, root}
		if letter == c.y {
			at, across = across, at
			ways = fact{at, root, named("b", root), named("c", root)}
		}
		if ways[1] = named(letter, root); asNumbers {
			ways = fact{root, at}
		}
		facts, slips = append(facts, ways), append(slips, step.Slipped(swapped, across))
	}
	answer := readOff(nameIntercept, c.equation, facts, slips...).worded(words)
	if expr.Equal(filled, c.equation) { // x = 3 has nothing to put in
		return answer
	}
	first := step.Change(onTheAxis, c.equation, filled)
	first.Words = words
	first.Accepts = func(claim *expr.Node) bool { return claim.Is(0) || expr.Equal(claim, named(other, zero)) }
	first.Slips = func() []slip { return []slip{step.Slipped(otherLetterSet, named(letter, zero))} }
	return answer.after(c.solving(first, letter))
}

// crossings solves what is left of the equation on an axis. It fails if the curve runs along the axis.
func (c curve) crossings(filled *expr.Node, letter string) ([]*expr.Node, bool) {
	if !filled.HasKind(expr.Var) {
		return nil, algebra.Holds(filled) == algebra.No
	}
	if c.height(letter) != nil {
		value := filled.Args[1]
		if algebra.IsReal(value) == algebra.No {
			return nil, true
		}
		return []*expr.Node{normal.Simplify(value, algebra.EitherWay)}, algebra.IsReal(value) == algebra.Yes
	}
	set, err := solution.Of(filled, letter)
	roots, finite := set.Points()
	return roots, err == nil && finite
}

// solving goes on from a step that leaves an equation in one letter.
func (c curve) solving(first step.Step, letter string) *finding {
	if c.height(letter) != nil {
		first.Result = first.Result.Args[1]
		then := calculation(first.Result, expr.Letter(letter))
		then.Meaning = func(n *expr.Node) *expr.Node {
			if n.Kind == expr.Apply && len(n.Args) == 1 && letter == c.y { // f(0)
				return c.height(letter).Substitute(letters{c.x: n.Args[0]})
			}
			return n
		}
		return worked(task.LeadInto(first, then))
	}
	then, ok := equation.Stage(first.Result, letter)
	if !ok {
		return nil
	}
	return worked(task.LeadInto(first, then))
}

// worded gives words to the question of a finding that is read off.
func (f *finding) worded(words map[string]string) *finding {
	s, _ := f.stages[0].Next(nil)
	s.Words = words
	f.stages[0].Next = func(*expr.Node) (step.Step, bool) { return s, true }
	return f
}

// interceptSum adds the places where a curve meets the axes, if it meets each once.
func (c curve) interceptSum() *finding {
	x, y := c.intercepts(c.x, true), c.intercepts(c.y, true)
	if x == nil || y == nil || len(x.answer)+len(y.answer) != 2 || x.value().Kind == expr.Words || y.value().Kind == expr.Words {
		return nil
	}
	sum := exactly("a + b", letters{"a": x.value(), "b": y.value()})
	return readOff(addIntercepts, c.equation, []fact{{sum}}).after(x.working(), y.working())
}

// working is a finding without its last question, if that only asks for what has just been worked out.
func (f *finding) working() *finding {
	return &finding{f.stages[:max(1, len(f.stages)-1)], f.answer}
}
