package practice

import (
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Tags place a problem in the graph. Difficulty is among the problems of its skill.
type Tags struct {
	Category, Skill string
	Difficulty      Level
}

// Tag finds the skill that a problem is about, and the level whose problems are most like it.
func Tag(p *solve.Problem) Tags {
	skill := skillOf(p)
	if skill == nil {
		return Tags{}
	}
	return Tags{skill.Category, skill.ID, skill.levelOf(p)}
}

// TagStory tags a word problem by how many numbers it has to keep track of.
func TagStory(numbers int) Tags {
	return Tags{Category: Stories.ID, Difficulty: Levels[min(max(numbers-1, 0)/2, len(Levels)-1)]}
}

// TagPlan tags a problem that is worked from a plan by how many steps that has.
func TagPlan(category Category, steps int) Tags {
	return Tags{Category: category.ID, Difficulty: Levels[min(steps/2, len(Levels)-1)]}
}

// telling holds the skills whose names would give an answer away, each with the
// word that a problem must use for itself to be tagged so.
var telling = map[string]string{
	"special-solutions": "identity", "extraneous-roots": "extraneous", "complex-roots": "complex", "prime-factorisation": "prime",
}

// skillOf is the one that the topic named, or else the most advanced that a step calls for.
func skillOf(p *solve.Problem) *Skill {
	find := func(id string) *Skill {
		skill := Find(id)
		// That a number has prime factors tells nothing, unless it is the only one.
		harmless := id == "prime-factorisation" && !p.Answer().IsNumeral()
		if word, tells := telling[id]; tells && !harmless && !strings.Contains(strings.ToLower(p.Statement()), word) {
			return Find(skill.Needs[0])
		}
		return skill
	}
	skill := find(p.Skill)
	if skill != nil {
		return skill
	}
	for _, s := range p.Steps() {
		if own := find(s.Skill()); own != nil && (skill == nil || own.Depth() > skill.Depth()) {
			skill = own
		}
	}
	return skill
}

// load measures how much there is to do, and how awkward the numbers are.
func load(p *solve.Problem) int {
	const perStep = 4
	total := perStep*len(p.Steps()) + untidiness(p.Answer())
	for _, n := range p.Maths() {
		total += untidiness(n) + n.Size()/2
	}
	return total
}

// Measure gives how long a problem's maths is, and how awkward it and its answer are.
func Measure(p *solve.Problem) (size, awkwardness int) {
	awkwardness = untidiness(p.Answer())
	for _, n := range p.Maths() {
		size, awkwardness = size+n.Size(), awkwardness+untidiness(n)
	}
	return size, awkwardness
}

// untidiness counts what makes maths awkward to follow.
func untidiness(maths *expr.Node) int {
	count := 0
	for n := range maths.All() {
		switch {
		case n.Kind == expr.Neg:
			count += 2
		case n.Kind == expr.Frac, n.Kind == expr.Root, n.Kind == expr.Words, n.Kind == expr.Const && n.Name == "i":
			count += 3
		case n.IsDecimal():
			count += len(n.Name)
		case n.Is(0):
			count++
		case n.Kind == expr.Num:
			count += len(n.Name) - 1
		}
	}
	return count
}
