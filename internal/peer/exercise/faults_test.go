package exercise

import (
	"errors"
	"strings"
	"testing"
)

func TestEachFaultIsReportedAloneOnItsLine(t *testing.T) {
	changed := func(pairs ...string) string { return edit(t, rich, pairs...) }
	outputs := func(text string) string { return rich + "## Expected Outputs\n```yaml\n" + text + "```\n" }
	for _, test := range []struct {
		source, message string
		line            int
	}{
		{strings.Repeat("x", MostBytes+1), "larger than 2 MB", 1},
		{" \n", "is empty", 1},
		{"\x89PNG\x00\x00\x01", "not a text file", 1},
		{changed("---\ntitle: Tiles\ntags: [powers]\n---\n", "\n\n"), "opens with front matter", 3},
		{changed("]\n---\n", "]\n"), "never closed", 1},
		{changed("]\n---\n", "]\n", "## Agent Input", "---\n## Agent Input"), "never closed", 1},
		{changed("title: Tiles", "name: Tiles"), "no title", 1},
		{changed("title: Tiles\ntags: [powers]\n", ""), "no title", 1},
		{changed("tags: [powers]", "description: Powers: squares"), "needs quotation marks", 3},
		{changed("tags: [powers]", "tags: {a: b}"), "YAML cannot be read", 3},
		{changed("tags: [powers]", "difficulty: [1]"), "YAML cannot be read", 3},
		{changed("tags: [powers]", "Title: Again"), "YAML cannot be read", 3},
		{changed("Count the tiles.", ""), "Nothing says what to do", 5},
		{changed("## Preload", "## description:\nMore."), "already, on line 5", 70},
		{changed("]]\n```", "]]"), "next one opens, on line 13", 9},
		{changed("print(boxes)\n```", "print(boxes)"), "never closed", 76},
		{changed("## Evaluation", "## Tests"), "“## Evaluation” is missing", 82},
		{changed("## Suggested Answer", "## Answer"), "“## Suggested Answer” is missing", 82},
		{changed("test_cases =", "cases ="), "must define test_cases", 9},
		{changed("test_cases = [[\"5\"], [\"6\"]]", ""), "needs its code in a fence", 8},
		{changed("```python\nBOX = 6\n```", "BOX = 6"), "needs its code in a fence", 70},
		{changed("BOX = 6", strings.Repeat("é", MostCodeChars)), "longer than 20000", 71},
		{changed("### `sizes.csv`\n", ""), "needs its name above it", 64},
		{changed("`sizes.csv`", "../sizes.csv"), "cannot name a data file", 64},
		{changed("`sizes.csv`", strings.Repeat("é", 101)), "up to 100 characters", 64},
		{changed("## Preload", "### sizes.csv\n```\n```\n## Preload"), "“sizes.csv” already", 70},
		{changed("## Preload", "### more.csv\na,b\n## Preload"), "in one fence", 70},
		{changed("- Concept:", "- Topic:"), "Each item of a misconception", 36},
		{changed("- Reason: It compares bits.\n- Wrong reason: It needs floats.\n", ""), "lacks a Reason, two Wrong reasons.", 23},
		{changed("- Truth: Only `print()` prints.\n- About: print\n- Key idea: Assigning is silent. Cues: silent\n", ""), "lacks a Truth, an About, a Key idea.", 38},
		{changed("```diff\n tiles = side ^ 2\n+print(tiles)\n```\n", ""), "lacks a diff fence", 38},
		{changed("### Results print themselves.", "### `^` is a power."), "has this belief already", 38},
		{changed("- `input()` gives text.", "- `^` is a power."), "has this belief already", 23},
		{changed("### Results print themselves.", "### "), "lacks a belief", 38},
		{changed("+tiles = side ** 2", "tiles = side ** 2"), "starts with -, + or a space", 26},
		{changed("+tiles = side ** 2", "+tiles = side ^ 2"), "changes nothing", 24},
		{changed("-tiles = side ^ 2", "- tiles = side ^ 2"), "not in Agent Input", 24},
		{changed("print(boxes)", "boxes = tiles\nboxes /= 6"), "in 2 places", 51},
		{changed("-boxes = tiles\n", "-tiles = side ^ 2\n-boxes = tiles\n"), "an earlier diff changes too", 50},
		{outputs("tests:\n- inputs: ['5']\n  output: Tiles: 25\n"), "YAML cannot be read", 87},
		{outputs("tests:\n" + strings.Repeat("- {inputs: [], output: x}\n", MostTests+1)), "51 tests", 83},
	} {
		_, err := Read([]byte(test.source))
		if faults, _ := errors.AsType[Faults](err); len(faults) != 1 || faults[0].Line != test.line || !strings.Contains(faults[0].Message, test.message) {
			t.Errorf("want only %q on line %d, got: %v", test.message, test.line, err)
		}
	}
}

func TestFaultsComeInTheOrderOfTheFile(t *testing.T) {
	_, err := Parse(edit(t, rich, "`sizes.csv`", "a/b", "- Concept:", "- Topic:", "title", "name"))
	faults, _ := errors.AsType[Faults](err)
	if len(faults) != 3 || !strings.HasPrefix(err.Error(), "Line 1: The front matter has no title.\nLine 36: ") || faults[2].Line != 64 {
		t.Error(err)
	}
}
