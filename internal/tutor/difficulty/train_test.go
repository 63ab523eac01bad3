package difficulty

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"meno/internal/maths/practice"
)

func examples(count int, label func(f Features, random *rand.Rand) practice.Level) (all []Example) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		f := Features{Words: random.IntN(30), Steps: 1 + random.IntN(9), Size: random.IntN(40), Rules: practice.Levels[random.IntN(3)]}
		all = append(all, Example{Features: f, Overrides: map[string]string{"difficulty": string(label(f, random))}})
	}
	return all
}

func bySteps(f Features, _ *rand.Rand) practice.Level { return practice.Levels[(f.Steps-1)/3] }

func TestOnlyABetterClassifierWins(t *testing.T) {
	for name, c := range map[string]struct {
		rows []Example
		wins bool
	}{
		"the steps decide":    {examples(600, bySteps), true},
		"the rules are right": {examples(600, func(f Features, _ *rand.Rand) practice.Level { return f.Rules }), false},
		"nothing decides":     {examples(600, func(_ Features, r *rand.Rand) practice.Level { return practice.Levels[r.IntN(3)] }), false},
		"too few rows":        {examples(60, bySteps), false},
		"a few, many times":   {slices.Repeat(examples(10, bySteps), 100), false},
	} {
		if trial := Train(c.rows); trial.Wins() != c.wins {
			t.Errorf("%s: %+v", name, trial)
		}
	}
	model := Train(examples(600, bySteps)).Model
	if easy, hard := model.Rate(Features{Steps: 1, Rules: practice.Hard}), model.Rate(Features{Steps: 9, Rules: practice.Easy}); easy != practice.Easy || hard != practice.Hard {
		t.Errorf("rated %s and %s", easy, hard)
	}
}

func TestTheSignTest(t *testing.T) {
	if got := signTest([]int{1, 2, 0, 1, -3, 1}); math.Abs(got-6.0/32) > 1e-12 {
		t.Errorf("four wins of five: %v", got)
	}
}

func TestLabels(t *testing.T) {
	solved := Outcome{Status: "solved"}
	for want, e := range map[practice.Level]Example{
		practice.Easy:   {Outcome: solved, Tags: Tags{Difficulty: practice.Hard}},
		practice.Medium: {Outcome: solved, Steps: []Step{{Verdict: "wrong"}}},
		practice.Hard:   {Outcome: Outcome{Status: "open"}, Hints: Hints{3, 3}},
		"":              {Outcome: Outcome{Status: "open"}, Hints: Hints{1, 1}},
	} {
		if got := e.Label(); got != want {
			t.Errorf("%+v is %q, want %q", e, got, want)
		}
	}
}
