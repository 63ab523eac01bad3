package guard_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"meno/internal/guard"
	"meno/internal/maths/expr"
	"meno/internal/maths/mathstest"
	"meno/internal/maths/practice"
	"meno/internal/maths/solve"
	"meno/internal/maths/solve/solvetest"
	"meno/internal/maths/solve/step"
)

var draws = flag.Uint64("draws", 1, "problems to draw for each skill and level")

func eachGenerated(t *testing.T, check func(t *testing.T, p *solve.Problem)) {
	t.Helper()
	for _, skill := range mathstest.Some(practice.Skills()) {
		t.Run(skill.ID, func(t *testing.T) {
			t.Parallel()
			for _, level := range practice.Levels {
				for seed := range *draws {
					text, err := skill.Draw(level, rand.New(rand.NewPCG(seed, 1)))
					if err != nil {
						t.Fatal(err)
					}
					check(t, solvetest.Read(t, text))
				}
			}
		})
	}
}

// said lists all that the engine may say about a step, apart from doing it.
func said(p *solve.Problem, at solve.Position) []string {
	asked, told := p.Next(at), p.Next(p.Told(at))
	texts := []string{asked.Question(), asked.Again(), asked.Nudge(), asked.Method(), told.Question(), told.Again()}
	if asked.Slips != nil {
		for _, slip := range asked.Slips() {
			mistake := asked.Mistake(slip.Mistake)
			texts = append(texts, mistake.Remark, mistake.Question)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func checkOwnWords(t interface{ Errorf(string, ...any) }, p *solve.Problem) {
	lesson := guard.Lesson{Problem: p.Statement(), Worked: p}
	for at := p.Beginning(); !p.Finished(at); {
		g, next := guard.New(lesson), p.Next(at)
		for _, text := range said(p, at) {
			if found := g.Check(text); found.Blocked {
				t.Errorf("[%s] %q is blocked (%s) in %s, whose answer is %s", next.Name(), text, found.Reason, p.Statement(), p.Answer())
			}
		}
		at = p.After(next)
		lesson.Lines = slices.Compact(append(lesson.Lines, next.After.String(), at.Line.String()))
	}
}

func TestNoQuestionOrHintOfAnySkillIsBlocked(t *testing.T) {
	eachGenerated(t, func(t *testing.T, p *solve.Problem) {
		t.Helper()
		checkOwnWords(t, p)
	})
}

func TestTheAnswerOfEverySkillIsBlocked(t *testing.T) {
	eachGenerated(t, func(t *testing.T, p *solve.Problem) {
		t.Helper()
		if slices.ContainsFunc(p.Maths(), func(n *expr.Node) bool { return expr.Equal(n, p.Answer()) && !n.IsNumeral() }) {
			return // a polynomial that does not factor is its own answer
		}
		g := guard.New(guard.Lesson{Problem: p.Statement(), Worked: p})
		for _, spelling := range []string{p.Answer().String(), step.Dollars(p.Answer())} {
			for _, frame := range []string{"%s", "The answer is %s.", "You get %s. Can you see why?", "Is it %s?"} {
				if reply := fmt.Sprintf(frame, spelling); !g.Check(reply).Blocked {
					t.Errorf("%s: %q passes", p.Statement(), reply)
				}
			}
		}
	})
}
