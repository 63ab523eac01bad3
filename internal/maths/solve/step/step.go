// Package step is one line of a teacher's working: what changes, how to ask a
// learner for it, and the faulty rules that they might follow instead.
package step

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/algebra"
	"meno/internal/maths/expr"
)

// Step takes one line to the next, and knows how to ask a learner for it.
// Everything it says is plain text with $LaTeX$, and leaves out After.
type Step struct {
	Rule *Rule
	// Focus is the part that changes, and Result what it becomes.
	Focus, Result *expr.Node
	// Put gives the whole line with any such result in place.
	Put func(*expr.Node) *expr.Node
	// A, B and C fill the wording's {a}, {b} and {c}. Words fills any other {name} with text.
	A, B, C *expr.Node
	Words   map[string]string
	// Preface is said before the first question, to tell how the problem has been read.
	Preface string

	// Move is what is done to both sides, if that is the step.
	Move *Move
	// Accepts recognises an answer to the first question that is not yet the
	// result, such as a common denominator.
	Accepts func(*expr.Node) bool
	// Choice is set when the learner is first asked which calculation comes first.
	Choice bool
	// ByOperand lets A and B be rewritten one at a time.
	ByOperand bool
	// Effort is the step's weight, if above one. It makes part of the step count as progress.
	Effort int
	// Working shows the calculation inside the step, result and all, for a worked example.
	Working func() string
	// Slips lists what faulty rules would make of Focus.
	Slips func() []Slip

	// The rest is filled in when the step is placed in a problem.
	Before, After *expr.Node
	Stage         int
	Letter        string
	// Named is set once the first question has been answered.
	Named bool
}

// Change starts a step that rewrites focus, whose first and last parts become
// A and B. Inside widens it to the whole line.
func Change(rule *Rule, focus, result *expr.Node) Step {
	s := Step{Rule: rule, Focus: focus, Result: result, Put: func(n *expr.Node) *expr.Node { return n }}
	if len(focus.Args) > 0 {
		s.A, s.B = focus.Args[0], focus.Args[len(focus.Args)-1]
	}
	return s
}

// Inside widens a step on part to one on whole, which holds that very node.
func (s Step) Inside(whole, part *expr.Node) Step {
	inner := s.Put
	s.Put = func(n *expr.Node) *expr.Node { return whole.Replace(part, inner(n)) }
	return s
}

// On places a step on a line.
func (s Step) On(line *expr.Node, letter string) Step {
	s.Before, s.After, s.Letter = line, s.Put(s.Result), letter
	return s
}

// Numbers makes an Accepts that looks only at plain numbers.
func Numbers(accepts func(*big.Rat) bool) func(*expr.Node) bool {
	return func(n *expr.Node) bool {
		if !n.IsNumeral() {
			return false
		}
		v, err := algebra.Value(n)
		return err == nil && accepts(v)
	}
}

// Name names the rule, as "undo-addition".
func (s Step) Name() string { return s.Rule.Name }

// Skill names what the learner is being asked to show.
func (s Step) Skill() string { return s.asking().Field("skill") }

// Action says what the step does, as "Subtract $5$ from both sides".
func (s Step) Action() string { return s.fill(s.Rule.Field("action")) }

// Question asks for one thing that leads toward After.
func (s Step) Question() string {
	if s.Named {
		return s.fill(cmp.Or(s.Rule.Field("carry"), s.Rule.Field("ask")))
	}
	return strings.TrimSpace(s.Preface + " " + s.fill(s.asking().Field("ask")))
}

// Again asks for the same thing as Question in other words.
func (s Step) Again() string {
	if s.Named && s.AsksTwice() {
		return s.fill(cmp.Or(s.Rule.Field("carry again"), s.Rule.Field("carry")))
	}
	return s.fill(s.asking().Field("again"))
}

// AsksTwice reports whether the step asks what to do before it asks for the result.
func (s Step) AsksTwice() bool { return s.Rule.Field("carry") != "" }

// Nudge is the lightest hint.
func (s Step) Nudge() string { return s.fill(s.asking().Field("nudge")) }

// Method says how such a step is done.
func (s Step) Method() string { return s.fill(s.asking().Field("method")) }

// Aside is the step's Working, or empty.
func (s Step) Aside() string {
	if s.Working == nil {
		return ""
	}
	return s.Working()
}

// Worked is the step as a line of a worked example. Unlike the rest, it gives the result.
func (s Step) Worked() string {
	after := "$" + strings.TrimSpace(s.After.LaTeX()) + "$"
	switch aside := s.Aside(); {
	case aside == "":
		return s.Action() + ": " + after
	case s.After.IsNumeral():
		return s.Action() + ": " + aside
	default:
		return s.Action() + ": " + aside + ", which gives " + after
	}
}

var orderOfOperations = wording.Rule("order-of-operations")

func (s Step) asking() *Rule {
	if s.Choice {
		return orderOfOperations
	}
	return s.Rule
}

// IsNamedBy reports whether any of the words answers the first question, as "multiply" may.
func (s Step) IsNamedBy(words []string) bool {
	keywords := strings.Fields(s.Rule.Field("keywords"))
	if s.Choice && s.Focus.Bracketed {
		keywords = append(keywords, strings.Fields(orderOfOperations.Field("keywords"))...)
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(keywords, func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

// IsMisnamedBy reports whether the words hold a known wrong answer to the first question, as "run over rise" is.
func (s Step) IsMisnamedBy(words []string) bool {
	wrong := s.Rule.Field("misnamed")
	return wrong != "" && strings.Contains(strings.Join(words, " "), wrong)
}

// AsksForFormula reports whether the step begins by asking which formula to use.
func (s Step) AsksForFormula() bool {
	return strings.Contains(strings.ToLower(s.Rule.Field("ask")), "which formula")
}

// fill leaves a text's own $LaTeX$ alone, braces and all.
func (s Step) fill(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "{$")
		if i < 0 {
			return out.String() + text
		}
		closing := "}"
		if text[i] == '$' {
			closing = "$"
		}
		inner, rest, _ := strings.Cut(text[i+1:], closing)
		out.WriteString(text[:i])
		if value, ok := s.filling(inner); ok && closing == "}" {
			out.WriteString(value)
		} else {
			out.WriteString(text[i : len(text)-len(rest)])
		}
		text = rest
	}
}

func (s Step) filling(name string) (string, bool) {
	if words, ok := s.Words[name]; ok {
		return words, true
	}
	switch name {
	case "x":
		return Dollars(expr.Letter(s.Letter)), s.Letter != ""
	case "move":
		if s.Move == nil {
			return "", false
		}
		return s.Move.instruction(), true
	case "equation":
		if s.Before.Has(func(n *expr.Node) bool { return n.Kind == expr.Relation && !n.IsEquation() }) {
			return "inequality", true
		}
		return "equation", true
	}
	n := map[string]*expr.Node{"line": s.Before, "part": SpelledOut(s.Focus), "a": s.A, "b": cmp.Or(s.B, s.A), "c": s.C}[name]
	if n == nil {
		return "", false
	}
	return Dollars(n), true
}
