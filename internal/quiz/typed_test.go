package quiz_test

import (
	"strings"
	"testing"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/quiz"
)

func TestAnswersInWordsAreMarkedByCode(t *testing.T) {
	term := func(key string, rivals ...string) quiz.Draft {
		d := quiz.Draft{Kind: quiz.KindFor(key, expr.DefaultLimits), Prompt: "Which?", Right: key}
		for _, rival := range rivals {
			d.Wrong = append(d.Wrong, quiz.Distractor{Text: rival})
		}
		return d
	}
	choice := func(key string, wrong ...string) quiz.Draft {
		d := term(key, wrong...)
		d.Kind = quiz.Choice
		return d
	}
	for _, c := range []struct {
		draft                      quiz.Draft
		right, wrong, again, prose string
	}{
		{draft: term("photosynthesis"), right: "Photosynthesis.|it's photosynthesis|photosynthasis|photosyntesis|photo synthesis|phtoosynthesis", wrong: "respiration|not photosynthesis|photosynthesis or respiration|I don't know"},
		{draft: term("the cell membrane"), right: "cell membranes|A cell-membrane|cell membrrane", wrong: "membrane|cell wall"},
		{draft: term("alkane"), wrong: "alkene|alkyne"},
		{draft: term("cyclohexane"), wrong: "cyclohexene"},
		{draft: term("ethane"), wrong: "methane"},
		{draft: term("mitosis"), wrong: "meiosis"},
		{draft: term("hypotonic"), wrong: "hypertonic"},
		{draft: term("macromolecule"), wrong: "micromolecule"},
		{draft: term("sodium sulfate"), wrong: "sodium sulfite|sodium sulfide"},
		{draft: term("vitamin A"), right: "Vitamin a", wrong: "vitamin|vitamin C"},
		{draft: term("Henry VIII"), wrong: "Henry VII"},
		{draft: term("nucleus"), right: "nuclei|the nucleus|in the nucleus"},
		{draft: term("oxygen", "nitrogen"), again: "oxygen gas", wrong: "oxygen nitrogen|not oxygen"},
		{draft: term("oxygen and glucose"), right: "glucose and oxygen", wrong: "glucose"},
		{draft: term("evaporation"), right: "evaperation|by evaporation"},
		{draft: term("chlorophyll"), right: "clorophyll"},
		{draft: term("11 November 1918"), right: "11th November 1918|the 11th of November 1918", wrong: "11 November 1919"},
		{draft: term("100 °C"), right: "100|100 degrees|100°C|one hundred degrees Celsius", wrong: "90 °C", again: "100 °F|100 kg"},
		{draft: term("10 N"), right: "10 newtons|10N|10", wrong: "12 N", again: "10 J"},
		{draft: term("3 m/s"), right: "3 metres per second", again: "3 km/h"},
		{draft: term("angle", "angel"), right: "angle", wrong: "angel"},
		{draft: term("Zürich"), right: "zurich"},
		{draft: term("光合作用"), right: "光合作用。", wrong: "呼吸作用"},
		{draft: term("100"), right: "100|one hundred|100.0", wrong: "10|-100|1000", again: "lots"},
		{draft: term("1 m"), right: "100 cm", wrong: "1 cm"},
		{draft: quiz.Draft{Kind: quiz.Maths, Prompt: "Simplify $6/8$", Right: "$3/4$"}, right: "3/4", wrong: "2/3", again: "6/8|3/"},
		{draft: choice("nucleus", "cell wall", "vacuole"), right: "the nucleus|I think it's the Nucleus", wrong: "cell wall|vacuoles", again: "chloroplast|d"},
		{draft: choice("$4$", "$-4$"), right: "4|four", wrong: "-4", again: "5"},
		{draft: quiz.Truth("Ice is a gas.", false), right: "False|no|b|the second one|not true", wrong: "true|Yes.|option A", again: "perhaps"},
		{draft: term("They have no chlorophyll to catch light"), right: "they have no chlorophyll to catch light", wrong: "no idea", prose: "nothing green in them"},
	} {
		c.draft.Why = "Because."
		q, err := quiz.New("learner", "source", []quiz.Draft{c.draft}, expr.DefaultLimits, time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		for want, answers := range map[string]string{"right": c.right, "wrong": c.wrong, "again": c.again, "prose": c.prose} {
			for answer := range strings.FieldsFuncSeq(answers, func(r rune) bool { return r == '|' }) {
				got := "wrong"
				switch r, again := q.Questions[0].Read(answer, expr.DefaultLimits); {
				case again != "":
					got = "again"
				case r.Judge == quiz.ByNobody:
					got = "prose"
				case r.Right || r.OptionID == q.Questions[0].Key:
					got = "right"
				}
				if got != want {
					t.Errorf("%q for %q is %s, want %s", answer, c.draft.Right, got, want)
				}
			}
		}
	}
}
