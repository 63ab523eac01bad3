package quiz_test

import (
	"testing"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/quiz"
)

func FuzzTypedAnswer(f *testing.F) {
	f.Add("photosynthesis", "respiration", "it's photosynthasis", false)
	f.Add("12 cm", "3 m", "0.12 metres", false)
	f.Add("$4$", "$-4$", "the second one", true)
	f.Fuzz(func(t *testing.T, key, rival, typed string, choice bool) {
		limits := expr.DefaultLimits
		draft := quiz.Draft{Kind: quiz.KindFor(key, limits), Prompt: "Which?", Right: key, Wrong: []quiz.Distractor{{Text: rival}}, Why: "Because."}
		if choice {
			draft.Kind = quiz.Choice
		}
		made, err := quiz.New("learner", "source", []quiz.Draft{draft}, limits, time.Time{})
		if err != nil {
			return
		}
		q := made.Questions[0]
		r, again := q.Read(typed, limits)
		if _, offered := q.Option(r.OptionID); again == "" && choice && !offered {
			t.Errorf("%+v is none of the options", r)
		}
		if again != "" && r.Right {
			t.Errorf("it is marked right, and asked for again: %s", again)
		}
	})
}
