package op_test

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

type (
	header = optest.Header
	texts  = []string
)

const hello = `{"text":"hello"}`

var streamed = header{"Accept": "text/event-stream"}

func TestWhoMayCall(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		forged := optest.Client{URL: n.ada.URL, Token: "forged"}
		adaCookie, bobCookie := header{"Cookie": "meno_session=token-ada"}, header{"Cookie": "meno_session=token-bob"}
		optest.Run(t, []optest.Scenario{
			{Name: "nobody, before the body is judged", As: n.nobody, Route: addRoute, Body: "{", Status: 401, WantHeader: header{"WWW-Authenticate": "Bearer"}},
			{Name: "a bad token hides a good cookie", As: forged, Route: listRoute, Header: adaCookie, Status: 401},
			{Name: "a bad token may still sign in", As: forged, Route: "POST /api/sign-in", Status: 200,
				WantHeader: header{"Set-Cookie": "meno_session=token-ada; Path=/; Max-Age=3600; HttpOnly; SameSite=Lax"}},
			{Name: "the cookie is secure behind HTTPS", As: n.nobody, Route: "POST /api/sign-in", Header: header{"X-Forwarded-Proto": "https"}, Status: 200,
				WantHeader: header{"Set-Cookie": "Secure"}},
			{Name: "a cookie", As: n.nobody, Route: listRoute, Header: adaCookie, Status: 200, WantHeader: header{"Set-Cookie": "", "Cache-Control": "no-store"}},
			{Name: "a renewed cookie", As: n.nobody, Route: listRoute, Header: bobCookie, Status: 200, WantHeader: header{"Set-Cookie": "token-bob"}},
			{Name: "a renewed token sets no cookie", As: n.bob, Route: listRoute, Status: 200, WantHeader: header{"Set-Cookie": ""}},
			{Name: "the wrong account", As: n.ada, Route: "POST /api/tidy", Status: 403},
			{Name: "the right account, with no body", As: n.bob, Route: "POST /api/tidy", Status: 204},
		})
	})
}

func TestGoodInput(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		longest := strings.Repeat("½", 20)
		optest.Run(t, []optest.Scenario{
			{Name: "an empty list", As: n.ada, Route: listRoute, Status: 200, Want: texts{`{"notes":[]}`}},
			{Name: "unknown and null fields", As: n.ada, Route: addRoute, Body: `{"text":"one","tags":null,"new":1}`, Status: 201, Want: texts{`{"id":"`, `"tags":[]`}},
			{Name: "curl's content type", As: n.ada, Route: addRoute, Body: `{"text":"12"}`, Header: header{"Content-Type": "application/x-www-form-urlencoded"}, Status: 201},
			{Name: "the longest message", As: n.ada, Route: addRoute, Body: `{"text":"` + longest + `"}`, Status: 201},
			{Name: "empty parameters take defaults", As: n.ada, Route: listRoute + "?text=&limit=", Status: 200, Want: texts{"one", `"12"`}, Absent: texts{longest, "null"}},
			{Name: "a number", As: n.ada, Route: listRoute + "?limit=3", Status: 200, Want: texts{longest}},
			{Name: "text that looks like a number", As: n.ada, Route: listRoute + "?text=12", Status: 200, Want: texts{`"12"`}, Absent: texts{"one"}},
		})
	})
}

func TestBadInput(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		var scenarios []optest.Scenario
		for _, bad := range []struct {
			route, body string
			status      int
			detail      string
		}{
			{addRoute, ``, 422, "needs a value for “text”"},
			{addRoute, `null`, 422, "needs a value for “text”"},
			{addRoute, `{"text":""}`, 422, "“text” cannot be empty."},
			{addRoute, `{"text":5}`, 422, "“text” must be text."},
			{addRoute, `{"text":1e999}`, 422, "too large"},
			{addRoute, `{"text":"a","tags":["green"]}`, 422, "“tags[0]” must be one of: red, blue."},
			{addRoute, `{"text":"` + strings.Repeat("x", 21) + `"}`, 422, "has 21 characters, and the limit is 20"},
			{addRoute, `{"text":"a\u0000"}`, 422, "not text"},
			{addRoute, "{\"text\":\"a\xff\"}", 422, "not text"},
			{addRoute, `{"text":`, 400, "one JSON object"},
			{addRoute, `["text"]`, 400, "one JSON object"},
			{addRoute, hello + hello, 400, "one JSON object"},
			{addRoute, `{"text":` + strings.Repeat("[", 100_000), 400, "one JSON object"},
			{addRoute, strings.Repeat(" ", 1<<20+241), 413, "20 characters for a message"},
			{listRoute + "?limit=ten", "", 422, "“limit” must be a whole number."},
			{listRoute + "?limit=51", "", 422, "“limit” must be at most 50."},
			{listRoute + "?text=%00", "", 422, "not text"},
			{listRoute + "?text=%ff", "", 422, "not text"},
			{listRoute + "?text=%zz", "", 400, "could not be read"},
			{"DELETE /api/notes/%00", "", 404, "nothing with that id"},
			{"DELETE /api/notes/%ff", "", 404, "nothing with that id"},
			{"DELETE /api/notes/none", "", 404, "no such note"},
			{"GET /api/none", "", 404, "/docs"},
			{"PUT /api/notes", "", 405, "only GET or POST"},
		} {
			scenarios = append(scenarios, optest.Scenario{
				Name: fmt.Sprintf("%s %.20q", bad.route, bad.body), As: n.ada, Route: bad.route, Body: bad.body,
				Status: bad.status, Want: texts{bad.detail, fmt.Sprintf(`"status":%d`, bad.status)},
				WantHeader: header{"Content-Type": "application/problem+json"},
			})
		}
		optest.Run(t, scenarios)
		n.wantRows(t, "notes", 0)
	})
}

func TestFaultsAreLoggedAndHidden(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		for _, fault := range []func() error{
			func() error { return errors.New("the disk is on fire") },
			func() error { panic("hello") },
		} {
			n.before = fault
			optest.Run(t, []optest.Scenario{
				{Name: "fault", As: n.ada, Route: addRoute, Body: hello, Status: 500, Want: texts{"not your fault"}, Absent: texts{"disk", "hello"}},
			})
		}
		n.before = func() error { return op.Errorf(op.Conflict, "You already said hello.") }
		n.ada.Do(t, addRoute+"?text=hello", hello, nil)

		log := n.logged()
		if !strings.Contains(log, "on fire") || !strings.Contains(log, "rest_test.go") || !strings.Contains(log, `"code":"conflict"`) {
			t.Errorf("the log lacks a cause: %s", log)
		}
		if strings.Contains(log, "hello") || strings.Contains(log, n.ada.Token) {
			t.Errorf("the log holds a learner's text or token: %s", log)
		}
	})
}

func TestRateLimit(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		for range 10 {
			optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, nil))
		}
		refused := n.ada.Do(t, addRoute, hello, nil)
		if refused.Status != 429 || refused.Header.Get("Retry-After") == "" || !strings.Contains(refused.Body, "10 notes a minute for each learner") {
			t.Errorf("the eleventh got %+v", refused)
		}
		if text, failed := callTool(t, n.ada, "add_note", hello); !failed || !strings.Contains(text, "10 notes a minute") {
			t.Errorf("over MCP it got %q", text)
		}
		optest.Decode[Note](t, n.bob.Do(t, addRoute, hello, nil))
		n.skip(time.Minute)
		optest.Decode[Note](t, n.ada.Do(t, addRoute, hello, nil))
	})
}

func TestEvents(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		const saved = "event: saved\ndata: {\"seen\":[]}\n\n"
		optest.Run(t, []optest.Scenario{
			{Name: "asked for", As: n.ada, Route: addRoute, Body: `{"text":"a\n\nb"}`, Header: streamed, Status: 201,
				Want: texts{saved + "event: result\ndata: {", `"a\n\nb"`}, WantHeader: header{"Content-Type": "text/event-stream"}},
			{Name: "not asked for", As: n.ada, Route: addRoute, Body: hello, Status: 201, Absent: texts{"event:", "seen"}},
			{Name: "an early error is an HTTP error", As: n.ada, Route: addRoute, Header: streamed, Status: 422, Absent: texts{"event:"}},
			{Name: "an operation with no events", As: n.ada, Route: listRoute, Header: streamed, Status: 200, Absent: texts{"event:"}},
		})
		n.after = func() error { return op.Errorf(op.Conflict, "Too late.") }
		optest.Run(t, []optest.Scenario{
			{Name: "a late error is an event", As: n.ada, Route: addRoute, Body: hello, Header: streamed, Status: 201,
				Want: texts{saved + "event: error\ndata: {", "Too late."}, Absent: texts{"result"}},
		})
	})
}

func TestAnEventArrivesWhileTheHandlerIsStillWorking(t *testing.T) {
	eachNotes(t, func(t *testing.T, n *notes) {
		finish := make(chan error)
		defer close(finish)
		n.after = func() error { return <-finish }
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, n.ada.URL+"/api/notes", strings.NewReader(hello))
		request.Header.Set("Accept", "text/event-stream")
		response, err := n.ada.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if line, err := bufio.NewReader(response.Body).ReadString('\n'); line != "event: saved\n" {
			t.Errorf("got %q, %v", line, err)
		}
	})
}
