package practice_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"meno/internal/maths/mathstest"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve/solvetest"
)

var draws = flag.Uint64("draws", 2, "problems to draw for each skill and level")

func TestGeneratedProblemsCanBeWalked(t *testing.T) {
	for _, skill := range mathstest.Some(practice.Skills()) {
		t.Run(skill.ID, func(t *testing.T) {
			t.Parallel()
			for _, level := range practice.Levels {
				for seed := range *draws {
					text, err := skill.Draw(level, rand.New(rand.NewPCG(seed, 0)))
					if err != nil {
						t.Fatal(err)
					}
					if err := solvetest.Walk(solvetest.Read(t, text)); err != nil {
						t.Errorf("%s: %v", text, err)
					}
				}
			}
		})
	}
}
