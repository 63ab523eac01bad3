package exercise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Probe is a program that is run on every case to prove an exercise.
type Probe struct {
	Name   string `json:"name"`
	Code   string `json:"code"`
	Passes bool   `json:"passes" doc:"It must pass every test. If not, it must fail one."`
	line   int
}

// Probes lists the reference first, whose outputs are the expected ones.
func (e *Exercise) Probes() []Probe {
	probes := []Probe{
		{"The suggested answer", e.Reference.Text, true, e.Reference.Line},
		{"The peer's starter", e.PeerStarter.Text, false, e.PeerStarter.Line},
	}
	for i, m := range e.Misconceptions {
		probes = append(probes, Probe{fmt.Sprintf("The peer's code with only the misconception “%s”", m.Belief), e.Program(func(j int) bool { return j == i }), false, m.Line})
	}
	if len(e.Misconceptions) > 0 {
		probes = append(probes, Probe{"The peer's code with every misconception mended", e.Program(func(int) bool { return false }), true, e.PeerStarter.Line})
	}
	return probes
}

// Prove judges the results of each of [Exercise.Probes] on each case. It gives the tests unless the reference failed.
func (e *Exercise) Prove(cases [][]string, results [][]Result) (tests []Test, faults Faults) {
	probes := e.Probes()
	if len(cases) == 0 || len(cases) > MostTests {
		return nil, Faults{{e.Evaluation.Line, fmt.Sprintf("There must be from 1 to %d test cases, and there are %d. One case with no input is [[]].", MostTests, len(cases))}}
	}
	if len(results) != len(probes) || slices.ContainsFunc(results, func(of []Result) bool { return len(of) != len(cases) }) {
		return nil, Faults{{e.Evaluation.Line, fmt.Sprintf("Each of the %d programs needs a result for each of the %d cases.", len(probes), len(cases))}}
	}
	reference := results[0]
	for i, inputs := range cases {
		tests = append(tests, Test{inputs, reference[i].Output})
	}
	if !slices.ContainsFunc(reference, func(r Result) bool { return r.End != Finished || strings.TrimSpace(r.Output) != "" }) {
		return nil, Faults{{e.Reference.Line, "The suggested answer prints nothing, so an empty program would pass."}}
	}
	if slices.ContainsFunc(reference, func(r Result) bool { return r.End == Finished && utf8.RuneCountInString(r.Output) > MostOutputChars }) {
		return nil, Faults{{e.Reference.Line, fmt.Sprintf("The suggested answer prints more than %d characters in one test.", MostOutputChars)}}
	}
	for i, probe := range probes {
		switch failure := firstFailure(tests, results[i]); { //nolint:gosec // the lengths were compared above
		case probe.Passes && failure != "":
			if faults.add(probe.line, "%s fails %s", probe.Name, failure); i == 0 {
				return nil, faults
			}
		case !probe.Passes && failure == "":
			faults.add(probe.line, "%s passes every test, so there is nothing to teach. Add a test that it fails.", probe.Name)
		}
	}
	return tests, faults
}

// firstFailure is for an author, so it quotes what was expected.
func firstFailure(tests []Test, results []Result) string {
	for i, test := range tests {
		failure := test.Failure(results[i])
		if failure == "" {
			continue
		}
		traceback := printedLines(results[i].Error)
		detail := fmt.Sprintf("It printed %.200q, and not %.200q.", results[i].Output, test.Output)
		if results[i].End != Finished {
			detail = cmp.Or(traceback[max(len(traceback)-1, 0):]...)
		}
		return strings.TrimSpace(fmt.Sprintf("test %d, with the input %q. %s %s", i+1, test.Inputs, failure, detail))
	}
	return ""
}

// Agrees reports whether tests are the ones that the exercise has stored.
func (e *Exercise) Agrees(tests []Test) bool {
	return slices.EqualFunc(e.Tests, tests, func(a, b Test) bool {
		return slices.Equal(a.Inputs, b.Inputs) && a.Failure(Result{Output: b.Output, End: Finished}) == ""
	})
}

// OutputsLine is where the stored outputs stand.
func (e *Exercise) OutputsLine() int { return e.outputs.from }
