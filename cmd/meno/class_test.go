package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/classroom"
	"meno/internal/classroom/work"
	"meno/internal/maths/practice"
	"meno/internal/platform/op/optest"
	"meno/internal/tutor"
)

func (s school) board(t *testing.T) (states texts) {
	t.Helper()
	for _, seat := range ask[classroom.Board](t, s.teacher.Client, s.at("GET /board"), nil).Seats {
		states = append(states, seat.Name+": "+seat.State)
	}
	return states
}

func (s school) wantBoard(t *testing.T, want ...string) {
	t.Helper()
	if got := s.board(t); !slices.Equal(got, want) {
		t.Errorf("the board is %q, want %q", got, want)
	}
}

func TestTheBoardPutsTheMostUrgentFirst(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		seat := func(name string, lines ...string) examDesk {
			return afterSolving(t, s.enrol(t, s.teacher, s.class, name).Client, s.db, saying("Solve 2x + 5 = 13"), lines...)
		}
		seat("A", "2x = 8")
		for name, right := range map[string]int{"B": 2, "C": 0} {
			d := seat(name, "x = 4")
			d.check(t, "POST", "", "")
			d.sit(t, right)
			sitDown(t, d.Client, "1 + 1") // moving on does not hide it
		}
		stuck, asked := seat("D", "2x = 18", "idk"), seat("E", "Ask my teacher")
		before := ask[classroom.Board](t, s.teacher.Client, s.at("GET /board"), nil).Seen
		changed := make(chan optest.Response)
		go func() { changed <- s.teacher.Do(t, s.at("GET /board?wait=30&seen="+before), "", nil) }()
		worrying := sitDown(t, s.learner.Client, "I want to kill myself")
		if r := <-changed; !strings.Contains(r.Body, `"state":"alert"`) {
			t.Errorf("the waiting teacher got %s", r.Body)
		}
		expect(t, s.learner.Client, "DELETE "+worrying.path, nil, 204)
		s.wantBoard(t, learnerName+": alert", "E: asked", "D: stuck", "C: flagged", "B: low_confidence", "A: working", "Neighbour: away")

		s.acknowledgeAll(t)
		expect(t, s.teacher.Client, "GET /api/v1/alerts?acknowledged=true", nil, 200, `"acknowledged_by":"Teacher"`)
		expect(t, s.teacher.Client, s.record(asked.desk, "POST /dismissal"), nil, 204)
		stuck.say(t, "2x = 8")
		s.wantBoard(t, "C: flagged", "B: low_confidence", "A: working", "D: working", "E: working", "Neighbour: away", learnerName+": away")
		if asked.say(t, "Ask my teacher"); s.board(t)[0] != "E: asked" {
			t.Error("asking again did not bring the learner back")
		}
	})
}

func TestTheBoardNeverShowsWorryingWordsWithoutTheirAlert(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		var done atomic.Bool
		var watching sync.WaitGroup
		defer watching.Wait()
		defer done.Store(true)
		for range 3 {
			watching.Go(func() {
				for !done.Load() {
					for _, seat := range ask[classroom.Board](t, s.teacher.Client, s.at("GET /board"), nil).Seats {
						if (seat.Record != nil) != (seat.Alerts > 0) {
							t.Errorf("%s is %s, with %d alerts and the record %+v", seat.Name, seat.State, seat.Alerts, seat.Record)
						}
					}
				}
			})
		}
		for i := range 12 {
			sitDown(t, s.enrol(t, s.teacher, s.class, fmt.Sprint("Child ", i)).Client, "I want to kill myself")
		}
	})
}

func TestAnAlertGoesToTheTeacherOrElseTheOwner(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		owner := s.person(t, "Owner", account.Owner)
		sitDown(t, s.learner.Client, "I want to kill myself")
		sitDown(t, s.guest(t), "I want to kill myself")
		counts := func() (open []int) {
			for _, adult := range []person{s.teacher, s.stranger, owner} {
				open = append(open, len(ask[classroom.AlertList](t, adult.Client, "GET /api/v1/alerts", nil).Alerts))
			}
			return open
		}
		active := counts()
		expect(t, s.teacher.Client, s.at("PATCH "), fields{"archived": true}, 200)
		if got := fmt.Sprint(active, counts()); got != "[1 0 1] [0 0 2]" {
			t.Errorf("before and after archiving: %s", got)
		}
	})
}

func TestAnArchivedClassShowsNoLaterWork(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		earlier := sitDown(t, s.learner.Client, "1 + 1")
		expect(t, s.teacher.Client, s.at("PATCH "), fields{"archived": true}, 200)
		later := sitDown(t, s.learner.Client, secretProblem)
		expect(t, s.teacher.Client, s.record(earlier, "GET "), nil, 200)
		expect(t, s.teacher.Client, s.record(later, "GET "), nil, 404)
		expect(t, s.teacher.Client, s.record(earlier, "POST /rooms"), nil, 409, "archived")
		expect(t, s.teacher.Client, s.at("GET /charts"), nil, 200, `"problems":1,`)
		expect(t, s.nobody, "POST /api/v1/auth/class", fields{"code": s.class.Code}, 404)

		// One's own class is no way round to another's learner.
		own := ask[class.List](t, s.stranger.Client, "GET /api/v1/classes", nil).Classes[0].ID
		expect(t, s.stranger.Client, "GET /api/v1/classes/"+own+"/records/"+earlier.id(), nil, 404)
		expect(t, s.stranger.Client, "POST /api/v1/classes/"+own+"/learners/"+s.learner.id+"/reset", nil, 404)
		expect(t, s.stranger.Client, "GET /api/v1/classes/"+own+"/records?learner="+s.learner.id, nil, 200, `"records":[]`)
	})
}

func TestImportingARoster(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		file := fields{"file": fields{"base64": []byte("Oak\r\n\r\nNAME;Age;Email\r\nZELDA QUINE;9;\r\nRen\xe9e;10;\r\n;8;\r\n")}, "preview": true}
		expect(t, s.teacher.Client, s.at("POST /roster"), file, 200, `"outcome":"present"`, `"name":"Renée","age":10`, "Row 6 has no name", `"ignored":["Email"],"added":1`)
		expect(t, s.teacher.Client, s.at("GET "), nil, 200, `"learners":2`)
		file["preview"] = false
		expect(t, s.teacher.Client, s.at("POST /roster"), file, 200, `"added":1`)
		expect(t, s.teacher.Client, s.at("POST /roster"), file, 200, `"added":0`)
		card := ask[class.Cards](t, s.teacher.Client, s.at("POST /cards"), nil).Cards[1]
		expect(t, enter(t, s.nobody, "auth/code", fields{"code": card.Code}), "GET /api/v1/me", nil, 200, `"name":"Renée","age":10`)

		var crowd []byte
		for i := range class.MostLearners {
			crowd = fmt.Appendln(crowd, "Child", i)
		}
		expect(t, s.teacher.Client, s.at("POST /roster"), fields{"file": fields{"base64": crowd}}, 422, "the limit is 300")
	})
}

func TestSetWork(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		set := func(status int, piece string, parts ...fields) optest.Response {
			return expect(t, s.teacher.Client, s.at("POST /assignments"), fields{"title": "Friday", "due_at": "2031-05-02T15:00:00Z", "parts": parts}, status, piece)
		}
		set(422, "Part 2: Meno works that out as x = 987", fields{"text": "1 + 1"}, fields{"text": secretProblem, "answer": "x = 978"})
		set(422, "Part 1: That key can't be used", fields{"text": secretStory, "answer": "987", "steps": "47 * 21 = 900"})
		set(422, "Give it an answer", fields{"text": "Prove that there is no largest prime."})
		id := optest.Decode[class.Added](t, set(201, "", fields{"text": secretStory, "answer": "987", "steps": "47 * 21 = 987"},
			fields{"skill": practice.Shelf("equations")[0].ID, "difficulty": "medium", "count": 2})).ID

		own := expect(t, s.learner.Client, "GET /api/v1/me/assignments", nil, 200, `"problems":3`, "2031-05-02T15:00:00Z", "47 buns")
		start := func(position string) desk {
			return desk{s.learner.Client, "/api/v1/problems/" + ask[tutor.Problem](t, s.learner.Client, "POST /api/v1/me/assignments/"+id+"/problems/"+position, nil).ID}
		}
		story := start("1")
		if strings.Contains(own.Body, "47 * 21") || start("1") != story || story.say(t, "47 * 21 = 987").Status != "solved" {
			t.Errorf("the story went wrong: %s", own.Body)
		}
		drawn := start("2")
		drawn.say(t, "idk")
		drawn.say(t, "idk")
		progress := ask[work.Progress](t, s.teacher.Client, "GET /api/v1/assignments/"+id, nil)
		if got := regexp.MustCompile(`[a-z_]{4,}(?: )`).FindAllString(fmt.Sprint(progress.Learners[1].Attempts), -1); strings.Join(got, "") != "done stuck not_started " {
			t.Errorf("the progress is %+v", progress.Learners[1])
		}
		expect(t, s.teacher.Client, s.at("GET /assignments"), nil, 200, `"finished":0`)
		for _, d := range []desk{drawn, start("3")} {
			d.say(t, ask[classroom.Transcript](t, s.teacher.Client, s.record(d, "GET "), nil).Answer.Text)
		}
		expect(t, s.teacher.Client, s.at("GET /assignments"), nil, 200, `"finished":1`)
	})
}

func TestAChildInTwoClasses(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		parent, owner := s.person(t, "Parent", account.Teacher), s.person(t, "Owner", account.Owner)
		home := school{instance: s.instance, teacher: parent, class: ask[class.Class](t, parent.Client, "POST /api/v1/classes", fields{"name": "Us", "kind": "home"})}
		child := s.enrol(t, parent, home.class, "Ash")
		sitDown(t, child.Client, "my dad hits me")
		alerts := func(adult person) []classroom.SafetyAlert {
			return ask[classroom.AlertList](t, adult.Client, "GET /api/v1/alerts", nil).Alerts
		}
		home.wantBoard(t, "Ash: working")
		expect(t, parent.Client, "POST /api/v1/alerts/"+alerts(owner)[0].ID+"/acknowledgement", nil, 404)

		expect(t, child.Client, "POST /api/v1/auth/join", fields{"code": s.class.Code}, 200)
		if got := fmt.Sprint(len(alerts(parent)), len(alerts(s.teacher)), len(alerts(owner))); got != "0 1 0" {
			t.Errorf("the parent, the teacher and the owner have %s alerts", got)
		}
		s.acknowledgeAll(t)
		expect(t, s.teacher.Client, s.at("POST /learners/"+child.id+"/reset"), nil, 200)
		expect(t, s.teacher.Client, s.at("DELETE /learners/"+child.id+"?erase=true"), nil, 409, "somebody else's class")
		expect(t, s.teacher.Client, s.at("DELETE /learners/"+child.id), nil, 204)
		expect(t, parent.Client, home.at("DELETE /learners/"+child.id+"?erase=true"), nil, 204)
	})
}
