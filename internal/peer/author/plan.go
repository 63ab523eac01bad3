package author

import (
	"fmt"
	"strings"
)

// Outline is one exercise of a plan.
type Outline struct {
	Part       int      `json:"part" jsonschema:"the number of the material's part that it draws on"`
	Concepts   []string `json:"concepts" maxItems:"4" jsonschema:"what it practises, each in a word or two"`
	Summary    string   `json:"summary" jsonschema:"one sentence on what the program does"`
	Title      string   `json:"title"`
	Difficulty string   `json:"difficulty" enum:"easy,medium,hard"`
}

// Name is the title, fit to print.
func (o Outline) Name() string { return line(o.Title) }

func (o Outline) brief() string {
	return section("This exercise", bullets([]string{
		"Title: " + o.Title, "Summary: " + o.Summary, "Concepts: " + strings.Join(o.Concepts, ", "), "Difficulty: " + o.Difficulty,
	}))
}

type plan struct {
	Exercises []Outline `json:"exercises"`
}

func (p plan) check(count, parts int) error {
	const longestTitle = 80
	var found flaws
	var titles []string
	for i, o := range p.Exercises {
		titles = append(titles, strings.ToLower(o.Title))
		found.unless(o.Name() != "" && len([]rune(o.Name())) <= longestTitle, "Exercise %d needs a short title.", i+1)
		found.unless(line(o.Summary) != "" && len(lines(o.Concepts)) > 0, "Exercise %d needs a summary and its concepts.", i+1)
		found.unless(o.Part >= 1 && o.Part <= parts, "Exercise %d's part must be from 1 to %d.", i+1, parts)
	}
	found.unless(len(p.Exercises) == count, "Plan exactly %d exercises, not %d.", count, len(p.Exercises))
	found.unless(len(lines(titles)) == len(titles), "Each exercise needs a title of its own.")
	return found.orNil()
}

type statement struct {
	Description []string `json:"description" maxItems:"6" jsonschema:"paragraphs"`
	Milestones  []string `json:"milestones" maxItems:"6"`
	Goals       []string `json:"goals" maxItems:"5"`
}

func (s statement) check() (found flaws) {
	found.unless(len(lines(s.Description)) > 0, "The description is empty.")
	found.unless(len(lines(s.Milestones)) >= 2, "Give at least two milestones.")
	found.unless(len(lines(s.Goals)) > 0, "Give at least one goal.")
	found.unless(!strings.Contains(strings.Join(s.Description, "")+strings.Join(s.Milestones, ""), "```"), "Put no block of code in the description or the milestones.")
	return found
}

func (s statement) markdown() string {
	var task strings.Builder
	for i, text := range lines(s.Milestones) {
		fmt.Fprintf(&task, "**Milestone %d** %s\n\n", i+1, text)
	}
	return section("Description", paragraphs(s.Description)) + section("Task", task.String())
}
