//go:build live

package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"meno/internal/grader"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
	"meno/internal/study/voice"
)

func liveLearner(t *testing.T) optest.Client {
	t.Helper()
	settings := slices.DeleteFunc(os.Environ(), func(s string) bool { return !strings.HasPrefix(s, "MENO_") || strings.HasPrefix(s, "MENO_DATA") })
	return startMeno(t, dbtest.Place{Folder: t.TempDir()}, settings...).guest(t)
}

// The page is type, made to look scanned and laid on its side. However badly a model reads it, no mark may be false without a warning.
func TestLiveVisionGivesNoFalseMark(t *testing.T) {
	learner := liveLearner(t)
	page := newReader(t, map[string]string{"1. 2x = 18\nx = 9\n2. 3y = 12\ny = 4\n3. 40 + 2\n42": ""}).photo(0, 1)
	g := sendForm[grader.Grading](t, learner, "POST /api/v1/gradings",
		part("questions", "q.txt", "1. Solve 2x + 5 = 13\n2. Solve 3y + 1 = 13\n3. Work out 5 × 8 + 2"), part("answers", "page.jpg", page))
	for g.Status == "processing" {
		time.Sleep(time.Second)
		g = ask[grader.Grading](t, learner, "GET "+gradings+g.ID, nil)
	}
	t.Logf("the paper is %s, with the faults %q", g.Status, g.Faults)
	for i, q := range g.Questions {
		t.Logf("question %s is %s, read as %v. %s", q.Label, q.Status, q.Lines, q.Reason)
		if right := i > 0; q.Score != nil && q.Reason == "" && (*q.Score == q.MaxScore) != right {
			t.Errorf("question %s got %g of %g", q.Label, *q.Score, q.MaxScore)
		}
	}
}

// A speech model says each answer, so the audio is real, though no person's.
func TestLiveSpeechIsMarked(t *testing.T) {
	learner := liveLearner(t)
	aloud := func(text string) string {
		script := ask[voice.Script](t, learner, "POST /api/v1/speech/scripts", fields{"text": text})
		audio := ask[voice.Speech](t, learner, "POST /api/v1/speech", fields{"text": script.Pieces[0]})
		heard := optest.Decode[voice.Heard](t, postFile(t, learner, "/api/v1/speech/transcripts", "answer.wav", string(audio.Data)))
		t.Logf("%q was said as %q in %d bytes, and heard as %q", text, script.Pieces[0], len(audio.Data), heard.Text)
		return heard.Text
	}

	d := sitDown(t, learner, "Solve 2x + 5 = 13")
	for _, line := range [][2]string{{"I think $x = 9$", "wrong"}, {"I get $2x = 8$", "valid"}, {"I think $x = 4$", "correct"}} {
		if got := d.say(t, aloud(line[0])); got.Verdict != line[1] {
			t.Errorf("%s was marked %s, want %s", line[0], got.Verdict, line[1])
		}
	}

	at := "/api/v1/documents/science-notes"
	expect(t, learner, "PATCH "+at+"/flashcards", fields{"front": "Photosynthesis", "back": "How plants make sugar from light"}, 200)
	q := ask[study.Quiz](t, learner, "POST "+at+"/quizzes", fields{"form": "blank"})
	q = ask[study.Quiz](t, learner, "POST /api/v1/quizzes/"+q.ID+"/answers", fields{"question_id": q.Questions[0].ID, "text": aloud("The answer is photosynthesis")})
	if q.Report == nil || q.Report.Percent != 100 {
		t.Errorf("the spoken term got %+v", q.Questions[0].Feedback)
	}
}
