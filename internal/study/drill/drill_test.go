package drill_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/maths/practice"
	"meno/internal/quiz"
	"meno/internal/study/drill"
)

func TestEverySkillHasALessonAndAQuizThatTakesItsOwnKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, s := range practice.Skills() {
		if testing.Short() && i%8 > 0 {
			continue
		}
		lesson := drill.Lesson(s, false, expr.DefaultLimits, random)
		q, err := quiz.New("learner", "lesson", drill.Questions(s, lesson, expr.DefaultLimits, random), expr.DefaultLimits, time.Time{})
		if found, exact := drill.Find(s.Name); err != nil || lesson == "" || len(q.Questions) < 3 || found == nil || !exact {
			t.Errorf("%s has %d questions, and is found as %v: %v", s.ID, len(q.Questions), found, err)
		}
		for _, question := range q.Questions {
			if r, again := question.Read(question.Key, expr.DefaultLimits); !r.Right {
				t.Errorf("%s refuses its key %s: %s", question.Prompt, question.Key, again)
			}
		}
	}
}

func TestATopicFindsItsSkill(t *testing.T) {
	for topic, want := range map[string]string{
		"how to divide fractions": "Dividing fractions", "Pythagoras": "Pythagoras' theorem", "functions of the liver": "", "maths": "",
		"Times tables": "Multiplying", "taking away": "Subtracting", "sums": "Adding", "multiplication": "Multiplying", "division": "Dividing",
		"addition": "Adding", "subtraction": "Subtracting", "percentages": "Percent of an amount", "Roman times": "", "cell division": "",
		"long division of polynomials": "Long division of polynomials",
	} {
		var got string
		if s, _ := drill.Find(topic); s != nil {
			got = s.Name
		}
		if got != want {
			t.Errorf("%q found %q, want %q", topic, got, want)
		}
	}
}
