package solution

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// longestList bounds the work that one statement can ask for.
const longestList = 32

// Of gives the real values of the letter that a statement allows. The statement
// may be a relation or a chain, a list joined by "and", "or" or commas, an
// interval, a union, a set in braces, an answer in words or a bare value, and
// may hold ±.
func Of(statement *expr.Node, letter string) (Set, error) {
	switch {
	case statement.Kind == expr.List:
		return ofList(statement, letter)
	case statement.Kind == expr.Words:
		return ofWords(statement)
	case statement.Kind == expr.Tuple:
		return ofInterval(statement)
	case statement.Kind == expr.Relation && namesSet(statement):
		return Of(statement.Args[1], letter)
	case statement.HasKind(expr.PlusMinus):
		return Of(expr.Join(expr.Commas, Cases(statement)...), letter)
	case statement.Kind == expr.Relation:
		return ofChain(statement, letter)
	}
	value, err := realConstant(statement)
	if err != nil {
		return Set{}, err
	}
	return ray(expr.Eq, value), nil
}

// Cases writes out the two readings of maths that holds ±, the plus first.
// Anything else has one reading.
func Cases(n *expr.Node) []*expr.Node {
	if !n.HasKind(expr.PlusMinus) {
		return []*expr.Node{n}
	}
	return []*expr.Node{choose(n, expr.Add), choose(n, expr.Sub)}
}

func choose(n *expr.Node, kind expr.Kind) *expr.Node {
	return n.Rewrite(func(m *expr.Node) *expr.Node {
		if m.Kind != expr.PlusMinus {
			return nil
		}
		last := choose(m.Args[len(m.Args)-1], kind)
		switch {
		case len(m.Args) == 2:
			return &expr.Node{Kind: kind, Bracketed: m.Bracketed, Args: []*expr.Node{choose(m.Args[0], kind), last}}
		case kind == expr.Sub:
			return expr.Negate(last)
		default:
			return last
		}
	})
}

// namesSet recognises the loose "x = {2, 3}" and "x = no solution".
func namesSet(n *expr.Node) bool {
	return n.IsEquation() && len(n.Args) == 2 && n.Args[0].Kind == expr.Var &&
		slices.Contains([]expr.Kind{expr.List, expr.Tuple, expr.Words}, n.Args[1].Kind)
}

func realConstant(n *expr.Node) (number, error) {
	if v, err := algebra.Value(n); err == nil {
		return rational(v), nil
	}
	if n.HasKind(expr.Var) || algebra.IsReal(n) != algebra.Yes {
		return number{}, algebra.ErrBeyond
	}
	return recognise(n), nil
}

func ofWords(n *expr.Node) (Set, error) {
	switch {
	case saysNone(n):
		return Set{}, nil
	case expr.Equal(n, expr.AllReals):
		return Reals(), nil
	default:
		return Set{}, algebra.ErrBeyond
	}
}

// saysNone recognises the ways of saying that there is no such number.
func saysNone(n *expr.Node) bool {
	return expr.Equal(n, expr.NoSolution) || expr.Equal(n, expr.NotReal) || expr.Equal(n, expr.Undefined)
}

func ofInterval(tuple *expr.Node) (Set, error) {
	if len(tuple.Args) != 2 {
		return Set{}, algebra.ErrBeyond
	}
	signs := map[byte]expr.Sign{'(': expr.Gt, '[': expr.Ge, ')': expr.Lt, ']': expr.Le}
	s := Reals()
	for i, n := range tuple.Args {
		if size, below := n.WithoutMinus(); expr.Equal(size, expr.Infinity) && below == (i == 0) {
			continue
		}
		end, err := realConstant(n)
		if err != nil {
			return Set{}, err
		}
		s = s.Intersect(ray(signs[tuple.Name[i]], end))
	}
	if s.IsEmpty() { // nobody means the empty set by (5, 2)
		return Set{}, algebra.ErrBeyond
	}
	return s.checked()
}

func ofChain(chain *expr.Node, letter string) (Set, error) {
	all := Reals()
	for i, sign := range chain.Signs {
		s, err := ofRelation(chain.Args[i], sign, chain.Args[i+1], letter)
		if err != nil {
			return Set{}, err
		}
		all = all.Intersect(s)
	}
	return all.checked()
}

// ofList reads a list as people mean it: "x = 2 and x = 3" names two roots, and
// a comma between inequalities means "and" unless that would leave nothing.
func ofList(list *expr.Node, letter string) (Set, error) {
	if len(list.Args) > longestList {
		return Set{}, algebra.ErrTooBig
	}
	either, both, conditions := Set{}, Reals(), false
	for _, item := range carried(list.Args) {
		s, err := Of(item, letter)
		if err != nil {
			return Set{}, err
		}
		either, both = either.Union(s), both.Intersect(s)
		conditions = conditions || item.Has(func(m *expr.Node) bool { return m.Kind == expr.Relation && !m.IsEquation() })
	}
	if conditions && (list.Name == expr.And || list.Name == expr.Commas && !both.IsEmpty()) {
		return both.checked()
	}
	return either.checked()
}

// carried gives each bare value the start of the relation before it, so that
// "x ≠ 2, 3" is "x ≠ 2, x ≠ 3".
func carried(items []*expr.Node) []*expr.Node {
	items = slices.Clone(items)
	for i := 1; i < len(items); i++ {
		last := items[i-1]
		if last.Kind == expr.Relation && len(last.Args) == 2 && (last.Signs[0] == expr.Eq || last.Signs[0] == expr.Ne) &&
			isExpression(items[i]) && !items[i].HasKind(expr.Var) {
			items[i] = last.With(last.Args[0], items[i])
		}
	}
	return items
}

func isExpression(n *expr.Node) bool {
	return !slices.Contains([]expr.Kind{expr.Relation, expr.List, expr.Tuple, expr.Words, expr.Ratio, expr.Matrix}, n.Kind)
}
