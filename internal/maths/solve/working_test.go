package solve_test

import (
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/solve"
)

func TestCompare(t *testing.T) {
	mathstest.Rows(t, "testdata/values.txt", func(in []string) string {
		verdict, err := solve.Compare(in[0], in[1], expr.DefaultLimits)
		if err != nil {
			return "error"
		}
		return string(verdict)
	})
}

func TestCheckWorking(t *testing.T) {
	mathstest.Rows(t, "testdata/working.txt", func(in []string) string {
		w, err := solve.CheckWorking(in, expr.DefaultLimits)
		switch {
		case err != nil:
			return err.Error()
		case w.FirstWrong >= 0:
			return "wrong: " + in[w.FirstWrong] + findings(w)
		case w.FirstUnsure >= 0:
			return "unsure: " + in[w.FirstUnsure]
		default:
			return "sound"
		}
	})
}

func findings(w solve.Working) string {
	var all string
	switch {
	case w.Lost != nil:
		all += "; loses " + w.Lost.String()
	case w.Loses:
		all += "; loses some"
	}
	switch {
	case w.Gained != nil:
		all += "; gains " + w.Gained.String()
	case w.Gains:
		all += "; gains some"
	}
	if w.ToCheck {
		all += "; to check"
	}
	if w.Mistake != nil {
		all += "; " + w.Mistake.Name
	}
	return all
}
