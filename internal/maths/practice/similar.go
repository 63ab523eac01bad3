// Package practice makes new problems: one like a learner's own to use as a
// worked example, and an easier one for a skill.
package practice

import (
	"cmp"
	"iter"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

// Similar yields problems with the shape of a line of p, but other numbers and
// another answer. Those that start with the same step and end as neatly come first.
func Similar(p *solve.Problem, at solve.Position, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		first := p.Next(solve.Position{Line: at.Line, Stage: at.Stage})
		shape := shapeOf(p, at, first)
		if model, err := p.With(shape, givenFor(p, shape)); err != nil || !isShort(model.Steps()) {
			return
		}
		// A long problem costs more to work, so it gets fewer draws.
		const work = 1500
		var others []*solve.Problem
		for range work / shape.Size() {
			like, err := redrawn(p, shape, random)
			switch {
			case err != nil || hasAnswerOf(p, like) || !isShort(like.Steps()):
			case like.Steps()[0].Name() != first.Name() || untidiness(like) > untidiness(p) || sharesAFraction(p, like):
				others = append(others, like)
			case !yield(like):
				return
			}
		}
		slices.SortStableFunc(others, func(a, b *solve.Problem) int { return cmp.Compare(untidiness(a), untidiness(b)) })
		for _, like := range others {
			if !yield(like) {
				return
			}
		}
	}
}

// shapeOf is the line, or only the part in question when the whole would make a long example.
func shapeOf(p *solve.Problem, at solve.Position, first step.Step) *expr.Node {
	line := at.Line
	if steps, _ := p.StepsFrom(at); !isShort(steps) {
		return first.Focus.Bare()
	}
	if line.Kind == expr.Relation && !line.HasKind(expr.Var) {
		return p.Start
	}
	return line
}

// isShort reports whether working can be taken in at a glance.
func isShort(steps []step.Step) bool {
	const mostSteps, largestLine = 6, 40
	return len(steps) <= mostSteps && !slices.ContainsFunc(steps, func(s step.Step) bool { return s.After.Size() > largestLine })
}

func givenFor(p *solve.Problem, shape *expr.Node) map[string]*expr.Node {
	if !shape.HasKind(expr.Var) {
		return nil
	}
	return maps.Clone(p.Given)
}

func redrawn(p *solve.Problem, shape *expr.Node, random *rand.Rand) (*solve.Problem, error) {
	d := drawing{random: random, numbers: map[string]*expr.Node{}}
	given := givenFor(p, shape)
	for _, letter := range slices.Sorted(maps.Keys(given)) {
		given[letter] = d.redraw(given[letter])
	}
	start := d.redraw(shape)
	if p.Task == task.Solve {
		start = start.Substitute(map[string]*expr.Node{p.Unknown: expr.Letter(otherLetter(p))})
	}
	return p.With(start, given)
}

// otherLetter keeps another problem's "n = 5" from being taken for this one's answer.
func otherLetter(p *solve.Problem) string {
	if strings.EqualFold(p.Unknown, "n") {
		return "x"
	}
	return "n"
}

// drawing replaces numbers, giving equal ones the same replacement so that a shared denominator stays shared.
type drawing struct {
	random  *rand.Rand
	numbers map[string]*expr.Node
}

func (d drawing) redraw(n *expr.Node) *expr.Node {
	return n.Rewrite(func(part *expr.Node) *expr.Node {
		switch {
		case part.Kind == expr.Pow, part.Kind == expr.Root:
			return part.With(d.redraw(part.Args[0]), part.Args[1])
		case part.Kind != expr.Num || part.Is(0) || part.Is(1):
			return nil
		case d.numbers[part.Name] == nil:
			d.numbers[part.Name] = d.like(part)
		}
		return d.numbers[part.Name]
	})
}

// like draws a number with the same digits in use: 0.25 may become 0.71, and 300 become 700.
func (d drawing) like(n *expr.Node) *expr.Node {
	digits, leading := []byte(strings.TrimSuffix(n.Name, "...")), true
	for i, digit := range digits {
		if digit < '1' || digit > '9' {
			continue
		}
		low, high := 1, 9
		if len(digits) == 1 {
			low = 2
		} else if leading {
			high = min(9, int(digit-'0')+2)
		}
		digits[i], leading = "0123456789"[low+d.random.IntN(high-low+1)], false
	}
	if n.IsWhole() && len(digits) == 1 && d.random.IntN(4) == 0 {
		return expr.Int(10 + d.random.Int64N(11))
	}
	v, _ := new(big.Rat).SetString(string(digits)) // digits and at most one point
	return expr.Decimal(v)
}

func hasAnswerOf(p, other *solve.Problem) bool {
	value := func(p *solve.Problem) *expr.Node {
		if answer := p.Answer(); answer.Kind == expr.Relation {
			return answer.Args[1]
		}
		return p.Answer()
	}
	a, b := value(p), value(other)
	return expr.Equal(a, b) || algebra.Same(a, b) == algebra.Yes
}

// sharesAFraction finds an example so close to the problem that the two could be mixed up.
func sharesAFraction(p, other *solve.Problem) bool {
	return p.Start.Has(func(own *expr.Node) bool {
		return own.Kind == expr.Frac && other.Start.Has(func(n *expr.Node) bool { return expr.Equal(own, n) })
	})
}

// untidiness counts what makes an answer awkward to follow.
func untidiness(p *solve.Problem) int {
	count := 0
	for n := range p.Answer().All() {
		switch {
		case n.Kind == expr.Neg:
			count++
		case n.Kind == expr.Frac, n.IsDecimal(), n.Kind == expr.Words:
			count += 3
		case n.Is(0):
			count += 2
		case n.Kind == expr.Num:
			count += len(n.Name) / 3
		}
	}
	return count
}
