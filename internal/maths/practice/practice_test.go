package practice_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meno/internal/maths/mathstest"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/solvetest"
	"meno/internal/maths/solve/step"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func first[T any](all iter.Seq[T]) (T, bool) {
	next, stop := iter.Pull(all)
	defer stop()
	return next()
}

func TestTags(t *testing.T) {
	mathstest.Rows(t, "testdata/tags.txt", func(in []string) string {
		tags := practice.Tag(solvetest.Read(t, in[0]))
		return tags.Category + ", " + tags.Skill + ", " + string(tags.Difficulty)
	})
}

func TestTagsMostlyAgreeWithTheGenerators(t *testing.T) {
	var drawn, skills, levels int
	for _, skill := range practice.Skills() {
		for _, level := range practice.Levels {
			text, err := skill.Draw(level, seeded(3))
			if err != nil {
				t.Fatal(err)
			}
			tags := practice.Tag(solvetest.Read(t, text))
			if drawn++; tags.Skill == skill.ID {
				skills++
			}
			if tags.Difficulty == level {
				levels++
			}
			if tags.Skill == "special-solutions" || tags.Skill == "extraneous-roots" {
				t.Errorf("the tag %s gives away the answer to %s", tags.Skill, text)
			}
		}
	}
	if 100*min(skills, levels) < 85*drawn {
		t.Errorf("of %d problems, %d are tagged with their skill and %d with their level", drawn, skills, levels)
	}
}

func TestAnotherProblemKeepsTheVerb(t *testing.T) {
	p := solvetest.Read(t, "Simplify 6/8")
	if other, ok := first(practice.Another(p, practice.Tag(p), seeded(1))); !ok || !strings.HasPrefix(other.Statement(), "Simplify") {
		t.Errorf("another like it is %v", other)
	}
}

func TestAnExampleStartsWithTheSameStepAndHasAnotherAnswer(t *testing.T) {
	for _, text := range []string{
		"Solve 2x + 5 = 13", "Solve 3(n - 2) = n + 4", "Solve -2x > 6", "3/4 + 1/6", "47 × 23", "15% of 80", "sqrt(49)",
		"4 + 3 × 7", "Expand (x + 1)(x - 4)", "Evaluate -x when x = -8", "0.25 ÷ 0.5", "Simplify 12/18", "Simplify 7^9/7^4",
	} {
		p := solvetest.Read(t, text)
		for seed := range uint64(3) {
			example, ok := first(practice.Examples(p, p.Beginning(), seeded(seed)))
			if !ok {
				t.Fatalf("nothing is like %s", text)
			}
			if example.Steps[0].Name() != p.Steps()[0].Name() || p.Check(example.Problem.Answer().String()) == solve.Correct {
				t.Errorf("%s is no example for %s", example.Problem.Statement(), text)
			}
		}
	}
}

func TestEverySkillHasExamplesEasierProblemsAndOthersLikeIt(t *testing.T) {
	for _, skill := range mathstest.Some(practice.Skills()) {
		t.Run(skill.ID, func(t *testing.T) {
			t.Parallel()
			text, err := skill.Draw(practice.Hard, seeded(1))
			if err != nil {
				t.Fatal(err)
			}
			p := solvetest.Read(t, text)
			tags := practice.Tag(p)
			if tags.Skill == "" {
				t.Errorf("%s has no tags", text)
			}
			if other, ok := first(practice.Another(p, tags, seeded(2))); !ok || other.Statement() == p.Statement() {
				t.Errorf("there is no other like %s", text)
			}
			if _, ok := first(practice.Easier(p, p.Steps()[0].Skill(), seeded(2))); !ok {
				t.Errorf("nothing is easier than %s", text)
			}
			if _, ok := first(practice.Examples(p, p.Beginning(), seeded(2))); !ok {
				t.Errorf("there is no example for %s", text)
			}
		})
	}
}

func TestTheGraphIsWhole(t *testing.T) {
	if len(practice.Skills()) < 60 {
		t.Errorf("there are %d skills", len(practice.Skills()))
	}
	for _, skill := range practice.Skills() {
		if practice.Find(skill.ID) != skill || skill.Name == "" || !slices.Contains(practice.Shelf(skill.Category), skill) || practice.CategoryName(skill.Category) == skill.Category {
			t.Errorf("%s is written twice, or lacks a name or a known category", skill.ID)
		}
		if len(skill.Needs) == 0 && skill.ID != "addition" {
			t.Errorf("%s needs nothing", skill.ID)
		}
		for _, id := range skill.Needs {
			if need := practice.Find(id); need == nil || need.Depth() >= skill.Depth() {
				t.Errorf("%s needs %s, which is missing or needs it in turn", skill.ID, id)
			}
		}
	}
	names := map[string]bool{}
	for _, rule := range step.Rules() {
		if id := rule.Field("skill"); id != "" && practice.Find(id) == nil || id == "" && rule.Field("remark") == "" || names[rule.Name] {
			t.Errorf("the rule %s is written twice, or its skill %q is not in the graph", rule.Name, id)
		}
		names[rule.Name] = true
	}
}

func TestASeedGivesOneProblem(t *testing.T) {
	draw := func(seed uint64) string {
		text, _ := practice.Find("multiplication").Draw(practice.Hard, seeded(seed))
		return text
	}
	if again := draw(1); again != draw(1) || again == draw(2) {
		t.Errorf("seed 1 gives %s and %s, and seed 2 gives %s", again, draw(1), draw(2))
	}
}
