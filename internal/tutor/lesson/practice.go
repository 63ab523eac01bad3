package lesson

import (
	"iter"
	"math/rand/v2"
	"strings"

	"meno/internal/maths/picture"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/tutor/difficulty"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
)

// NoOther tells a learner that there is nothing to draw another problem from.
const NoOther = "I can't make another like this one. You could pick a skill to practise instead."

// Tags place the problem in the graph of skills. They are empty for one that is unsupported.
func (l *Lesson) Tags() practice.Tags {
	switch {
	case l.key != nil && l.key.Argument:
		return practice.TagPlan(practice.Arguments, len(l.key.Steps))
	case l.key != nil && intake.Refusal(l.text, l.limits).Reason != solve.Story:
		return practice.TagPlan(practice.Other, len(l.key.Steps))
	case l.key != nil:
		return practice.TagPlan(practice.Stories, len(l.key.Steps))
	case l.Story != nil:
		return practice.TagStory(len(l.numbers()))
	case l.problem != nil:
		return practice.Tag(l.problem)
	default:
		return practice.Tags{}
	}
}

// Another is the text of a problem like this one, or empty if there is none.
func (l *Lesson) Another(tags practice.Tags, random *rand.Rand) string {
	if l.Story != nil || l.problem == nil {
		return ""
	}
	return l.firstSafe(practice.Another(l.problem, tags, random))
}

func (l *Lesson) easier() string {
	if l.problem == nil {
		const draws = 10
		for range draws {
			if text := practice.EasierStory(l.random); !l.Guard().Check(text).Blocked {
				return text
			}
		}
		return ""
	}
	return l.firstSafe(practice.Easier(l.problem, l.step().Skill(), l.random))
}

// firstSafe draws again while a problem's text would show this one's answer.
func (l *Lesson) firstSafe(problems iter.Seq[*solve.Problem]) string {
	guard := l.Guard()
	for p := range problems {
		if text := p.Statement(); l.Over() || !guard.Check(text).Blocked {
			return text
		}
	}
	return ""
}

// Picture draws what helps with the problem as it stands, or gives nil. Only a
// solved problem's picture may show the answer.
func (l *Lesson) Picture() *picture.Picture {
	switch {
	case l.problem == nil || l.Story != nil:
		return nil
	case l.Status == Solved:
		return picture.OfAnswer(l.problem)
	}
	drawn := picture.OfQuestion(l.problem)
	if drawn == nil || l.Guard().Check(drawn.Text).Blocked {
		return nil
	}
	return drawn
}

// Features measure the problem, for a classifier of difficulty. They hold nothing of its text.
func (l *Lesson) Features() difficulty.Features {
	tags := l.Tags()
	f := difficulty.Features{
		Words: len(strings.Fields(l.text)), Numbers: len(key.Given(l.text, l.limits)), Story: l.Story != nil, Rules: tags.Difficulty,
	}
	if skill := practice.Find(tags.Skill); skill != nil {
		f.SkillDepth = skill.Depth()
	}
	if l.key != nil {
		f.Steps = len(l.key.Steps)
	} else if p := l.Worked(); p != nil {
		f.Steps = len(p.Steps())
		f.Size, f.Untidiness = practice.Measure(p)
	}
	return f
}
