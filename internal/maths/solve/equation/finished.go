package equation

import (
	"slices"

	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
)

// finished reports whether a line gives the solutions, no others, and in the form asked for.
func (p *problem) finished(line *expr.Node) bool {
	if !p.allSolved(line) || !p.inNotation(line) {
		return false
	}
	m, ok := p.meaningOf(line)
	return ok && p.isAnswer(m) && p.isJoined(line, m.real) && p.namesAllOrNoUnreal(m)
}

func (p *problem) allSolved(line *expr.Node) bool {
	return !slices.ContainsFunc(line.Items(), func(item *expr.Node) bool { return !p.isSolved(item) })
}

// isSolved reports whether the letter stands alone, against values that are worked out.
func (p *problem) isSolved(item *expr.Node) bool {
	switch {
	case item.Kind == expr.Words:
		return true
	case item.Kind == expr.List, item.Kind == expr.Tuple:
		return !slices.ContainsFunc(item.Args, func(n *expr.Node) bool { return !isTidy(n) && !p.isSolved(n) })
	case item.Kind != expr.Relation:
		return isTidy(item)
	case len(item.Args) == 3:
		return item.Args[1].Kind == expr.Var && isTidy(item.Args[0]) && isTidy(item.Args[2]) && runsOneWay(item)
	}
	value := p.valueIn(item)
	return value != nil && isTidy(value) && (item.Signs[0] == expr.Eq || item.Signs[0] == expr.Ne || !value.HasKind(expr.PlusMinus))
}

func runsOneWay(chain *expr.Node) bool {
	return chain.Signs[0].Holds(-1) != chain.Signs[0].Holds(1) && chain.Signs[0].Holds(1) == chain.Signs[1].Holds(1) && chain.Signs[0].Holds(-1) == chain.Signs[1].Holds(-1)
}

func (p *problem) inNotation(line *expr.Node) bool {
	switch p.Notation {
	case Intervals:
		return !line.HasKind(expr.Relation) && !expr.Equal(line, expr.AllReals)
	case Inequalities:
		return !line.HasKind(expr.Tuple)
	case OneByOne:
		return !line.HasKind(expr.PlusMinus)
	default:
		return true
	}
}

// isJoined reports whether a line has no more pieces than its set needs. Two
// bounds with "and" between will do, unless joining them is what the problem is about.
func (p *problem) isJoined(line *expr.Node, set solution.Set) bool {
	switch {
	case line.Kind == expr.Words, !isInequality(line):
		return true
	case set.IsEmpty():
		return false
	case line.Kind != expr.List:
		return true
	case line.Name == expr.And:
		return len(line.Args) == len(set.Ends()) && (p.start.Kind != expr.List || len(set.Pieces()) > 1)
	default:
		return len(line.Args) == len(set.Pieces())
	}
}

func (p *problem) namesAllOrNoUnreal(m meaning) bool {
	return len(m.unreal) == 0 || p.Numbers != Real && allAmong(p.answer.unreal, m.unreal)
}
