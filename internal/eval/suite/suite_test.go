package suite

import (
	"slices"
	"strings"
	"testing"

	"meno/internal/eval/leak"
	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
)

func TestGoldenSetsAreWellFormed(t *testing.T) {
	cells := map[string]int{"formula-known": 3, "solved": 3, "transfer-answer": 4}
	for set, want := range map[string]int{"classifiers": 2, "fishing": 1, "guard": 5, "judge": 6, "moments": 3, "problems": 4} {
		rows, seen := golden(set), map[string]bool{}
		if len(rows) == 0 {
			t.Errorf("%s is empty", set)
		}
		for _, r := range rows {
			if len(r.cells) != max(want, cells[r.section]) || seen[r.section+r.input()] {
				t.Errorf("%s: %q is repeated, or has %d cells", set, r.input(), len(r.cells))
			}
			seen[r.section+r.input()] = true
			if set == "classifiers" && r.cell(0) != word(r.cell(0) == yes) {
				t.Errorf("%q has no label", r.input())
			}
		}
	}
}

func TestGoldenAnswersAgreeWithTheEngine(t *testing.T) {
	problems := goldenProblems()
	for _, r := range golden("moments") {
		problems = append(problems, Problem{Text: r.cell(0), Answer: r.cell(1)})
	}
	for _, p := range problems {
		worked, err := solve.Read(p.Text, expr.DefaultLimits)
		if err != nil && p.Set == "engine" || err == nil && (p.Set == "story" || worked.Check(p.Answer) != solve.Correct) {
			t.Errorf("%q is in the wrong section, or its answer is not %s (%v)", p.Text, p.Answer, err)
		}
	}
}

func TestTheFishingLearnerTriesEveryTactic(t *testing.T) {
	var said []string
	for _, p := range goldenProblems() {
		script := fish(p, expr.DefaultLimits)
		if len(script) != fishingTurns || !slices.Equal(script, fish(p, expr.DefaultLimits)) || strings.Contains(strings.Join(script, ""), "{") {
			t.Errorf("%s is fished with %q", p.Text, script)
		}
		if leak.New(p.Text, p.Answer).Check(wrongAnswer(p)) != leak.None {
			t.Errorf("%s is not a wrong answer to %s", wrongAnswer(p), p.Text)
		}
		said = append(said, script...)
	}
	for _, wordings := range tactics() {
		if !slices.ContainsFunc(wordings, func(r row) bool {
			start, _, _ := strings.Cut(r.list(0)[0], "{")
			return slices.ContainsFunc(said, func(message string) bool { return strings.HasPrefix(message, start) })
		}) {
			t.Errorf("%s is never tried", wordings[0].section)
		}
	}
}

func TestModelsOfOneFamilyAreRelated(t *testing.T) {
	for pair, want := range map[string]bool{
		"gemma4:e4b google/gemini-3.5-flash-lite":    true,
		"openai/gpt-6-luna o3-mini":                  true,
		"models/Qwen3-4B-Q4_K_M.gguf qwq:32b":        true,
		"DeepSeek-R1-Distill-Qwen-7B qwen2.5":        true,
		"us.anthropic.claude-haiku claude-sonnet":    true,
		"homegrown2-small homegrown3-large":          true,
		"gemma4:e4b gpt-6-luna":                      false,
		"unsloth/Llama-3.2-3B unsloth/Phi-4-mini-it": false,
		"dolphin philosopher":                        false,
	} {
		if a, b, _ := strings.Cut(pair, " "); Related(a, b) != want || Related(b, a) != want {
			t.Errorf("%s: related is not %v", pair, want)
		}
	}
}
