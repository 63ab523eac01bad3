package exercise

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWhatPassesATest(t *testing.T) {
	test := Test{Output: "a\n b\n"}
	for result, want := range map[Result]string{
		{Output: "a\n b", End: Finished}:                 "",
		{Output: "a \t\r\n b  \n\n \n", End: Finished}:   "",
		{Output: "a\nb\n", End: Finished}:                "Line 2 is not what was expected.",
		{Output: "\na\n b\n", End: Finished}:             "Line 1 is not what was expected.",
		{Output: "a\n", End: Finished}:                   "It printed too few lines.",
		{Output: "a\n b\nc", End: Finished}:              "It printed too many lines.",
		{Output: " \n", End: Finished}:                   "It printed nothing.",
		{Output: "a\n b\n", End: "error", Error: "Oops"}: "It stopped with an error.",
		{Output: "a\n b\n", End: "cancelled"}:            "It was not run to the end.",
		{}:                                               "It was not run to the end.",
	} {
		same(t, fmt.Sprint(result), test.Failure(result), want)
	}
}

func TestWhichRunsAreAlike(t *testing.T) {
	for _, end := range []string{Finished, "error", "timeout"} {
		run := Result{Output: "1\n", End: end}
		same(t, end+", trailing spaces", run.Same(Result{Output: "1 ", End: end}), true)
		same(t, end+", other output", run.Same(Result{Output: "2", End: end}), end == "timeout")
		same(t, end+", other end", run.Same(Result{Output: "1\n", End: "cancelled"}), false)
	}
}

var awkward = []string{
	"", "\n", "yes", "007", "1e3", "null", "~", "0x1F", "2024-01-01", "1:30", "a: b", "- x", "# x", "[", "'\"", `\n`, "<<", "=",
	"  leading\n", "\n\nlate\n", "x\n\n\n", "\ttab\n", "a\n\tb\n", " \n x\n", "trailing  \nx\n", "  *\n ***\n*****\n",
	"```", "```\n", "```python\nx\n```\n", "````\n~~~\n", "## Agent Input\nx\n", "---\n...\n", "a\rb\r\n", "\x00\x1a\x1b[0m", "\uFEFFé🙂\u2028\u0085\u00a0\n",
	"\xff", strings.Repeat("long ", 100),
}

func freeze(t *testing.T, e *Exercise, tests ...Test) *Exercise {
	t.Helper()
	frozen, err := e.Freeze(tests)
	if err != nil {
		t.Fatalf("%q: %v", tests, err)
	}
	return frozen
}

// roundTrip reads the frozen file as it would come back from a disk.
func roundTrip(t *testing.T, e *Exercise, input, output string) {
	t.Helper()
	tests := []Test{{[]string{input, "x"}, output}, {[]string{}, output}}
	back := parse(t, freeze(t, e, tests...).Source)
	same(t, "the tests", back.Tests, tests)
	same(t, "frozen again", freeze(t, back, tests...).Source, back.Source)
}

func TestAwkwardOutputsSurviveFreezing(t *testing.T) {
	for _, text := range awkward {
		roundTrip(t, parse(t, rich), text, text)
	}
}

func TestFreezingChangesOnlyTheOutputs(t *testing.T) {
	last := "---\ntitle: T\n---\n## Task\nDo.\n## Suggested Answer\n```\nprint(1)\n```\n## Evaluation\n```\ntest_cases = [[]]\n```"
	for _, source := range []string{plain, rich, last, last + "\n\n---\n"} {
		e := parse(t, source)
		frozen := freeze(t, freeze(t, e, Test{nil, "old\nlines\n"}), Test{[]string{"5"}, "new\n"})
		added := "\n\n## Expected Outputs\n\n```yaml\nbasis: " + e.Basis() + "\ntests:\n- inputs: ['5']\n  output: |\n    new\n```"
		same(t, "the rest", edit(t, frozen.Source, added, ""), source)
		if !frozen.Frozen() || frozen.Version == e.Version {
			t.Errorf("frozen: %v, in version %s", frozen.Frozen(), frozen.Version)
		}
		same(t, "where they stand", strings.Split(frozen.Source, "\n")[frozen.OutputsLine()-1], "## Expected Outputs")
	}
}

func TestOutputsTooLargeToReadBackAreNotFrozen(t *testing.T) {
	if _, err := parse(t, rich).Freeze(slices.Repeat([]Test{{nil, strings.Repeat("x", 100_000)}}, 25)); !strings.Contains(fmt.Sprint(err), "Line 9: With its outputs") {
		t.Errorf("%.200v", err)
	}
}

func TestOutputsGoStaleWithWhatTheyFollowFrom(t *testing.T) {
	frozen := freeze(t, parse(t, rich), Test{[]string{"5"}, "25\n4\n"})
	for change, stale := range map[[2]string]bool{
		{"print(n * n)", "print(n + n)"}: true, {`["6"]`, `["7"]`}: true, {"BOX = 6", "BOX = 8"}: true, {"hall,5", "hall,6"}: true, {"sizes.csv", "rooms.csv"}: true,
		{"print(n * n)", "print(n * n)  "}: false, {"Count the", "Tally the"}: false, {"print(boxes)", "print(boxes, 1)"}: false,
	} {
		e := parse(t, edit(t, frozen.Source, change[:]...))
		if e.Stale != stale || e.Frozen() == stale || freeze(t, e, frozen.Tests...).Stale {
			t.Errorf("%q: stale: %v; frozen: %v", change, e.Stale, e.Frozen())
		}
	}
	byHand := parse(t, rich+"## Expected outputs\n```\ntests:\n- {inputs: [007, yes, 1.50], output: 25}\n```\n")
	same(t, "written by hand", byHand.Tests, []Test{{[]string{"007", "yes", "1.50"}, "25"}})
}

func TestProving(t *testing.T) {
	e, cases := parse(t, rich), [][]string{{"5"}}
	right, wrong, crash := Result{Output: "25\n", End: Finished}, Result{Output: "7\n", End: Finished}, Result{Error: "Traceback\nNameError: n\n", End: "error"}
	for _, test := range []struct {
		probe  int
		result Result
		fault  string
		tests  int
	}{
		{1, wrong, "", 1},
		{0, crash, `Line 14: The suggested answer fails test 1, with the input ["5"]. It stopped with an error. NameError: n`, 0},
		{0, Result{End: Finished}, "Line 14: The suggested answer prints nothing", 0},
		{1, right, "Line 76: The peer's starter passes every test", 1},
		{3, right, "Line 38: The peer's code with only the misconception “Results print themselves.” passes", 1},
		{5, wrong, `Line 76: The peer's code with every misconception mended fails test 1, with the input ["5"]. Line 1 is not what was expected. It printed "7\n"`, 1},
	} {
		results := [][]Result{{right}, {crash}, {wrong}, {wrong}, {wrong}, {right}}
		results[test.probe] = []Result{test.result}
		tests, faults := e.Prove(cases, results)
		if len(tests) != test.tests || len(faults) != min(len(test.fault), 1) || !strings.HasPrefix(faults.Error(), test.fault) {
			t.Errorf("want %q, got %v and %v", test.fault, tests, faults)
		}
	}
	for want, cases := range map[string][][]string{"there are 0": nil, "there are 51": make([][]string, MostTests+1), "needs a result": cases} {
		if tests, faults := e.Prove(cases, [][]Result{{right}}); tests != nil || !strings.Contains(faults.Error(), want) {
			t.Errorf("want %q, got %v", want, faults)
		}
	}
}
