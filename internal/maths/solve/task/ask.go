package task

import (
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
)

// Ask is a stage of one step whose result does not say what its focus says:
// a formula, an equation to set up, something to read off. accepts judges a claim.
func Ask(s step.Step, accepts func(claim *expr.Node) algebra.Truth) Stage {
	return Stage{
		Start: s.Focus,
		Next:  func(*expr.Node) (step.Step, bool) { return s, true },
		Relate: func(_, claim *expr.Node) Standing {
			switch truth := accepts(claim); {
			case truth == algebra.Yes:
				return Standing{Fit: Follows, Line: s.Result}
			case expr.Equal(claim, s.Focus):
				return Standing{Fit: Aside}
			case truth == algebra.No:
				return Standing{Fit: Differs, Like: func(faulty *expr.Node) bool { return alike(faulty, claim) == algebra.Yes }}
			default:
				return Standing{}
			}
		},
	}
}

// AskValue is Ask for a result that anything of the same value answers, with or
// without a name in front.
func AskValue(s step.Step) Stage {
	return Ask(s, func(claim *expr.Node) algebra.Truth { return alike(s.Result, claim) })
}

func alike(want, claim *expr.Node) algebra.Truth {
	want, claim = unnamed(want), unnamed(claim)
	if expr.Equal(want, claim) {
		return algebra.Yes
	}
	return algebra.Same(want, claim)
}

// unnamed takes the value out of "m = 6/3 = 2".
func unnamed(n *expr.Node) *expr.Node {
	if n.IsEquation() && isName(n.Args[0]) && (len(n.Args) == 2 || algebra.Same(n.Args[1], n.Args[len(n.Args)-1]) == algebra.Yes) {
		return n.Args[len(n.Args)-1]
	}
	return n
}

func isName(n *expr.Node) bool {
	return n.Kind == expr.Var || n.Kind == expr.Apply
}

// Formula asks which formula is needed, about a subject that the learner can
// see. It accepts any of the formulas, rearranged, without its name, or in other
// letters; the first is the one that the working goes on with.
func Formula(rule *step.Rule, subject *expr.Node, formulas ...*expr.Node) Stage {
	stage := Ask(step.Change(rule, subject, formulas[0]), func(claim *expr.Node) algebra.Truth {
		if slices.ContainsFunc(formulas, func(formula *expr.Node) bool { return IsFormula(formula, claim) }) {
			return algebra.Yes
		}
		return algebra.No
	})
	stage.AnyLetters = true
	return stage
}

// IsFormula reports whether a claim states a formula, however it is arranged and whatever its letters.
func IsFormula(formula, claim *expr.Node) bool {
	const mostRenamed = 4
	own, used := formula.Letters(), claim.Letters()
	strangers := slices.DeleteFunc(slices.Clone(used), func(letter string) bool { return slices.Contains(own, letter) })
	unused := slices.DeleteFunc(own, func(letter string) bool { return slices.Contains(used, letter) })
	if len(strangers) == 0 {
		return statesFormula(formula, claim)
	}
	return len(strangers) <= mostRenamed && slices.ContainsFunc(unused, func(letter string) bool {
		return IsFormula(formula, claim.Substitute(map[string]*expr.Node{strangers[0]: expr.Letter(letter)}))
	})
}

func statesFormula(formula, claim *expr.Node) bool {
	if alike(formula, claim) == algebra.Yes {
		return true
	}
	if !formula.IsEquation() || !claim.IsEquation() || len(claim.Args) != 2 {
		return false
	}
	// A letter that stands alone in one makes the other true when it is put in.
	for _, pair := range [][2]*expr.Node{{formula, claim}, {claim, formula}} {
		for i, side := range pair[0].Args {
			if side.Kind != expr.Var || !slices.Contains(pair[1].Letters(), side.Name) {
				continue
			}
			other := pair[1].Substitute(map[string]*expr.Node{side.Name: pair[0].Args[1-i]})
			if algebra.SameIf(other.Args[0], other.Args[1], algebra.Positive) == algebra.Yes && algebra.Same(claim.Args[0], claim.Args[1]) != algebra.Yes {
				return true
			}
		}
	}
	want, got := expr.New(expr.Sub, formula.Args...), expr.New(expr.Sub, claim.Args...)
	return algebra.Same(want, got) == algebra.Yes || algebra.Same(want, expr.New(expr.Neg, got)) == algebra.Yes
}

// Maths reads a formula that is written in the engine's own source.
func Maths(text string) *expr.Node {
	n, err := expr.Parse(text, expr.DefaultLimits)
	if err != nil {
		panic("task: " + text + ": " + err.Error())
	}
	return n
}
