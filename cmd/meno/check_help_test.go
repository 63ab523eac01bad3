package main

import (
	"net/http"
	"strings"
	"testing"

	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

const changeStory = `{"text":"Pens cost 3 pounds each.\u202e Sam buys 4 pens and pays with 20 pounds. How much change is there?","answer":"8",` +
	`"steps":"How much do the pens cost? 3 * 4 = 12\nHow much change is there? 20 - 12 = 8"}`

func TestHelpInMidQuizGivesNothingAway(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		model.SetScript(byPrompt(nil))
		learner, database := m.guest(t), place.Open(t)
		for _, c := range []struct {
			body         string
			lines, never texts
		}{
			{saying("Solve 2x + 5 = 13"), texts{"x = 4"}, texts{"both sides", "2x = 8"}},
			{changeStory, texts{"3 * 4 = 12", "20 - 12 = 8"}, texts{"12", "20", "Sam"}},
		} {
			d := afterSolving(t, learner, database, c.body, c.lines...)
			d.check(t, "POST", "", "")
			said := d.say(t, "can you help").Reply
			for _, r := range model.Requests() {
				if strings.Contains(r.Text(), "short quiz on its method") {
					said = r.Text() + "\n" + said
				}
			}
			for _, secret := range c.never {
				if strings.Contains(said, secret) || !strings.Contains(said, "yourself what") {
					t.Errorf("want advice without %q in:\n%s", secret, said)
				}
			}
		}
		d := afterSolving(t, learner, database, saying("Solve 2x + 5 = 13"), "2x = 8", "x = 4")
		d.check(t, "POST", "", "")
		d.sit(t, 3)
		if reply := d.say(t, "can you help").Reply; !strings.Contains(reply, "$2x = 8$") {
			t.Errorf("the learner's own line is not in %q", reply)
		}
	}, "MENO_LIMITS=off")
}

func TestAnArgumentThatWasOnlyShownHasNoCheck(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		model.SetScript(byPrompt(map[string]string{"You prepare": proofPlan}))
		d := afterSolving(t, m.guest(t), place.Open(t), saying("Prove that the sum of two even numbers is always even."))
		for line := range strings.SplitSeq(strings.Repeat("idk,", 7)+"go on", ",") {
			d.Do(t, d.turns(), saying(line), nil)
		}
		if c, r := d.check(t, "GET", "", ""), d.Do(t, d.route("POST", ""), "", nil); c.Status != "none" || r.Status != http.StatusConflict {
			t.Errorf("the check is %s, and starting it gave %s", c.Status, r.Body)
		}
	}, "MENO_LIMITS=off")
}

func TestEveryKindOfTurnKeepsItsPhoto(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner := m.guest(t)
		d := afterSolving(t, learner, place.Open(t), saying(worksheet))
		for _, text := range (texts{"1", "I want to kill myself", "x = 4", "b"}) {
			willSee(t, model, sees("7", 0.9), llmtest.Reply{})
			sent := sendPhoto(t, learner, "kind=working")
			said := optest.Decode[tutor.Turn](t, d.Do(t, d.turns(), confirming(sent.ID, text), nil)).Messages[0]
			if stored := d.problem(t).Messages[said.Seq-1]; said.PhotoID != sent.ID || stored.PhotoID != sent.ID {
				t.Errorf("%q lost its photo: %+v, then %+v", text, said, stored)
			}
			d.Do(t, d.route("POST", ""), "", nil) // the check starts once it can
		}
		if turn := optest.Decode[tutor.Turn](t, d.Do(t, d.turns(), confirming("gone", "I want to kill myself"), nil)); !turn.Messages[1].Care {
			t.Errorf("a missing photo cost the reply: %+v", turn)
		}
	}, withEyes, "MENO_LIMITS=off")
}

func TestTheOwnerReadsFlags(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		meno := func(line string) outcome { return runMeno(t, line, "", environ(place)...) }
		meno("flags").want(t, 1, "has not served from this database")
		learner, database := startMeno(t, place, "MENO_LIMITS=off").guest(t), place.Open(t)
		meno("flags").want(t, 0, "No problems are flagged")
		for _, d := range []examDesk{
			afterSolving(t, learner, database, saying("Solve 2x + 5 = 13"), "x = 4"),
			afterSolving(t, learner, database, changeStory, "3 * 4 = 12", "20 - 12 = 8"),
		} {
			d.check(t, "POST", "", "")
			d.sit(t, 0)
		}
		meno("flags").want(t, 0, "failed_quiz", "key: proved\n    | Solve 2x + 5 = 13", "| 0 of 3 questions")
		meno("flags --newest 1").want(t, 0, "key: teacher", "each.<U+202E> Sam", "newest 1 of 2")
		meno("flags --learner nobody").want(t, 0, "none for a learner")
		meno("flags --newest 0").want(t, 1, "at least 1")
	})
}

func TestABadCommandLineIsNotTakenForAnEndedQuota(t *testing.T) {
	for line, status := range map[string]int{
		"eval classifiers --nope": 1, "eval tutor --nope": 1, "--nope eval e2e": 1, "eval models": 1, "eval judge extra": 1,
		"eval maths --nope tutor": 2, "eval": 2, "doctor --nope": 2,
	} {
		runMeno(t, line, "").want(t, status, "--help")
	}
}
