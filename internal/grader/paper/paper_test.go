package paper_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/grader/paper"
	"meno/internal/maths/mathstest"
	"meno/internal/platform/picture"
)

// TestPapers reads blocks whose lines start with Q (the question paper), A (the answers), B (both in one) or K (the key).
func TestPapers(t *testing.T) {
	mathstest.Blocks(t, "testdata/papers.txt", func(_ *testing.T, block []string) (out []string) {
		sheets := map[string][]paper.Line{}
		for _, line := range block {
			if kind, text, _ := strings.Cut(line, "| "); len(kind) == 1 {
				sheets[kind], out = append(sheets[kind], paper.Line{Text: text}), append(out, line)
			}
		}
		questions, paired := paper.SplitBoth(sheets["B"])
		if sheets["B"] == nil {
			questions = paper.Split(sheets["Q"])
			paired = paper.Pair(questions, sheets["A"])
		}
		guides, _ := paper.Scheme(questions, sheets["K"])
		for _, q := range questions {
			line := fmt.Sprintf("%s [%g] %s", q.Label, q.Max, strings.ReplaceAll(q.Text, "\n", " ⏎ "))
			if a := paired.Answers[q.Label]; len(paper.Texts(a.Lines)) > 0 {
				line = strings.TrimSpace(line + " => " + strings.Join(paper.Texts(a.Lines), " ⏎ ") + " " + a.Doubt)
			}
			if g := guides[q.Label]; g != (paper.Guide{}) {
				line += fmt.Sprintf(" key %q rubric %q", g.Answer, g.Rubric)
			}
			out = append(out, line)
		}
		for _, s := range paired.Strays {
			out = append(out, fmt.Sprintf("unpaired %q => %s", s.Label, strings.Join(paper.Texts(s.Lines), " ⏎ ")))
		}
		return out
	})
}

func TestNoAnswerIsDroppedAndNoLineBreaksAnything(t *testing.T) {
	pieces := strings.Split("1.|2)|Q3|3|(a)|b)|(ii)|2a|Section B|Solve each equation.|[2]|(3 marks)|Answer:|?|(|+|Name: Bo|Total 4 marks|Why|é|=", "|")
	mathstest.Check(t, func(t *rapid.T) {
		lines := func(name string) (all []paper.Line) {
			for _, parts := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3), 0, 10).Draw(t, name) {
				all = append(all, paper.Line{Text: strings.Join(parts, " "), Role: rapid.SampledFrom([]paper.Role{"", "", "", paper.Labels}).Draw(t, "role")})
			}
			return all
		}
		asked := lines("questions")
		questions := paper.Split(asked)
		paper.SplitBoth(asked)
		paper.Scheme(questions, lines("key"))
		written := lines("answers")
		at := rapid.IntRange(0, len(written)).Draw(t, "at")
		paired := paper.Pair(questions, slices.Insert(written, at, paper.Line{Text: "z = 987"}))
		if !strings.Contains(fmt.Sprint(paired.Answers, paired.Strays), "z = 987") {
			t.Fatalf("an answer is lost: %+v", paired)
		}
		seen := map[string]bool{}
		for _, q := range questions {
			if seen[q.Label] || q.Max <= 0 || q.Label == "" {
				t.Fatalf("got %+v", questions)
			}
			seen[q.Label] = true
		}
	})
}

func TestLinesAreArrangedAsTheyAreRead(t *testing.T) {
	at := func(text string, left, top float64) paper.Line {
		return paper.Line{Text: text, Box: picture.Box{Left: left, Top: top, Right: left + 0.2, Bottom: top + 0.02}}
	}
	for name, written := range map[string][]paper.Line{
		"filled in afterwards": {at("1. A", 0.1, 0.1), at("2. B", 0.1, 0.3), at("a", 0.15, 0.15), at("b", 0.4, 0.3)},
		"a row at a time":      {at("1. A", 0.1, 0.1), at("2. B", 0.6, 0.1), at("a", 0.12, 0.15), at("b", 0.62, 0.15)},
		"a column at a time":   {at("1. A", 0.1, 0.1), at("a", 0.1, 0.5), at("2. B", 0.1, 0.8), at("b", 0.6, 0.1)},
	} {
		if got := fmt.Sprint(paper.Texts(paper.Arrange(written))); got != "[1. A a 2. B b]" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAPaperIsMatchedOnlyToOneClearName(t *testing.T) {
	roll := []string{"Ada Lovelace", "Ada Long", "José Díaz", "Bo", "Bo Chen", "王芳"}
	for written, want := range map[string]int{
		"ada lovelace": 0, "hw3_Lovelace-Ada": 0, "AdaLong": 1, "Jose": 2, "Jose D.": 2, "Bo": 3, "Bo Chen": 4, "王芳": 5, "Ada": -1, "Ada L": -1, "Jose Smith": -1, "scan 001": -1, "": -1,
	} {
		if got := paper.Whose(written, roll); got != want {
			t.Errorf("%q is %d, want %d", written, got, want)
		}
	}
}
