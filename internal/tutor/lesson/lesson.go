// Package lesson is the tutor's policy: from where a learner stands and what
// they wrote, it decides the verdict, the hint that is due and what to ask
// next. It does no I/O, and its replies are complete without a model.
package lesson

import (
	"math/rand/v2"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/tutor/key"
)

// Status is how a problem stands.
type Status string

// The statuses.
const (
	Open        Status = "open"
	Solved      Status = "solved"
	Finished    Status = "finished" // at its end, but with a set-up or an argument that code could not check
	SetAside    Status = "set_aside"
	Unsupported Status = "unsupported"
	Choosing    Status = "choosing" // the text holds several problems
)

// State is all that a lesson remembers between turns. It is stored as JSON,
// so its fields keep their names. It never holds the answer.
type State struct {
	Status        Status `json:"status"`
	Streak        int    `json:"streak,omitempty"`
	HelpRequested bool   `json:"help_requested,omitempty"`
	Story         *Story `json:"story,omitempty"`
	// Route is set, with Story, for a problem that is worked from a key.
	Route *Route `json:"route,omitempty"`
	// Choices are the problems that came together, and Picked counts from 1 to this one.
	Choices []string `json:"choices,omitempty"`
	Picked  int      `json:"picked,omitempty"`
	Working
	Ladder
}

// Working is the learner's way through one problem, or one calculation of a story.
type Working struct {
	// Lines are the valid lines so far, as typed maths. The last is the latest.
	Lines []string `json:"lines,omitempty"`
	// Stage counts the problem's stages that are finished.
	Stage int        `json:"stage,omitempty"`
	Plan  solve.Plan `json:"plan,omitzero"`
	// Found lists the parts of the answer given so far, as typed maths.
	Found string `json:"found,omitempty"`
	// Best is the least effort that has been left after any line.
	Best int `json:"best,omitempty"`
	// Chose is set once saying what to do has counted as progress from the best line.
	Chose bool `json:"chose,omitempty"`
	// Guesses counts wrong answers given with no working in between.
	Guesses int `json:"guesses,omitempty"`
	// Results are what the learner's true side calculations came to.
	Results []string `json:"results,omitempty"`
}

// Move is what the tutor does with one message.
type Move struct {
	Verdict  solve.Verdict
	Progress bool
	// Mistake names the faulty rule behind a wrong line, if one is known.
	Mistake string
	// Reply is the engine's own wording, and Question the question that ends it, if any.
	Reply, Question string
	// Hint is the level of the hint in Reply, or 0. HintText is shown whoever words the rest.
	Hint     int
	HintText string
	// Wordable says that a model may put Reply in its own words.
	Wordable bool
	// Opens is the text of another problem to open: an easier one, or one like this.
	Opens string
	// Skill and Outcome are the evidence of the turn, if there is any.
	Skill   string
	Outcome Outcome
	// Judged is set when the verdict is a model's.
	Judged bool
	// OffTopic is set for chat that has nothing to do with the problem.
	OffTopic bool
	// AsksTeacher is set each time that the learner does.
	AsksTeacher bool
	Flag        Flag

	said string
	// aimed is the question that goes with Mistake, if it has one.
	aimed string
}

// Outcome is what a turn shows of a skill.
type Outcome string

// The outcomes.
const (
	Right Outcome = "right"
	Wrong Outcome = "wrong"
	Stuck Outcome = "stuck"
)

// Lesson is one learner's conversation about one problem.
type Lesson struct {
	State
	// Adviser is nil with no model.
	Adviser Adviser
	text    string
	key     *key.Key
	limits  expr.Limits
	// problem is what is being worked: the problem itself, or a story's
	// calculation, which is nil until the learner has written one.
	problem *solve.Problem
	random  *rand.Rand
}

// Over reports whether the problem takes no more turns.
func (s State) Over() bool { return s.Status != Open && s.Status != SetAside && s.Status != Choosing }

// IsStuck reports whether the learner has needed a hint on this step, and has made no progress since.
func (s State) IsStuck() bool {
	return !s.Over() && (s.Stuck >= patience || s.Hint > 0 || s.Offered > 0)
}

// Unchecked reports whether the problem's set-up or reasoning is beyond what code has checked.
func (s State) Unchecked() bool {
	return s.Story != nil && (s.Route == nil || s.Route.Argument || s.Route.Doubted && s.Status != Solved)
}

// Earned reports whether the learner has reached the answer, and so may be shown how it is found.
func (s State) Earned() bool {
	return s.Status == Solved || s.Status == Finished && s.Route != nil && s.Route.Argument && !s.Route.Skipped
}

// Key is what the lesson follows, or nil. It is secret, and a turn may replace it.
func (l *Lesson) Key() *key.Key { return l.key }

// Worked is the engine's own working of the whole problem, or nil. It is secret.
func (l *Lesson) Worked() *solve.Problem {
	if l.Story != nil {
		return nil
	}
	return l.problem
}

// Basis is what the problem's key rests on, or empty if it has none.
func (l *Lesson) Basis() key.Basis {
	switch {
	case l.key != nil:
		return l.key.Basis
	case l.Worked() != nil:
		return key.Proved
	default:
		return ""
	}
}

// NeedsFormula reports whether the learner is asked to name a formula.
func (l *Lesson) NeedsFormula() bool {
	return l.key != nil && l.key.Formula != "" || l.Worked() != nil && l.problem.NeedsFormula()
}

// Task names the kind of problem, or is empty for one that is unsupported.
func (l *Lesson) Task() string {
	switch {
	case l.key != nil && l.key.Argument:
		return "argument"
	case l.Story != nil:
		return "story"
	case l.problem != nil:
		return string(l.problem.Task)
	default:
		return ""
	}
}

// Take plays one turn, and changes the state. Randomness picks wordings and examples.
func (l *Lesson) Take(text string, random *rand.Rand) Move {
	l.random, l.Status = random, Open
	if move, ok := l.choose(text); ok {
		return move
	}
	var move Move
	switch kindness := comfort(text); {
	case kindness != "" && !strings.Contains(text, "="): // a line of working is still marked
		move = Move{Verdict: solve.Talk, Reply: kindness}
	case l.Story == nil:
		move = l.mark(text)
	case l.key == nil:
		// With no key to guard, a model could hand over a story's answer unnoticed.
		move = l.coach(text)
		move.Wordable = false
	case l.key.Argument:
		move = l.argue(text)
	default:
		move = l.follow(text)
	}
	move.said = text
	return move
}

// Line is the learner's latest valid line, or nil if they have written none.
func (s State) Line(limits expr.Limits) *expr.Node {
	if len(s.Lines) == 0 {
		return nil
	}
	spans := expr.Scan(s.Lines[len(s.Lines)-1], limits).Spans
	if len(spans) == 1 && spans[0].Node != nil && spans[0].Node.Kind == expr.Words {
		return spans[0].Node
	}
	line, _ := expr.Parse(s.Lines[len(s.Lines)-1], limits) // nil if the limits have since been lowered
	return line
}

func (l *Lesson) work(problem *solve.Problem) {
	l.problem, l.Working, l.Ladder = problem, Working{Best: problem.Effort(problem.Beginning())}, Ladder{}
}

func (l *Lesson) position() solve.Position {
	at := l.problem.Beginning()
	if len(l.Lines) > 0 {
		at = l.problem.Restore(l.Stage, l.Lines[len(l.Lines)-1])
	}
	at.Plan, at.Found = l.Plan, l.problem.Parse(l.Found)
	return at
}

func (l *Lesson) step() step.Step { return l.problem.Next(l.position()) }
