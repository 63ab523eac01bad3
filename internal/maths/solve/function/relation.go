package function

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	listInputs   = wording.Rule("list-inputs")
	listOutputs  = wording.Rule("list-outputs")
	reversePairs = wording.Rule("reverse-pairs")
)

// isRelation reports whether the problem's maths is a set of ordered pairs, and nothing else.
func (s *Setting) isRelation() bool {
	return len(s.Pairs) > 1 && len(s.Functions)+len(s.Values)+len(s.Facts)+len(s.Rest) == 0
}

// ofRelation reads the domain, the range or the inverse off a set of ordered pairs.
func (s *Setting) ofRelation() *task.Task {
	t := Finding("domain-and-range")
	ask := func(rule *step.Rule, from func(pair *expr.Node) *expr.Node) {
		var members []*expr.Node
		for _, pair := range s.Pairs {
			if member := from(pair); !holdsMember(members, member) {
				members = append(members, member)
			}
		}
		t.Stages = append(t.Stages, task.Ask(step.Change(rule, expr.Join(expr.Braces, s.Pairs...), expr.Join(expr.Braces, members...)), func(claim *expr.Node) algebra.Truth {
			if claim.IsEquation() {
				claim = claim.Args[1]
			}
			if holdsAll(members, claim.Items()) && holdsAll(claim.Items(), members) {
				return algebra.Yes
			}
			return algebra.No
		}))
	}
	if s.Wants("inverse") {
		t.Skill = "inverse-functions"
		ask(reversePairs, func(pair *expr.Node) *expr.Node { return expr.Point(pair.Args[1], pair.Args[0]) })
		return t
	}
	if s.Wants("domain") {
		ask(listInputs, func(pair *expr.Node) *expr.Node { return pair.Args[0] })
	}
	if s.Wants("range") {
		ask(listOutputs, func(pair *expr.Node) *expr.Node { return pair.Args[1] })
	}
	return t
}

func holdsMember(members []*expr.Node, n *expr.Node) bool {
	return slices.ContainsFunc(members, func(m *expr.Node) bool { return expr.Equal(m, n) }) || among(members, n)
}

func holdsAll(members, others []*expr.Node) bool {
	return !slices.ContainsFunc(others, func(n *expr.Node) bool { return !holdsMember(members, n) })
}
