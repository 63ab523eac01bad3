// Package drill makes lessons and questions on the engine's own skills, with no model. It is pure.
package drill

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"meno/internal/library/index"
	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/quiz"
)

var filler = index.Set("maths math basic intro introduction lesson learn teach solve work simple")

// everyday holds other names for a whole topic, and what the skills call it.
var everyday = map[string]string{
	"addition": "adding", "sums": "adding", "plus": "adding",
	"subtraction": "subtracting", "take away": "subtracting", "taking away": "subtracting", "minus": "subtracting",
	"multiplication": "multiplying", "times": "multiplying", "times table": "multiplying", "times tables": "multiplying",
	"division": "dividing", "percentage": "percent of an amount", "percentages": "percent of an amount",
}

// Find picks the skill that a topic names. It is exact if the topic is the skill's whole name.
func Find(topic string) (skill *practice.Skill, exact bool) {
	topic = cmp.Or(everyday[strings.ToLower(topic)], topic)
	wanted := index.Set(topic)
	maps.DeleteFunc(wanted, func(term string, _ bool) bool { return filler[term] })
	var best float64
	for _, s := range practice.Skills() {
		if len(wanted) == 0 || index.Coverage(s.Name+" "+practice.CategoryName(s.Category), wanted) < 1 {
			continue
		}
		name := index.Set(s.Name)
		maps.DeleteFunc(name, func(term string, _ bool) bool { return filler[term] })
		// Among skills that fit as well, the one to learn first.
		if fit := index.Coverage(topic, name); skill == nil || fit > best || fit == best && s.Depth() < skill.Depth() {
			skill, best = s, fit
		}
	}
	return skill, best == 1
}

// draw gives a problem that is not in a text.
func draw(s *practice.Skill, level practice.Level, taken string, limits expr.Limits, random *rand.Rand) *solve.Problem {
	const tries = 20
	for range tries {
		text, _ := s.Draw(level, random) // a failed draw is empty, and so is not read
		if p, err := solve.Read(text, limits); err == nil && !strings.Contains(taken, p.Statement()) {
			return p
		}
	}
	return nil
}

// Lesson writes out worked examples of a skill, with the method of each kind of step. A brief one has only the working.
func Lesson(s *practice.Skill, brief bool, limits expr.Limits, random *rand.Rand) string {
	var lines []string
	if needs := needed(s); needs != "" {
		lines = append(lines, "This builds on "+needs+".")
	}
	explained := map[string]bool{}
	for i, level := range practice.Levels {
		p := draw(s, level, strings.Join(lines, " "), limits, random)
		if p == nil || brief && level == practice.Easy {
			continue
		}
		lines = append(lines, "## "+[]string{"A first example", "A typical example", "A harder example"}[i], "**"+p.Statement()+"**")
		for _, step := range p.Steps() {
			if method := step.Method(); !brief && method != "" && !explained[step.Name()] {
				lines, explained[step.Name()] = append(lines, method), true
			}
			lines = append(lines, "- "+step.Worked())
		}
	}
	return strings.Join(lines, "\n\n")
}

func needed(s *practice.Skill) string {
	var names []string
	for _, id := range s.Needs {
		names = append(names, "**"+practice.Find(id).Name+"**")
	}
	return strings.Join(names, " and ")
}

// Questions sets two at each level, which are not among a lesson's examples.
func Questions(s *practice.Skill, taken string, limits expr.Limits, random *rand.Rand) (drafts []quiz.Draft) {
	for _, level := range slices.Repeat(practice.Levels, 2) {
		if p := draw(s, level, taken, limits, random); p != nil {
			drafts, taken = append(drafts, question(p, practice.Tags{Skill: s.ID, Difficulty: level})), taken+p.Statement()
		}
	}
	slices.SortStableFunc(drafts, ByDifficulty)
	return drafts
}

// ByDifficulty puts easy questions first.
func ByDifficulty(a, b quiz.Draft) int {
	return cmp.Compare(slices.Index(practice.Levels, a.Difficulty), slices.Index(practice.Levels, b.Difficulty))
}

// Like sets a question like the first of some problems that the engine can work, and that is none of them.
func Like(problems []string, limits expr.Limits, random *rand.Rand) (quiz.Draft, bool) {
	const most = 12
	var taken string
	var read []*solve.Problem
	for _, text := range problems[:min(len(problems), most)] {
		if p, err := solve.Read(text, limits); err == nil {
			taken, read = taken+p.Statement(), append(read, p)
		}
	}
	for _, p := range read {
		tags := practice.Tag(p)
		if s := practice.Find(tags.Skill); s != nil {
			if other := draw(s, tags.Difficulty, taken, limits, random); other != nil {
				return question(other, tags), true
			}
		}
	}
	return quiz.Draft{}, false
}

func question(p *solve.Problem, tags practice.Tags) quiz.Draft {
	var working []string
	for _, step := range p.Steps() {
		working = append(working, step.Worked())
	}
	return quiz.Draft{
		Kind: quiz.Maths, Prompt: p.Statement(), Right: "$" + strings.TrimSpace(p.Answer().LaTeX()) + "$", Why: strings.Join(working, "\n"), Skill: tags.Skill,
		About: quiz.About{Difficulty: tags.Difficulty, Topic: practice.Find(tags.Skill).Name},
	}
}
