package guard

import (
	"slices"

	"meno/internal/maths/expr"
)

var (
	above   = phrases(`more than, greater than, bigger than, larger than, higher than, above, after, past, added to`)
	below   = phrases(`less than, fewer than, smaller than, lower than, below, under, before, short of, shy of`)
	outOf   = phrases(`out of, parts out of, part out of, in every, out of every`)
	next    = phrases(`number after, integer after, comes after, right after, just after, next after, successor of`)
	earlier = phrases(`number before, integer before, comes before, right before, just before, predecessor of`)
	doubled = phrases(`twice, double`)
	// becoming words join a letter to its value: "x turns out to be 4".
	becoming = set(`is be was should could might will would must can has have to turns turn out comes come works ends up being
		becomes equal equals just simply exactly actually really then indeed therefore : → worth a the value of`)
	// beside the letter, "x is 3" speaks of its coefficient.
	beside = phrases(`coefficient of, coefficient of the, front of, front of the, next to, next to the, multiplying, multiplies, power of, exponent of`)
)

// joined reads the arithmetic that is said around the maths, as in "one more than 16".
func joined(found []mention) []mention {
	var all []mention
	for _, m := range found {
		m = alone(m)
		if last := len(all) - 1; last >= 0 {
			if n := join(all[last], m); n != nil {
				all[last].node, all[last].text = n, all[last].text+" "+m.text
				continue
			}
		}
		all = append(all, m)
	}
	return all
}

func alone(m mention) mention {
	switch n := m.node; {
	case m.worded && isolated(n) != nil && m.gap.endsIn(beside):
		m.node, m.gap = resultOf(n), append(slices.Clone(m.gap), "of")
	case !n.IsWhole():
	case m.gap.endsIn(next):
		m.node = expr.New(expr.Add, n, expr.Int(1))
	case m.gap.endsIn(earlier):
		m.node = expr.New(expr.Sub, n, expr.Int(1))
	case m.gap.endsIn(doubled):
		m.node, m.gap = expr.New(expr.Mul, expr.Int(2), n), m.gap[:len(m.gap)-1]
	}
	return m
}

func join(first, second mention) *expr.Node {
	a, b, gap := first.node, second.node, second.gap
	says := func(list []words) bool {
		return slices.ContainsFunc(list, func(p words) bool { return slices.Equal(p, gap) })
	}
	switch {
	case len(gap) == 0 || !isConstant(b):
		return nil
	case a.Kind == expr.Var && !first.gap.endsIn(beside) && statesValue(gap):
		return expr.Relate(a, expr.Eq, b)
	case first.worded && a.IsEquation() && len(a.Args) == 2: // "x is one" goes on "more than 16"
		first.node = a.Args[1]
		if right := join(first, second); right != nil {
			return a.With(a.Args[0], right)
		}
		return nil
	case !a.IsNumeral():
		return nil
	case says(above):
		return expr.New(expr.Add, b, a)
	case says(below):
		return expr.New(expr.Sub, b, a)
	case says(outOf):
		return expr.New(expr.Frac, a, b)
	case len(gap) == 1 && gap[0] == "and":
		return joinedByAnd(first.gap, a, b)
	default:
		return nil
	}
}

var asserting = set(`is be was being becomes equal equals comes works → :`)

func statesValue(gap words) bool {
	return len(gap.withoutAny(becoming)) == 0 && gap.hasAny(asserting)
}

func joinedByAnd(before words, a, b *expr.Node) *expr.Node {
	switch before.last(1) + " " + before.last(0) {
	case "sum of":
		return expr.New(expr.Add, a, b)
	case "product of":
		return expr.New(expr.Mul, a, b)
	case "difference between", "difference of":
		return expr.New(expr.Sub, a, b)
	}
	if _, bottom, ok := b.Parts(); ok && a.IsWhole() && b.Kind == expr.Frac && bottom.Sign() > 0 && value(b) < 1 && !before.hasAny(pairing) {
		return expr.New(expr.Mixed, a, b.Args[0], b.Args[1])
	}
	return nil
}

// pairing words make "2 and 1/2" two numbers.
var pairing = set(`of both between add do multiply compare`)
