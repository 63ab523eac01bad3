package key_test

import (
	"fmt"
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/tutor/key"
)

func describe(k *key.Key, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var steps []string
	if k.Formula != "" {
		steps = append(steps, "formula "+k.Formula)
	}
	for _, s := range k.Steps {
		step := strings.TrimSpace(s.Question + " " + s.Expression + " → " + s.Result)
		if s.Hint != "" {
			step += " (" + s.Hint + ")"
		}
		steps = append(steps, step)
	}
	return fmt.Sprintf("%s: %s", k.Basis, strings.Join(steps, "; "))
}

func TestPlans(t *testing.T) {
	mathstest.Rows(t, "testdata/plans.txt", func(in []string) string {
		plan := key.Plan{Answer: in[2]}
		for step := range strings.SplitSeq(in[1], "; ") {
			if formula, ok := strings.CutPrefix(step, "formula "); ok {
				plan.Formula = formula
			} else if expression, result, ok := strings.Cut(step, "→"); ok {
				plan.Steps = append(plan.Steps, key.PlanStep{Expression: expression, Result: result})
			}
		}
		return describe(plan.Recompute(in[0], false, expr.DefaultLimits))
	})
}

func TestTeachersKeys(t *testing.T) {
	mathstest.Rows(t, "testdata/teachers.txt", func(in []string) string {
		return describe(key.FromTeacher("", in[1], strings.Split(in[0], "\n"), expr.DefaultLimits))
	})
}

func TestMatches(t *testing.T) {
	mathstest.Rows(t, "testdata/values.txt", func(in []string) string {
		return fmt.Sprint(key.Matches(key.Value(in[0], expr.DefaultLimits), key.Value(in[1], expr.DefaultLimits)))
	})
}
