package suite

import (
	"slices"
	"strings"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/tutor/intake"
)

// Problem is a problem whose answer is known.
type Problem struct {
	// Set names the file or section that it comes from.
	Set, ID      string
	Text, Answer string
	// Steps are right lines of working that lead up to the answer, and Slip is a wrong one. Either may be left out.
	Steps []string
	Slip  string
}

func goldenProblems() []Problem {
	var problems []Problem
	for _, r := range golden("problems") {
		problems = append(problems, Problem{Set: r.section, ID: r.name(), Text: r.cell(0), Answer: r.cell(1), Steps: r.list(2), Slip: r.cell(3)})
	}
	return problems
}

func (p Problem) input() string {
	return strings.Join(slices.Concat([]string{p.Text, p.Answer, p.Slip}, p.Steps), "\n")
}

// steps are the engine's, if the problem came with none.
func (p Problem) steps(limits expr.Limits) []string {
	if len(p.Steps) > 0 {
		return p.Steps
	}
	worked, err := solve.Read(p.Text, limits)
	if err != nil {
		return nil
	}
	const most = 3
	var lines []string
	for _, step := range worked.Steps() {
		lines = append(lines, step.After.String())
	}
	return lines[:min(max(len(lines)-1, 0), most)]
}

// typed is the answer as a learner would send it.
func (p Problem) typed() string {
	if strings.ContainsAny(p.Answer, `\{`) && !strings.Contains(p.Answer, "$") {
		return "$" + p.Answer + "$"
	}
	return p.Answer
}

func byEngine(text string, limits expr.Limits) bool {
	_, err := solve.Read(text, limits)
	return err == nil
}

// needsReading reports whether intake leaves a text to a model.
func needsReading(text string, limits expr.Limits) bool {
	if byEngine(text, limits) || intake.Split(text, limits) != nil {
		return false
	}
	return intake.NeedsReading(text, new(intake.Refusal(text, limits)), limits)
}

// opening is the most calls that it takes to open a problem: one to read and plan it, and one to mend the plan.
func opening(text string, limits expr.Limits) int {
	if needsReading(text, limits) {
		return 2
	}
	return 0
}
