package practice

import (
	"iter"
	"math/rand/v2"
	"slices"

	"meno/internal/maths/algebra"
	"meno/internal/maths/algebra/solution"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// problems yields some of a skill's problems at a level.
func (s *Skill) problems(level Level, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		const draws = 12
		for range draws {
			text, err := s.Draw(level, random)
			if err != nil {
				return
			}
			if p, err := solve.Read(text, expr.DefaultLimits); err == nil && !yield(p) {
				return
			}
		}
	}
}

// Another yields problems like p, with other answers: first those of its very
// shape that are worked in the same steps, then those of its skill and level.
// Medium ones come last, for a level whose problems all have the same answer.
func Another(p *solve.Problem, tags Tags, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		for like := range redrawn(p, p.Start, random) {
			if slices.Equal(rules(like), rules(p)) && untidiness(like.Answer()) <= untidiness(p.Answer())+1 && !yield(like) {
				return
			}
		}
		for like := range unlike(p, Find(tags.Skill), slices.Compact([]Level{tags.Difficulty, Medium}), random) {
			if !yield(like) {
				return
			}
		}
	}
}

// Easier yields problems that are less work than p: easy ones of the skill that
// the learner is stuck on, and failing that of the skills that it needs.
func Easier(p *solve.Problem, stuckOn string, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		skill := Find(stuckOn)
		if skill == nil {
			return
		}
		for _, id := range append([]string{skill.ID}, skill.Needs...) {
			for easier := range unlike(p, Find(id), Levels[:1], random) {
				if (load(easier) < load(p) || id != skill.ID) && !yield(easier) {
					return
				}
			}
		}
	}
}

// EasierStory is a word problem of one small step.
func EasierStory(random *rand.Rand) string {
	const story template = "There are «a» bags with «b» apples in each bag. How many apples are there altogether? ;; a b: 2..5"
	text, _ := story.draw(random) // it has no condition that could fail
	return text
}

// unlike yields a skill's problems whose answers are not p's.
func unlike(p *solve.Problem, skill *Skill, levels []Level, random *rand.Rand) iter.Seq[*solve.Problem] {
	return func(yield func(*solve.Problem) bool) {
		if skill == nil {
			return
		}
		for _, level := range levels {
			for other := range skill.problems(level, random) {
				if differs(p, other) && !yield(other) {
					return
				}
			}
		}
	}
}

// differs reports whether another problem has another answer. Answers in words
// are so few that there it is enough for the problem to be another.
func differs(p, other *solve.Problem) bool {
	if p.Answer().Kind == expr.Words {
		return p.Statement() != other.Statement()
	}
	answer := other.Answer().Substitute(map[string]*expr.Node{other.Unknown: expr.Letter(p.Unknown)})
	return !expr.Equal(p.Answer(), answer) && solution.Equivalent(p.Answer(), answer, algebra.EitherWay) != algebra.Yes
}

func rules(p *solve.Problem) []string {
	var names []string
	for _, s := range p.Steps() {
		names = append(names, s.Name())
	}
	return names
}
