package lesson

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/key"
)

// Route is a learner's way through a key's steps. Their calculations are the Story's.
type Route struct {
	Argument bool `json:"argument,omitempty"`
	// Skill is what setting a step up is evidence of. Only word problems have one.
	Skill string `json:"skill,omitempty"`
	// Reached lists the steps that are done, by index.
	Reached []int `json:"reached,omitempty"`
	// Lines are the learner's true calculations, as typed maths, and an argument's accepted statements.
	Lines []string `json:"lines,omitempty"`
	// PastFormula is set once the key's formula has been named, told or done without.
	PastFormula bool `json:"past_formula,omitempty"`
	// SetUp is set once writing the current step's calculation has counted as progress.
	SetUp bool `json:"set_up,omitempty"`
	// Guesses and Strays count wrong values, and calculations of no step, since a step was last reached.
	Guesses int `json:"guesses,omitempty"`
	Strays  int `json:"strays,omitempty"`
	// Own is the latest result of sound working that the key does not have.
	Own string `json:"own,omitempty"`
	// Disputes counts the times that the learner has stood by such working.
	Disputes int `json:"disputes,omitempty"`
	// Doubted is set once the tutor has stopped insisting, and lets the learner finish unchecked.
	Doubted bool `json:"doubted,omitempty"`
	// Restated is set once the learner has been asked whether Own is their answer.
	Restated bool `json:"restated,omitempty"`
	// Skipped is set if an argument's latest step was passed over, and not made.
	Skipped bool `json:"skipped,omitempty"`
	// Ladder keeps the step's hints while a calculation has its own.
	Ladder Ladder `json:"ladder,omitzero"`
}

// judgedStrays is how many calculations of the learner's own are held against the key,
// so that building one number after another cannot find the answer.
const judgedStrays = 8

// current is the step to ask for: the first open one after the furthest reached, or else a part of the answer that was passed over.
func (l *Lesson) current() int {
	if next := slices.Max(append([]int{-1}, l.Route.Reached...)) + 1; next < len(l.key.Steps) {
		return next
	}
	for _, part := range l.key.Parts(l.limits) {
		if !slices.Contains(l.Route.Reached, part) {
			return part
		}
	}
	return len(l.key.Steps) - 1
}

// stepGiving finds an open step that has a value for its result, trying the current one first. It gives -1 for none.
func (l *Lesson) stepGiving(value *expr.Node) int {
	for offset := range l.key.Steps {
		i := (l.current() + offset) % len(l.key.Steps)
		if !slices.Contains(l.Route.Reached, i) && l.key.Steps[i].Gives(value, l.limits) {
			return i
		}
	}
	return -1
}

func (l *Lesson) asksFormula() bool { return l.key.Formula != "" && !l.Route.PastFormula }

func (l *Lesson) routeQuestion() string {
	if l.asksFormula() {
		return "Which formula will you need here?"
	}
	if q := l.fromKey(l.key.Steps[l.current()].Question); strings.Count(q, "?") == 1 && strings.HasSuffix(q, "?") {
		return q
	}
	switch first := len(l.Route.Reached) == 0; {
	case l.key.Argument && first:
		return "What do you know for certain, to start from?"
	case l.key.Argument:
		return "What follows from that?"
	case first:
		return "What can you work out first?"
	default:
		return "What can you work out next?"
	}
}

// follow plays a turn of a problem whose key is made of calculations.
func (l *Lesson) follow(text string) Move {
	talk, intent := Move{Verdict: solve.Talk, Wordable: true}, intentOf(text)
	if intent == wantsRestart {
		l.closeCalculation()
		return asking(talk, "All right.", l.routeQuestion())
	}
	text = key.WithoutUnits(text)
	if l.problem != nil && !l.changesCalculation(text) && !l.leapsToAnswer(text) {
		return l.mark(text)
	}
	l.closeCalculation()
	if l.asksFormula() {
		text = l.key.FormulaInLetters(text)
	}
	reading := key.Hear(l.text, text, l.limits)
	calculations, values, err := sortMaths(reading)
	if implied := key.Implied(values); len(calculations) == 0 && len(implied) > 0 && l.isSound(implied[0].Args[0]) {
		calculations = implied
	}
	switch {
	case err != nil:
		return asking(Move{Verdict: solve.Unreadable, Wordable: true}, say("I couldn't read that.", err.Sentence), l.routeQuestion())
	case l.asksFormula() && offersFormula(intent, calculations, values):
		return l.nameFormula(text, calculations)
	case len(calculations) > 0:
		return l.calculateOnRoute(calculations, reading)
	case len(values) > 0 && isAValue(reading, intent):
		return l.state(values, reading)
	case l.Route.Own != "" && (intent == isDone || intent == insists || intent == agrees && l.Route.Restated):
		return l.dispute()
	}
	lead, isStuck := l.reassure(intent, text, &talk)
	if intent == chats && !talk.OffTopic && len(values) > 0 {
		lead = "I only mark what you give as your own working."
	}
	if !isStuck {
		return asking(talk, lead, l.routeQuestion())
	}
	talk.Skill, talk.Outcome = l.Route.Skill, Stuck
	return l.stuckOnRoute(talk, lead)
}

// leapsToAnswer lets the whole problem's answer be given in the middle of a calculation.
func (l *Lesson) leapsToAnswer(text string) bool {
	j := l.problem.Judge(l.position(), text)
	if j.Verdict != solve.Wrong || j.Form != solve.Guess || j.Claim == nil || l.Route.Guesses >= judgedGuesses {
		return false
	}
	if l.key.Steps[len(l.key.Steps)-1].Gives(j.Claim, l.limits) {
		return true
	}
	l.Route.Guesses++
	return false
}

// isKnown reports whether a number is the story's, or has been worked out.
func (l *Lesson) isKnown(n *expr.Node) bool { return l.inStory(n) || l.isResultOfStory(n) }

func (l *Lesson) isResultOfStory(n *expr.Node) bool { return key.Among(l.results(), n) }

// reaches marks the step that a value is the result of, or all of them for the whole answer.
func (l *Lesson) reaches(value *expr.Node) bool {
	steps := []int{l.stepGiving(value)}
	if steps[0] < 0 {
		if !key.Matches(key.Value(l.key.Answer, l.limits), value) {
			return false
		}
		steps = l.key.Parts(l.limits)
	}
	l.reach(steps...)
	l.keepResult(value)
	return true
}

func (l *Lesson) reach(steps ...int) {
	r := l.Route
	r.Reached = append(r.Reached, steps...)
	*r, l.Ladder = Route{Argument: r.Argument, Skill: r.Skill, Reached: r.Reached, Lines: r.Lines, PastFormula: true}, Ladder{}
}

// onward answers a step that has been reached, with the next question or the end.
func (l *Lesson) onward(move Move, value *expr.Node) Move {
	if slices.ContainsFunc(l.key.Parts(l.limits), func(part int) bool { return !slices.Contains(l.Route.Reached, part) }) {
		move.Verdict = solve.Valid
		return asking(move, l.pick("Yes, ", "That's right, ", "Good, ")+l.written(value)+".", l.routeQuestion())
	}
	move.Verdict, l.Status = solve.Correct, Solved
	return l.celebrate(move, value)
}
