package practice

import (
	"math/rand/v2"
	"slices"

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
	own, usual := load(p), skill.loads()
	level := Easy
	for i := 1; i < len(Levels); i++ {
		if 2*own > usual[i-1]+usual[i] && own > usual[0] {
			level = Levels[i]
		}
	}
	return Tags{skill.Category, skill.ID, level}
}

// TagStory tags a word problem by how many numbers it has to keep track of.
func TagStory(numbers int) Tags {
	return Tags{Category: Stories.ID, Difficulty: Levels[min(max(numbers-1, 0)/2, len(Levels)-1)]}
}

// skillOf is the one that the topic named, or else the most advanced that a step calls for.
func skillOf(p *solve.Problem) *Skill {
	skill := Find(p.Skill)
	if skill != nil {
		return skill
	}
	for _, s := range p.Steps() {
		if own := Find(s.Skill()); own != nil && (skill == nil || own.Depth() > skill.Depth()) {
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

// measureLoads gives the middle load of a few problems at each level.
func (s *Skill) measureLoads() []int {
	const draws = 5
	middles := make([]int, len(Levels))
	for i, level := range Levels {
		var loads []int
		for p := range s.problems(level, rand.New(rand.NewPCG(0, 0))) {
			if loads = append(loads, load(p)); len(loads) == draws {
				break
			}
		}
		if slices.Sort(loads); len(loads) > 0 {
			middles[i] = loads[len(loads)/2]
		}
	}
	return middles
}
