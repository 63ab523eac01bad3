// Package system solves equations that have more than one letter: systems of
// them, and formulas that are to be solved for one letter.
package system

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/equation"
	"meno/internal/maths/solve/step"
	"meno/internal/maths/solve/task"
)

var putValuesIn = wording.Rule("put-values-in-formula")

// Topic takes a system of two or three equations, or one equation in several letters.
var Topic = task.Topic{Build: build, Terms: `
augmented: augmented matrix
intersection: intersection | point of intersection | intersect
[plain]
system: system | simultaneous | simultaneously
substitution: substitution
elimination: elimination | gaussian | gauss | addition method
cramer: cramer | cramer's | cramers
graphing: graphing | graphically
ordered-pair: ordered pair | coordinate pair | ordered triple
other-letter: other variable
nonlinear method formula another
`}

func build(r *task.Request) *task.Task {
	const fewWords = 8
	if t := trial(r); t != nil {
		return t
	}
	if !r.AsksOnly("augmented", "intersection") || r.Strange > fewWords || r.Strange > 2 && !r.Says("solve") && r.For == "" {
		return nil
	}
	var equations []*expr.Node
	for _, n := range r.Nodes() {
		for _, item := range n.Items() {
			switch {
			case isPlainEquation(item):
				equations = append(equations, item)
			case item.Kind == expr.Tuple && len(item.Letters()) == len(item.Args): // "as (x, y)"
			case item.IsNumeral() && r.Mentions("system"): // "in two variables"
			default:
				return nil
			}
		}
	}
	if t := formula(r, equations); t != nil && (r.For != "" || len(equations) != 2 || !r.Says("solve")) {
		return t
	}
	return simultaneous(r, equations)
}

func simultaneous(r *task.Request, equations []*expr.Node) *task.Task {
	const mostLetters = 4
	all := expr.Point(equations...)
	letters := all.Letters()
	if len(letters) < 2 || len(letters) > mostLetters || !areEnough(r, equations, letters) || all.HasKind(expr.Apply) || r.Wants("sum", "difference", "product", "quotient") {
		return nil
	}
	method := ""
	switch {
	case r.Mentions("substitution"):
		method = "substitution"
	case r.Mentions("elimination", "matrix") || r.HasWord("addition"):
		method = "elimination"
	}
	t := &task.Task{Kind: task.Solve, Skill: "systems-of-two"}
	if len(letters) > 2 {
		t.Skill = "systems-of-three"
	} else if method != "" && !r.Mentions("matrix") {
		t.Skill = "systems-by-" + method
	}
	l, isLinear := newLinear(equations, method)
	if isLinear && l.solution[r.For] != nil && len(r.Letters) == 1 {
		l.only = r.For
	}
	switch {
	case r.Mentions("augmented") && !r.Says("solve"):
		if isLinear {
			t.Kind, t.Skill, t.Stages = task.Find, "row-operations", []task.Stage{l.augmented()}
		}
	case isLinear && r.Mentions("cramer") && l.solution != nil && len(equations) == len(letters):
		t.Stages = l.byCramer()
	case isLinear:
		t.Stages = []task.Stage{l.stage()}
	case len(letters) == 2 && len(equations) == 2:
		if c, ok := newCurves(equations, method); ok {
			t.Skill, t.Stages = "nonlinear-systems", []task.Stage{c.stage()}
		}
	}
	return t
}

// areEnough reports whether equations make a system. With more or fewer of them
// than letters they could be formulas, so the request must be just to solve them.
func areEnough(r *task.Request, equations []*expr.Node, letters []string) bool {
	const most = 3
	plainlySolve := r.Says("solve") && r.For == "" && r.Strange == 0 && len(r.Letters) == 0
	return len(equations) == len(letters) || plainlySolve && len(equations) > 1 && max(len(equations), len(letters)) <= most
}

// formula takes one equation in several letters, with values for any of them.
func formula(r *task.Request, equations []*expr.Node) *task.Task {
	given, rest, ok := r.Given()
	if !ok || len(rest) != 1 || !isPlainEquation(rest[0]) || len(given)+1 != len(equations) || r.Mentions("system", "intersection", "augmented") {
		return nil
	}
	subject := rest[0]
	if subject.Args[0].Kind == expr.Apply {
		return nil
	}
	if subject = subject.AsProducts(); len(subject.Letters()) < 2 {
		return nil
	}
	filled := subject.Substitute(given)
	letter := letterSought(r, filled.Letters())
	if letter == "" || len(filled.Letters())+len(given) != len(subject.Letters()) {
		return nil
	}
	stage, ok := Isolate(filled, letter)
	if len(filled.Letters()) == 1 {
		stage, ok = equation.Stage(filled, letter)
	}
	if !ok {
		return nil
	}
	if len(given) > 0 {
		s := step.Change(putValuesIn, subject, filled)
		s.A = progress{values: given}.node()
		stage = task.LeadInto(s, stage)
	}
	return &task.Task{Kind: task.Solve, Skill: "literal-equations", Stages: []task.Stage{stage}}
}

// letterSought finds which of the letters is asked for, or gives "".
func letterSought(r *task.Request, letters []string) string {
	if slices.Contains(letters, r.For) {
		return r.For
	}
	if len(letters) == 1 && r.For == "" && r.Says("solve", "find") {
		return letters[0]
	}
	if len(r.Letters) == 1 && r.For == "" && r.HasWord("for") && slices.Contains(letters, r.Letters[0]) {
		return r.Letters[0] // "for the principal, P"
	}
	// "a" may have been read as a word. "Make r the subject" and "write y in terms of x" have no "for".
	for i, word := range r.Words {
		cued := i > 0 && slices.Contains([]string{"for", "make", "isolate", "write", "express"}, r.Words[i-1])
		matches := slices.DeleteFunc(slices.Clone(letters), func(letter string) bool { return !strings.EqualFold(letter, word) })
		if j := slices.IndexFunc(matches, func(letter string) bool { return slices.Contains(r.Letters, letter) }); cued && j >= 0 {
			return matches[j]
		} else if cued && len(matches) > 0 && r.Words[i-1] == "for" {
			return matches[len(matches)-1]
		}
	}
	return ""
}
