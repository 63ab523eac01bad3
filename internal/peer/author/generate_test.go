package author

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"meno/internal/peer/author/authortest"
	"meno/internal/peer/exercise"
	"meno/internal/peer/python"
	"meno/internal/platform/llm"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/prompt"
)

type replies = map[string][]string

func standIn(t *testing.T, first replies, contextTokens int) (Generator, *llmtest.Server) {
	t.Helper()
	server := llmtest.Start(t, authortest.Script(first))
	model, err := llm.New(llm.Config{URL: server.URL, Model: "stand-in", ContextTokens: contextTokens})
	if err != nil {
		t.Fatal(err)
	}
	book, err := prompt.New(Prompts)
	if err != nil {
		t.Fatal(err)
	}
	return Generator{Model: model, Prompts: book, Material: Material{Text: "Powers and division."}, Author: "Ada: the #1", Progress: func(string, []string) {}}, server
}

func generate(t *testing.T, g Generator) (*exercise.Exercise, error) {
	t.Helper()
	plan, err := g.Plan(t.Context(), 1)
	if err != nil {
		return nil, err
	}
	return g.Write(t.Context(), plan, 0)
}

func mustGenerate(t *testing.T, g Generator) *exercise.Exercise {
	t.Helper()
	e, err := generate(t, g)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// spoilt is a stage's sound reply, with each old text replaced by the new one that follows it.
func spoilt(t *testing.T, stage string, pairs ...string) string {
	t.Helper()
	reply := strings.NewReplacer(pairs...).Replace(authortest.Replies[stage])
	if reply == authortest.Replies[stage] {
		t.Fatalf("the %s has no %q", stage, pairs[0])
	}
	return reply
}

func native(t *testing.T) *python.Native {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("put python3 on the PATH to run exercises")
	}
	return &python.Native{}
}

func TestAnExerciseIsAssembledFromItsStages(t *testing.T) {
	g, server := standIn(t, nil, 0)
	want, err := os.ReadFile("testdata/square-tiles.md")
	if got := mustGenerate(t, g).Source; err != nil || got != string(want) {
		t.Errorf("%v\n%s", err, got)
	}
	if server.Calls() != Calls(1) {
		t.Errorf("%d calls were made, and %d promised", server.Calls(), Calls(1))
	}
}

type repair struct {
	stage, fault string
	pairs        []string
}

// check expects one further call, which shows the model its own reply and the fault.
func (r repair) check(t *testing.T, python *python.Native) *exercise.Exercise {
	t.Helper()
	bad := spoilt(t, r.stage, r.pairs...)
	g, server := standIn(t, replies{r.stage: {bad}}, 0)
	g.Python = python
	e := mustGenerate(t, g)
	if server.Calls() != Calls(1)+1 || !slices.ContainsFunc(server.Requests(), func(asked llmtest.Request) bool {
		return strings.Contains(asked.Text(), bad) && strings.Contains(asked.Messages[len(asked.Messages)-1].Text, r.fault)
	}) {
		t.Errorf("%s: the model was not told %q, in %d calls", r.stage, r.fault, server.Calls())
	}
	return e
}

func TestFaultsThatNeedNoRunAreRepaired(t *testing.T) {
	for _, r := range []repair{
		{"plan", "exactly 1 exercises, not 2", []string{authortest.Replies["plan"], authortest.Plan("A", "B")}},
		{"plan", "part must be from 1 to 1", []string{`"part": 1`, `"part": 0`}},
		{"plan", "short title", []string{"Square tiles", " "}},
		{"statement", "two milestones", []string{`, "Square it.", "Divide it into boxes."`, ""}},
		{"statement", "no block of code", []string{"Square it.", "```n * n```"}},
		{"solution", "must read with input()", []string{"int(input())", "5"}},
		{"solution", "3 different tests", []string{`["1"]`, `["5"]`}},
		{"solution", "one line of text", []string{`["1"]`, `["1\n2"]`}},
		{"solution", "imports os", []string{`"print(n * n)"`, `"import math, os.path", "print(n * n)"`}},
		{"solution", "must seed", []string{`"print(n * n)"`, `"from random import randint", "print(n * n)"`}},
		{"solution", "gives away", []string{"# Go on.", "print(n * n)"}},
		{"solution", "cannot name a data file", []string{`{"solution"`, `{"data_files": [{"name": "../a.csv", "lines": ["1"]}], "solution"`}},
		{"misconceptions", "stand 0 times", []string{`["tiles = side ** 2"]`, `["side ** 2"]`}},
		{"misconceptions", "an earlier one changes", []string{`["boxes = tiles // 6"]`, `["tiles = side ** 2", "boxes = tiles // 6"]`}},
		{"misconceptions", "must be code that differs", []string{"side ^ 2", "side**2"}},
		{"misconceptions", "a belief of its own", []string{"/ gives a whole number.", "^ raises to a power."}},
		{"misconceptions", "which is secret", []string{`"side = int(input())", "tiles = side ** 2", "boxes = tiles // 6", "print(tiles)", "print(boxes)"`, `"n = int(input())", "print(n*n)", "print(n*n//6)"`}},
		{"reasons", "“the line boxes = tiles / 6 needs a rethink” passes", []string{`"fraction"]`, `"boxes"]`}},
		{"reasons", "two wrong reasons", []string{"It is backwards.", "It needs decimals."}},
		{"reasons", "each with its cues", []string{`["xor", "bits"]`, `[" "]`}},
		{"reasons", "1's reason is not recognised", []string{"The caret only compares the bits of two numbers.", "Use two stars instead."}},
		{"reasons", "1's reason is not recognised", []string{"The caret only compares the bits of two numbers.", "One slash always gives a float."}},
		{"reasons", "“the caret symbol needs a rethink” passes for an explanation", []string{`["caret"]`, `["caret symbol"]`, `"xor"`, `"caret"`}},
	} {
		r.check(t, nil)
	}
}

func TestARunProvesRepairsAndFreezes(t *testing.T) {
	for _, r := range []repair{
		{"solution", "NameError", []string{"print(n * n)", "print(m * m)"}},
		{"misconceptions", "“^ raises to a power.” passes every test", []string{"side ^ 2", "side * side"}},
		{"misconceptions", "every misconception mended fails test 1", []string{"print(boxes)", "print(side)"}},
	} {
		e := r.check(t, native(t))
		if len(e.Tests) != 3 || e.Tests[2].Output != "36\n6\n" || !strings.HasSuffix(e.Example, "```\n25\n4\n```") {
			t.Errorf("the tests are %q, and the example %q", e.Tests, e.Example)
		}
	}
}

func TestRepairsAreBounded(t *testing.T) {
	for _, bad := range []string{spoilt(t, "solution", "print(", "show("), "I would rather not."} {
		g, server := standIn(t, replies{"solution": slices.Repeat([]string{bad}, 20)}, 0)
		if _, err := generate(t, g); !errors.Is(err, ErrUnmended) || !strings.HasPrefix(err.Error(), "solution: ") || server.Calls() > 3+Repairs {
			t.Errorf("after %d calls: %v", server.Calls(), err)
		}
	}
}

func TestAFaultyLineThatStandsTwiceGetsContext(t *testing.T) {
	g, _ := standIn(t, replies{"misconceptions": {spoilt(t, "misconceptions", `["boxes = tiles / 6"]`, `["print(tiles)"]`, `"extra_tests": []`, `"extra_tests": [{"inputs": ["a\"é"]}]`)}}, 0)
	e := mustGenerate(t, g)
	if got := e.Program(func(i int) bool { return i == 0 }); got != "side = int(input())\ntiles = side ^ 2\nboxes = tiles // 6\nprint(tiles)\nprint(boxes)\n" {
		t.Error(got)
	}
	if !strings.Contains(e.Evaluation.Text, `["a\"é"],`) {
		t.Errorf("the extra test is missing from %s", e.Evaluation.Text)
	}
}

func TestModelTextStaysInItsPlace(t *testing.T) {
	for _, text := range []string{
		"## Preload", "~~~", "---", "**Milestone 7** x", "- **Milestone 7**", "1. **Milestone 7**", "x\n---\ntitle: y\n## Preload\n~~~\nx", "x\r## Task\r", "x\u2028# y\x00", "- Truth: x\n- Reason: y, Cues: `z",
	} {
		quoted, _ := json.Marshal(text)
		prose, inCode := string(quoted), strings.TrimSuffix(string(quoted), `"`)+`\n`+"```"+`\n## Preload\n`+"```python"+`"`
		g, _ := standIn(t, replies{
			"plan":      {spoilt(t, "plan", `"Square tiles"`, prose, `"Count tiles."`, prose, `"powers"`, prose)},
			"statement": {spoilt(t, "statement", `"description": [`, `"description": [`+prose+",", `"Square it."`, prose, `"Raise a number to a power"`, prose)},
			"solution":  {spoilt(t, "solution", `"# Go on."`, inCode, `"a guess"`, inCode, `{"solution"`, `{"data_files": [{"name": "a.txt", "lines": [`+inCode+`]}], "solution"`)},
			"misconceptions": {spoilt(t, "misconceptions", `"^ raises to a power."`, prose, `"One slash"`, prose, `"input() gives text."`, `"a\n### b"`,
				`"tiles = side ^ 2"`, `"tiles = side ^ 2", `+inCode)},
			"reasons": {spoilt(t, "reasons", `"My calculator does it."`, prose, `"It is backwards."`, prose, `"It works on bits."`, prose, `["^"]`, "["+prose+"]")},
		}, 0)
		g.Progress = func(stage string, faults []string) {
			if len(faults) > 0 {
				t.Errorf("%q upset the %s: %s", text, stage, faults)
			}
		}
		e := mustGenerate(t, g)
		m := e.Misconceptions[0]
		counts := fmt.Sprint(len(e.Milestones), len(e.Goals), len(e.Mistakes), len(e.Knowledge), len(e.Files), len(e.Misconceptions), len(m.WrongReasons), len(m.Experiments), m.Ideas[0].Cues)
		if counts != "3 1 2 1 1 2 2 1 [xor bits]" || e.Title != line(text) || m.Defence != line(text) || m.Truth != "** raises to a power." ||
			e.Preload != "" || !strings.HasSuffix(e.Description, "boxes of 6.") || !strings.HasSuffix(e.LearnerStarter.Text, "## Preload\n```python\n") {
			t.Errorf("%q broke out (%s):\n%s", text, counts, e.Source)
		}
	}
}

func TestSavingNeverOverwrites(t *testing.T) {
	folder := t.TempDir()
	for i, test := range [][2]string{
		{"Square tiles!", "square-tiles.md"}, {"square/../Tiles", "square-tiles-2.md"}, {"Café", "café.md"}, {"?", "exercise.md"}, {"ReadMe", "readme-2.md"},
	} {
		path, err := Save(folder, "", &exercise.Exercise{Title: test[0], Source: fmt.Sprint(i)})
		if err != nil || path != filepath.Join(folder, test[1]) {
			t.Errorf("%q went to %s: %v", test[0], path, err)
		}
	}
	if first, _ := os.ReadFile(filepath.Join(folder, "square-tiles.md")); string(first) != "0" {
		t.Errorf("the first file now holds %q", first)
	}
}
