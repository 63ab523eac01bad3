// Package simplify works out or simplifies one expression, by handing each part
// to the package that knows it. Other topics use it for their routine working.
package simplify

import (
	"maps"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve/arithmetic"
	"meno/internal/maths/solve/polynomial"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var substitute = wording.Rule("substitute")

// Topic takes any problem that is one expression.
var Topic = task.Topic{Build: build}

func build(r *task.Request) *task.Task {
	subject, given := r.Subject()
	if subject == nil || subject.Kind == expr.Relation || !r.AsksOnly() || !asksToWork(r, subject) {
		return nil
	}
	stage := Stage(subject, given, r.Assume)
	t := &task.Task{Kind: task.Evaluate, Verb: "Work out"}
	switch {
	case subject.Substitute(given).HasKind(expr.Var):
		if _, err := algebra.Expand(subject); err != nil || len(given) > 0 {
			return nil
		}
		t.Kind, t.Verb = task.Simplify, "Simplify"
	case keepsPowers(r, subject):
		t.Verb = "Simplify"
		finished := stage.Finished
		stage.Finished = func(line *expr.Node) bool {
			return finished(line) || arithmetic.IsOnePower(line) && !expr.Equal(line, subject)
		}
	}
	t.Stages = []task.Stage{stage}
	return t
}

// asksToWork reports whether the words could be about nothing but the subject.
func asksToWork(r *task.Request, subject *expr.Node) bool {
	const fewWords = 8
	if subject.IsNumeral() || len(r.Maths) == 2 && !subject.HasKind(expr.Var) {
		return r.Strange == 0 || len(r.Maths) == 2 && r.Strange == 1
	}
	return r.Strange == 0 || r.Strange <= fewWords && r.Says(task.Commands...)
}

// keepsPowers reports whether an answer like 6^9 is wanted, or is all that could be expected.
func keepsPowers(r *task.Request, subject *expr.Node) bool {
	if r.Says("evaluate") || r.HasWord("value", "number", "what", "what's", "whats") || len(r.Words) == 0 {
		return false
	}
	const manyBits = 30
	v, err := algebra.Value(subject)
	huge := err == nil && max(v.Num().BitLen(), v.Denom().BitLen()) > manyBits
	return subject.Has(arithmetic.FollowsPowerLaw) || huge && subject.Kind == expr.Pow && arithmetic.IsFraction(subject.Args[0])
}

// Stage puts in the given values, if there are any, and simplifies.
func Stage(start *expr.Node, given map[string]*expr.Node, assume algebra.Assume) task.Stage {
	unfilled := func(line *expr.Node) bool {
		return line.Has(func(n *expr.Node) bool { return n.Kind == expr.Var && given[n.Name] != nil })
	}
	return task.Stage{
		Start: start, Given: given, Assume: assume,
		Next: func(line *expr.Node) (step.Step, bool) {
			if !unfilled(line) {
				return Next(line, assume)
			}
			s := step.Change(substitute, line, line.Substitute(given))
			s.Words = map[string]string{"given": inWords(given)}
			return s, true
		},
		Finished: func(line *expr.Node) bool {
			if size, _ := line.WithoutMinus(); size.Kind == expr.Percent && size.IsNumeral() {
				return isAllPercents(start)
			}
			return !unfilled(line) && (Finished(line, assume) || polynomial.IsOneFraction(line) && !expr.Equal(line, start))
		},
	}
}

// Next is the next step in simplifying n.
func Next(n *expr.Node, _ algebra.Assume) (step.Step, bool) {
	return polynomial.Next(n)
}

// Finished reports whether n is in its simplest form.
func Finished(n *expr.Node, _ algebra.Assume) bool {
	return polynomial.Finished(n)
}

func isAllPercents(n *expr.Node) bool {
	return !slices.ContainsFunc(n.Terms(), func(t expr.Term) bool { return t.Node.Kind != expr.Percent })
}

func inWords(given map[string]*expr.Node) string {
	var each []string
	for _, letter := range slices.Sorted(maps.Keys(given)) {
		each = append(each, step.Dollars(expr.Relate(expr.Letter(letter), expr.Eq, given[letter])))
	}
	return strings.Join(each, " and ")
}
