package main

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
)

const worksheet = "1. Solve 2x = 8\n2. Work out 1+1"

var corrections = []struct {
	name, first string
	second      llmtest.Reply
	// early has the second reading finish before the learner confirms.
	early bool
	// typed is what the learner confirms in place of the first reading, and lines what they say before the second.
	typed  string
	edited bool
	lines  texts

	want, says, answer string
}{
	{name: "confirmed first", first: "1+1", second: sees("1+12", 0.9), want: "1+12", says: "I had misread it", answer: "13"},
	{name: "read again first", first: "1+1", second: sees("1+12", 0.9), early: true, want: "1+12", says: "not “1+1”", answer: "13"},
	{name: "solved meanwhile", first: "1+1", second: sees("1+12", 0.9), lines: texts{"2"}, want: "1+12", says: "You were right", answer: "13"},
	{name: "another kind of problem", first: "2+5", second: sees("2x+5=13", 0.9), want: "2x+5=13", says: "misread", answer: "x = 4"},
	{name: "the second was confirmed", first: "1+1", second: sees("1+12", 0.9), early: true, typed: "1+12", want: "1+12", answer: "13"},

	{name: "edited", first: "1+1", second: sees("1+12", 0.9), typed: "1+7", want: "1+7", answer: "8"},
	{name: "edited back to the first", first: "1+1", second: sees("1+12", 0.9), early: true, edited: true, want: "1+1", answer: "2"},
	{name: "the same maths", first: "1+1", second: sees("1 + 1 =", 0.9), want: "1+1", answer: "2"},
	{name: "less sure", first: "1+1", second: sees("1+12", 0.3), want: "1+1", answer: "2"},
	{name: "the second fails", first: "1+1", second: llmtest.Say("Hmm."), want: "1+1", answer: "2"},

	{name: "not yet picked", first: worksheet, second: sees(worksheet+"2", 0.9), want: worksheet + "2", says: "put the list right"},
	{name: "the picked one", first: worksheet, second: sees(worksheet+"2", 0.9), lines: texts{"2"}, want: "Work out 1+12", says: "misread", answer: "13"},
	{name: "another than the picked one", first: worksheet, second: sees(worksheet+"2", 0.9), lines: texts{"1"}, want: "Solve 2x = 8", answer: "x = 4"},
}

func TestASecondReadingCorrectsAProblem(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		var corrected int
		for _, c := range corrections {
			learner := m.guest(t)
			letGo := willSee(t, model, sees(c.first, 0.6), c.second)
			sent := sendPhoto(t, learner)
			if c.early {
				letGo()
				if got := afterRereading[photo.Photo](t, learner, "/api/v1/photos/"+sent.ID); got.Text != "1+12" || !got.Changed {
					t.Errorf("%s: the photo is %+v", c.name, got)
				}
			}
			d := startFromPhoto(t, learner, fmt.Sprintf(`{"text": %q, "photo_id": %q, "photo_edited": %t}`, cmp.Or(c.typed, c.first), sent.ID, c.edited))
			for _, line := range c.lines {
				d.say(t, line)
			}
			letGo()

			afterRereading[photo.Photo](t, learner, "/api/v1/photos/"+sent.ID)
			p := afterRereading[tutor.Problem](t, learner, d.path)
			news := p.Messages[1+2*len(c.lines):]
			if p.Text != c.want || c.says == "" && len(news) > 0 || c.says != "" && (len(news) != 1 || !strings.Contains(news[0].Text, c.says)) {
				t.Errorf("%s: the problem is %q, and the tutor said %+v", c.name, p.Text, news)
			}
			corrected += len(news)
			if c.first == worksheet && !strings.Contains(fmt.Sprint(p.Text, p.Choices), "1+12") {
				t.Errorf("%s: the list is still %v", c.name, p.Choices)
			}
			if c.answer != "" {
				wantTagsAndKey(t, d, c.want, c.answer)
			}
		}
		var kept int
		err := place.Open(t).Row(t.Context(), `
			SELECT COUNT(*) FROM photos p JOIN photo_readings r ON r.photo_id = p.id
			WHERE p.corrected_at IS NOT NULL AND r.confidence IN (0.6, 0.9)`).Scan(&kept)
		if want := 2 * (corrected + 1); kept != want { // the list that was mended in silence counts too
			t.Errorf("%d readings of corrected photos are stored, want %d (%v)", kept, want, err)
		}
	}, withEyes)
}

func TestOnlyAListThatChangesCountsAsCorrected(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner, database := m.guest(t), place.Open(t)
		for mended, second := range (texts{"Homework 7\n" + worksheet, worksheet + "2"}) {
			letGo := willSee(t, model, sees(worksheet, 0.6), sees(second, 0.9))
			d := examDesk{startFromPhoto(t, learner, confirming(sendPhoto(t, learner).ID, worksheet)), database}
			last := d.say(t, "1").Messages[1].Seq
			letGo()
			afterRereading[tutor.Problem](t, learner, d.path)
			d.wantRows(t, mended, `photos WHERE corrected_at IS NOT NULL`)
			// A mended list takes a version, so that a turn which read the old one loses its race.
			if next := d.say(t, "hello").Messages[0].Seq; next != last+1+mended {
				t.Errorf("after %q, message %d follows %d", second, next, last)
			}
		}
	}, withEyes)
}

// wantTagsAndKey checks that a problem is just as if it had been typed.
func wantTagsAndKey(t *testing.T, d desk, text, answer string) {
	t.Helper()
	if got, typed := d.problem(t).Tags, sitDown(t, d.Client, text).problem(t).Tags; *got != *typed {
		t.Errorf("%s has the tags %+v, want %+v", text, got, typed)
	}
	if turn := d.say(t, answer); turn.Verdict != "correct" {
		t.Errorf("%s: %s is %s", text, answer, turn.Verdict)
	}
}

func TestASecondReadingSurvivesARestart(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner := m.guest(t)
		willSee(t, model, sees("1+1", -1), llmtest.Reply{})
		d := startFromPhoto(t, learner, confirming(sendPhoto(t, learner).ID, "1+1"))
		m.stop()

		willSee(t, model, llmtest.Reply{}, sees("1+12", -1))()
		d.URL = startMeno(t, place, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in", withEyes).nobody.URL
		if p := afterRereading[tutor.Problem](t, d.Client, d.path); p.Text != "1+12" {
			t.Errorf("the problem is %q", p.Text)
		}
	}, withEyes)
}
