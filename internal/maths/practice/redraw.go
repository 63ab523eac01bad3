package practice

import (
	"iter"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/task"
)

// redrawn yields problems of p's kind about a shape with other numbers in it.
func redrawn(p *solve.Problem, shape *expr.Node, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		var given map[string]*expr.Node
		if shape.HasKind(expr.Var) {
			given = maps.Clone(p.Given)
		}
		if _, err := p.With(shape, given); err != nil {
			return
		}
		// A long problem costs more to work, so it gets fewer draws.
		const work = 900
		for range work / (shape.Size() + len(p.Steps())*len(p.Steps())) {
			d := drawing{random: random, numbers: map[string]*expr.Node{}}
			for _, letter := range slices.Sorted(maps.Keys(given)) {
				given[letter] = d.redraw(p.Given[letter])
			}
			start := d.redraw(shape)
			if p.Task == task.Solve {
				start = start.Substitute(map[string]*expr.Node{p.Unknown: expr.Letter(otherLetter(p))})
			}
			if like, err := p.With(start, given); err == nil && differs(p, like) && !yield(like) {
				return
			}
		}
	}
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
		case part.Kind == expr.Pow && !part.Args[1].HasKind(expr.Var), part.Kind == expr.Root:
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
