// Package lesson is the tutor's policy: from where a learner stands and what
// they wrote, it decides the verdict, the hint that is due and what to ask
// next. It does no I/O, and its replies are complete without a model.
package lesson

import (
	"errors"
	"math/rand/v2"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
)

// Status is how a problem stands.
type Status string

// The statuses. Only Open and SetAside problems take turns.
const (
	Open        Status = "open"
	Solved      Status = "solved"
	Finished    Status = "finished" // a word problem: its calculations are checked, its set-up is not
	SetAside    Status = "set_aside"
	Unsupported Status = "unsupported"
)

// State is all that a lesson remembers between turns. It is stored as JSON,
// so its fields keep their names. It never holds the answer.
type State struct {
	Status        Status `json:"status"`
	Streak        int    `json:"streak,omitempty"`
	HelpRequested bool   `json:"help_requested,omitempty"`
	Story         *Story `json:"story,omitempty"`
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
	text   string
	limits expr.Limits
	// problem is what is being worked: the problem itself, or a story's
	// calculation, which is nil until the learner has written one.
	problem *solve.Problem
	random  *rand.Rand
}

// Start opens a lesson, and returns the tutor's first message. It fails, with
// a *solve.RefusalError, only for text that the learner should mend and send again.
func Start(text string, limits expr.Limits) (*Lesson, string, error) {
	l := &Lesson{State: State{Status: Open}, text: text, limits: limits}
	problem, err := solve.Read(text, limits)
	refusal, refused := errors.AsType[*solve.RefusalError](err)
	switch {
	case !refused:
		l.work(problem)
		return l, say("Let's work it out together, a step at a time.", l.step().Question()), nil
	case refusal.Reason == solve.Story:
		l.Story = &Story{Stage: stageGoal}
		return l, say(storyOpening, stages[stageGoal].question), nil
	case refusal.Reason == solve.Beyond:
		l.Status = Unsupported
		return l, refusal.Sentence, nil
	default:
		return nil, "", refusal
	}
}

// Resume picks a lesson up from its stored state.
func Resume(text string, state State, limits expr.Limits) (*Lesson, error) {
	l := &Lesson{State: state, text: text, limits: limits}
	if state.Story != nil {
		if text = state.Story.Calculation; text == "" {
			return l, nil
		}
	}
	var err error
	l.problem, err = solve.Read(text, limits)
	return l, err
}

// Over reports whether the problem takes no more turns.
func (s State) Over() bool { return s.Status != Open && s.Status != SetAside }

// Task names the kind of problem, or is empty for one that is unsupported.
func (l *Lesson) Task() string {
	switch {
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
	if l.Story == nil {
		move := l.mark(text)
		move.said = text
		return move
	}
	// With no key to guard, a model could hand over a story's answer unnoticed.
	move := l.coach(text)
	move.Wordable = false
	return move
}

// Guard checks replies against the problem as it now stands.
func (l *Lesson) Guard() *guard.Guard {
	text := l.text
	if l.Story != nil {
		text = l.Story.Calculation
	}
	return guard.New(guard.Lesson{Problem: text, Worked: l.problem, Lines: l.Lines, Limits: l.limits})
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
