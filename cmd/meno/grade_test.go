package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"meno/internal/account/class"
	"meno/internal/grader"
	"meno/internal/grader/mark"
	"meno/internal/memory"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/pdf/pdftest"
	"meno/internal/tutor"
)

const (
	gradings     = "/api/v1/gradings/"
	homework     = "Q1 Solve 3x - 7 = 2954 [3]\n2. Work out 3/4 + 1/8 (2 marks)\n3) Simplify 2y + 3y"
	zeldasScript = "Name: Zelda Quine\n2. 7/8\n1) 3x = 2947\nx = 982"
)

func part(field, name, content string) optest.Part {
	return optest.Part{Name: field, FileName: name, Content: content}
}

func sendForm[T any](t *testing.T, as optest.Client, route string, parts ...optest.Part) T {
	t.Helper()
	form, header := optest.Form(parts...)
	return optest.Decode[T](t, as.Do(t, route, form, header))
}

// submit sends a paper, and waits for its marks.
func submit(t *testing.T, as optest.Client, parts ...optest.Part) grader.Grading {
	t.Helper()
	return marked(t, as, sendForm[grader.Grading](t, as, "POST /api/v1/gradings", parts...).ID)
}

func submitText(t *testing.T, as optest.Client, questions, answers string) grader.Grading {
	t.Helper()
	return submit(t, as, part("questions", "homework.txt", questions), part("answers", "mine.txt", answers))
}

func marked(t *testing.T, as optest.Client, id string) (g grader.Grading) {
	t.Helper()
	eventually(t, "the marks", func() bool {
		g = ask[grader.Grading](t, as, "GET "+gradings+id, nil)
		return g.Status != "processing" || !g.PausedUntil.IsZero()
	})
	return g
}

func setOf(t *testing.T, teacher optest.Client, id string) (set grader.Set) {
	t.Helper()
	eventually(t, "the class set", func() bool {
		set = ask[grader.Set](t, teacher, "GET /api/v1/papers/"+id, nil)
		return set.Status != "processing"
	})
	return set
}

// markSet marks typed scripts against the homework.
func (s school) markSet(t *testing.T, scripts ...optest.Part) grader.Set {
	t.Helper()
	teacher := s.teacher.Client
	id := sendForm[grader.Set](t, teacher, s.at("POST /papers"), part("questions", "homework.txt", homework)).ID
	sendForm[grader.Set](t, teacher, "POST /api/v1/papers/"+id+"/scripts", scripts...)
	setOf(t, teacher, id)
	expect(t, teacher, "POST /api/v1/papers/"+id+"/marking", nil, 200)
	return setOf(t, teacher, id)
}

// wantMarks compares each question as label:score/max, with ? for one that needs review.
func wantMarks(t *testing.T, g grader.Grading, want string) {
	t.Helper()
	var got []string
	for _, q := range g.Questions {
		score := "-"
		if q.Score != nil {
			score = mark.Figure(*q.Score)
		}
		got = append(got, fmt.Sprintf("%s:%s/%g%s", q.Label, score, q.MaxScore, map[bool]string{true: "?"}[q.Status == "needs_review"]))
	}
	if strings.Join(got, " ") != want {
		whole, _ := json.Marshal(g)
		t.Fatalf("got %s, want %s in %s", got, want, whole)
	}
}

func TestATypedPaperIsMarkedWithNoModelAndKeepsItsAnswersBack(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		g := submitText(t, learner, homework, zeldasScript+"\n9. y = 2")
		wantMarks(t, g, "1:0/3 2:2/2 3:0/1?")
		if q := g.Questions[0]; g.Status != "done" || g.Score != 2 || g.MaxScore != 6 || q.WrongLine != 1 || !strings.Contains(q.Feedback, "3x = 2947") || g.Unpaired[0].Label != "9" {
			t.Errorf("got %+v", g)
		}
		if body := expect(t, learner, "GET "+gradings+g.ID, nil, 200).Body; strings.Contains(body, "= 987") || strings.Contains(body, "5y") {
			t.Errorf("an answer is in %s", body)
		}
		if d := conceptOf(t, learner, "adding-fractions"); len(d.Evidence) != 1 || d.Evidence[0].Kind != "paper" || count(t, m.place, "evidence") != 2 {
			t.Errorf("got %+v", d)
		}
		p := ask[tutor.Problem](t, learner, "POST "+gradings+g.ID+"/questions/1/problem", nil)
		if again := ask[tutor.Problem](t, learner, "POST "+gradings+g.ID+"/questions/1/problem", nil); p.Status != "open" || again.ID != p.ID {
			t.Errorf("got %+v and %+v", p, again)
		}
		wantMarks(t, ask[grader.Grading](t, learner, "PUT "+gradings+g.ID+"/questions/3/transcription", fields{"text": "5y"}), "1:0/3 2:2/2 3:1/1")

		wantMarks(t, submit(t, learner, part("answers", "both.txt", "1. Solve 2x = 8\nx = 4\n2. 6 × 7 = 48")), "1:1/1 2:0/1")
		wantMarks(t, submitText(t, learner, "1. Why is the sky blue?\n2. Work out 2 + 2", "1. Light scatters."), "1:-/1? 2:0/1")
		expect(t, learner, "DELETE "+gradings+g.ID, nil, 204)
		if list := ask[grader.Gradings](t, learner, "GET /api/v1/gradings", nil); len(list.Gradings) != 2 || list.Gradings[0].Unmarked != 1 {
			t.Errorf("got %+v", list)
		}
	})
}

func TestABadFileFailsOnlyItsOwnPart(t *testing.T) {
	t.Parallel()
	eachMeno(t, func(t *testing.T, m instance) {
		learner := m.guest(t)
		for want, parts := range map[string][]optest.Part{
			"not a PDF, a photo or plain text": {part("questions", "q.txt", homework), part("answers", "a.docx", "PK\x03\x04")},
			"Send the question paper":          {{Name: "title", Content: "Nothing"}},
		} {
			form, header := optest.Form(parts...)
			if r := learner.Do(t, "POST /api/v1/gradings", form, header); r.Status != 422 || !strings.Contains(r.Body, want) {
				t.Errorf("got %+v, want %q", r, want)
			}
		}
		g := submit(t, learner, part("questions", "q.txt", homework), part("answers", "one.txt", zeldasScript), part("answers", "two.png", snapshot()[:60]), part("answers", "three.png", snapshot()))
		wantMarks(t, g, "1:0/3 2:2/2 3:-/1?")
		if len(g.Faults) != 2 || !strings.Contains(g.Faults[0], "two.png") || !strings.Contains(g.Faults[1], "that can see") || g.Unmarked != 1 || g.MayRetry {
			t.Errorf("got %+v", g)
		}
		g = marked(t, learner, sendForm[grader.Grading](t, learner, "POST "+gradings+g.ID+"/retries", part("answers", "two.txt", "3. 5y")).ID)
		if wantMarks(t, g, "1:0/3 2:2/2 3:1/1"); len(g.Faults) > 0 || count(t, m.place, "evidence") != 3 {
			t.Errorf("got %+v", g)
		}
		if g = submit(t, learner, part("questions", "q.txt", homework), part("answers", "a.png", snapshot())); g.Status != "failed" || g.Unmarked != 3 || !strings.Contains(g.Error, "that can see") {
			t.Errorf("got %+v", g)
		}
	})
}

func TestAFaultOfMenosOwnEndsAPaperWithNoZeros(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		s.exec(t, `ALTER TABLE evidence RENAME TO elsewhere`)
		g := submitText(t, s.learner.Client, homework, zeldasScript)
		if wantMarks(t, g, "1:-/3? 2:-/2? 3:-/1?"); !strings.Contains(g.Questions[0].Reason, "in Meno itself") {
			t.Errorf("got %+v", g)
		}
		s.exec(t, `ALTER TABLE elsewhere RENAME TO evidence`)
		expect(t, s.learner.Client, "POST "+gradings+g.ID+"/retries", nil, 200)
		wantMarks(t, marked(t, s.learner.Client, g.ID), "1:0/3 2:2/2 3:0/1")
	})
}

func TestAMarkOnAnOpenOrSetProblemCountsAsAGuess(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner := s.learner.Client
		try := func(question, answer string) grader.QuickMark {
			return ask[grader.QuickMark](t, learner, "POST /api/v1/marks", fields{"question": question, "answer": answer})
		}
		for x := range 6 {
			if got := try("Solve 5x = 25", fmt.Sprint("x = ", x)); (*got.Score == 1) != (x == 5) {
				t.Errorf("a problem that is not open gave %+v", got)
			}
		}
		open := sitDown(t, learner, "2x = 14")
		ask[class.Added](t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "A", "parts": []fields{{"text": "Solve 3x = 21"}}})
		for _, question := range (texts{"Q1. Solve $2y=14$.", "3x = 21"}) {
			for x := range 3 {
				if got := try(question, fmt.Sprint(x)); got.Score == nil {
					t.Errorf("guess %d gave %+v", x, got)
				}
			}
			right, wrong := try(question, "7"), try(question, "8")
			if right.Score != nil || right.Feedback != wrong.Feedback || right.Status != wrong.Status {
				t.Errorf("got %+v and %+v", right, wrong)
			}
			wantMarks(t, submitText(t, learner, "1. "+strings.TrimPrefix(question, "Q1. "), "1. 7"), "1:-/1")
		}
		if got := open.say(t, "x = 7"); got.Verdict != "unknown" {
			t.Errorf("Solve gave %+v", got)
		}
		expect(t, learner, "POST /api/v1/marks", fields{"question": "Tom has 2 and 3. How many?", "answer": "5", "key": "5"}, 403)
		expect(t, learner, "POST /api/v1/marks", fields{"question": "1 + 1"}, 422, "no answer")
		expect(t, learner, "POST /api/v1/marks", fields{"question": "1 + 1", "answer": "I want to kill myself"}, 200, `"care":"`)
	})
}

func TestAClassSetIsMatchedCorrectedReleasedAndExported(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		teacher, learner := s.teacher.Client, s.learner.Client
		set := s.markSet(t, part("answers", "a.txt", zeldasScript), part("answers", "=cmd.txt", "1. x = 987\n3. 5y\nI want to kill myself"), part("answers", "bad.bin", "\x00"))
		at, zeldas, other := "/api/v1/papers/"+set.ID, gradings+set.Scripts[0].ID, gradings+set.Scripts[1].ID
		if set.Scripts[0].Learner != learnerName || set.Scripts[1].Learner != "" || set.Scripts[2].Status != "failed" || set.Questions[0].Key != "x = 987" || set.Cost.Calls != 0 {
			t.Fatalf("got %+v", set)
		}
		expect(t, learner, "GET "+zeldas, nil, 404)
		expect(t, teacher, "PUT "+other+"/learner", fields{"learner": s.learner.id}, 409)
		expect(t, teacher, "PUT "+other+"/learner", fields{"learner": s.neighbour.id}, 200)
		expect(t, teacher, "GET /api/v1/alerts", nil, 200, "kill myself", "Neighbour")
		if count(t, s.place, "evidence") != 0 {
			t.Error("memory was fed before the release")
		}

		expect(t, teacher, "POST "+at+"/release", nil, 200, `"released":2`)
		wantMarks(t, marked(t, learner, set.Scripts[0].ID), "1:0/3 2:2/2 3:0/1")
		outcome := func() string {
			return fmt.Sprint(len(conceptOf(t, learner, "adding-fractions").Evidence), conceptOf(t, learner, "adding-fractions").Evidence[0].Outcome)
		}
		before := outcome()
		expect(t, teacher, "PUT "+zeldas+"/questions/2/mark", fields{"score": 3}, 422, "2 at most")
		expect(t, teacher, "PUT "+zeldas+"/questions/2/mark", fields{"score": 0.5, "feedback": "Show your working."}, 200)
		expect(t, learner, "GET "+zeldas, nil, 200, "Show your working.", `"judge":"teacher"`, `"score":0.5`)
		if before != "1"+memory.Right || outcome() != "1"+memory.Wrong {
			t.Errorf("memory went from %s to %s", before, outcome())
		}
		expect(t, learner, "PUT "+zeldas+"/questions/1/transcription", fields{"text": "x = 987"}, 403)
		wantMarks(t, ask[grader.Grading](t, teacher, "PUT "+zeldas+"/questions/1/transcription", fields{"text": "3x = 2961\nx = 987"}), "1:3/3 2:0.5/2 3:0/1")
		expect(t, teacher, "GET "+at+"/marks.csv", nil, 200, "Q1 (3),Q2 (2),Q3 (1),Total", "Zelda Quine,a.txt,3,0.5,0,3.5,6", "Neighbour,'=cmd.txt,3,0,1,4,6", ",bad.bin,,,,,6")

		expect(t, teacher, "PUT "+zeldas+"/learner", fields{"learner": ""}, 200)
		expect(t, learner, "GET "+zeldas, nil, 404)
		expect(t, teacher, "DELETE "+at, nil, 204)
		if count(t, s.place, "evidence") != 0 || len(s.blobs()) > 0 {
			t.Errorf("evidence or files are left: %v", s.blobs())
		}
	})
}

func typedPDF(pages ...string) string {
	var all []pdftest.Page
	for _, page := range pages {
		all = append(all, pdftest.Typed(strings.Split(page, "\n")...))
	}
	return string(pdftest.File(all...))
}

func TestGradeCommandCutsALongPDF(t *testing.T) {
	t.Parallel()
	folder, cache := t.TempDir(), "MENO_DATA="+pdfPlace(t).Folder
	questions, scan, key := filepath.Join(folder, "q.pdf"), filepath.Join(folder, "scan.pdf"), filepath.Join(folder, "key.txt")
	writeFile(t, questions, typedPDF("1. Solve 2x = 8 [2]\n2. Tom has 3 pens and buys 2.", "How many has he now?"))
	writeFile(t, scan, typedPDF("Name: Ada\n2. 5", "1. x = 4", "Name: Bo\n1. x = 6\n2. 5 pens"))
	writeFile(t, key, "2. 5")
	runMeno(t, "grade "+questions+" "+scan+" --first-pages 1,3 --key "+key, "", cache).want(t, 0, "Ada      scan.pdf, pages 1 to 2  2       1       3", "Bo       scan.pdf, page 3        0       1       1", "[####")
	runMeno(t, "grade "+questions+" "+scan+" --pages-each 2", "", cache).want(t, 1, "3 pages, which do not share out")
	runMeno(t, "grade --json "+questions+" "+key+" gone.pdf", "", cache).want(t, 1, `"label":"2"`, "gone.pdf was not marked")
	runMeno(t, "eval grader --papers 6", "", cache).want(t, 0, "Wrong answers with full marks: 0")
}
