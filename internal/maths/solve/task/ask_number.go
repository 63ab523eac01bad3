package task

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// AskNumber is AskValue for a result that must be worked out: a calculation that
// would give it is true, but does not end the stage. Nor does anything that asides accept.
func AskNumber(s step.Step, asides ...func(claim *expr.Node) bool) Stage {
	stage := AskValue(s)
	byValue := stage.Relate
	stage.Relate = func(line, claim *expr.Node) Standing {
		value := claim
		if claim.IsEquation() && algebra.Holds(claim) == algebra.Yes {
			value = claim.Args[len(claim.Args)-1]
		}
		standing := byValue(line, value)
		switch {
		case standing.Fit == Follows && (isWorkedOut(unnamed(value)) || expr.Equal(unnamed(value), unnamed(s.Result))):
			return standing
		case standing.Fit == Follows, slices.ContainsFunc(asides, func(aside func(*expr.Node) bool) bool { return aside(claim) }):
			return Standing{Fit: Aside}
		case claim.Kind == expr.List:
			return Standing{Fit: Differs}
		default:
			return standing
		}
	}
	return stage
}

func isWorkedOut(n *expr.Node) bool {
	if _, bottom, ok := n.Parts(); ok {
		v, err := algebra.Value(n)
		return err == nil && v.Denom().CmpAbs(bottom) == 0 && (!v.IsInt() || !n.HasKind(expr.Frac))
	}
	return n.IsNumeral()
}

// AskList asks for several numbers at once, in any order unless ordered is set.
// Some of them are Part of an unordered list.
func AskList(s step.Step, ordered bool) Stage {
	want := s.Result.Items()
	matches := func(want, got []*expr.Node) bool {
		if ordered {
			return slices.EqualFunc(want, got, func(a, b *expr.Node) bool { return alike(a, b) == algebra.Yes })
		}
		return len(want) == len(got) && IsAmong(got, want)
	}
	stage := Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) Standing {
		got := Listed(claim)
		unworked := slices.ContainsFunc(got, func(n *expr.Node) bool {
			return !isWorkedOut(unnamed(n)) && !slices.ContainsFunc(want, func(m *expr.Node) bool { return expr.Equal(m, n) })
		})
		switch {
		case matches(want, got) && !unworked:
			return Standing{Fit: Follows, Line: s.Result}
		case matches(want, got), !ordered && (expr.Equal(claim, s.Focus) || unworked && IsAmong(got, want)):
			return Standing{Fit: Aside}
		case !ordered && IsAmong(got, want):
			return Standing{Fit: Part, Note: "What is the rest?"}
		default:
			return Standing{Fit: Differs, Like: func(faulty *expr.Node) bool { return matches(faulty.Items(), got) }}
		}
	}
	return stage
}

// Listed gives the numbers of a claim that is a list, however it is punctuated.
func Listed(claim *expr.Node) []*expr.Node {
	items := []*expr.Node{claim}
	if claim.Kind == expr.List || claim.Kind == expr.Tuple || claim.Kind == expr.Ratio {
		items = claim.Args
	}
	return slices.DeleteFunc(slices.Clone(items), func(n *expr.Node) bool { return n.Kind == expr.Dots })
}

// IsAmong reports whether each of some has the value of a different one of all.
func IsAmong(some, all []*expr.Node) bool {
	all = slices.Clone(all)
	for _, n := range some {
		i := slices.IndexFunc(all, func(m *expr.Node) bool { return alike(m, n) == algebra.Yes })
		if i < 0 {
			return false
		}
		all = slices.Delete(all, i, i+1)
	}
	return len(some) > 0
}

// Staged makes a task of finding something. Its slips are faulty answers to the
// whole problem, which a learner may give at any stage.
func Staged(skill string, slips []step.Slip, stages ...Stage) *Task {
	for i := range slips {
		slips[i].Whole = true
	}
	for i := range stages {
		next := stages[i].Next
		if next == nil {
			return nil
		}
		stages[i].Next = func(line *expr.Node) (step.Step, bool) {
			s, ok := next(line)
			own := s.Slips
			s.Slips = func() []step.Slip {
				if own == nil {
					return slips
				}
				return slices.Concat(slips, own())
			}
			return s, ok
		}
	}
	return &Task{Kind: Find, Skill: skill, Stages: stages}
}
