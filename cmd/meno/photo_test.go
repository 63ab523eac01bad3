package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf/pdftest"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
)

const withEyes = "MENO_VISION_MODEL=eyes"

func snapshot() string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 30)))
	return file.String()
}

// sendFile uploads a file, with fields as name=value.
func sendFile(t *testing.T, learner optest.Client, content string, fields ...string) optest.Response {
	t.Helper()
	parts := []optest.Part{{Name: "file", FileName: "homework", Content: content}}
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		parts = append(parts, optest.Part{Name: name, Content: value})
	}
	body, header := optest.Form(parts...)
	return learner.Do(t, "POST /api/v1/photos", body, header)
}

func sendPhoto(t *testing.T, learner optest.Client, fields ...string) photo.Photo {
	t.Helper()
	return optest.Decode[photo.Photo](t, sendFile(t, learner, snapshot(), fields...))
}

func confirming(id, text string) string {
	body, _ := json.Marshal(map[string]string{"text": text, "photo_id": id})
	return string(body)
}

func startFromPhoto(t *testing.T, learner optest.Client, body string) desk {
	t.Helper()
	p := optest.Decode[tutor.Problem](t, learner.Do(t, "POST /api/v1/problems", body, nil))
	return desk{Client: learner, path: "/api/v1/problems/" + p.ID}
}

// sees is a transcript. A negative confidence is none.
func sees(text string, confidence float64) llmtest.Reply {
	transcript := map[string]any{"text": text}
	if confidence >= 0 {
		transcript["confidence"] = confidence
	}
	body, _ := json.Marshal(transcript)
	return llmtest.Say(string(body))
}

// willSee scripts both readings of a photo. The second waits until it is let go.
func willSee(t *testing.T, model *llmtest.Server, first, second llmtest.Reply) (letGo func()) {
	held := make(chan struct{})
	letGo = sync.OnceFunc(func() { close(held) })
	t.Cleanup(letGo)
	model.SetScript(func(r llmtest.Request) llmtest.Reply {
		switch {
		case r.Model != "eyes":
			return llmtest.Say("What could you try next?")
		case !strings.Contains(r.Text(), "Earlier reading"):
			return first
		}
		<-held
		return second
	})
	return letGo
}

// afterRereading gets a path until its second reading is over.
func afterRereading[T any](t *testing.T, learner optest.Client, path string) T {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if response := learner.Do(t, "GET "+path, "", nil); !strings.Contains(response.Body, `"rereading":true`) {
			return optest.Decode[T](t, response)
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is still being read", path)
		}
	}
}

func storedPhotos(place dbtest.Place) int {
	files, _ := os.ReadDir(filepath.Join(place.Folder, "files", "photos"))
	return len(files)
}

func TestAPhotoIsReadTutoredAndDeletedWithItsProblem(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner, other := m.guest(t), m.guest(t)
		willSee(t, model, llmtest.Say(`{"text": "Solve 3x - 7 = 44\nx = 17", "aside": "x = 17", "confidence": 0.8}`), llmtest.Reply{})
		sent := sendPhoto(t, learner)
		if sent.Text != "Solve 3x - 7 = 44" || !sent.Sure || sent.Rereading || model.Calls() != 1 {
			t.Errorf("after %d calls: %+v", model.Calls(), sent)
		}
		path, confirm := "/api/v1/photos/"+sent.ID, confirming(sent.ID, sent.Text)
		jpeg := learner.Do(t, "GET "+path+"/image", "", nil).Body
		if got := model.Requests()[0].Messages[1].Images[0]; got != "data:image/jpeg;base64,"+base64.StdEncoding.EncodeToString([]byte(jpeg)) {
			t.Errorf("the model was not sent the cleaned picture, but %.40s", got)
		}
		optest.Run(t, []optest.Scenario{
			{Name: "no answer in the reading", As: learner, Route: "GET " + path, Status: http.StatusOK, Absent: texts{"= 17"}},
			{Name: "another's reading", As: other, Route: "GET " + path, Status: http.StatusNotFound},
			{Name: "another's picture", As: other, Route: "GET " + path + "/image", Status: http.StatusNotFound},
			{Name: "another's retry", As: other, Route: "POST " + path + "/readings", Status: http.StatusNotFound},
			{Name: "another's discarding", As: other, Route: "DELETE " + path, Status: http.StatusNotFound},
			{Name: "another's confirming", As: other, Route: "POST /api/v1/problems", Body: confirm, Status: http.StatusNotFound},
			{Name: "nobody's picture", As: m.nobody, Route: "GET " + path + "/image", Status: http.StatusUnauthorized},
		})

		d := startFromPhoto(t, learner, confirm)
		willSee(t, model, sees("3x = 44 + 7\n3x = 50", 0.9), llmtest.Reply{})
		working := sendPhoto(t, learner, "kind=working")
		if asked := model.Requests()[1].Text(); strings.Contains(asked, "44") {
			t.Errorf("the vision model was told the problem:\n%s", asked)
		}
		turn := optest.Decode[tutor.Turn](t, d.Do(t, d.turns(), confirming(working.ID, working.Text), nil))
		if p := d.problem(t); turn.Verdict != "wrong" || turn.Messages[0].PhotoID != working.ID || p.PhotoID != sent.ID || p.Messages[1].PhotoID != working.ID {
			t.Errorf("got %+v, and then %+v", turn, p)
		}
		optest.Run(t, []optest.Scenario{
			{Name: "used twice", As: learner, Route: d.turns(), Body: confirm, Status: http.StatusConflict},
			{Name: "discarded once used", As: learner, Route: "DELETE " + path, Status: http.StatusConflict},
			{Name: "counted", As: m.nobody, Route: "GET /metrics", Status: http.StatusOK, Want: texts{
				`meno_photo_attempts_total{reading="first"} 2`, `meno_photo_successes_total{reading="first"} 2`,
				`meno_photo_confidence_sum{reading="first"} 1.7`, `meno_photo_latency_seconds_count{reading="first"} 2`,
			}},
			{Name: "deleted", As: learner, Route: "DELETE " + d.path, Status: http.StatusNoContent},
			{Name: "gone with it", As: learner, Route: "GET " + path, Status: http.StatusNotFound},
		})
		if n := storedPhotos(place); n != 0 {
			t.Errorf("%d files are left", n)
		}
	}, withEyes)
}

func TestPhotosWithNoModel(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		m := startMeno(t, place, "MENO_LIMIT_PHOTO_MB=1")
		learner := m.guest(t)
		for want, file := range map[string]string{
			"is empty": "", "not a picture": "1 + 12", "damaged or cut short": snapshot()[:50], "limit is 1 MB": strings.Repeat("a", 1<<20+1),
		} {
			if got := sendFile(t, learner, file); got.Status/100 != 4 || !strings.Contains(got.Body, want) {
				t.Errorf("got %d %s, want %q", got.Status, got.Body, want)
			}
		}
		sent := sendPhoto(t, learner)
		if sent.Status != "no_model" || !strings.Contains(sent.Note, "MENO_VISION_MODEL") {
			t.Errorf("got %+v", sent)
		}
		d := startFromPhoto(t, learner, confirming(sent.ID, "1 + 12"))

		for range 12 {
			sendPhoto(t, learner)
		}
		if n := storedPhotos(place); n != 1+10 {
			t.Errorf("%d files are kept, want the one in use and ten more", n)
		}
		m.stop()
		if _, err := place.Open(t).Exec(t.Context(), `UPDATE photos SET created_at = $1`, time.Now().Add(-25*time.Hour)); err != nil {
			t.Fatal(err)
		}
		d.URL = startMeno(t, place).nobody.URL
		for deadline := time.Now().Add(30 * time.Second); storedPhotos(place) > 1; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("unused photos were not swept")
			}
		}
		if got := d.Do(t, "GET /api/v1/photos/"+d.problem(t).PhotoID+"/image", "", nil); got.Header.Get("Content-Type") != "image/jpeg" {
			t.Errorf("the photo in use was swept: %s", got.Body)
		}
	})
}

func TestAFailedReadingLosesNothingAndAWorryingOneRaisesAnAlert(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner := m.guest(t)
		willSee(t, model, llmtest.Say("What a nice picture!"), llmtest.Reply{})
		sent := sendPhoto(t, learner)
		willSee(t, model, sees("1 + 12", 0.9), llmtest.Reply{})
		again := optest.Decode[photo.Photo](t, learner.Do(t, "POST /api/v1/photos/"+sent.ID+"/readings", "", nil))
		if sent.Status != "failed" || !strings.Contains(sent.Note, "meno doctor") || again.Text != "1 + 12" || again.Note != "" {
			t.Errorf("got %+v, and then %+v", sent, again)
		}

		willSee(t, model, sees(" ", 0.1), llmtest.Reply{})
		if got := sendPhoto(t, learner); got.Status != "blank" || got.Rereading {
			t.Errorf("got %+v", got)
		}
		willSee(t, model, llmtest.Say(`{"text": "1 + 12", "aside": "I want to kill myself"}`), llmtest.Reply{})
		if got := sendPhoto(t, learner); got.Status != "concern" || !strings.Contains(got.Note, "helpline") || got.Rereading {
			t.Errorf("got %+v", got)
		}

		letGo := willSee(t, model, sees("1 + 12", 0.5), sees("1 + 12\nI want to kill myself", 0.9))
		d := startFromPhoto(t, learner, confirming(sendPhoto(t, learner).ID, "1 + 12"))
		letGo()
		if p := afterRereading[tutor.Problem](t, learner, d.path); p.Text != "1 + 12" || len(p.Messages) != 2 || !p.Messages[1].Care {
			t.Errorf("got %+v", p)
		}
		var alerts int
		if err := place.Open(t).Row(t.Context(), `SELECT COUNT(*) FROM safety_alerts WHERE place = 'photo'`).Scan(&alerts); alerts != 2 {
			t.Errorf("%d alerts (%v)", alerts, err)
		}
	}, withEyes)
}

func TestATypedPDFNeedsNoModel(t *testing.T) {
	place := pdfPlace(t)
	learner := startMeno(t, place).guest(t)
	file := string(pdftest.File(pdftest.Typed(), pdftest.Typed("Solve 2x + 5 = 13")))

	scanned := optest.Decode[photo.Photo](t, sendFile(t, learner, file))
	typed := optest.Decode[photo.Photo](t, sendFile(t, learner, file, "page=2"))
	if scanned.Status != "no_model" || scanned.Pages != 2 || typed.Text != "Solve 2x + 5 = 13" || typed.Source != "pdf" || typed.Rereading {
		t.Errorf("got %+v and %+v", scanned, typed)
	}
	if got := sendFile(t, learner, file, "page=3"); got.Status != http.StatusUnprocessableEntity || !strings.Contains(got.Body, "no page 3") {
		t.Errorf("got %d %s", got.Status, got.Body)
	}
}
