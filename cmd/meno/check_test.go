package main

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"meno/internal/maths/expr"
	"meno/internal/maths/solve"
	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

// examDesk is a learner with a solved problem, and a look at the server's keys.
type examDesk struct {
	desk
	db *db.DB
}

func afterSolving(t *testing.T, learner optest.Client, database *db.DB, body string, lines ...string) examDesk {
	t.Helper()
	p := optest.Decode[tutor.Problem](t, learner.Do(t, "POST /api/v1/problems", body, nil))
	d := examDesk{desk{learner, "/api/v1/problems/" + p.ID}, database}
	for _, line := range lines {
		d.say(t, line)
	}
	return d
}

func (d examDesk) route(method, rest string) string { return method + " " + d.path + "/check" + rest }

func (d examDesk) check(t *testing.T, method, rest, body string) tutor.Check {
	t.Helper()
	return optest.Decode[tutor.Check](t, d.Do(t, d.route(method, rest), body, nil))
}

// written waits until no model is writing what the learner needs next.
func (d examDesk) written(t *testing.T) tutor.Check {
	t.Helper()
	for range 500 {
		if c := d.check(t, "GET", "", ""); c.Status != "writing" && (c.Transfer == nil || c.Transfer.Status != "writing") {
			return c
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("the check was never written")
	return tutor.Check{}
}

// choice is the body that answers the open question, rightly or wrongly.
func (d examDesk) choice(t *testing.T, c tutor.Check, right bool) string {
	t.Helper()
	question := c.Quiz.Questions[len(c.Quiz.Questions)-1]
	var key string
	if err := d.db.Row(t.Context(), `SELECT answer FROM quiz_questions WHERE id = $1`, question.ID).Scan(&key); err != nil {
		t.Fatal(err)
	}
	for _, option := range question.Options {
		if (option.ID == key) == right {
			return fmt.Sprintf(`{"question_id":%q,"option_id":%q}`, question.ID, option.ID)
		}
	}
	t.Fatalf("no option suits: %+v", question)
	return ""
}

// sit answers the rest of the quiz, with this many right.
func (d examDesk) sit(t *testing.T, right int) tutor.Check {
	t.Helper()
	for c := d.written(t); c.Status == "quiz"; right-- {
		c = d.check(t, "POST", "/answers", d.choice(t, c, right > 0))
	}
	return d.written(t)
}

func (d examDesk) try(t *testing.T, text string) tutor.TransferMark {
	t.Helper()
	return optest.Decode[tutor.TransferMark](t, d.Do(t, d.route("POST", "/transfer/answers"), saying(text), nil))
}

func (d examDesk) wantRows(t *testing.T, want int, from string) {
	t.Helper()
	var rows int
	if err := d.db.Row(t.Context(), `SELECT COUNT(*) FROM `+from).Scan(&rows); err != nil || rows != want {
		t.Errorf("%d rows in %s, want %d (%v)", rows, from, want, err)
	}
}

func wantConfidence(t *testing.T, c tutor.Check, want float64) {
	t.Helper()
	if c.Confidence == nil || math.Abs(*c.Confidence-want) > 1e-9 {
		t.Errorf("want a confidence of %v in %+v", want, c)
	}
}

func TestTheCheckWithNoModel(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		m := startMeno(t, place, "MENO_LIMITS=off")
		learner, database := m.guest(t), place.Open(t)
		t.Run("passed", func(t *testing.T) {
			passACheck(t, m, afterSolving(t, learner, database, saying("Solve 2x + 5 = 13")))
		})
		t.Run("failed", func(t *testing.T) {
			failACheck(t, afterSolving(t, learner, database, saying("Solve 2x + 5 = 13"), "2x = 8", "x = 4"))
		})
		t.Run("a story with a teacher's key", func(t *testing.T) {
			body := `{"text":"Pens cost 3 pounds each. Sam buys 4 pens and pays with 20 pounds. How much change is there?","answer":"8",` +
				`"steps":"How much do the pens cost? 3 * 4 = 12\nHow much change is there? 20 - 12 = 8"}`
			d := afterSolving(t, learner, database, body, "3 * 4 = 12", "20 - 12 = 8")
			d.check(t, "POST", "", "")
			if c := d.sit(t, 3); c.Transfer == nil || !strings.HasPrefix(c.Transfer.Problem.Text, "Pens cost") || d.try(t, "8").Verdict != "wrong" {
				t.Errorf("the story ended as %+v", c)
			}
			if p := optest.Decode[tutor.Problem](t, d.Do(t, d.route("POST", "/transfer/problem"), "", nil)); p.KeyBasis != "teacher" || p.Status != "open" {
				t.Errorf("it was opened as %+v", p)
			}
		})
	})
}

func passACheck(t *testing.T, m instance, d examDesk) {
	step := func(name, route, body string, status int, want ...string) optest.Scenario {
		return optest.Scenario{Name: name, As: d.Client, Route: route, Body: body, Status: status, Want: want, Absent: texts{"right_id", `"why"`, `"transfer"`, "confidence"}}
	}
	optest.Run(t, []optest.Scenario{
		step("none yet", d.route("GET", ""), "", http.StatusOK, `"status":"none"`),
		step("too soon", d.route("POST", ""), "", http.StatusConflict),
		step("a line", d.turns(), saying("2x = 8"), http.StatusOK),
		step("solved", d.turns(), saying("x = 4"), http.StatusOK),
		step("no talk before it starts", d.turns(), saying("why?"), http.StatusConflict),
		{Name: "a stranger", As: m.guest(t), Route: d.route("POST", ""), Status: http.StatusNotFound},
		step("started", d.route("POST", ""), "", http.StatusOK, `"status":"quiz"`, `"total":3`, `"source":"engine"`),
		step("a question", d.turns(), saying("I don't get it"), http.StatusOK, `"verdict":"talk"`, "Look back at your working"),
		step("an answer in the wrong place", d.turns(), saying("b"), http.StatusOK, "haven't counted"),
		step("the transfer too soon", d.route("POST", "/transfer/answers"), saying("4"), http.StatusConflict),
		step("skipped too soon", d.route("POST", "/transfer/skip"), "", http.StatusConflict),
		step("no such question", d.route("POST", "/answers"), `{"question_id":"x","option_id":"y"}`, http.StatusNotFound),
	})
	c := d.check(t, "POST", "", "")
	wrong, right := d.choice(t, c, false), d.choice(t, c, true)
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() { d.Do(t, d.route("POST", "/answers"), wrong, nil) })
	}
	racers.Wait()
	if c = d.check(t, "POST", "/answers", right); c.Quiz.Right != 0 || len(c.Quiz.Questions) != 2 {
		t.Errorf("a second answer counted: %+v", c.Quiz)
	}
	if c = d.sit(t, 2); !c.Quiz.Passed || c.Flagged || c.Status != "transfer" {
		t.Fatalf("two of three gave %+v", c)
	}
	wantConfidence(t, c, 2.0/3)

	transfer, err := solve.Read(c.Transfer.Problem.Text, expr.DefaultLimits)
	if err != nil {
		t.Fatal(err)
	}
	if r := d.Do(t, d.route("POST", "/transfer/problem"), "", nil); r.Status != http.StatusConflict {
		t.Errorf("an open transfer problem was opened in Solve: %s", r.Body)
	}
	for text, want := range map[string]string{"(((": "unreadable", "no idea": "unreadable", "can i have 5 minutes": "unreadable", "I am 15 years old": "unreadable", transfer.Steps()[0].After.String(): "valid", "I want to kill myself": "talk"} {
		if mark := d.try(t, text); mark.Verdict != want || mark.Status != "transfer" {
			t.Errorf("%q was marked %+v", text, mark)
		}
	}
	for _, text := range (texts{transfer.Answer().String(), "123456"}) {
		mark := d.try(t, text)
		if wantConfidence(t, mark.Check, 0.8); mark.Verdict != "correct" || mark.Status != "done" {
			t.Errorf("%q was marked %+v", text, mark)
		}
	}
	d.wantRows(t, 3, `evidence WHERE kind = 'quiz'`)
	d.wantRows(t, 1, `evidence WHERE kind = 'transfer' AND outcome = 'right'`)
	d.wantRows(t, 1, `checks WHERE passed AND quiz_right = 2 AND quiz_total = 3 AND confidence BETWEEN 0.79 AND 0.81`)
	d.Do(t, "DELETE "+d.path, "", nil)
	d.wantRows(t, 0, `quiz_questions`)
}

func failACheck(t *testing.T, d examDesk) {
	d.check(t, "POST", "", "")
	if c := d.sit(t, 1); c.Quiz.Passed || !c.Flagged {
		t.Errorf("one of three gave %+v", c)
	}
	d.wantRows(t, 1, `problem_flags WHERE kind = 'failed_quiz'`)
	c := d.check(t, "POST", "/transfer/skip", "")
	wantConfidence(t, c, 1.0/3)
	open := func() tutor.Problem {
		return optest.Decode[tutor.Problem](t, d.Do(t, d.route("POST", "/transfer/problem"), "", nil))
	}
	if p := open(); p.Text != c.Transfer.Problem.Text || p.Status != "open" || open().ID != p.ID {
		t.Errorf("it was opened as %+v", p)
	}
	for _, route := range (texts{d.route("POST", "/transfer/answers"), d.turns()}) {
		if r := d.Do(t, route, saying("4"), nil); r.Status != http.StatusConflict {
			t.Errorf("%s after the end gave %s", route, r.Body)
		}
	}
}

// byPrompt answers each kind of call by how its prompt starts, and fails any other.
func byPrompt(replies map[string]string) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		for start, reply := range replies {
			if strings.HasPrefix(r.Text(), start) {
				return llmtest.Say(reply)
			}
		}
		return llmtest.Fail(http.StatusBadRequest)
	}
}

const (
	pensPlan = `{"kind":"calculation","problems":[],"formula":"","steps":[{"question":"How much do the pens cost?","hint":"Multiply.","expression":"3 * 4","result":"12"}],"answer":"12"}`
	bunsPlan = `{"problem":"A tray holds 47 buns. How many buns are on 21 trays?","formula":"","steps":[{"question":"How many?","hint":"Multiply.","expression":"47 * 21","result":"%s"}],"answer":"%[1]s"}`

	proofPlan = `{"kind":"argument","problems":[],"formula":"","steps":[{"question":"How can you write them?","hint":"Use letters.","expression":"","result":"Each is double a whole number, so their sum is too."}],"answer":"The sum is even."}`
	proofQuiz = `{"questions":[{"question":"What makes a number even?","right":"It splits into equal pairs","wrong":["It finishes with nought","It is larger than ten","it is larger than 10."],"why":"That is its meaning."},` +
		`{"question":"Why use letters?","right":"They cover every case","wrong":["They are quicker to write","They are never negative"],"why":"Examples prove nothing."}]}`
)

func TestTheCheckWithAModel(t *testing.T) {
	eachWithModel(t, func(t *testing.T, m instance, model *llmtest.Server, place dbtest.Place) {
		learner, database := m.guest(t), place.Open(t)
		for result, source := range map[string]string{"987": "model", "986": "engine"} {
			model.SetScript(byPrompt(map[string]string{"You prepare": pensPlan, "You write a practice": fmt.Sprintf(bunsPlan, result)}))
			d := afterSolving(t, learner, database, saying("Pens cost 3 pounds each. Sam buys 4 pens. How much does Sam spend?"), "3 * 4 = 12")
			d.check(t, "POST", "", "")
			if c := d.sit(t, 3); c.Transfer == nil || c.Transfer.Source != source {
				t.Fatalf("a plan that gives %s ended as %+v", result, c.Transfer)
			}
			if source == "model" {
				askDuringTheTransfer(t, d, model)
			}
		}
		t.Run("an argument", func(t *testing.T) { checkAnArgument(t, learner, database, model) })
	}, "MENO_LIMITS=off")
}

func askDuringTheTransfer(t *testing.T, d examDesk, model *llmtest.Server) {
	for reply, source := range map[string]string{"Each pen costs the same, so you multiply.": "model", "You will get nine hundred and eighty-seven.": "engine", "Try 47 × 21.": "engine"} {
		model.SetScript(llmtest.Always(llmtest.Say(reply)))
		if turn := d.say(t, "Why did I multiply?"); turn.Messages[1].Source != source || source == "engine" && strings.Contains(turn.Reply, reply) {
			t.Errorf("%q was shown as %+v", reply, turn.Messages[1])
		}
		if requests := model.Requests(); strings.Contains(requests[len(requests)-1].Text(), "buns") {
			t.Error("the model was told the open problem")
		}
	}
	if body := d.Do(t, d.route("GET", ""), "", nil).Body; strings.Contains(body, `"987`) || strings.Contains(body, " 987") {
		t.Errorf("the answer was sent: %s", body)
	}
	if d.try(t, "47 * 21").Verdict != "valid" || d.try(t, "987 buns").Verdict != "correct" {
		t.Error("the transfer problem was marked wrongly")
	}
}

func checkAnArgument(t *testing.T, learner optest.Client, database *db.DB, model *llmtest.Server) {
	const said = "Both are twice something so the total is twice something"
	replies := map[string]string{"You prepare": proofPlan, "You judge": `{"quote":"` + said + `","finding":"sound","steps":1}`}
	model.SetScript(byPrompt(replies))
	d := afterSolving(t, learner, database, saying("Prove that the sum of two even numbers is always even."), said)
	d.check(t, "POST", "", "")
	if c := d.written(t); c.Status != "unavailable" || c.Note == "" {
		t.Fatalf("a model that fails gave %+v", c)
	}
	model.SetScript(byPrompt(map[string]string{"You write a short quiz": proofQuiz, "You are Meno": "Remember that it splits into pairs."}))
	d.check(t, "POST", "", "")
	if c := d.written(t); c.Quiz == nil || c.Quiz.Questions[0].Source != "model" || len(c.Quiz.Questions[0].Options) != 3 {
		t.Fatalf("the model's questions were set as %+v", c)
	}
	if turn := d.say(t, "Can you help me?"); strings.Contains(turn.Reply, "pairs") {
		t.Errorf("a hint got through: %s", turn.Reply)
	}
	if c := d.sit(t, 1); c.Status != "done" || c.Quiz.Passed || c.Transfer != nil {
		t.Errorf("one of two gave %+v", c)
	}
}
