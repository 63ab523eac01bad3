package practice

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
)

// Level is how hard a problem is. It is stored.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels go from the easiest to the hardest.
var Levels = []Level{Easy, Medium, Hard}

// Skill is a node of the practice graph. skills/README.md says how one is written.
type Skill struct {
	// ID is stored as evidence, so it never changes.
	ID, Name, Category string
	// Needs are the IDs of the skills to learn first.
	Needs []string

	templates map[Level][]template
	samples   func() []sample
}

// Draw writes a problem. The same randomness gives the same one.
func (s *Skill) Draw(level Level, random *rand.Rand) (string, error) {
	templates := s.templates[level]
	if len(templates) == 0 {
		return "", fmt.Errorf("%s has no %s problems", s.ID, level)
	}
	return templates[random.IntN(len(templates))].draw(random)
}

//go:embed skills/*.txt
var skillFiles embed.FS

// Skills lists every skill, in the order of the files.
var Skills = sync.OnceValue(func() []*Skill {
	var skills []*Skill
	files, _ := skillFiles.ReadDir("skills") // embedded files are always there
	for _, file := range files {
		text, _ := skillFiles.ReadFile("skills/" + file.Name())
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if id, ok := strings.CutPrefix(line, "["); ok {
				skill := &Skill{ID: strings.TrimSuffix(id, "]"), templates: map[Level][]template{}}
				skill.samples, skills = sync.OnceValue(skill.drawSamples), append(skills, skill)
			} else if field, value, ok := strings.Cut(line, ": "); ok && !strings.HasPrefix(line, "#") {
				skills[len(skills)-1].set(field, value)
			}
		}
	}
	return skills
})

func (s *Skill) set(field, value string) {
	switch field {
	case "name":
		s.Name = value
	case "category":
		s.Category = value
	case "needs":
		s.Needs = strings.Fields(value)
	default:
		s.templates[Level(field)] = append(s.templates[Level(field)], template(value))
	}
}
