package system_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/solvetest"
	"meno/internal/maths/solve/task"
)

// linearEquation has small coefficients, so that missing letters and singular systems are common.
func linearEquation(t *rapid.T, letters string) string {
	var terms []expr.Term
	for len(terms) == 0 {
		for _, letter := range letters {
			written := rapid.SampledFrom([]string{"%c", "-%c", "", "2%c", "-2%c", "3%c"}).Draw(t, "term")
			if written != "" {
				terms = append(terms, expr.TermOf(task.Maths(fmt.Sprintf(written, letter))))
			}
		}
	}
	return fmt.Sprintf("%s = %d", expr.Sum(terms), rapid.IntRange(-4, 6).Draw(t, "constant"))
}

func linearSystem(t *rapid.T) string {
	letters := rapid.SampledFrom([]string{"xyz", "xy"}).Draw(t, "letters")
	var equations []string
	for range rapid.SampledFrom([]int{3, 3, 2}).Draw(t, "equations") {
		equations = append(equations, linearEquation(t, letters))
	}
	return strings.Join(equations, ", ")
}

func TestEveryLinearSystemIsSolved(t *testing.T) {
	const draws = 25
	systems := rapid.Custom(linearSystem).Filter(func(text string) bool { return len(task.Maths(text).Letters()) > 1 })
	for seed := range draws {
		text := systems.Example(seed)
		p, err := solve.Read("Solve "+text, expr.DefaultLimits)
		if err == nil {
			err = solvetest.Walk(p)
		}
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}
