package intake_test

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/tutor/intake"
	"meno/internal/tutor/key"
)

func TestSplit(t *testing.T) {
	mathstest.Rows(t, "testdata/several.txt", func(in []string) string {
		if problems := intake.Split(in[0], expr.DefaultLimits); problems != nil {
			return strings.Join(problems, " | ")
		}
		return "one"
	})
}

func TestWhatIsLeftToAModel(t *testing.T) {
	mathstest.Rows(t, "testdata/unclear.txt", func(in []string) string {
		refusal := intake.Refusal(in[0], expr.DefaultLimits)
		return map[bool]string{true: "model", false: "code"}[intake.NeedsReading(in[0], &refusal, expr.DefaultLimits)]
	})
}

func TestPick(t *testing.T) {
	for text, want := range map[string]string{
		"2": "1", "Problem 3": "2", "b)": "1", "the first one please": "0", "let's do number two": "1", "the last": "2", "3rd": "2", "4 × 5": "1",
		"4": "none", "0": "none", "hello": "none", "2 and 3": "none", "": "none",
	} {
		got := "none"
		if index, ok := intake.Pick([]string{"2 + 3", "4 × 5", "9 - 1"}, text); ok {
			got = fmt.Sprint(index)
		}
		if got != want {
			t.Errorf("%q picks %s, want %s", text, got, want)
		}
	}
}

func TestAModelMayOnlyCopyTheProblemsThatItSplits(t *testing.T) {
	const text = "A box has 12 eggs. How many are in 3 boxes? How many are in 5 boxes?"
	for _, c := range []struct {
		problems []string
		ok       bool
	}{
		{[]string{"A box has 12 eggs. How many are in 3 boxes?", "A box has 12 eggs. How many are in 5 boxes?"}, true},
		{[]string{"A box has 12 eggs. How many are in 3 boxes? 36", "How many are in 5 boxes?"}, false},
		{[]string{"A box has 12 eggs.", "How many are in 5 boxes?"}, false},
		{[]string{text, text}, false},
	} {
		if _, err := (intake.Reading{Kind: intake.Several, Problems: c.problems}).Check(text, expr.DefaultLimits); (err == nil) != c.ok {
			t.Errorf("%q: %v", c.problems, err)
		}
	}
}

func TestAPlannedStoryIsACalculationWhateverTheModelCallsIt(t *testing.T) {
	plan := key.Plan{Answer: "36", Steps: []key.PlanStep{{Expression: "12 * 3", Result: "36"}}}
	ownSteps := []string{"How many boxes are there?", "What is the total?"}
	if _, err := (intake.Reading{Kind: intake.Several, Problems: ownSteps, Plan: plan}).Check("A box has 12 eggs. How many are in 3? And in 5?", expr.DefaultLimits); err == nil {
		t.Error("two questions were taken for one")
	}
	for _, r := range []intake.Reading{{Kind: intake.Argument}, {Kind: intake.Several}, {Kind: intake.Several, Problems: ownSteps}, {Kind: intake.NotMaths}} {
		r.Plan = plan
		result, err := r.Check("A box has 12 eggs. How many eggs are in 3 boxes?", expr.DefaultLimits)
		if err != nil || result.Kind != intake.Calculation || result.Key.Basis != key.Checked {
			t.Errorf("as %s: %+v, %v", r.Kind, result, err)
		}
	}
}

func TestASystemsLabelsAreNotFactors(t *testing.T) {
	for text, want := range map[string]string{
		"Solve the system:\n(1) x + y = 3\n(2) x - y = 1": "Solve the system:\nx + y = 3\nx - y = 1",
		"1. x + y = 3\n2. x - y = 1":                      "x + y = 3\nx - y = 1",
		"Expand (1) (x + 2) (2) (x + 3)":                  "Expand (1) (x + 2) (2) (x + 3)",
	} {
		if got := intake.Unnumbered(text, expr.DefaultLimits); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
