package solve

import (
	"math"
	"math/big"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var (
	roundAnswer = wording.Rule("round-the-answer")
	wrongPlace  = wording.Rule("rounded-at-another-place")
	notRoundUp  = wording.Rule("answer-cut-short")
)

// roundingStage takes an exact answer to the rounded one that was asked for, if that differs.
func roundingStage(exact *expr.Node, to task.Rounding) (task.Stage, bool) {
	want, changed := rounded(exact, to, 0)
	if !changed {
		return task.Stage{}, false
	}
	s := step.Change(roundAnswer, exact, want)
	s.Words = map[string]string{"places": to.InWords()}
	s.Slips = func() []step.Slip {
		finer, _ := rounded(exact, task.Rounding{Digits: to.Digits + 1, Significant: to.Significant}, 0)
		coarser, _ := rounded(exact, task.Rounding{Digits: to.Digits - 1, Significant: to.Significant}, 0)
		cut, _ := rounded(exact, to, 1)
		return []step.Slip{step.Slipped(notRoundUp, cut), step.Slipped(wrongPlace, finer), step.Slipped(wrongPlace, coarser)}
	}
	stage := task.Ask(s, nil)
	stage.Relate = func(_, claim *expr.Node) task.Standing {
		claim = ends(claim)
		switch truth := equivalent(want, claim); {
		case truth == algebra.Yes && task.LacksZeros(claim, want):
			return task.ZerosWanted
		case truth == algebra.Yes:
			return task.Standing{Fit: task.Follows, Line: want}
		case equivalent(exact, claim) == algebra.Yes:
			return task.Standing{Fit: task.Aside}
		case slices.ContainsFunc(want.Items(), func(item *expr.Node) bool { return equivalent(item, claim) == algebra.Yes }):
			return task.Standing{Fit: task.Part, Note: "What does the rest round to?"}
		case truth == algebra.No:
			return task.Standing{Fit: task.Differs, Like: func(faulty *expr.Node) bool { return equivalent(faulty, claim) == algebra.Yes }}
		default:
			return task.Standing{}
		}
	}
	return stage, true
}

// rounded rounds each number in an answer, after taking so many half units off its size.
func rounded(answer *expr.Node, to task.Rounding, halves int64) (result *expr.Node, changed bool) {
	return answer.Rewrite(func(n *expr.Node) *expr.Node {
		if n.Kind == expr.Relation || n.Kind == expr.List || n.Kind == expr.Tuple {
			return nil
		}
		if n.Kind == expr.Percent || n.Kind == expr.Degrees {
			inner, differs := rounded(n.Args[0], to, halves)
			changed = changed || differs
			return n.With(inner)
		}
		size, ok := algebra.Float(n)
		if !ok || size == 0 || math.IsInf(size, 0) {
			return n
		}
		places := to.Digits
		if to.Significant {
			places -= int(math.Floor(math.Log10(math.Abs(size)))) + 1
		}
		half := expr.New(expr.Mul, expr.Fraction(big.NewRat(halves*int64(math.Copysign(1, size)), 2)), expr.New(expr.Pow, expr.Int(10), expr.Int(int64(-places))))
		v, err := algebra.Round(expr.New(expr.Sub, n, half), places)
		if err != nil || algebra.Same(n, expr.Fraction(v)) == algebra.Yes {
			return n
		}
		changed = true
		return task.ToPlaces(v, places)
	}), changed
}
