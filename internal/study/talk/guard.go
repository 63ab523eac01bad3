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
