package author

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"meno/internal/peer/exercise"
)

// draft is what the stages have written so far. It can be read as a file after each, as fillers stand for what is to come.
type draft struct {
	Outline
	author, module string
	statement      statement
	solution       solution
	peer           peer
	lessons        []lesson
	// proved is empty unless the code has been run.
	proved []exercise.Test
}

var (
	fillerCode   = code{"pass"}
	fillerLesson = lesson{Truth: "?", AboutWords: []string{"?"}, Ideas: []idea{{Text: "?"}}, Reason: "?", WrongReasons: []string{"1", "2"}}
)

// read goes by way of bytes, as the server will.
func (d *draft) read() (*exercise.Exercise, error) {
	front, err := yaml.Dump(struct {
		Title, Description, Difficulty string
		Tags                           []string `yaml:",flow"`
		Author                         string
		Module                         string `yaml:",omitempty"`
	}{d.Name(), line(d.Summary), d.Difficulty, lines(d.Concepts), line(d.author), line(d.module)}, yaml.WithLineWidth(-1))
	if err != nil {
		return nil, fmt.Errorf("write the front matter: %w", err)
	}
	reference := d.solution.Code
	if len(reference) == 0 {
		reference = fillerCode
	}
	var mistakes []string
	for _, s := range d.peer.Slips {
		mistakes = append(mistakes, cmp.Or(line(s.Mistake), s.Belief))
	}
	starter, _ := d.peer.starter()
	return exercise.Read([]byte("---\n" + string(front) + "---\n\n# Problem Statement\n\n" + d.statement.markdown() +
		section("Example output", d.example()) + section("Evaluation", d.evaluation()) +
		section("Lesson Goals", bullets(d.statement.Goals)) + section("Common Mistakes", bullets(mistakes)) +
		section("Suggested Answer", fenced("python", reference)) + section("Agent Knowledge", d.knowledge()) + d.solution.dataFiles() +
		"---\n\n# Interface\n\n" + section("User Input", fenced("python", d.solution.Starter)) + "## Agent Input\n\n" + fenced("python", starter)))
}

// example shows what was really printed, if that is known, and not what the model says will be.
func (d *draft) example() string {
	if len(d.solution.Tests) == 0 {
		return ""
	}
	output := d.solution.Example
	if len(d.proved) > 0 {
		output = code{d.proved[0].Output}
	}
	return "With the input:\n\n" + fenced("", d.solution.Tests[0].Inputs) + "\nit prints:\n\n" + fenced("", output)
}

func (d *draft) evaluation() string {
	cases := code{"test_cases = ["}
	for _, t := range distinct(slices.Concat(d.solution.Tests, d.peer.ExtraTests)) {
		cases = append(cases, "    "+t.python()+",")
	}
	return fenced("python", append(cases, "]"))
}

func (d *draft) knowledge() string {
	starter, starts := d.peer.starter()
	var text strings.Builder
	text.WriteString(bullets(d.peer.Knowledge))
	for i, s := range d.peer.Slips {
		l := fillerLesson
		if i < len(d.lessons) {
			l = d.lessons[i]
		}
		fmt.Fprintf(&text, "\n### %s\n\n%s\n%s", line(s.Belief), s.diff(starter, starts[i]), l.markdown(s.Concept))
	}
	return text.String()
}

// finish needs no further run, since the last stage changes no code.
func (d *draft) finish() (*exercise.Exercise, error) {
	e, err := d.read()
	if err != nil || len(d.proved) == 0 {
		return e, err
	}
	return e.Freeze(d.proved)
}
