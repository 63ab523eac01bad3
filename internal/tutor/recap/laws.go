package recap

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
)

//go:embed laws.txt
var lawsText string

// law is a question in words on how one kind of step is done. laws.txt says how one is written.
type law struct {
	rules    []string
	ask, why string
	example  string
	// ways starts with the right one.
	ways []way
}

// way is an option, and the line that it gives in the law's example.
type way struct{ words, line string }

var laws = sync.OnceValue(func() []*law {
	var all []*law
	for line := range strings.Lines(lawsText) {
		line = strings.TrimSpace(line)
		if rules, ok := strings.CutPrefix(line, "["); ok {
			all = append(all, &law{rules: strings.Fields(strings.TrimSuffix(rules, "]"))})
		} else if field, value, ok := strings.Cut(line, ": "); ok && !strings.HasPrefix(line, "#") {
			all[len(all)-1].set(field, value)
		}
	}
	return all
})

func (l *law) set(field, value string) {
	switch field {
	case "ask":
		l.ask = value
	case "why":
		l.why = value
	case "example":
		l.example = value
	default:
		words, line, _ := strings.Cut(value, " => ")
		l.ways = append(l.ways, way{words, line})
	}
}

// law asks in words about the step of the learner's own problem that matters most.
func (w *writer) law() (quiz.Draft, bool) {
	var steps []step.Step
	for _, s := range w.own.Steps() {
		if s = w.focused(s); !w.isBesideThePoint(s) {
			steps = append(steps, s)
		}
	}
	slices.SortStableFunc(steps, func(a, b step.Step) int { return cmp.Compare(w.weight(b), w.weight(a)) })
	for _, s := range steps {
		name := s.Name()
		if s.Choice {
			name = s.Skill()
		}
		// A law from far below the problem's own skill says little about its method.
		if s.Skill() != steps[0].Skill() && len(steps) > 2 {
			continue
		}
		if i := slices.IndexFunc(laws(), func(l *law) bool { return slices.Contains(l.rules, name) }); i >= 0 {
			return laws()[i].draft(s.Skill()), true
		}
	}
	return quiz.Draft{}, false
}

func (l *law) draft(skill string) quiz.Draft {
	draft := quiz.Draft{Prompt: l.ask, Right: l.ways[0].words, Why: l.why, Skill: skill}
	for _, wrong := range l.ways[1:] {
		draft.Wrong = append(draft.Wrong, quiz.Distractor{Text: wrong.words})
	}
	return draft
}
