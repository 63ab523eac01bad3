package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

// The answer is 987, which no id, time or example in a response can be taken for.
const secretProblem = "Solve 3x - 7 = 2954"

func saying(text string) string {
	body, _ := json.Marshal(map[string]string{"text": text})
	return string(body)
}

// desk is one learner with one problem open.
type desk struct {
	optest.Client
	path string
}

func sitDown(t *testing.T, learner optest.Client, text string) desk {
	t.Helper()
	p := optest.Decode[tutor.Problem](t, learner.Do(t, "POST /api/v1/problems", saying(text), nil))
	return desk{learner, "/api/v1/problems/" + p.ID}
}

func (d desk) turns() string { return "POST " + d.path + "/turns" }

func (d desk) say(t *testing.T, text string) tutor.Turn {
	t.Helper()
	return optest.Decode[tutor.Turn](t, d.Do(t, d.turns(), saying(text), nil))
}

func (d desk) problem(t *testing.T) tutor.Problem {
	t.Helper()
	return optest.Decode[tutor.Problem](t, d.Do(t, "GET "+d.path, "", nil))
}

func TestALessonOverREST(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		d := sitDown(t, learner, secretProblem)
		secret := texts{"= 987", "$987", `"answer"`, `"steps"`}
		turn := func(text string, want ...string) optest.Scenario {
			return optest.Scenario{Name: text, As: learner, Route: d.turns(), Body: saying(text), Status: http.StatusOK, Want: want, Absent: secret}
		}
		optest.Run(t, []optest.Scenario{
			turn("3x = 2947", `"verdict":"wrong"`, `"hint_level":0`, `"streak":0`, `"source":"engine"`),
			turn("3x = (2961", `"verdict":"unreadable"`, `"hint_level":0`),
			turn("I don't know", `"verdict":"talk"`, `"hint_level":1`),
			turn("3x = 2961", `"verdict":"valid"`, `"hint_level":0`, `"streak":1`, `"progress":true`, `"line":"3x = 2961"`),
			{Name: "resuming", As: learner, Route: "GET " + d.path, Status: http.StatusOK, Want: texts{`"seq":9`, `"status":"open"`}, Absent: secret},
			{Name: "a blank line", As: learner, Route: d.turns(), Body: saying(" "), Status: http.StatusUnprocessableEntity, Want: texts{"Type a line"}},
			{
				Name: "a long line", As: learner, Route: d.turns(), Body: saying(strings.Repeat("x", 8001)),
				Status: http.StatusUnprocessableEntity, Want: texts{"8"},
			},
			{Name: "solving", As: learner, Route: d.turns(), Body: saying("987"), Status: http.StatusOK, Want: texts{`"correct"`, `"status":"solved"`}},
			{Name: "going on", As: learner, Route: d.turns(), Body: saying("987"), Status: http.StatusConflict, Want: texts{"Start a new one"}},
		})
		if log := m.stop(); strings.Contains(log, "2961") || strings.Contains(log, "don't know") {
			t.Errorf("the log holds the learner's text:\n%s", log)
		}
	})
}

func TestWhatCanBeAProblem(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		start := func(text string, status int, want ...string) optest.Scenario {
			return optest.Scenario{Name: want[0], As: learner, Route: "POST /api/v1/problems", Body: saying(text), Status: status, Want: want}
		}
		optest.Run(t, []optest.Scenario{
			start("Sam has 12 apples and gives away 5. How many are left?", http.StatusCreated, `"unchecked":true`, "not whether they fit the story"),
			start("Prove that there are infinitely many primes", http.StatusCreated, `"status":"unsupported"`, "I can help with"),
			start("'); DROP TABLE problems; -- <script>", http.StatusCreated, "DROP TABLE problems"),
			start("", http.StatusUnprocessableEntity, "Type a problem"),
			start("Solve 2(x + 5 = 13", http.StatusUnprocessableEntity, "bracket"),
			start("9^9^9^9", http.StatusUnprocessableEntity, "10000 digits"),
			start(strings.Repeat("(", 101)+"1+1"+strings.Repeat(")", 101), http.StatusUnprocessableEntity, "100 deep"),
			start(strings.Repeat("1+", 1000)+"1", http.StatusUnprocessableEntity, "2000 characters"),
			{
				Name: "a preview works nothing out", As: m.nobody, Route: "POST /api/v1/maths/read", Body: saying("so 3/4 + 2"),
				Status: http.StatusOK, Want: texts{`{"kind":"text","text":"so "}`, `\\frac{3}{4} + 2`}, Absent: texts{"11", "note"},
			},
			{Name: "a preview says what is wrong", As: m.nobody, Route: "POST /api/v1/maths/read", Body: saying("2(x"), Status: http.StatusOK, Want: texts{"still open"}},
		})
	})
}

func TestAProblemBelongsToOneLearner(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		d, other := sitDown(t, m.guest(t), secretProblem), m.guest(t)
		hidden := texts{"2954"}
		optest.Run(t, []optest.Scenario{
			{Name: "read", As: other, Route: "GET " + d.path, Status: http.StatusNotFound, Absent: hidden},
			{Name: "take a turn", As: other, Route: d.turns(), Body: saying("987"), Status: http.StatusNotFound, Absent: hidden},
			{Name: "delete", As: other, Route: "DELETE " + d.path, Status: http.StatusNotFound},
			{Name: "list", As: other, Route: "GET /api/v1/problems", Status: http.StatusOK, Want: texts{`"problems":[]`}},
			{Name: "nobody", As: m.nobody, Route: "GET " + d.path, Status: http.StatusUnauthorized},
			{Name: "the owner", As: d.Client, Route: "GET " + d.path, Status: http.StatusOK, Want: texts{`"status":"open"`}},
		})
	})
}

func TestProblemsSurviveARestartUntilDeleted(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		first := startMeno(t, place)
		d := sitDown(t, first.guest(t), secretProblem)
		d.Do(t, d.turns(), saying("3x = 2961"), header{"Idempotency-Key": "k"})
		d.say(t, "no idea")
		first.stop()

		d.URL = startMeno(t, place).nobody.URL
		if turn := d.say(t, "x = 5"); turn.HintLevel != 1 || turn.Line != "3x = 2961" || !strings.Contains(turn.Reply, "3x = 2961") {
			t.Errorf("the lesson lost its place: %+v", turn)
		}
		stored := place.Open(t)
		evidence, err := db.All(t.Context(), stored, db.Column[string], `SELECT skill || ' ' || outcome FROM evidence ORDER BY created_at`)
		if got := strings.Join(evidence, ", "); err != nil || got != "undoing-addition right, undoing-multiplication stuck, undoing-multiplication wrong" {
			t.Errorf("evidence: %s, %v", got, err)
		}

		optest.Run(t, []optest.Scenario{
			{Name: "delete", As: d.Client, Route: "DELETE " + d.path, Status: http.StatusNoContent},
			{Name: "gone", As: d.Client, Route: "GET " + d.path, Status: http.StatusNotFound},
		})
		var left int
		err = stored.Row(t.Context(), `SELECT (SELECT COUNT(*) FROM messages) + (SELECT COUNT(*) FROM idempotency_keys WHERE response <> '')`).Scan(&left)
		if err != nil || left != 0 {
			t.Errorf("%d copies of the learner's text are left (%v)", left, err)
		}
	})
}

func TestProblemsAreListedByLatestActivity(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		oldest := sitDown(t, learner, "1 + 10")
		for i := 2; i <= 5; i++ {
			sitDown(t, learner, fmt.Sprintf("%d + 10", i))
		}
		oldest.say(t, "11")
		var seen []string
		for cursor, more := "", true; more; more = cursor != "" {
			page := optest.Decode[tutor.ProblemList](t, learner.Do(t, "GET /api/v1/problems?limit=2&cursor="+cursor, "", nil))
			for _, p := range page.Problems {
				seen = append(seen, p.Text[:1]+" "+p.Status)
			}
			cursor = page.NextCursor
		}
		if got := strings.Join(seen, ", "); got != "1 solved, 5 open, 4 open, 3 open, 2 open" {
			t.Errorf("listed %s", got)
		}
		if r := learner.Do(t, "GET /api/v1/problems?cursor=x", "", nil); r.Status != http.StatusUnprocessableEntity {
			t.Errorf("a bad cursor gave %d", r.Status)
		}
	})
}

func TestTheWaysOutAreStored(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		d := sitDown(t, startMeno(t, place).guest(t), secretProblem)
		var turn tutor.Turn
		for range 6 {
			turn = d.say(t, "I don't know")
		}
		if len(turn.Offers) != 3 || !d.say(t, turn.Offers[2].Label).HelpRequested {
			t.Fatalf("offers: %+v", turn.Offers)
		}
		turn = d.say(t, turn.Offers[0].Label)
		easier := desk{d.Client, "/api/v1/problems/" + turn.Messages[1].EasierID}.problem(t)
		if turn.Status != "set_aside" || easier.Status != "open" || d.say(t, "x = 2961/3").Status != "open" {
			t.Errorf("this problem is %s, and the easier one %s", turn.Status, easier.Status)
		}
		var asked int
		if err := place.Open(t).Row(t.Context(), `SELECT COUNT(help_requested_at) FROM problems`).Scan(&asked); err != nil || asked != 1 {
			t.Errorf("%d requests for help are stored (%v)", asked, err)
		}
	})
}

func TestRacingAndRepeatedTurnsDoNotInterleave(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		d := sitDown(t, m.guest(t), secretProblem)
		var group sync.WaitGroup
		statuses := make([]int, 12)
		for i := range statuses {
			group.Go(func() { statuses[i] = d.Do(t, d.turns(), saying("hello"), nil).Status })
		}
		group.Wait()
		want := 1
		for _, status := range statuses {
			if status == http.StatusOK {
				want += 2
			} else if status != http.StatusConflict {
				t.Errorf("a racing turn gave %d", status)
			}
		}
		once := header{"Idempotency-Key": "once"}
		if a, b := d.Do(t, d.turns(), saying("idk"), once), d.Do(t, d.turns(), saying("idk"), once); a.Body != b.Body {
			t.Errorf("a retry gave another reply:\n%s\n%s", a.Body, b.Body)
		}
		messages := d.problem(t).Messages
		if len(messages) != want+2 {
			t.Errorf("%d messages, want %d", len(messages), want+2)
		}
		for i, message := range messages {
			if (message.Role == "tutor") != (i%2 == 0) {
				t.Errorf("message %d is the %s's", i, message.Role)
			}
		}
	})
}

func TestTurnsAreLimitedAtEveryDoor(t *testing.T) {
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		session := learner.MCP(t)
		call := func(name string, arguments map[string]any) (string, bool) {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
			if err != nil {
				t.Fatal(err)
			}
			return result.Content[0].(*mcp.TextContent).Text, result.IsError
		}
		created, _ := call("create_problem", map[string]any{"text": "Solve 2x + 5 = 13"})
		id := optest.Decode[tutor.Problem](t, optest.Response{Body: created}).ID
		if text, failed := call("take_turn", map[string]any{"id": id, "text": "2x = 8"}); failed || !strings.Contains(text, `"valid"`) {
			t.Errorf("a turn over MCP gave %s", text)
		}
		if text, failed := call("take_turn", map[string]any{"id": id, "text": "4"}); !failed || !strings.Contains(text, "2 turns a minute") {
			t.Errorf("a third turn over MCP gave %s", text)
		}
		if r := learner.Do(t, "POST /api/v1/problems/"+id+"/turns", saying("4"), nil); r.Status != http.StatusTooManyRequests {
			t.Errorf("a third turn over REST gave %d", r.Status)
		}
	}, "MENO_LIMIT_TURNS=2")
}
