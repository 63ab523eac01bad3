package mark_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
)

func TestMarks(t *testing.T) {
	mathstest.Blocks(t, "testdata/marks.txt", func(t *testing.T, block []string) (out []string) {
		t.Helper()
		question, key, _ := strings.Cut(block[0], " | key: ")
		task := mark.New(question, 4, paper.Guide{Answer: key}, expr.DefaultLimits)
		out = block[:1:1]
		for _, line := range block[1:] {
			written, ok := strings.CutPrefix(line, "> ")
			if !ok {
				continue
			}
			written, said, consulted := strings.Cut(written, " | model: ")
			found := task.Check(strings.Split(written, " ⏎ "))
			m := found.Mark
			if consulted {
				opinion := mark.Opinion{Legible: true, Faithful: true}
				if err := json.Unmarshal([]byte(said), &opinion); err != nil {
					t.Fatal(err)
				}
				m = task.Settle(found, opinion)
			}
			score := "-"
			if m.Score != nil {
				score = mark.Figure(*m.Score)
			}
			out = append(out, line, fmt.Sprintf("  %s %s: %s", score, m.Judge, m.Feedback))
			if m.Review != "" {
				out = append(out, "  review: "+m.Review)
			}
		}
		return out
	})
}
