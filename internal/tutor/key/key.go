// Package key owns the answer and steps of a problem that the engine cannot work by
// itself. A model or a teacher writes them, and the engine recomputes what it can.
// A key is secret: no type that a learner is sent holds one.
package key

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/expr"
)

// Basis is what a key rests on. It is stored.
type Basis string

// The bases, from the surest.
const (
	Proved  Basis = "proved"             // the engine worked the whole problem, so no Key is kept
	Checked Basis = "arithmetic_checked" // a model set it up, and the engine recomputed every step
	Model   Basis = "model"              // some of it is only a model's word
	Teacher Basis = "teacher"            // it came with the problem
)

// Key is a way to a problem's answer. It is stored as JSON, so its fields keep their names.
type Key struct {
	Basis Basis `json:"basis"`
	// Argument is set for a proof or a puzzle, whose results are statements in words.
	Argument bool `json:"argument,omitempty"`
	// Formula is one that the learner must call to mind, as typed maths.
	Formula string `json:"formula,omitempty"`
	// Steps is never empty.
	Steps  []Step `json:"steps"`
	Answer string `json:"answer"`
}

// Step is one thing to find. Only Result is always set, and outside an argument it is typed maths.
type Step struct {
	// Question and Hint are their writer's words, so they must pass the guard before they are shown.
	Question string `json:"question,omitempty"`
	Hint     string `json:"hint,omitempty"`
	// Expression is a calculation or an equation, as typed maths, that the engine agrees gives Result.
	Expression string `json:"expression,omitempty"`
	Result     string `json:"result"`
}

// mostSteps bounds the work of checking a key.
const mostSteps = 12

// Gives reports whether a value is what the step comes to, either as written or before rounding.
func (s Step) Gives(value *expr.Node, limits expr.Limits) bool {
	if Matches(Value(s.Result, limits), value) {
		return true
	}
	if !strings.Contains(s.Result, ".") {
		return false
	}
	work := Work(s.Expression, limits)
	return work != nil && Matches(work.Answer(), value)
}

// isArgued reports whether a problem's answer is a statement, which only a reader can judge.
func isArgued(problem, answer string, limits expr.Limits) bool {
	value := Value(answer, limits)
	return value == nil || value.Kind == expr.Words || value.Kind == expr.Var || IsProof(problem)
}

// IsProof reports whether a problem asks for reasons, so that stating its conclusion does not answer it.
func IsProof(problem string) bool { return asksForProof().MatchString(problem) }

var asksForProof = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[.,:;\n]|\bhence|\band)\s*(prove|show that|explain why|justify)\b`)
})

// Parts lists the steps whose results make up the answer. There are several if the problem asks for several things.
func (k *Key) Parts(limits expr.Limits) []int {
	last := len(k.Steps) - 1
	answer := Value(k.Answer, limits)
	if k.Argument || answer == nil || k.Steps[last].Gives(answer, limits) {
		return []int{last}
	}
	var parts []int
	for _, item := range answer.Items() {
		for i, s := range slices.Backward(k.Steps) {
			if !slices.Contains(parts, i) && s.Gives(item, limits) {
				parts = append(parts, i)
				break
			}
		}
	}
	if len(parts) < len(answer.Items()) || !slices.Contains(parts, last) {
		return nil
	}
	slices.Sort(parts)
	return parts
}
