package intake_test

import (
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/tutor/intake"
)

func FuzzSplitAndPick(f *testing.F) {
	f.Add("1. Solve 2x = 4\n2. Work out 3 + 4", "the second one")
	f.Add("Simplify: (a) 2x + x (b) 3y - y", "b")
	f.Fuzz(func(t *testing.T, text, choice string) {
		problems := intake.Split(text, expr.DefaultLimits)
		if len(problems) == 1 {
			t.Errorf("%q is not several problems", problems)
		}
		if index, ok := intake.Pick(problems, choice); ok && (index < 0 || index >= len(problems)) {
			t.Errorf("picked %d of %d", index, len(problems))
		}
		intake.Unnumbered(text, expr.DefaultLimits)
	})
}
