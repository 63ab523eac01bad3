package expr

import (
	"math/big"
	"slices"
	"strings"
)

// except takes the numbers of the next span out of s, if s is "all real
// numbers" and only "except" stands between them.
func (s *Span) except(next Span) bool {
	if s.Node != AllReals || next.Err != nil || !slices.Contains([]string{"except", "except for", "but", "but not", "apart from", "other than", "excluding"},
		strings.TrimPrefix(strings.Join(next.Before, " "), ", ")) {
		return false
	}
	var holes []*Node
	for _, item := range next.Node.Items() {
		if item.IsEquation() && len(item.Args) == 2 && item.Args[0].Kind == Var {
			item = item.Args[1]
		}
		if plainValue(item) == nil {
			return false
		}
		holes = append(holes, item)
	}
	slices.SortFunc(holes, func(a, b *Node) int { return plainValue(a).Cmp(plainValue(b)) })
	var intervals []*Node
	from := New(Neg, Infinity)
	for _, to := range append(holes, Infinity) {
		intervals, from = append(intervals, Point(from, to)), to
	}
	s.Node, s.End = Join(Union, intervals...), next.End
	return true
}

// plainValue is the value of a number or a fraction of whole numbers, or nil.
func plainValue(n *Node) *big.Rat {
	if value, ok := n.Signed(); ok {
		return value
	}
	if top, bottom, ok := n.Parts(); ok && bottom.Sign() != 0 {
		return new(big.Rat).SetFrac(top, bottom)
	}
	return nil
}
