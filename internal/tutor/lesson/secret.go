package lesson

import (
	"slices"
	"strings"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/tutor/key"
)

// Guards keep a lesson's answers back: the problem's, and that of a calculation inside it.
type Guards []*guard.Guard

// Check gives the first objection to a text.
func (guards Guards) Check(text string) guard.Finding {
	var confirms bool
	for _, g := range guards {
		found := g.Check(text)
		if found.Blocked {
			return found
		}
		confirms = confirms || found.Confirms
	}
	return guard.Finding{Confirms: confirms}
}

// Guard checks the engine's own texts against the lesson as it now stands.
func (l *Lesson) Guard() Guards { return l.guards(guard.Lesson{}) }

// guards fills in the lesson's part of what a guard is told.
func (l *Lesson) guards(with guard.Lesson) Guards {
	var guards Guards
	with.Limits = l.limits
	if l.key != nil {
		keyed := with
		keyed.Problem, keyed.Answer, keyed.Lines = l.text, l.key.Answer, slices.Concat(l.Story.Results, l.Route.Lines, l.Lines)
		guards = append(guards, guard.New(keyed))
	}
	if l.key == nil || l.problem != nil {
		with.Problem, with.Worked, with.Lines, with.Unproved = l.text, l.problem, l.Lines, false
		if l.Story != nil {
			with.Problem = l.Story.Calculation
		}
		guards = append(guards, guard.New(with))
	}
	return guards
}

// fromKey lets a text of the key's be shown, or gives "". Its writer knew the answer, so
// it may hold no number that the learner has yet to find, nor a statement still to be made.
func (l *Lesson) fromKey(text string) string {
	const longest = 300
	text = strings.Join(strings.Fields(Printable(text)), " ")
	if text == "" || len(text) > longest || l.guards(guard.Lesson{Unproved: true, Draft: l.constants()}).Check(text).Blocked {
		return ""
	}
	if l.key.Argument && slices.ContainsFunc(l.key.Steps[l.current():], func(s key.Step) bool { return l.states(text, s.Result) }) {
		return ""
	}
	return text
}

// constants lists the numbers that the current step may use without having found them.
func (l *Lesson) constants() string {
	if l.key.Argument {
		return "0, 1, 2, 3, 4, 90, 180, 360"
	}
	constants := []string{l.key.Formula}
	for _, n := range append(l.stepNumbers(), expr.Int(1)) { // as in "the cost of one pen"
		if !l.isAhead(n) {
			constants = append(constants, n.String())
		}
	}
	return strings.Join(constants, " ; ")
}

// isAhead reports whether a number is the result of a step that is still to be reached, and is not the problem's own.
func (l *Lesson) isAhead(n *expr.Node) bool {
	return l.stepGiving(n) >= 0 && !l.inStory(n)
}

// states reports whether a text makes a statement that the problem does not make itself.
func (l *Lesson) states(text, statement string) bool {
	const fewWords = 3
	statement = plainWords(statement)
	return len(strings.Fields(statement)) >= fewWords && strings.Contains(plainWords(text), statement) && !strings.Contains(plainWords(l.text), statement)
}
