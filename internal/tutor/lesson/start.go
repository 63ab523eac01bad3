package lesson

import (
	"errors"
	"fmt"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
)

// Start opens a lesson with the engine alone, and returns the tutor's first message. It
// fails, with a *solve.RefusalError, only for text that the learner should mend and send again.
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
	case refusal.Reason == solve.Malformed:
		return nil, "", refusal
	default:
		l.Status = Unsupported
		return l, refusal.Sentence, nil
	}
}

// StartKeyed opens a lesson that follows a key.
func StartKeyed(text string, k *key.Key, limits expr.Limits) (*Lesson, string) {
	l := &Lesson{text: text, key: k, limits: limits}
	l.State = State{Status: Open, Story: &Story{Stage: stageCalculation}, Route: &Route{Argument: k.Argument}}
	if category := l.Tags().Category; category == practice.Stories.ID {
		l.Route.Skill = category
	}
	lead := "Let's work it out together, a step at a time."
	if k.Argument {
		lead = "Let's reason it out together. My maths engine can't check an argument, so these steps are unchecked."
	}
	return l, say(lead, l.routeQuestion())
}

// StartChoosing opens a lesson that waits for the learner to pick one of several problems.
func StartChoosing(problems []string) (*Lesson, string) {
	return &Lesson{State: State{Status: Choosing, Choices: problems}},
		fmt.Sprintf("I can see %d problems here. Let's take one at a time. %s", len(problems), WhichFirst)
}

// WhichFirst asks a learner to pick.
const WhichFirst = "Which number shall we start with?"

// Decline ends a lesson at once, for a text that is no problem that can be worked.
func Decline(kind intake.Kind) (*Lesson, string) {
	return &Lesson{State: State{Status: Unsupported}}, map[intake.Kind]string{
		intake.NotMaths: "That doesn't look like a maths problem, and maths is what I can help with here. Have you got one for us to work on?",
		intake.Incomplete: "I think something is missing from this problem: the question, or a fact that is needed to answer it. " +
			"Check it against where it came from, and send it again.",
		intake.Contradictory: "I don't think everything in this problem can be true at once. Check its numbers against where it came from, and send it again.",
	}[kind]
}

// Resume picks a lesson up from its stored state. The key is nil unless the state has a Route.
func Resume(text string, k *key.Key, state State, limits expr.Limits) (*Lesson, error) {
	l := &Lesson{State: state, text: text, key: k, limits: limits}
	if state.Story != nil {
		if text = state.Story.Calculation; text == "" {
			return l, nil
		}
	}
	var err error
	l.problem, err = solve.Read(text, limits)
	return l, err
}
