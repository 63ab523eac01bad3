package talk

import (
	"slices"
	"strings"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

// Leaks reports whether a model's reply may answer maths that a learner has brought in any of their messages, whole or
// a number at a time. What the engine can work is guarded by its answer. Beyond that, once the learner has brought
// figures, the reply may have no number that neither they nor the material gave.
func Leaks(reply string, said []string, material string, limits expr.Limits) bool {
	all := strings.Join(said, "\n")
	if numbers, worked := Figures(all, limits); numbers < 2 && !worked {
		return false
	}
	texts := slices.Clone(said)
	for _, text := range said {
		for _, span := range expr.Scan(text, limits).Spans {
			texts = append(texts, text[span.Start:span.End])
		}
	}
	for _, text := range slices.Compact(texts) {
		if p, err := solve.Read(text, limits); err == nil && guard.New(guard.Lesson{Problem: text, Worked: p, Limits: limits}).Check(reply).Blocked {
			return true
		}
	}
	return guard.New(guard.Lesson{Problem: all, Unproved: true, Draft: material, Limits: limits}).Check(reply).Blocked
}

// Bringing keeps the messages that bring figures: those of a chat, and any others that are remembered. News such as "finished 5.3" brings none.
func Bringing(said, remembered []string, limits expr.Limits) (kept []string) {
	remembered = slices.DeleteFunc(slices.Clone(remembered), func(text string) bool { return slices.Contains(said, text) })
	for _, text := range slices.Concat(remembered, said) {
		if _, name := ReadNews(text); name != "" && IsSectionNumber(name) {
			continue
		}
		if numbers, worked := Figures(text, limits); numbers > 0 || worked {
			kept = append(kept, text)
		}
	}
	return kept
}
