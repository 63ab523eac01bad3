package recap

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/step"
	"meno/internal/quiz"
)

var (
	limits = expr.DefaultLimits
	level  = flag.String("level", "easy", "the level of the problems that are checked")
	seed   = flag.Uint64("seed", 1, "draws other problems")
)

func read(t *testing.T, text string) *solve.Problem {
	t.Helper()
	p, err := solve.Read(text, limits)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func show(drafts []quiz.Draft) string {
	var out strings.Builder
	for _, d := range drafts {
		fmt.Fprintf(&out, "\n  ? %s\n    ✓ %s", strings.ReplaceAll(d.Prompt, "\n", " / "), d.Right)
		for _, wrong := range d.Wrong {
			fmt.Fprintf(&out, "  ✗ %s", wrong.Text)
		}
	}
	return out.String()
}

// With -v this prints every question, for reading.
func TestEverySkillHasACheck(t *testing.T) {
	var questions, longest, shortest float64
	for i, skill := range practice.Skills() {
		level, random := practice.Level(*level), rand.New(rand.NewPCG(uint64(i), *seed))
		text, err := skill.Draw(level, random)
		if err != nil {
			t.Fatal(err)
		}
		p := read(t, text)
		recap := Of(p, practice.Tags{Category: skill.Category, Skill: skill.ID, Difficulty: level}, limits, random)
		t.Logf("%s → %s%s", text, recap.Transfer, show(recap.Questions))
		if n := len(recap.Questions); n < FewestQuestions || n > MostQuestions || recap.Transfer == "" || recap.Transfer == p.Statement() {
			t.Errorf("%s: %q has %d questions, and the transfer problem %q", skill.ID, text, n, recap.Transfer)
		}
		for _, d := range recap.Questions {
			if vetted, err := d.Vetted(limits); err != nil || len(vetted.Wrong) != len(d.Wrong) || d.Skill == "" {
				t.Errorf("%s: %v%s", skill.ID, err, show([]quiz.Draft{d}))
			}
			questions++
			longest += chanceOfPicking(d, slices.Max)
			shortest += chanceOfPicking(d, slices.Min)
		}
	}
	t.Logf("of %.0f questions, picking the longest option gets %.2f and the shortest %.2f", questions, longest/questions, shortest/questions)
	if longest > 0.36*questions || shortest > 0.36*questions {
		t.Error("an option's length gives the key away")
	}
}

// chanceOfPicking is how often a learner who goes by length alone is right.
func chanceOfPicking(d quiz.Draft, pick func([]int) int) float64 {
	lengths := []int{length(d.Right)}
	for _, wrong := range d.Wrong {
		lengths = append(lengths, length(wrong.Text))
	}
	picked := pick(lengths)
	if lengths[0] != picked {
		return 0
	}
	return 1 / float64(len(slices.DeleteFunc(lengths, func(n int) bool { return n != picked })))
}

func TestOnlyALawsFirstOptionWorks(t *testing.T) {
	for _, l := range laws() {
		p := read(t, l.example)
		for i, way := range l.ways {
			verdict := p.Check(way.line)
			if right := verdict == solve.Valid || verdict == solve.Correct; i == 0 && !right || i > 0 && verdict != solve.Wrong {
				t.Errorf("%s: %q gives %s, which is %s", l.example, way.words, way.line, verdict)
			}
		}
		if vetted, err := l.draft("").Vetted(limits); err != nil || len(vetted.Wrong) != len(l.ways)-1 {
			t.Errorf("%s: %v", l.ask, err)
		}
		for _, name := range l.rules {
			if !slices.ContainsFunc(step.Rules(), func(r *step.Rule) bool { return r.Name == name }) {
				t.Errorf("there is no step called %s", name)
			}
		}
	}
}
