package exercise

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// readFront reads the front matter, and returns the index of the first line after it.
func (e *Exercise) readFront(texts []string, faults *Faults) (next int) {
	isRule := func(text string) bool { return strings.TrimSpace(text) == "---" }
	start := slices.IndexFunc(texts, func(text string) bool { return strings.TrimSpace(text) != "" })
	if start < 0 || !isRule(texts[start]) {
		faults.add(max(start, 0)+1, "An exercise opens with front matter: a line of ---, then a title, then --- again.")
		return 0
	}
	length := slices.IndexFunc(texts[start+1:], isRule)
	// An open front matter would otherwise run on to the rule above “# Interface”.
	isFence := func(text string) bool { return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") }
	if length < 0 || slices.ContainsFunc(texts[start+1:start+1+length], isFence) {
		faults.add(start+1, "The front matter is never closed with a line of ---.")
		return 0
	}
	next = start + length + 2
	var front frontMatter
	if !readYAML(Code{strings.Join(texts[start+1:next-1], "\n"), start + 1}, &front, faults) {
		return next
	}
	e.Title, e.Summary, e.Difficulty, e.Module = oneLine(front.Title), oneLine(front.Description), oneLine(front.Difficulty), oneLine(front.Module)
	e.Author, e.Tags = strings.Join(front.Author, ", "), front.Tags
	if e.Title == "" {
		faults.add(start+1, "The front matter has no title.")
	}
	return next
}

type frontMatter struct {
	Title, Description, Difficulty, Module string
	Author, Tags                           names
}

// UnmarshalYAML takes the keys in any case.
func (f *frontMatter) UnmarshalYAML(node *yaml.Node) error {
	for i := 0; i < len(node.Content); i += 2 {
		node.Content[i].Value = strings.ToLower(node.Content[i].Value)
	}
	type fields frontMatter
	return node.Decode((*fields)(f))
}

// names is a YAML list, or one text with commas.
type names []string

func (n *names) UnmarshalYAML(node *yaml.Node) error {
	given := strings.Split(node.Value, ",")
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&given); err != nil {
			return err
		}
	}
	for _, name := range given {
		if name = oneLine(name); name != "" && !slices.Contains(*n, name) {
			*n = append(*n, name)
		}
	}
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// readYAML reports a failure on the line of the file where it lies.
func readYAML(code Code, into any, faults *Faults) (ok bool) {
	err := yaml.Unmarshal([]byte(code.Text), into)
	if err == nil {
		return true
	}
	line, cause := 0, err.Error()
	if at, found := errors.AsType[*yaml.LoadError](err); found {
		line, cause = at.Mark.Line, at.Message
	}
	faults.add(code.Line+line, "This YAML cannot be read: %s. A value that holds a colon needs quotation marks.", cause)
	return false
}
