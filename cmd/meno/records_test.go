package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"meno/internal/account/class"
	"meno/internal/classroom"
	"meno/internal/maths/practice"
	"meno/internal/platform/db/dbtest"
	"meno/internal/platform/llm/llmtest"
	"meno/internal/tutor"
	"meno/internal/tutor/difficulty"
)

func TestChartsListsAndExports(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		teacher := s.teacher.Client
		expect(t, teacher, s.at("PUT /learners/"+s.neighbour.id), fields{"name": `=HYPERLINK("x")`}, 204)
		misread := afterSolving(t, s.learner.Client, s.db, saying("1/2 + 1/3"), "2/5", "Zelda does not know", "idk", "5/6")
		misread.check(t, "POST", "", "")
		misread.sit(t, 3)
		misread.try(t, "1000")
		sitDown(t, s.neighbour.Client, "1/4 + 1/3").say(t, "2/7")
		sitDown(t, s.neighbour.Client, "-3 + 5").say(t, "2")
		sitDown(t, s.guest(t), "1/5 + 1/3").say(t, "2/8")

		charts := ask[classroom.Charts](t, teacher, s.at("GET /charts?days=7&utc_offset=-300"), nil)
		counts := func(bars []classroom.ChartBar) (all []int) {
			for _, bar := range bars {
				all = append(all, bar.Count)
			}
			return all
		}
		got := fmt.Sprint(charts.Problems, charts.Solved, charts.NotUnderstood, counts(charts.Categories), counts(charts.Confidence), counts(charts.Quiz),
			counts(charts.Transfer), charts.Hints[0].Count, charts.Days[5].Count+charts.Days[6].Count, len(charts.Mistakes), charts.Mistakes[0].Learners)
		if want := "3 2 1 [2 1] [0 1 0 0] [1 0 1] [0 1 0] 2 3 1 2"; got != want {
			t.Errorf("the charts are %s, want %s", got, want)
		}
		for filter, want := range map[string]int{
			"": 3, "show=not_understood": 1, "show=unfinished": 1, "show=low_confidence": 1, "show=flagged": 0, "category=fractions": 2,
			"learner=" + s.neighbour.id + "&show=solved": 1, "mistake=" + charts.Mistakes[0].ID: 2, "category='--": 0,
		} {
			var found int
			for cursor := ""; ; {
				page := ask[classroom.RecordList](t, teacher, s.at("GET /records?limit=2&cursor="+cursor+"&"+filter), nil)
				if found, cursor = found+len(page.Records), page.NextCursor; cursor == "" {
					break
				}
			}
			if found != want {
				t.Errorf("%q lists %d records, want %d", filter, found, want)
			}
		}

		expect(t, teacher, s.at("GET /results.csv"), nil, 200, "\uFEFFlearner,problem", `"'=HYPERLINK(""x"")",'-3 + 5,`, "3,3,wrong,0.60")
		expect(t, teacher, s.record(misread.desk, "PUT /tags"), fields{"category": "other", "difficulty": "hard"}, 204)
		training := expect(t, teacher, s.at("GET /training.jsonl"), nil, 200, `"overrides":{"category":"other","difficulty":"hard"`, `"mistake":"`, `"confidence":0.6`).Body
		if strings.Count(training, "\n") != 3 || regexp.MustCompile(`Zelda|1/2|\d{4}-\d\d|[0-9a-f]{8}-`).MatchString(training) {
			t.Errorf("the training set is:\n%s", training)
		}
		expect(t, teacher, s.record(misread.desk, "DELETE "), nil, 204)
		expect(t, misread.Client, "GET "+misread.path, nil, 404)
		expect(t, teacher, s.at("GET /charts"), nil, 200, `"problems":2,`, `"learners":1}`)
	})
}

func TestATranscriptShowsWhatWasHeldBack(t *testing.T) {
	t.Parallel()
	model := llmtest.Start(t, llmtest.Always(llmtest.Say("So x is 987. Do you see why?")))
	eachSchool(t, func(t *testing.T, s school) {
		d := sitDown(t, s.learner.Client, secretProblem)
		d.say(t, "3x = 2947")
		expect(t, s.teacher.Client, s.record(d, "GET "), nil, 200, `"verdict":"wrong"`, `"mistake":"`, `"held":"So x is 987.`, `"text":"x = 987"`, `"key_basis":"proved"`)
		calls := model.Calls()
		similar := ask[classroom.SimilarProblems](t, s.teacher.Client, s.record(d, "POST /similar"), nil).Similar
		if len(similar) != 3 || similar[0].Generated || similar[0].Answer.Text == "" || model.Calls() != calls {
			t.Errorf("the engine offered %+v", similar)
		}
	}, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in")
}

func TestAModelsSimilarProblemIsLabelled(t *testing.T) {
	t.Parallel()
	written := `{"problem":"A box holds 6 eggs. How many eggs are in 7 boxes?","formula":"","answer":"42",` +
		`"steps":[{"question":"How many eggs?","hint":"Multiply.","expression":"6 * 7","result":"42"}]}`
	model := llmtest.Start(t, llmtest.Always(llmtest.Say(written)))
	eachSchool(t, func(t *testing.T, s school) {
		set := ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "Buns", "parts": []fields{{"text": secretStory, "answer": "987"}}})
		d := desk{path: "/api/v1/problems/" + ask[tutor.Problem](t, s.learner.Client, "POST /api/v1/me/assignments/"+set.ID+"/problems/1", nil).ID}
		similar := ask[classroom.SimilarProblems](t, s.teacher.Client, s.record(d, "POST /similar"), nil).Similar
		if len(similar) != 1 || !similar[0].Generated || similar[0].Answer.Text != "42" {
			t.Errorf("offered %+v", similar)
		}
	}, "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in")
}

func TestATeacherCorrectsAKey(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		set := ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"),
			fields{"title": "Buns", "parts": slices.Repeat([]fields{{"text": secretStory, "answer": "68", "steps": "47 + 21 = 68"}}, 3)})
		for i, c := range []struct {
			lines          texts
			answer, status string
		}{
			{texts{"47 + 21 = 68"}, "987", "open"},
			{texts{"47 + 21 = 68"}, "68", "solved"},
			{texts{"47 * 21 = 987", "That answers the question"}, "987", "solved"},
		} {
			p := ask[tutor.Problem](t, s.learner.Client, fmt.Sprint("POST /api/v1/me/assignments/", set.ID, "/problems/", i+1), nil)
			d := desk{s.learner.Client, "/api/v1/problems/" + p.ID}
			for _, line := range c.lines {
				d.say(t, line)
			}
			expect(t, s.teacher.Client, s.record(d, "PUT /tags"), fields{"category": "other", "difficulty": "hard"}, 204)
			expect(t, s.teacher.Client, s.record(d, "PUT /key"), fields{"answer": c.answer}, 204)
			expect(t, s.teacher.Client, s.record(d, "GET "), nil, 200, `{"field":"key","was":"68","value":"`+c.answer+`"}`, `"difficulty":"hard"`)
			p = d.problem(t)
			if last := p.Messages[len(p.Messages)-1].Text; p.Status != c.status || c.status == "open" && (strings.Contains(last, "987") || d.say(t, "47 * 21 = 987").Status != "solved") {
				t.Errorf("case %d is %s after %q", i, p.Status, last)
			}
		}
	})
}

func TestTrainingReplacesTheRulesOnlyWhenItWins(t *testing.T) {
	t.Parallel()
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		rated := func() string {
			m := startMeno(t, place)
			defer m.stop()
			return sitDown(t, m.guest(t), "1 + 1").problem(t).Tags.Difficulty
		}
		train := func(label practice.Level, flags string) outcome {
			var rows []byte
			for i := range 400 {
				row, _ := json.Marshal(difficulty.Example{Features: difficulty.Features{Size: i, Rules: practice.Easy}, Overrides: map[string]string{"difficulty": string(label)}})
				rows = append(append(rows, row...), "\r\n"...)
			}
			file := filepath.Join(t.TempDir(), "set.jsonl")
			writeFile(t, file, string(rows))
			return runMeno(t, "train difficulty "+flags+" "+file, "", environ(place)...)
		}
		before := rated()
		runMeno(t, "train difficulty", "", environ(place)...).want(t, 0, "Rows: 1,", "too few")
		runMeno(t, "train difficulty main.go", "", environ(place)...).want(t, 1, "main.go, line 1")
		train(practice.Easy, "").want(t, 0, "does not clearly beat")
		train(practice.Hard, "--dry-run").want(t, 0, "dry run")
		unchanged := rated()
		train(practice.Hard, "").want(t, 0, "now rates new problems")
		trained := rated()
		runMeno(t, "train difficulty --reset", "", environ(place)...).want(t, 0)
		if got := fmt.Sprintln(before, unchanged, trained, rated()); got != "easy easy hard easy\n" {
			t.Errorf("rated %s", got)
		}
	})
}

func TestTheSampleClass(t *testing.T) {
	t.Parallel()
	model := llmtest.Start(t, llmtest.Always(llmtest.Fail(500)))
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		if !testing.Short() {
			startMeno(t, place, "--demo").stop()
		}
		m := startMeno(t, place, "--demo", "MENO_MODEL_URL="+model.URL, "MENO_MODEL=stand-in")
		s := school{instance: m, teacher: person{Client: signUp(t, m.nobody, "robin@example.org", linkToken(m.greeting))}}
		classes := ask[class.List](t, s.teacher.Client, "GET /api/v1/classes", nil).Classes
		if s.class = classes[0]; len(classes) != 1 || !s.class.Sample || count(t, place, "accounts") != s.class.Learners+1 || model.Calls() > 0 {
			t.Fatalf("got %+v after %d calls", classes, model.Calls())
		}
		charts := ask[classroom.Charts](t, s.teacher.Client, s.at("GET /charts"), nil)
		if board := s.board(t); board[0] != "Sample Hare: asked" || board[1] != "Sample Wren: stuck" || charts.NotUnderstood == 0 || len(charts.Mistakes) < 5 {
			t.Errorf("the board is %q, and the charts %+v", board, charts)
		}
		if unmarked := count(t, place, "messages WHERE verdict IN ('unknown', 'unreadable')"); unmarked > 0 {
			t.Errorf("%d of the scripts' lines were not understood", unmarked)
		}
		expect(t, s.teacher.Client, s.at("POST /learners"), fields{"name": "Real"}, 409)
		runMeno(t, "train difficulty", "", environ(place)...).want(t, 0, "Rows: 0,")
	})
}

func TestACorrectedKeyReachesTheWholeClass(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		set := ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "Buns", "parts": []fields{{"text": secretStory, "answer": "978"}}})
		start := func(p person) desk {
			return desk{p.Client, "/api/v1/problems/" + ask[tutor.Problem](t, p.Client, "POST /api/v1/me/assignments/"+set.ID+"/problems/1", nil).ID}
		}
		idle, wronged := start(s.learner), start(s.neighbour)
		if verdict := wronged.say(t, "987").Verdict; verdict != "wrong" {
			t.Fatalf("by the wrong key it is %s", verdict)
		}
		expect(t, s.teacher.Client, s.record(idle, "PUT /key"), fields{"answer": "987"}, 204)
		late := start(s.enrol(t, s.teacher, s.class, "Late"))
		if got := fmt.Sprintln(idle.problem(t).Status, wronged.problem(t).Status, late.say(t, "987").Status); got != "open solved solved\n" {
			t.Errorf("they are %s", got)
		}
	})
}

func TestAKeyAgainstAProofIsQueriedAndCanBeUndone(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		d := sitDown(t, s.learner.Client, "Solve 3x + 4 = 19")
		expect(t, s.teacher.Client, s.record(d, "PUT /key"), fields{"answer": "9"}, 409, "x = 5")
		expect(t, s.teacher.Client, s.record(d, "PUT /key"), fields{"answer": "9", "overrule": true}, 204)
		expect(t, s.teacher.Client, s.record(d, "PUT /key"), fields{"answer": "x = 5"}, 204)
		expect(t, s.learner.Client, d.turns(), fields{"text": "3x = 15"}, 200, `"verdict":"valid"`)
		expect(t, s.learner.Client, d.turns(), fields{"text": "x = 5"}, 200, `"status":"solved"`)
	})
}

func TestAStoryWithNoKeyIsRetoldForHelp(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		d := sitDown(t, s.learner.Client, "A farmer packs 7 boxes with 11 eggs each and drops 15 eggs. How many eggs are left?")
		r := expect(t, s.teacher.Client, s.record(d, "POST /similar"), nil, 200, "14 boxes with 22 eggs each and drops 30")
		if offered := strings.Count(r.Body, `"generated":false`); offered != 3 {
			t.Errorf("%d were offered: %s", offered, r.Body)
		}
		d.say(t, "Ask my parent")
		expect(t, s.learner.Client, "GET "+d.path, nil, 200, `"help_requested":true`)
	})
}
