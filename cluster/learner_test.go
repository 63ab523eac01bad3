//go:build cluster

package cluster

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"meno/internal/account"
	"meno/internal/grader"
	"meno/internal/library"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/outage"
	"meno/internal/tutor"
)

type fields = map[string]any

// request can be sent many times.
type request struct {
	route, body string
	header      optest.Header
}

func call(route string, f fields) request {
	body, _ := json.Marshal(f)
	return request{route, string(body), optest.Header{}}
}

func get(path string) request { return request{"GET " + path, "", optest.Header{}} }

func form(path string, parts ...optest.Part) request {
	body, header := optest.Form(parts...)
	return request{"POST " + path, body, header}
}

func (r request) with(header, value string) request {
	r.header[header] = value
	return r
}

func (r request) send(t *testing.T, as optest.Client) optest.Response {
	t.Helper()
	return as.Do(t, r.route, r.body, r.header)
}

// want checks the status, and that the response holds each piece.
func (r request) want(t *testing.T, as optest.Client, status int, pieces ...string) optest.Response {
	t.Helper()
	got := r.send(t, as)
	if got.Status != status || slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(got.Body, piece) }) {
		t.Fatalf("%s gave %d %.1000s, want %d with %q", r.route, got.Status, got.Body, status, pieces)
	}
	return got
}

// wantOutage checks that the caller is told what is wrong, and when to try again.
func (r request) wantOutage(t *testing.T, as optest.Client, kind outage.Kind) {
	t.Helper()
	if r.want(t, as, http.StatusServiceUnavailable, string(kind)).Header.Get("Retry-After") == "" {
		t.Errorf("%s gave no Retry-After", r.route)
	}
}

func ask[T any](t *testing.T, as optest.Client, r request) T {
	t.Helper()
	return optest.Decode[T](t, r.send(t, as))
}

type record struct{ ID string }

func signIn(t *testing.T, as optest.Client, way string, f fields) optest.Client {
	t.Helper()
	return optest.Client{URL: as.URL, Token: ask[account.SignIn](t, as, call("POST /api/v1/auth/"+way, f)).Token}
}

func (in *install) guest(t *testing.T) optest.Client {
	t.Helper()
	return signIn(t, in.nobody, "guest", nil)
}

const ownerEmail, password = "robin@example.org", "purple kettle song"

func (in *install) owner(t *testing.T) optest.Client {
	t.Helper()
	return signIn(t, in.nobody, "sign-up", fields{"name": "Robin", "email": ownerEmail, "password": password, "invitation": in.replicas[0].ownerSecret()})
}

// lesson is the path of a problem.
type lesson string

func startLesson(t *testing.T, as optest.Client) lesson {
	t.Helper()
	return lesson("/api/v1/problems/" + ask[record](t, as, call("POST /api/v1/problems", fields{"text": "Solve 3x - 7 = 2954"})).ID)
}

const goodStep, answer = "3x = 2961", "x = 987"

func (l lesson) turn(text string) request {
	return call("POST "+string(l)+"/turns", fields{"text": text})
}

// wantLines checks all that the learner has said, and that each has a reply.
func (l lesson) wantLines(t *testing.T, as optest.Client, want ...string) {
	t.Helper()
	var said []string
	messages := ask[tutor.Problem](t, as, get(string(l))).Messages
	for _, m := range messages {
		if m.Role == "learner" {
			said = append(said, m.Text)
		}
	}
	if !slices.Equal(said, want) || len(messages) != 1+2*len(want) {
		t.Errorf("of %d messages the learner's are %q, want %q", len(messages), said, want)
	}
}

const documents, gradings = "/api/v1/documents", "/api/v1/gradings"

// notes is a document that ends in a word to be found by.
func notes(word string) request {
	text := strings.Repeat("A comet is a lump of ice and dust that grows a tail near the Sun.\n\n", 200) + "The last word is " + word + "."
	return form(documents, optest.Part{Name: "file", FileName: "sky.txt", Content: text})
}

// wantRead waits for a document, which must then be found by its last word, once.
func wantRead(t *testing.T, as optest.Client, id, word string) {
	t.Helper()
	var d library.Document
	eventually(t, "a document to be read", func() bool {
		d = ask[library.Document](t, as, get(documents+"/"+id))
		return d.Status != library.Processing
	})
	if found := ask[library.Results](t, as, get("/api/v1/search?document="+id+"&q="+word)); d.Status != library.Ready || len(found.Passages) != 1 {
		t.Errorf("%q is in %d passages of %+v", word, len(found.Passages), d)
	}
}

const proseQuestion = "Why is the sky blue?"

// paper has a question that the engine marks, and one that the model does. The word is in the answer to that.
func paper(word string) request {
	return form(gradings,
		optest.Part{Name: "questions", FileName: "homework.txt", Content: "1. Work out 3/4 + 1/8\n2. " + proseQuestion},
		optest.Part{Name: "answers", FileName: "mine.txt", Content: "1. 7/8\n2. The air scatters blue light most, says " + word + "."})
}

func wantMarked(t *testing.T, as optest.Client, id string) {
	t.Helper()
	var g grader.Grading
	eventually(t, "a paper to be marked", func() bool {
		g = ask[grader.Grading](t, as, get(gradings+"/"+id))
		return g.Status != "processing"
	})
	if g.Status != "done" || len(g.Questions) != 2 || g.Score != 2 || len(g.Faults) > 0 {
		t.Fatalf("want two marks out of two, got %+v", g)
	}
}
