package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"meno/internal/account"
	"meno/internal/classroom/room"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

func dial(t *testing.T, as optest.Client, origin string) (*websocket.Conn, error) {
	conn, _, err := websocket.Dial(t.Context(), as.URL+op.SocketPath, //nolint:bodyclose // the library closes it
		&websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {"meno_session=" + as.Token}, "Origin": {origin}}})
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, err
}

// overSocket sends a call, and returns a function that reads the next frame and checks that it holds a piece.
func overSocket(t *testing.T, conn *websocket.Conn, id int, operation string, input fields) (want func(piece string)) {
	t.Helper()
	if err := wsjson.Write(t.Context(), conn, fields{"id": id, "operation": operation, "input": input}); err != nil {
		t.Fatal(err)
	}
	return func(piece string) {
		t.Helper()
		if _, frame, err := conn.Read(t.Context()); err != nil || !strings.Contains(string(frame), piece) {
			t.Fatalf("%s gave %s (%v), want %s", operation, frame, err, piece)
		}
	}
}

func TestALiveRoom(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		learner, teacher := s.learner.Client, s.teacher.Client
		d := sitDown(t, learner, secretProblem)
		d.say(t, "Ask my teacher")
		path := s.openRoom(t, d)
		expect(t, learner, "GET /api/v1/me/room", nil, 200, `"status":"invited"`)
		expect(t, learner, d.turns(), fields{"text": "idk"}, 409, "Teacher is waiting")
		expect(t, learner, "POST /api/v1/problems", fields{"text": "1 + 1"}, 409)
		expect(t, learner, "POST "+d.path+"/another", nil, 409)
		expect(t, learner, d.turns(), fields{"text": "I want to kill myself"}, 200, `"care":true`)
		expect(t, learner, "POST "+path+"/marks", line("early"), 409)
		expect(t, learner, "POST "+path+"/joining", nil, 204)
		s.acknowledgeAll(t)
		s.wantBoard(t, learnerName+": working", "Neighbour: away")
		d.say(t, "3x = 2961")

		expect(t, learner, "POST "+path+"/marks", line("a"), 204)
		expect(t, learner, "POST "+path+"/marks", line("a"), 204)
		for _, bad := range []fields{{"kind": "line", "points": []int{0, 0, 1201, 5}}, {"kind": "pen", "points": []int{1, 2}}, {"kind": "drawing_on"}, {"kind": "care", "text": "x"}} {
			bad["id"] = "stroke-bad"
			expect(t, learner, "POST "+path+"/marks", fields{"marks": []fields{bad}}, 422)
		}
		expect(t, teacher, "PUT "+path+"/permission", fields{"may_draw": false}, 204)
		expect(t, learner, "POST "+path+"/marks", line("b"), 403)
		expect(t, teacher, "POST "+path+"/marks", line("c"), 204)
		expect(t, learner, "POST "+path+"/messages", fields{"text": "is it x/2?"}, 204)
		expect(t, learner, "POST "+path+"/marks", fields{"marks": []fields{{"id": "stroke-d", "kind": "text", "points": []int{1, 1}, "text": "I want to kill myself"}}}, 204)
		expect(t, teacher, "GET /api/v1/alerts", nil, 200, "kill myself")

		s.stop()
		url := startMeno(t, s.place).nobody.URL
		learner.URL, teacher.URL = url, url
		var log texts
		for i, e := range ask[room.News](t, learner, "GET "+path, nil).Events {
			if log = append(log, e.Author+" "+e.Kind); e.Seq != i+1 {
				t.Errorf("event %d is numbered %d", i+1, e.Seq)
			}
		}
		if got := strings.Join(log, ", "); got != "meno joined, learner line, meno drawing_off, teacher line, learner chat, learner chat, meno care" {
			t.Errorf("after a restart the log is: %s", got)
		}
		expect(t, teacher, "GET "+path+"?after=4", nil, 200, `"events":[{"seq":5`, `\\frac`)
		expect(t, teacher, "POST "+path+"/ending", nil, 204)
		expect(t, learner, "GET "+path+"?after=99&wait=30", nil, 200, `"status":"ended"`)
		expect(t, teacher, "POST "+path+"/marks", line("e"), 409)
	})
}

func TestAnAbandonedRoomFreesItsLearner(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		d := sitDown(t, s.learner.Client, secretProblem)
		path := s.openRoom(t, d)
		colleague := s.person(t, "Colleague", account.Teacher)
		expect(t, s.teacher.Client, s.at("PUT /teachers/"+colleague.id), nil, 204)
		expect(t, colleague.Client, s.record(d, "POST /rooms"), nil, 409, "Another teacher")

		// Only the teacher's looking keeps it alive.
		soon := db.Now().Add(time.Minute)
		s.exec(t, `UPDATE rooms SET lapses_at = $1`, soon)
		for put, as := range []person{s.learner, s.teacher} {
			if expect(t, as.Client, "GET "+path, nil, 200); count(t, s.place, fmt.Sprint("rooms WHERE lapses_at > ", soon.UnixMicro())) != put {
				t.Errorf("look %d put the lapse off wrongly", put)
			}
		}
		s.exec(t, `UPDATE rooms SET lapses_at = $1, created_at = $2`, soon, soon.Add(-time.Hour))
		if expect(t, s.teacher.Client, "GET "+path, nil, 200); count(t, s.place, fmt.Sprint("rooms WHERE lapses_at > ", soon.UnixMicro())) != 0 {
			t.Error("a forgotten tab kept the room alive")
		}
		s.exec(t, `UPDATE rooms SET lapses_at = $1`, db.Now())
		d.say(t, "idk")
		expect(t, s.teacher.Client, "GET "+path, nil, 200, `"status":"ended"`)
		expect(t, s.learner.Client, "POST "+path+"/joining", nil, 409)
		expect(t, colleague.Client, s.record(d, "POST /rooms"), nil, 201)
	})
}

func TestBothSidesDrawingAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		path := s.openRoom(t, sitDown(t, s.learner.Client, secretProblem))
		expect(t, s.learner.Client, "POST "+path+"/joining", nil, 204)
		var pens sync.WaitGroup
		for i := range 40 {
			pens.Go(func() {
				[]person{s.learner, s.teacher}[i%2].Do(t, "POST "+path+"/marks", body(line(fmt.Sprint(i%30))), nil)
			})
		}
		pens.Wait()
		if news := ask[room.News](t, s.teacher.Client, "GET "+path, nil); len(news.Events) != 31 || news.Events[30].Seq != 31 || news.Version != 31 {
			t.Errorf("%d events, at version %d", len(news.Events), news.Version)
		}
	})
}

func TestTheSocketIsADoorLikeTheOthers(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		path := s.openRoom(t, sitDown(t, s.learner.Client, secretProblem))
		id := strings.TrimPrefix(path, "/api/v1/rooms/")
		expect(t, s.learner.Client, "POST "+path+"/joining", nil, 204)
		if _, err := dial(t, s.nobody, s.nobody.URL); err == nil {
			t.Error("nobody was let in")
		}
		if _, err := dial(t, s.learner.Client, "https://evil.test"); err == nil {
			t.Error("another site's page was let in")
		}
		outsider, _ := dial(t, s.neighbour.Client, s.nobody.URL)
		overSocket(t, outsider, 1, "get_room", fields{"id": id})(`"status":404`)
		overSocket(t, outsider, 2, "get_board", fields{"id": s.class.ID})(`"status":403`)
		overSocket(t, outsider, 3, "delete_my_account", nil)("no operation of that name")

		conn, _ := dial(t, s.learner.Client, s.nobody.URL)
		heard := overSocket(t, conn, 1, "get_room", fields{"id": id, "after": 1, "wait": 30})
		expect(t, s.teacher.Client, "POST "+path+"/marks", line("a"), 204)
		heard("stroke-a")
		expect(t, s.teacher.Client, "PUT "+path+"/permission", fields{"may_draw": false}, 204)
		overSocket(t, conn, 2, "draw_in_room", fields{"id": id, "marks": line("b")["marks"]})(`"status":403`)
		expect(t, s.learner.Client, "POST /api/v1/auth/sign-out", nil, 204)
		overSocket(t, conn, 3, "get_room", fields{"id": id})(`"status":401`)

		for i := range 16 {
			overSocket(t, outsider, 10+i, "get_my_room", fields{"seen": "none", "wait": 30})
		}
		overSocket(t, outsider, 99, "get_my_room", nil)(`"status":429`)
	})
}

func TestTheTeacherSeesTheLearnerLeaveAndReturn(t *testing.T) {
	t.Parallel()
	eachSchool(t, func(t *testing.T, s school) {
		room := s.openRoom(t, sitDown(t, s.learner.Client, "2x = 8"))
		expect(t, s.learner.Client, "POST "+room+"/joining", nil, 204)
		expect(t, s.teacher.Client, "GET "+room, nil, 200, `"present":true`)
		s.exec(t, `UPDATE rooms SET learner_seen_at = $1`, db.Now().Add(-time.Minute))
		expect(t, s.teacher.Client, "GET "+room+"?after=1&wait=10", nil, 200, `"present":false`, `"kind":"left"`)
		expect(t, s.learner.Client, "GET "+room, nil, 200)
		expect(t, s.teacher.Client, "GET "+room+"?after=2", nil, 200, `"present":true`, `"kind":"returned"`)
	})
}
