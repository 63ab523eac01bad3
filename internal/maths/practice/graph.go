package practice

import (
	"cmp"
	"slices"
	"sync"
)

var byID = sync.OnceValue(func() map[string]*Skill {
	skills := map[string]*Skill{}
	for _, skill := range Skills() {
		skills[skill.ID] = skill
	}
	return skills
})

// Find gives the skill with an id, or nil.
func Find(id string) *Skill { return byID()[id] }

var depths = sync.OnceValue(func() map[string]int {
	known := map[string]int{}
	var depth func(*Skill) int
	depth = func(s *Skill) int {
		if _, seen := known[s.ID]; !seen {
			known[s.ID] = 0
			for _, need := range s.Needs {
				if earlier := Find(need); earlier != nil {
					known[s.ID] = max(known[s.ID], depth(earlier)+1)
				}
			}
		}
		return known[s.ID]
	}
	for _, skill := range Skills() {
		depth(skill)
	}
	return known
})

// Depth is the length of the longest chain of skills that lead up to this one.
func (s *Skill) Depth() int { return depths()[s.ID] }

// Shelf lists a category's skills, each after those that it needs.
func Shelf(category string) []*Skill {
	skills := slices.DeleteFunc(slices.Clone(Skills()), func(s *Skill) bool { return s.Category != category })
	slices.SortStableFunc(skills, func(a, b *Skill) int { return cmp.Compare(a.Depth(), b.Depth()) })
	return skills
}
