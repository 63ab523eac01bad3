package practice_test

import (
	"math/rand/v2"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
)

func read(t *testing.T, text string) *solve.Problem {
	t.Helper()
	p, err := solve.Read(text, expr.DefaultLimits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func TestSimilarKeepsTheFirstStepAndChangesTheAnswer(t *testing.T) {
	for _, text := range []string{
		"Solve 2x + 5 = 13", "Solve 3(n - 2) = n + 4", "Solve -2x > 6", "3/4 + 1/6", "47 × 23", "15% of 80", "sqrt(49)",
		"4 + 3 × 7", "Expand (x + 1)(x - 4)", "Evaluate -x when x = -8", "0.25 ÷ 0.5", "Simplify 12/18", "Simplify 7^9/7^4",
	} {
		p := read(t, text)
		for seed := range uint64(5) {
			var like *solve.Problem
			for like = range practice.Similar(p, p.Beginning(), rand.New(rand.NewPCG(seed, 0))) {
				break
			}
			if like == nil {
				t.Fatalf("nothing is like %s", text)
			}
			if like.Steps()[0].Name() != p.Steps()[0].Name() || p.Check(like.Answer().String()) == solve.Correct {
				t.Errorf("%s is no example for %s", like.Statement(), text)
			}
		}
	}
}
