package expr

import (
	"cmp"
	"slices"
	"strings"
)

// Joined merges neighbouring spans into lists, where only a comma, "and" or
// "or" stands between them. "All real numbers except 2" becomes its intervals.
func (r Reading) Joined() Reading {
	if len(r.Spans) < 2 {
		return r
	}
	joined := Reading{After: r.After}
	for from := 0; from < len(r.Spans); {
		var joints []string
		to := from + 1
		for ; to < len(r.Spans); to++ {
			last, next := &r.Spans[to-1], &r.Spans[to]
			joint := jointOf(next.Before[min(last.unitWords, len(next.Before)):])
			if joint == "" || last.Err != nil || last.Blank || next.Err != nil || next.Lead != "" && next.Lead != "+" {
				break
			}
			joints = append(joints, joint)
		}
		span := merge(r.Spans[from:to], joints)
		if last := len(joined.Spans) - 1; last < 0 || !joined.Spans[last].except(span) {
			joined.Spans = append(joined.Spans, span)
		}
		from = to
	}
	return joined
}

func merge(spans []Span, joints []string) Span {
	if len(spans) == 1 {
		return spans[0]
	}
	span, last := spans[0], spans[len(spans)-1]
	span.End, span.Blank, span.unitWords, span.Other = last.End, last.Blank, last.unitWords, nil
	items, others := make([]*Node, len(spans)), make([]*Node, len(spans))
	for i, s := range spans {
		items[i], others[i] = s.Node, cmp.Or(s.Other, s.Node)
		span.Worded, span.Unit = span.Worded || s.Worded, cmp.Or(span.Unit, s.Unit)
	}
	span.Node = joinAll(items, joints)
	switch {
	case !slices.Equal(items, others) && !slices.ContainsFunc(others, func(n *Node) bool { return n.Kind == List }):
		span.Other = joinAll(others, joints)
	case len(spans) == 2 && joints[0] == Commas && last.Start == spans[0].End+1:
		span.Other = negativeDecimal(items[0], items[1])
	case len(spans) == 2 && joints[0] == And:
		span.Other = mixedNumber(items[0], items[1])
	}
	return span
}

// mixedNumber reads the list "1 and 1/2" as 1 1/2, if it can be.
func mixedNumber(whole, part *Node) *Node {
	if !whole.IsWhole() || part.Kind != Frac || !part.Args[0].IsWhole() || !part.Args[1].IsWhole() || part.Args[0].Val.Cmp(part.Args[1].Val) >= 0 {
		return nil
	}
	return New(Mixed, whole, part.Args[0], part.Args[1])
}

// negativeDecimal reads the list "-2,5" as -2.5, if it can be.
func negativeDecimal(first, second *Node) *Node {
	whole := first
	if first.Kind == Relation {
		whole = first.Args[len(first.Args)-1]
	}
	if whole.Kind != Neg || !whole.Args[0].IsWhole() || !second.IsWhole() || strings.Contains(whole.Args[0].Name+second.Name, ".") {
		return nil
	}
	return first.Replace(whole.Args[0], numeral(whole.Args[0].Name, second.Name))
}

// jointOf says how the words between two spans join them, if they do.
func jointOf(between []string) string {
	joint := ""
	for _, word := range between {
		switch {
		case word == " ":
		case word == "," || word == ";":
			if joint == "" {
				joint = Commas
			}
		case (word == And || word == Or) && joint != And && joint != Or:
			joint = word
		case word == "&":
			joint = And
		default:
			return ""
		}
	}
	return joint
}

// joinAll makes one list of items and the joints between them. "1, 2 or 3" is
// one list. Otherwise "and" binds more tightly than "or", and of a comma and a
// word, whichever comes first does.
func joinAll(items []*Node, joints []string) *Node {
	if len(joints) == 0 {
		return items[0]
	}
	last := joints[len(joints)-1]
	other := slices.IndexFunc(joints, func(joint string) bool { return joint != joints[0] })
	if other < 0 || other == len(joints)-1 && joints[0] == Commas {
		return Join(last, items...)
	}
	loosest := joints[other]
	if slices.Contains(joints, Or) && slices.Contains(joints, And) {
		loosest = Or
	}
	var parts []*Node
	from := 0
	for i := range items {
		if i == len(joints) || joints[i] == loosest {
			parts, from = append(parts, joinAll(items[from:i+1:i+1], joints[from:i])), i+1
		}
	}
	return Join(loosest, parts...)
}
