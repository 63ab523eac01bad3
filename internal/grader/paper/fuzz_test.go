package paper_test

import (
	"math"
	"strings"
	"testing"

	"meno/internal/grader/paper"
)

func FuzzSplitAndPair(f *testing.F) {
	f.Add("Test\n1. Solve 2x = 4. [2 marks]\n2. Work out\n(a) 3 + 4 (1)\n(b) 5 × 6 (1)\n(i) Why?\nTotal: 4", "Name: Ada\nQ1 x = 2\n2a) 7\nb 30\n3. what")
	f.Fuzz(func(t *testing.T, asked, answered string) {
		typed := func(text string) (lines []paper.Line) {
			for line := range strings.Lines(strings.ToValidUTF8(text, "")) {
				if line = strings.TrimSpace(line); line != "" {
					lines = append(lines, paper.Line{Text: line})
				}
			}
			return lines
		}
		questions, answers := paper.Split(typed(asked)), typed(answered)
		labels := map[string]bool{}
		for _, q := range questions {
			if labels[q.Label] || q.Max < 0 || math.IsNaN(q.Max) || math.IsInf(q.Max, 0) {
				t.Errorf("%q, for %v marks, is a repeat or cannot be marked", q.Label, q.Max)
			}
			labels[q.Label] = true
		}
		for label := range paper.Pair(questions, answers).Answers {
			if !labels[label] {
				t.Errorf("%q is answered, but was not asked", label)
			}
		}
		paper.Scheme(questions, answers)
		paper.SplitBoth(answers)
		paper.Name(answers)
	})
}
