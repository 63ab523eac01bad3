// Package authortest is a stand-in model that writes a sound exercise, stage by stage.
package authortest

import (
	"regexp"
	"strings"
	"sync"

	"meno/internal/platform/llm/llmtest"
)

// Replies has a sound reply for each stage. The plan is of one exercise.
var Replies = map[string]string{
	"plan": Plan("Square tiles"),
	"statement": `{"description": ["Read a wall's length in tiles. Print the floor's tiles, then the full boxes of 6."],
		"milestones": ["Read the length.", "Square it.", "Divide it into boxes."], "goals": ["Raise a number to a power"]}`,
	"solution": `{"solution": ["n = int(input())", "print(n * n)", "print(n * n // 6)"],
		"tests": [{"inputs": ["5"]}, {"inputs": ["1"]}, {"inputs": ["6"]}], "example_output": ["25", "a guess"], "starter": ["n = int(input())", "# Go on."]}`,
	"misconceptions": `{"working_program": ["side = int(input())", "tiles = side ** 2", "boxes = tiles // 6", "print(tiles)", "print(boxes)"],
		"right_beliefs": ["input() gives text."], "extra_tests": [], "misconceptions": [
		{"belief": "^ raises to a power.", "right_lines": ["tiles = side ** 2"], "wrong_lines": ["tiles = side ^ 2"], "mistake": "A caret for a power", "concept": "powers"},
		{"belief": "/ gives a whole number.", "right_lines": ["boxes = tiles // 6"], "wrong_lines": ["boxes = tiles / 6"], "mistake": "One slash", "concept": "division"}]}`,
	"reasons": `{"misconceptions": [
		{"truth": "** raises to a power.", "defence": "My calculator does it.", "about_words": ["caret"], "about_code": ["^", "**"], "experiments": ["^"],
		"key_ideas": [{"idea": "It works on bits.", "cues": ["xor", "bits"]}],
		"reason": "The caret only compares the bits of two numbers.", "wrong_reasons": ["It needs decimals.", "It is backwards."]},
		{"truth": "// rounds down.", "defence": "Both are whole.", "about_words": ["slash"], "about_code": ["/", "//"],
		"key_ideas": [{"idea": "It keeps the fraction.", "cues": ["float", "fraction"]}],
		"reason": "One slash always gives a float.", "wrong_reasons": ["It rounds up.", "It gives what is left."]}]}`,
}

// Plan is a plan of exercises with some titles.
func Plan(titles ...string) string {
	var outlines []string
	for _, title := range titles {
		outlines = append(outlines, `{"part": 1, "concepts": ["powers", "division"], "summary": "Count tiles.", "title": "`+title+`", "difficulty": "easy"}`)
	}
	return `{"exercises": [` + strings.Join(outlines, ", ") + `]}`
}

var stageField = regexp.MustCompile(`"(exercises|milestones|example_output|working_program|key_ideas)":`)

// Stage tells a request's stage by the schema that it asks for.
func Stage(r llmtest.Request) string {
	stages := map[string]string{"exercises": "plan", "milestones": "statement", "example_output": "solution", "working_program": "misconceptions", "key_ideas": "reasons"}
	_, schema, _ := strings.Cut(string(r.Body), `"response_format"`)
	return stages[stageField.FindStringSubmatch(schema)[1]]
}

// Script gives each stage its first replies in turn, and after them the sound one.
func Script(first map[string][]string) llmtest.Script {
	var mu sync.Mutex
	asked := map[string]int{}
	return func(r llmtest.Request) llmtest.Reply {
		mu.Lock()
		defer mu.Unlock()
		stage := Stage(r)
		if asked[stage]++; asked[stage] <= len(first[stage]) {
			return llmtest.Say(first[stage][asked[stage]-1])
		}
		return llmtest.Say(Replies[stage])
	}
}
