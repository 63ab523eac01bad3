package solve

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"meno/internal/maths/expr"
)

// Step takes one line to the next, and knows how to ask a learner for it.
// Everything it says is plain text with $LaTeX$, and leaves out After.
type Step struct {
	Before, After *expr.Node

	rule *wording
	// focus is the part that changes, result what it becomes, and put gives the
	// whole line with any such result in place.
	focus, result *expr.Node
	put           func(*expr.Node) *expr.Node
	a, b          *expr.Node // for the wording
	letter        string
	given         string

	move    *move                 // what is done to both sides
	accepts func(v *big.Rat) bool // numbers that answer the first question
	choice  bool                  // the learner is first asked which part comes first
	named   bool                  // the first question has been answered
	effort  int
	aside   func() string
	slips   func() []slip
}

// change starts a step that rewrites focus. Callers widen it to the whole line.
func change(rule *wording, focus, result *expr.Node) Step {
	s := Step{rule: rule, focus: focus, result: result, put: func(n *expr.Node) *expr.Node { return n }}
	if len(focus.Args) > 0 {
		s.a, s.b = focus.Args[0], focus.Args[len(focus.Args)-1]
	}
	return s
}

// inside widens a step on part to one on whole.
func (s Step) inside(whole, part *expr.Node) Step {
	inner := s.put
	s.put = func(n *expr.Node) *expr.Node { return whole.Replace(part, inner(n)) }
	return s
}

func (s Step) on(line *expr.Node, letter string) Step {
	s.Before, s.After, s.letter = line, s.put(s.result), letter
	return s
}

// Name names the rule, as "undo-addition".
func (s Step) Name() string { return s.rule.name }

// Skill names what the learner is being asked to show.
func (s Step) Skill() string { return s.asking().fields["skill"] }

// Action says what the step does, as "Subtract $5$ from both sides".
func (s Step) Action() string { return s.fill(s.rule.fields["action"]) }

// Question asks for one thing that leads toward After.
func (s Step) Question() string {
	if s.named {
		return s.fill(cmp.Or(s.rule.fields["carry"], s.rule.fields["ask"]))
	}
	return s.fill(s.asking().fields["ask"])
}

// Again asks for the same thing as Question in other words.
func (s Step) Again() string {
	if s.named && s.rule.fields["carry"] != "" {
		return s.fill(cmp.Or(s.rule.fields["carry again"], s.rule.fields["carry"]))
	}
	return s.fill(s.asking().fields["again"])
}

// Nudge is the lightest hint.
func (s Step) Nudge() string { return s.fill(s.asking().fields["nudge"]) }

// Method says how such a step is done.
func (s Step) Method() string { return s.fill(s.asking().fields["method"]) }

// Aside shows the calculation inside the step, result and all, or is empty.
func (s Step) Aside() string {
	if s.aside == nil {
		return ""
	}
	return s.aside()
}

// Focus is the part of Before that the step works on.
func (s Step) Focus() *expr.Node { return s.focus }

var orderOfOperations = worded("order-of-operations")

func (s Step) asking() *wording {
	if s.choice {
		return orderOfOperations
	}
	return s.rule
}

// isNamedBy reports whether any of the words answers the first question, as "multiply" may.
func (s Step) isNamedBy(words []string) bool {
	keywords := strings.Fields(s.rule.fields["keywords"])
	if s.choice && s.focus.Bracketed {
		keywords = append(keywords, strings.Fields(orderOfOperations.fields["keywords"])...)
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(keywords, func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

func (s Step) fill(text string) string {
	pairs := []string{"{line}", dollars(s.Before), "{part}", dollars(spelledOut(s.focus)), "{x}", "$" + s.letter + "$", "{given}", s.given}
	if s.a != nil {
		pairs = append(pairs, "{a}", dollars(s.a), "{b}", dollars(cmp.Or(s.b, s.a)))
	}
	if s.move != nil {
		pairs = append(pairs, "{move}", s.move.instruction())
	}
	kind := "equation"
	if !s.Before.IsEquation() {
		kind = "inequality"
	}
	return strings.NewReplacer(append(pairs, "{equation}", kind)...).Replace(text)
}

// spelledOut shows 4(3) as 4 × 3, which is easier to read in a question.
func spelledOut(n *expr.Node) *expr.Node {
	if n.Kind == expr.Mul && n.Style == expr.Implicit && !n.HasKind(expr.Var) {
		return expr.New(expr.Mul, n.Args...)
	}
	return n
}

func dollars(n *expr.Node) string {
	return "$" + strings.TrimSpace(n.LaTeX()) + "$"
}
