package tutor

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve/step"
	"meno/internal/tutor/recap"
)

// The advice is the same whatever is being asked, so it can point to no option.
const (
	adviceOnWorking  = "Look back at your working. For each line, ask yourself what changed, and why that was allowed. Then try each option in the same way."
	adviceOnStory    = "Tell the story in your own words, or draw it. Ask yourself what happens first and what happens next, and roughly how big the answer should be."
	adviceOnArgument = "Read your argument again, and ask yourself why each step follows from the last. Then test each option on a small example."
	adviceOnTransfer = "Look back at how you began your own problem, and see whether the same start works here."
)

// help is what may be said while a check is open. A model is told no more.
type help struct {
	// problem is empty while to explain it would answer an open question.
	problem string
	notes   string
}

func (h help) known() string { return h.problem + "\n" + h.notes }

// help gives advice, and recalls what is already on the learner's screen unless that bears on an open
// question. It never reads the key or the engine's steps, so it has no step that the learner has not seen.
func (t *Tutor) help(p problem, c check) help {
	advice := adviceOnWorking
	switch {
	case c.hasTransfer():
		advice = adviceOnTransfer
	case p.key != nil && p.key.Argument:
		return help{notes: adviceOnArgument}
	case p.key != nil: // the questions are on this very story, with at most a number changed
		return help{notes: adviceOnStory}
	case c.quiz.ID == "":
		return help{notes: advice}
	}
	bears := func(text string) bool { return recap.Touches(text, c.quiz.Open(), t.limits) }
	notes := []string{advice}
	if lines := slices.DeleteFunc(t.linesReached(p), bears); len(lines) > 0 {
		notes = append(notes, "You got to "+strings.Join(lines, ", then ")+".")
	}
	if answered := c.quiz.Score().Answered; answered > 0 {
		if why := c.quiz.Questions[answered-1].Why; !bears(why) {
			notes = append(notes, "From the last question: "+why)
		}
	}
	return help{problem: p.text, notes: strings.Join(notes, "\n")}
}

// linesReached lists the last few lines of the learner's own working.
func (t *Tutor) linesReached(p problem) []string {
	const most = 6
	typed := p.state.Lines
	if p.state.Route != nil {
		typed = p.state.Route.Lines
	}
	var lines []string
	for _, text := range typed[max(0, len(typed)-most):] {
		if line, err := expr.Parse(text, t.limits); err == nil {
			lines = append(lines, step.Dollars(line))
		}
	}
	return lines
}
