package equation

import (
	"cmp"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// asLine writes a claim as a line of working: x = 4 for "4", x = 1 or x = 2 for
// "{1, 2}". It is nil for an expression that states nothing.
func (p *problem) asLine(claim *expr.Node) *expr.Node {
	if claim.IsEquation() && len(claim.Args) == 2 && claim.Args[0].Kind == expr.Var && isCollection(claim.Args[1]) {
		claim = claim.Args[1] // "x = any number", "x = {1, 2}"
	}
	if value := p.valueIn(claim); p.inDegrees() && (claim.IsNumeral() || value != nil && value.IsNumeral()) {
		return equals(p.x(), expr.New(expr.Degrees, cmp.Or(value, claim)))
	}
	listsRoots := claim.Kind == expr.Tuple && claim.Name == "()" && !isInequality(p.start) && p.answer.isFinite()
	switch {
	case claim.Kind == expr.Words, claim.Kind == expr.Tuple && !listsRoots, claim.Kind == expr.List && claim.Name == expr.Union:
		return claim
	case claim.Kind == expr.List && claim.Name == expr.Braces && p.Notation == Intervals && !hasLetter(claim):
		return claim
	case claim.Kind == expr.List, claim.Kind == expr.Tuple:
		return p.listAsLine(claim)
	case claim.Kind == expr.Relation:
		return ends(claim)
	case hasLetter(claim):
		return nil
	default:
		return equals(p.x(), claim)
	}
}

func isCollection(n *expr.Node) bool {
	return n.Kind == expr.Words || n.Kind == expr.List || n.Kind == expr.Tuple
}

func (p *problem) listAsLine(list *expr.Node) *expr.Node {
	var items []*expr.Node
	for _, item := range list.Args {
		if last := len(items) - 1; last >= 0 && item.Kind != expr.Relation && !isCollection(item) && items[last].Kind == expr.Relation && items[last].Signs[0] == expr.Ne {
			item = items[last].With(p.x(), item) // "x ≠ 2, 3"
		}
		line := p.asLine(item)
		switch {
		case line == nil:
			return nil
		case isInequality(line):
			items = append(items, line)
		default:
			items = append(items, line.Items()...)
		}
	}
	if len(items) == 0 {
		return expr.NoSolution
	}
	line := either(distinct(items)...)
	switch {
	case line.Kind != expr.List:
		return line
	case !isInequality(line):
		return p.withoutEarlierForms(line)
	case count(items, func(n *expr.Node) bool { return n.Kind == expr.Tuple }) == len(items) && list.Name != expr.And:
		return expr.Join(expr.Union, items...)
	}
	both := expr.Join(expr.And, line.Args...)
	if set, err := solution.Of(both, p.letter); list.Name == expr.And || list.Name == expr.Commas && err == nil && !set.IsEmpty() {
		return both
	}
	return line
}

// withoutEarlierForms drops the "2x = 6" from "2x = 6, x = 3, x = -1", where it is only working.
func (p *problem) withoutEarlierForms(line *expr.Node) *expr.Node {
	items := line.Args
	for len(items) > 1 {
		i := slices.IndexFunc(items[:len(items)-1], func(item *expr.Node) bool {
			rest := either(items[slices.Index(items, item)+1:]...)
			if p.isSolved(item) || count(rest.Items(), p.isSolved) == 0 {
				return false
			}
			own, ok := p.meaningOf(item)
			later, ok2 := p.meaningOf(rest)
			return ok && ok2 && !own.isEmpty() && own.within(later)
		})
		if i < 0 {
			break
		}
		items = slices.Delete(slices.Clone(items), i, i+1)
	}
	return either(items...)
}

// ends shortens "x = 8/2 = 4" to "x = 4", and "-∞ < x < 3" to "x < 3". A chain with a false link stays whole.
func ends(claim *expr.Node) *expr.Node {
	for i := 0; len(claim.Args) > 2 && i < len(claim.Signs); i++ {
		a, b := claim.Args[i], claim.Args[i+1]
		drop := i
		switch {
		case isInfinite(b):
			drop = i + 1
		case isInfinite(a):
		case claim.Signs[i] != expr.Eq || solution.Equivalent(a, b, algebra.AnyReal) != algebra.Yes:
			continue
		}
		shorter := claim.With(slices.Delete(slices.Clone(claim.Args), drop, drop+1)...)
		shorter.Signs = slices.Delete(slices.Clone(claim.Signs), i, i+1)
		return ends(shorter)
	}
	if claim.IsEquation() && len(claim.Args) == 3 && !hasLetter(claim.Args[0]) && algebra.Same(claim.Args[0], claim.Args[2]) == algebra.Yes {
		return equals(claim.Args[1], claim.Args[0]) // "8 = 2x = 13 - 5"
	}
	return claim
}

func isInfinite(n *expr.Node) bool {
	size, _ := n.WithoutMinus()
	return expr.Equal(size, expr.Infinity)
}
