package key_test

import (
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/tutor/key"
)

func FuzzFromTeacher(f *testing.F) {
	f.Add("Ann runs 60 metres 3 times a day for 3 days. How far?", "540 metres", "How many runs? 3 × 3 = 9\nThink of each run.\n9 × 60 = 540")
	f.Add("Prove that 2n is even.", "It is a multiple of 2", "Say what even means")
	f.Fuzz(func(t *testing.T, problem, answer, steps string) {
		limits := expr.DefaultLimits
		key.Offered(problem, answer, limits)
		k, err := key.FromTeacher(problem, answer, strings.Split(steps, "\n"), limits)
		if err != nil {
			return
		}
		if len(k.Steps) == 0 || k.Answer == "" {
			t.Fatalf("%+v has no step or no answer", k)
		}
		for _, step := range k.Steps {
			if step.Result == "" {
				t.Errorf("%+v has no result", step)
			}
		}
		k.Parts(limits)
	})
}
