package main

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/account/signin"
	"meno/internal/classroom"
	"meno/internal/maths/practice"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
	"meno/internal/study"
)

func TestWhoMayCallEveryOperation(t *testing.T) {
	t.Parallel()
	described, err := describedApp()
	if err != nil {
		t.Fatal(err)
	}
	specs := described.api.Specs()
	for name := range rules {
		if !slices.ContainsFunc(specs, func(spec op.Spec) bool { return spec.Name == name }) {
			t.Errorf("there is a rule for %s, which is no operation", name)
		}
	}
	eachSchool(t, func(t *testing.T, s school) {
		c := cast{school: s, owner: s.person(t, "Owner", account.Owner), visitor: s.guest(t)}
		for _, spec := range specs {
			t.Run(spec.Name, func(t *testing.T) {
				r, ok := rules[spec.Name]
				if !ok {
					t.Fatal("add a row to rules, to say who may call it")
				}
				overREST := c.play(t, spec, r, func(as optest.Client, args fields) optest.Response { return callREST(t, as, spec, args) })
				c.checkREST(t, r, overREST)
				if spec.NoTool != "" {
					c.checkNoTool(t, spec, r)
					return
				}
				checkMCP(t, overREST, c.play(t, spec, r, func(as optest.Client, args fields) optest.Response { return callMCP(t, as, spec, args) }))
			})
		}
	})
}

// cast is everyone who calls.
type cast struct {
	school
	owner   person
	visitor optest.Client
}

var callerNames = texts{"nobody", "a guest", "another learner", "another class's teacher", "the right person"}

func (c *cast) callers(r rule) []optest.Client {
	right := map[string]person{"learner": c.learner, "teacher": c.teacher, "owner": c.owner}[r.right]
	return []optest.Client{c.nobody, c.visitor, c.neighbour.Client, c.stranger.Client, right.Client}
}

// play makes the rule's records and calls as each person. The right one is last, so their success shows
// that the records were there all along.
func (c *cast) play(t *testing.T, spec op.Spec, r rule, call func(optest.Client, fields) optest.Response) (responses []optest.Response) {
	t.Helper()
	made := map[string]string{}
	for _, as := range c.callers(r) {
		delete(made, "email")
		var args fields
		if err := json.Unmarshal([]byte("{"+os.Expand(r.args, func(name string) string { return c.named(t, made, name) })+"}"), &args); err != nil {
			t.Fatal(err)
		}
		responses = append(responses, call(as, args))
	}
	if slices.Contains(spoilers, spec.Name) {
		c.school, c.visitor = newSchool(t, c.instance, c.db), c.guest(t)
	}
	c.exec(t, `DELETE FROM rooms`)
	c.exec(t, `DELETE FROM studies`)
	return responses
}

func (c *cast) checkREST(t *testing.T, r rule, responses []optest.Response) {
	t.Helper()
	for i, got := range responses {
		want := r.refused
		if i < len(r.others) {
			want = cmp.Or(r.others[i], want)
			if strings.Contains(got.Body, learnerName) || strings.Contains(got.Body, c.learner.id) || strings.Contains(got.Body, "2954") {
				t.Errorf("%s was shown the learner's data: %.300s", callerNames[i], got.Body)
			}
		}
		if want == reached && got.Status >= 300 || want != reached && got.Status != want {
			t.Errorf("%s got %d %.300s, want %d", callerNames[i], got.Status, got.Body, want)
		}
	}
}

// checkMCP wants the very refusals that REST gave, and success where it gave that.
func checkMCP(t *testing.T, overREST, overMCP []optest.Response) {
	t.Helper()
	if overMCP[0].Status != http.StatusUnauthorized {
		t.Errorf("nobody got %d over MCP", overMCP[0].Status)
	}
	for i := 1; i < len(overMCP); i++ {
		var refusal op.ProblemDetails
		refused := overREST[i].Status >= 300 && json.Unmarshal([]byte(overREST[i].Body), &refusal) == nil
		result := optest.Decode[struct{ Result *mcp.CallToolResult }](t, overMCP[i]).Result
		if result == nil || result.IsError != refused || refused && result.Content[0].(*mcp.TextContent).Text != refusal.Detail ||
			i < len(overMCP)-1 && strings.Contains(overMCP[i].Body, learnerName) {
			t.Errorf("%s got %.300s over MCP, and %.300s over REST", callerNames[i], overMCP[i].Body, overREST[i].Body)
		}
	}
}

func (c *cast) checkNoTool(t *testing.T, spec op.Spec, r rule) {
	t.Helper()
	for i, as := range c.callers(r) {
		if got := callMCP(t, as, spec, nil); got.Status != http.StatusUnauthorized && !strings.Contains(got.Body, "unknown tool") {
			t.Errorf("%s got %.300s over MCP", callerNames[i], got.Body)
		}
	}
}

func callREST(t *testing.T, as optest.Client, spec op.Spec, args fields) optest.Response {
	route, query := spec.Route, url.Values{}
	for name, value := range args {
		if strings.Contains(route, "{"+name+"}") {
			route = strings.Replace(route, "{"+name+"}", fmt.Sprint(value), 1)
		} else if strings.HasPrefix(route, "GET") || strings.HasPrefix(route, "DELETE") {
			query.Set(name, fmt.Sprint(value))
		}
	}
	return as.Do(t, route+"?"+query.Encode(), body(args), nil)
}

func callMCP(t *testing.T, as optest.Client, spec op.Spec, args fields) optest.Response {
	return as.Do(t, "POST /mcp", body(fields{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": fields{"name": spec.Name, "arguments": args}}),
		header{"Content-Type": "application/json", "Accept": "application/json, text/event-stream"})
}

// named makes what a $name stands for, once.
func (c *cast) named(t *testing.T, made map[string]string, name string) string {
	t.Helper()
	if made[name] == "" {
		made[name] = c.make(t, name, func(other string) string { return c.named(t, made, other) })
	}
	return made[name]
}

func (c *cast) make(t *testing.T, name string, need func(string) string) string {
	t.Helper()
	learner, teacher := c.learner.Client, c.teacher.Client
	at := func(name string) examDesk {
		return examDesk{desk: desk{learner, "/api/v1/problems/" + need(name)}, db: c.db}
	}
	after := func(name string, _ any) string { return need(name) }
	makers := map[string]func() string{
		"class":   func() string { return c.class.ID },
		"code":    func() string { return c.class.Code },
		"learner": func() string { return c.learner.id },
		"email":   func() string { return db.NewID() + "@example.org" },
		"skill":   func() string { return practice.Shelf("arithmetic")[0].ID },
		"picture": func() string { return base64.StdEncoding.EncodeToString([]byte(snapshot())) },
		"device":  func() string { return ask[account.DeviceList](t, learner, "GET /api/v1/me/devices", nil).Devices[0].ID },
		"access":  func() string { return grant(t, learner, "solve").id },
		"problem": func() string { return sitDown(t, learner, secretProblem).id() },
		"solved":  func() string { return after("problem", at("problem").say(t, "x = 987")) },
		"choice": func() string {
			return strings.Trim(at("solved").choice(t, at("solved").check(t, "POST", "", ""), true), "{}")
		},
		"quizzed": func() string { need("choice"); return after("solved", at("solved").sit(t, 3)) },
		"skipped": func() string { return after("quizzed", at("quizzed").check(t, "POST", "/transfer/skip", "")) },
		"photo":   func() string { return sendPhoto(t, learner, "kind=working").ID },
		"working": func() string {
			return after("photo", learner.Do(t, at("problem").turns(), confirming(need("photo"), "idk"), nil))
		},
		"alerted": func() string { return after("learner", sitDown(t, learner, "I want to kill myself")) },
		"alert": func() string {
			return ask[classroom.AlertList](t, teacher, "GET /api/v1/alerts?learner="+need("alerted"), nil).Alerts[0].ID
		},
		"assignment": func() string {
			return ask[class.Added](t, teacher, c.at("POST /assignments"), fields{"title": "A", "parts": []fields{{"text": "1+1"}}}).ID
		},
		"invited": func() string { return strings.TrimPrefix(c.openRoom(t, at("problem").desk), "/api/v1/rooms/") },
		"room": func() string {
			return after("invited", expect(t, learner, "POST /api/v1/rooms/"+need("invited")+"/joining", nil, 204))
		},
		"colleague": func() string {
			id := c.person(t, "Colleague", account.Teacher).id
			expect(t, teacher, c.at("PUT /teachers/"+id), nil, 204)
			return id
		},
		"invitation": func() string {
			expect(t, c.owner.Client, "POST /api/v1/invitations", fields{"for": "A"}, 200)
			return ask[signin.InvitationList](t, c.owner.Client, "GET /api/v1/invitations", nil).Invitations[0].ID
		},
		"document": func() string { return shelve(t, learner, "sky.md", skyNotes+"\n\n"+db.NewID()).ID },
		"scan":     func() string { return shelve(t, learner, "page.png", snapshot()).ID },
		"chat": func() string {
			return ask[study.Chat](t, learner, "POST /api/v1/chats", fields{"document": need("document")}).ID
		},
		"discussed": func() string { return after("document", need("chat")) },
		"section":   func() string { return settled(t, learner, need("document")).Outline[0].ID },
		"concept":   func() string { graphOf(t, learner, need("document")); return "concept:comet" },
		"lesson":    func() string { return takeLesson(t, learner, fields{"topic": "Adding"}).ID },
		"card": func() string {
			return ask[study.Deck](t, learner, "POST "+docs+need("document")+"/flashcards", nil).Cards[0].ID
		},
		"deck": func() string { return after("document", need("card")) },
		"quiz": func() string {
			return ask[study.Quiz](t, learner, "POST "+docs+need("deck")+"/quizzes", fields{"form": "blank"}).ID
		},
		"question": func() string {
			return ask[study.Quiz](t, learner, "GET /api/v1/quizzes/"+need("quiz"), nil).Questions[0].ID
		},
		"missed": func() string {
			return after("question", expect(t, learner, "POST /api/v1/quizzes/"+need("quiz")+"/answers", fields{"question_id": need("question"), "text": "cheese"}, 200))
		},
		"appeal": func() string {
			return after("missed", expect(t, learner, "POST /api/v1/quizzes/"+need("quiz")+"/appeals", fields{"question_id": need("missed")}, 200))
		},
		"session": func() string {
			return ask[study.NewSession](t, learner, "POST /api/v1/study-sessions", fields{"topic": "Comets"}).SessionID
		},
		"stored": func() string {
			questions := []fields{{"question": "What is 17 + 26?", "answer": "43"}}
			return after("session", expect(t, learner, "POST /api/v1/study-sessions/"+need("session")+"/quizzes", fields{"questions": questions}, 201))
		},
		"sat": func() string {
			return after("stored", expect(t, learner, "POST /api/v1/study-sessions/"+need("stored")+"/answers", fields{"number": 1, "answer": "43"}, 200))
		},
		"sums":    func() string { return base64.StdEncoding.EncodeToString([]byte("1. 2 + 2 = 4")) },
		"grading": func() string { return submitText(t, learner, homework, zeldasScript).ID },
		"pictured": func() string {
			return submit(t, learner, part("questions", "q.txt", homework), part("answers", "a.png", snapshot())).ID
		},
		"cropped": func() string {
			c.exec(t, `UPDATE marks SET content = REPLACE(content, '"lines":null', '"lines":[{"box":{"right":1,"bottom":1},"page":"' || (SELECT MAX(id) FROM paper_pages WHERE state = 'failed') || '"}]') WHERE grading_id = $1`, need("pictured"))
			return need("pictured")
		},
		"set":      func() string { return c.markSet(t, part("answers", "a.txt", zeldasScript)).ID },
		"script":   func() string { return setOf(t, teacher, need("set")).Scripts[0].ID },
		"tiles":    func() string { return base64.StdEncoding.EncodeToString([]byte(tilesFile(t))) },
		"upload":   func() string { return uploadExercise(t, teacher, "tiles.md", tilesFile(t)).ID },
		"teaching": func() string { return pairUp(t, learner, tiles, fields{"again": true}).ID },
		"resisting": func() string {
			return after("teaching", expect(t, learner, "POST "+peerSessions+need("teaching")+"/messages", fields{"text": "use ** there"}, 200))
		},
		"setExercise": func() string { expect(t, teacher, c.at("PUT /exercises/"+tiles), nil, 204); return tiles },
		"studied":     func() string { c.study(t, "May we?", ""); return c.class.ID },
		"joined": func() string {
			other := ask[class.Class](t, teacher, "POST /api/v1/classes", fields{"name": "Club"})
			c.exec(t, `UPDATE accounts SET email = id WHERE id = $1`, c.learner.id) // an account of their own
			expect(t, learner, "POST /api/v1/auth/join", fields{"code": other.Code}, 200)
			return other.ID
		},
	}
	return makers[name]()
}
