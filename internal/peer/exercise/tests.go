package exercise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// MostTests and MostOutputChars keep what a program prints in all its tests within one request.
const (
	MostTests       = 50
	MostOutputChars = 15_000
)

// Test is what input() returns in turn, and what the reference then prints.
type Test struct {
	Inputs []string `yaml:"inputs,flow"`
	Output string   `yaml:"output"`
}

// Result is how a run of a program went.
type Result struct {
	Output string `json:"output" yaml:"output" maxLength:"110000" doc:"What it printed, without the prompts of input()."`
	Error  string `json:"error,omitempty" yaml:"error,omitempty" maxLength:"10000" doc:"The traceback."`
	End    string `json:"end" yaml:"end" enum:"finished,error,timeout,too_much_output,cancelled"`
}

// Finished is the End of a run that nothing stopped.
const Finished = "finished"

var stops = map[string]string{
	"error": "It stopped with an error.", "timeout": "It ran out of time. Is there a loop that never ends?",
	"too_much_output": "It printed too much. Is there a loop that never ends?",
}

// Failure says why a result fails the test, without saying what was expected. It is empty for a pass.
func (t Test) Failure(r Result) string {
	if r.End != Finished {
		return cmp.Or(stops[r.End], "It was not run to the end.")
	}
	got, want := printedLines(r.Output), printedLines(t.Output)
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("Line %d is not what was expected.", i+1)
		}
	}
	switch {
	case len(got) == len(want):
		return ""
	case len(got) == 0:
		return "It printed nothing."
	case len(got) < len(want):
		return "It printed too few lines."
	}
	return "It printed too many lines."
}

// Same reports whether two runs ended alike and printed alike.
func (r Result) Same(other Result) bool {
	return r.End == other.End && (r.End == "timeout" || slices.Equal(printedLines(r.Output), printedLines(other.Output)))
}

// printedLines leaves out trailing spaces, and the empty lines at the end.
func printedLines(text string) (lines []string) {
	for l := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		lines = append(lines, strings.TrimRight(l, " \t\r\n"))
	}
	return lines
}

// stored is the fence under “## Expected Outputs”.
type stored struct {
	Basis string `yaml:"basis,omitempty"`
	Tests []Test `yaml:"tests"`
}

// Basis is a hash of all that the expected outputs follow from.
func (e *Exercise) Basis() string {
	return hash(printedLines(e.Evaluation.Text), printedLines(e.Reference.Text), printedLines(e.Preload), e.Files)
}

func (p *parser) readOutputs() {
	s, found := p.sections["expected outputs"]
	if !found {
		after := p.sections["evaluation"].span().to
		p.outputs = span{after, after}
		return
	}
	p.outputs = s.span()
	fences := s.body.fences()
	if len(fences) == 0 {
		return
	}
	var outputs stored
	switch {
	case !readYAML(fences[0].Code, &outputs, &p.faults):
	case len(outputs.Tests) > MostTests:
		p.faults.add(s.line, "There are %d tests, and the most is %d.", len(outputs.Tests), MostTests)
	case outputs.Basis != "" && outputs.Basis != p.Basis():
		p.Stale = true
	default:
		p.Tests = outputs.Tests
	}
}

// Freeze gives the exercise with tests written into its file.
func (e *Exercise) Freeze(tests []Test) (*Exercise, error) {
	text, err := yaml.Dump(stored{e.Basis(), tests}, yaml.WithIndent(2), yaml.WithLineWidth(-1))
	if err != nil {
		return nil, fmt.Errorf("write the expected outputs: %w", err)
	}
	section := "## Expected Outputs\n\n" + strings.TrimSuffix(Fenced("yaml", string(text)), "\n")
	if e.outputs.from == e.outputs.to {
		section = "\n" + section
	}
	source := strings.Join(slices.Replace(strings.Split(e.Source, "\n"), e.outputs.from-1, e.outputs.to-1, section), "\n")
	if len(source) > MostBytes {
		return nil, Faults{{e.Evaluation.Line, "With its outputs the file would be larger than 2 MB. Use fewer tests, or ones that print less."}}
	}
	return Parse(source)
}
