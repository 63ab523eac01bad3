package expr

import "slices"

// Joined merges neighbouring spans into lists, where only a comma, "and" or
// "or" stands between them.
func (r Reading) Joined() Reading {
	if len(r.Spans) < 2 {
		return r
	}
	joined := Reading{After: r.After}
	for i := 0; i < len(r.Spans); {
		span := r.Spans[i]
		items := []*Node{span.Node}
		var joints []string
		for i++; i < len(r.Spans) && span.Err == nil && !span.Blank; i++ {
			next := r.Spans[i]
			joint := jointOf(next.Before)
			if joint == "" || next.Err != nil || next.Lead != "" && next.Lead != "+" {
				break
			}
			items, joints = append(items, next.Node), append(joints, joint)
			span.End, span.Blank, span.Worded, span.Other = next.End, next.Blank, span.Worded || next.Worded, nil
			if span.Unit == "" {
				span.Unit = next.Unit
			}
		}
		span.Node = joinAll(items, joints)
		joined.Spans = append(joined.Spans, span)
	}
	return joined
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
