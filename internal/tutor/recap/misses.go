package recap

import (
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// nearMisses lists maths that differs from n in one place. Nothing says that it is wrong.
func nearMisses(n *expr.Node) []*expr.Node {
	if n.Kind == expr.Words {
		return rivals(n)
	}
	misses := changes(n)
	if n.Kind == expr.Num {
		return append(misses, otherNumbers(n, 1)...)
	}
	if !n.IsNumeral() && (n.Kind == expr.Call || n.Kind == expr.Frac || n.Kind == expr.Mul && n.Style == expr.Implicit) {
		misses = append(misses, expr.Negate(n))
	}
	return append(misses, innerMisses(n)...)
}

func innerMisses(n *expr.Node) []*expr.Node {
	var misses []*expr.Node
	for i, arg := range n.Args {
		others := append(changes(arg), innerMisses(arg)...)
		holdsValues := n.Kind == expr.Relation || n.Kind == expr.Tuple || n.Kind == expr.List
		switch {
		case n.Kind == expr.Index, n.Kind == expr.Root && i == 1, n.IsEquation() && arg.Is(0):
			continue
		case arg.Kind == expr.Num && holdsValues:
			others = otherNumbers(arg, 1)
		case arg.Kind == expr.Num: // nobody writes 1x, or a power of 1
			others = otherNumbers(arg, 2)
		case arg.Kind == expr.Neg && !holdsValues:
			others = innerMisses(arg)
		}
		if holdsValues && n.Kind != expr.List && arg.Kind == expr.Num && !arg.Is(0) {
			others = append(others, expr.Negate(arg))
		}
		for _, other := range others {
			args := slices.Clone(n.Args)
			args[i] = other
			misses = append(misses, n.With(args...))
		}
	}
	return misses
}

var (
	oppositeKinds = map[expr.Kind]expr.Kind{expr.Add: expr.Sub, expr.Sub: expr.Add, expr.Div: expr.Mul}
	strictness    = map[expr.Sign]expr.Sign{expr.Lt: expr.Le, expr.Le: expr.Lt, expr.Gt: expr.Ge, expr.Ge: expr.Gt}
	cofunctions   = map[string]string{"sin": "cos", "cos": "sin", "tan": "cot", "cot": "tan", "sec": "csc", "csc": "sec"}
)

// changes alters the top of n: its operation, its sign, or which parts it has and in what order.
func changes(n *expr.Node) []*expr.Node {
	altered := func(alter func(*expr.Node)) *expr.Node {
		other := *n
		alter(&other)
		return &other
	}
	switch {
	case oppositeKinds[n.Kind] != 0:
		return []*expr.Node{altered(func(o *expr.Node) { o.Kind = oppositeKinds[n.Kind] })}
	case n.Kind == expr.Neg:
		return n.Args[:1:1]
	case n.Kind == expr.Mul && n.Args[0].Kind == expr.Var && n.Args[1].Kind == expr.Var:
		return []*expr.Node{expr.New(expr.Add, n.Args...)}
	case n.Kind == expr.Pow && n.Args[0].Kind == expr.Var && n.Args[1].Is(2), n.Kind == expr.Frac && n.Args[0].HasKind(expr.Var) && n.Args[1].Kind == expr.Num:
		return n.Args[:1:1]
	case n.Kind == expr.Frac && !n.Args[0].Is(1) && n.Args[0].Size() <= n.Args[1].Size()+1, n.Kind == expr.Ratio && len(n.Args) == 2, n.Kind == expr.Tuple && len(n.Args) == 2 && !n.HasKind(expr.Const):
		return []*expr.Node{n.With(n.Args[1], n.Args[0])}
	case n.Kind == expr.Call && cofunctions[n.Name] != "":
		return []*expr.Node{altered(func(o *expr.Node) { o.Name = cofunctions[n.Name] })}
	case n.Kind == expr.Relation && len(n.Args) == 2 && strictness[n.Signs[0]] != "":
		return []*expr.Node{expr.Relate(n.Args[0], n.Signs[0].Turned(), n.Args[1]), expr.Relate(n.Args[0], strictness[n.Signs[0]], n.Args[1])}
	default:
		return nil
	}
}

// otherNumbers are a little out in one of a number's last places. No whole one is below least.
func otherNumbers(n *expr.Node, least int64) []*expr.Node {
	places, exact := n.Val.FloatPrec()
	if !exact {
		return nil
	}
	if n.IsWhole() { // 300 is out by hundreds
		places = len(strings.TrimRight(n.Name[1:], "0")) + 1 - len(n.Name)
	}
	unit, ten := big.NewRat(1, 1), big.NewRat(10, 1)
	for range places {
		unit.Quo(unit, ten)
	}
	for range -places {
		unit.Mul(unit, ten)
	}
	steps := []int64{-1, 1, -2, 2}
	if n.Val.Cmp(new(big.Rat).Mul(unit, big.NewRat(20, 1))) > 0 {
		steps = []int64{-1, 1, -10, 10}
	}
	var others []*expr.Node
	for _, by := range steps {
		other := new(big.Rat).Mul(unit, big.NewRat(by, 1))
		if other.Add(other, n.Val); other.Cmp(big.NewRat(least, 1)) >= 0 || !other.IsInt() && other.Sign() > 0 {
			others = append(others, expr.Decimal(other))
		}
	}
	return others
}

// rivals are the other answers in words to the same question.
func rivals(word *expr.Node) []*expr.Node {
	for _, family := range [][]*expr.Node{
		{expr.NoSolution, expr.AllReals}, {expr.Infinitely, expr.NoSolution}, {expr.Even, expr.Odd, expr.Neither},
		{expr.Upward, expr.Downward}, {expr.Fits, expr.DoesNotFit},
	} {
		if slices.ContainsFunc(family, func(n *expr.Node) bool { return n.Name == word.Name }) {
			return family
		}
	}
	return nil
}
