package exercise

import (
	_ "embed"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	// plain has none of Meno's own sections, and rich has all but the outputs.
	//go:embed testdata/plain.md
	plain string
	//go:embed testdata/rich.md
	rich string
)

func parse(t *testing.T, source string) *Exercise {
	t.Helper()
	e, err := Read([]byte(source))
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	return e
}

// edit replaces the first of each old text with the new one that follows it.
func edit(t *testing.T, source string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(source, pairs[i]) {
			t.Fatalf("there is no %q to replace", pairs[i])
		}
		source = strings.Replace(source, pairs[i], pairs[i+1], 1)
	}
	return source
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %#v\nwant %#v", what, got, want)
	}
}

// content is what a file says, whatever its bytes.
func content(e *Exercise) Exercise {
	c := *e
	c.Source, c.Version, c.outputs = "", "", span{}
	return c
}

func TestAPlainFile(t *testing.T) {
	e := parse(t, plain)
	same(t, "the exercise", content(e), Exercise{
		Title: "Café bill: split it", Summary: "Share a bill between friends.", Difficulty: "2", Author: "Zoë Adams, Li Wei", Tags: []string{"input", "arithmetic"},
		Description: "Friends share a café bill of £12.50 or so.\n\n### Remember\nMoney has two decimal places.",
		Task:        "Write it in three steps.",
		Milestones: []string{
			"Read the bill.\nIt may have pence.",
			"Read how many friends there are:\n\n```python\n# not a heading\n**Milestone 9** not a milestone\n```",
			"**Share it** -1 friends cannot happen.",
		},
		Example:        "```\n## Bill\nEach pays 6.25\n```",
		Goals:          []string{"Convert text to numbers", "Round money, to two places"},
		Mistakes:       []string{"Forgetting `float()`", "Using `//`"},
		Evaluation:     Code{"# Suggested Answer\ndef get_test_cases():\n    return [[\"12.50\", \"2\"], [\"10\", \"3\"]]\n", 45},
		Reference:      Code{"# Interface\nbill = float(input(\"Bill: \"))\nprint(\"## Bill\")\nprint(f\"Each pays {bill / int(input()):.2f}\")\n", 65},
		LearnerStarter: Code{"# Your code here\n", 77},
		PeerStarter:    Code{"bill = input(\"Bill: \")\n", 82},
	})
	if !e.NeedsModel() || e.Frozen() {
		t.Errorf("needs a model: %v; frozen: %v", e.NeedsModel(), e.Frozen())
	}
}

func TestOtherWaysToWriteTheSameFile(t *testing.T) {
	western, _ := charmap.Windows1252.NewEncoder().String(plain)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	want := content(parse(t, plain))
	for name, source := range map[string]string{
		"Notepad":             "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"Windows-1252":        western,
		"UTF-16":              wide,
		"no last line end":    strings.TrimSuffix(plain, "\n"),
		"headings":            edit(t, plain, "## Task", "##  TASK ##", "## Lesson Goals", "## **Lesson goal:**", "## Example output:", "## Example Outputs"),
		"keys in capitals":    edit(t, plain, "title:", "Title:", "tags:", "TAGS:"),
		"a list of tags":      edit(t, plain, "input, arithmetic , input", "[input, arithmetic]"),
		"numbered lists":      edit(t, plain, "* Convert", "1. Convert", "* Round", "2) Round"),
		"pasted bullets":      edit(t, plain, "* Convert", "• Convert", "* Round", "•\tRound"),
		"listed milestones":   edit(t, plain, "**Milestone 1**:", "1. **Milestone 1** –", "**Milestone 2:**", "- **milestone 2.**"),
		"no-break spaces":     edit(t, plain, "## Lesson Goals", "##\u00a0Lesson\u00a0Goals", "* Convert", "*\u00a0Convert", "Milestone 1", "Milestone\u00a01"),
		"tildes":              edit(t, plain, "```python\n# Your code here\n```", "~~~ python\n# Your code here\n~~~~"),
		"an indented fence":   edit(t, plain, "```python\n# Your code here\n```", "  ```python\n  # Your code here\n  ```"),
		"spaces after a rule": strings.ReplaceAll(plain, "---\n", "---  \n"),
	} {
		same(t, name, content(parse(t, source)), want)
	}
}

func TestARichFile(t *testing.T) {
	e := parse(t, rich)
	same(t, "knowledge", e.Knowledge, []string{"`input()` gives text."})
	same(t, "files", e.Files, []File{{"sizes.csv", "room,side\nhall,5\n"}})
	same(t, "preload", e.Preload, "BOX = 6\n")
	same(t, "needs a model", e.NeedsModel(), false)
	want := Misconception{
		Belief: "`^` is a power.", Truth: "`**` is a power.", Defence: "My calculator does it.", Concept: "operators",
		About: []string{"`^`", "`pow(a, b)`", "caret"}, Ideas: []Idea{{"It works on bits.", []string{"xor", "bitwise"}}}, Experiments: []string{"^"},
		Reason: "It compares bits.", WrongReasons: []string{"It needs floats.", "It is backwards."},
		Mends: []Mend{{[]string{"tiles = side ^ 2"}, []string{"tiles = side ** 2"}, 1}}, Line: 23,
	}
	same(t, "the first misconception", e.Misconceptions[0], want)
	loose := edit(t, rich, "Cues: xor", "**cues:** xor", "```diff\n", "```diff\n\n", "** 2\n", "** 2  \n\n", "Defence", "Defense")
	same(t, "written loosely", parse(t, loose).Misconceptions[0], want)
}

func TestHeadingsMayOnlyGroupAPlainList(t *testing.T) {
	e := parse(t, plain+"## Agent Knowledge\n### Right\n* One\n### Wrong\n* Two\n")
	same(t, "knowledge", e.Knowledge, []string{"One", "Two"})
	same(t, "needs a model", e.NeedsModel(), true)
}

func TestMendsApplyInAnyOrder(t *testing.T) {
	e := parse(t, rich)
	for held := range 1 << len(e.Misconceptions) {
		holds := func(i int) bool { return held>>i&1 == 1 }
		want := "side = int(input())\n"
		for i, versions := range []map[bool]string{
			{true: "tiles = side ^ 2\n", false: "tiles = side ** 2\n"},
			{true: "", false: "print(tiles)\n"},
			{true: "boxes = tiles\nboxes /= 6\n", false: "boxes = tiles // 6\n"},
		} {
			want += versions[holds(i)]
		}
		same(t, "the program", e.Program(holds), want+"print(boxes)\n")
	}
}

func TestWhichFilesAreExercises(t *testing.T) {
	for name, want := range map[string]bool{"a.md": true, "1.2/B.MD": true, "x/ReadMe.md": false, ".git/a.md": false, "x/._a.md": false, "a.md.bak": false} {
		same(t, name, IsFile(name), want)
	}
}
