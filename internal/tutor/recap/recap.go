// Package recap writes the check on a solved problem: a few questions on its
// method, and another problem to try alone. It is pure. The conversation is
// still on the screen, so the questions are about problems like the learner's
// and not their own, and the engine proves each distractor wrong.
package recap

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
	"meno/internal/tutor/key"
)

// A check has this many questions.
const (
	FewestQuestions = 2
	MostQuestions   = 3
)

// Recap is a check that has been written, keys and all.
type Recap struct {
	Questions []quiz.Draft
	// Transfer is a problem that no question is about, or empty if the engine has none.
	Transfer string
	// TransferKey is set if that problem is a story.
	TransferKey *key.Key
}

// Of writes the check on a problem that the engine has worked.
func Of(p *solve.Problem, tags practice.Tags, limits expr.Limits, random *rand.Rand) Recap {
	var recap Recap
	w := writer{own: p, skill: tags.Skill, limits: limits, random: random, asked: map[string]bool{}}
	if w.siblings = siblings(p, tags, random); len(w.siblings) > 0 {
		recap.Transfer, w.siblings = w.siblings[0].Statement(), w.siblings[1:]
	}
	if len(w.siblings) == 0 {
		w.siblings = []*solve.Problem{p}
	}
	first := w.onAStep("first", w.whichMove, w.whichFirst, w.whichNumber)
	follows := w.onAStep("follows", w.whatFollows)
	makers := []maker{first, follows, w.spotTheSlip, follows, follows}
	if isOneCalculation(p) {
		makers = []maker{w.onAStep("way", w.anotherWay), w.onAStep("check", w.howToCheck)}
	}
	// A law comes first, because the reason given for any other answer might state it.
	w.ask(w.law)
	// A short method is asked about again, with other numbers.
	for range MostQuestions {
		w.ask(makers...)
		clear(w.asked)
	}
	if len(w.questions) < FewestQuestions {
		w.lastResort, w.siblings = true, append(w.siblings, p)
		for range FewestQuestions - len(w.questions) {
			clear(w.asked)
			w.ask(follows)
		}
	}
	recap.Questions = w.questions
	return recap
}

// writer gathers one problem's questions.
type writer struct {
	own      *solve.Problem
	skill    string
	siblings []*solve.Problem
	limits   expr.Limits
	random   *rand.Rand

	questions []quiz.Draft
	// asked holds each kind of question with the rule that it has been asked about.
	asked map[string]bool
	// shown holds the parts whose results an earlier question has given.
	shown []*expr.Node
	// lastResort lets in arithmetic that is beside the point, and a key that has come up before.
	lastResort bool
}

// spot is one step of one problem.
type spot struct {
	step.Step
	problem *solve.Problem
	index   int
}

// A maker gives a question, if its kind suits the problem.
type maker func() (quiz.Draft, bool)

func (w *writer) ask(makers ...maker) {
	for _, write := range makers {
		if len(w.questions) == MostQuestions {
			return
		}
		if draft, ok := write(); ok {
			w.questions = append(w.questions, draft)
		}
	}
}

// onAStep asks about the step that matters most, in the first way that suits it.
func (w *writer) onAStep(kind string, ways ...func(spot) (quiz.Draft, bool)) maker {
	return func() (quiz.Draft, bool) {
		const mostTried = 24
		spots := w.spots()
		for _, s := range spots[:min(len(spots), mostTried)] {
			if w.asked[kind+s.Name()] || slices.ContainsFunc(w.shown, func(n *expr.Node) bool { return n == s.Focus }) {
				continue
			}
			for _, way := range ways {
				if draft, ok := way(s); ok && w.isFair(&draft) {
					w.asked[kind+s.Name()], draft.Skill = true, s.Skill()
					w.shown = append(w.shown, s.Focus)
					w.useUp(s.problem)
					return draft, true
				}
			}
		}
		return quiz.Draft{}, false
	}
}

// useUp sends a problem to the back, so that one question does not show another's answer.
func (w *writer) useUp(p *solve.Problem) {
	w.siblings = append(slices.DeleteFunc(w.siblings, func(other *solve.Problem) bool { return other == p }), p)
}

// spots lists the siblings' steps, starting with those nearest the heart of the method.
func (w *writer) spots() []spot {
	var spots []spot
	for _, p := range w.siblings {
		for i, s := range p.Steps() {
			if s = w.focused(s); w.lastResort || !w.isBesideThePoint(s) {
				spots = append(spots, spot{s, p, i})
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(w.weight(b.Step), w.weight(a.Step)) })
	return spots
}

// weight prefers a step that the learner took, then one of the problem's own skill, then a more advanced one.
func (w *writer) weight(s step.Step) int {
	const taken, ownSkill = 1000, 100
	weight := 0
	if skill := practice.Find(s.Skill()); skill != nil {
		weight = skill.Depth()
	}
	if s.Skill() == w.skill {
		weight += ownSkill
	}
	if takes(w.own, s.Name()) {
		weight += taken
	}
	return weight
}

// focused leaves the order of operations out of a step, unless that is the problem's skill.
func (w *writer) focused(s step.Step) step.Step {
	s.Choice = s.Choice && s.Skill() == w.skill
	return s
}

// isBesideThePoint finds the plain arithmetic inside a bigger method.
func (w *writer) isBesideThePoint(s step.Step) bool {
	return s.Skill() != w.skill && !s.Focus.HasKind(expr.Var) &&
		slices.Contains([]string{"addition", "subtraction", "multiplication", "division", "negative-numbers", "decimals", "powers", "roots"}, s.Skill())
}

func takes(p *solve.Problem, rule string) bool {
	return slices.ContainsFunc(p.Steps(), func(s step.Step) bool { return s.Name() == rule })
}
