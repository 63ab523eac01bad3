//go:build cluster

package cluster

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"meno/internal/account"
	"meno/internal/classroom"
	"meno/internal/classroom/room"
	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
)

// class has a teacher, and one learner at work.
type class struct {
	path             string
	teacher, learner optest.Client
	lesson           lesson
}

func (in *install) class(t *testing.T) class {
	t.Helper()
	c := class{teacher: in.owner(t)}
	made := ask[struct{ ID, Code string }](t, c.teacher, call("POST /api/v1/classes", fields{"name": "Oak"}))
	c.path = "/api/v1/classes/" + made.ID
	c.learner = optest.Client{URL: in.nobody.URL, Token: ask[account.SignIn](t, in.nobody, call("POST /api/v1/auth/join", fields{"code": made.Code, "name": "Zelda"})).Token}
	c.lesson = startLesson(t, c.learner)
	return c
}

// liveRoom is the path of a room.
type liveRoom string

func (c class) openRoom(t *testing.T) liveRoom {
	t.Helper()
	r := "/api/v1/rooms/" + ask[record](t, c.teacher, call("POST "+c.path+"/records/"+path.Base(string(c.lesson))+"/rooms", nil)).ID
	call("POST "+r+"/joining", nil).want(t, c.learner, 204)
	return liveRoom(r)
}

func (r liveRoom) draw(stroke string) request {
	return call("POST "+string(r)+"/marks", fields{"marks": []fields{{"id": stroke, "kind": "line", "points": []int{1, 2, 3, 4}}}})
}

// woken reports whether a reader sees a write that comes while it waits. The wait is shorter than the 3 seconds after
// which a reader looks again unprompted, so only a notification can show it the write.
func woken(t *testing.T, reader optest.Client, path string, write func(), news func(body string) bool) bool {
	t.Helper()
	read := make(chan optest.Response, 1)
	go func() { read <- get(path+"&wait=2").send(t, reader) }()
	time.Sleep(700 * time.Millisecond) // for its first look
	write()
	got := <-read
	return got.Status == 200 && news(got.Body)
}

func (r liveRoom) wantWoken(t *testing.T, reader, writer optest.Client) {
	t.Helper()
	soon(t, "a stroke", func() bool {
		version := ask[room.News](t, reader, get(string(r))).Version
		stroke := fmt.Sprint("stroke-", version)
		return woken(t, reader, fmt.Sprint(r, "?after=", version), func() { r.draw(stroke).want(t, writer, 204) },
			func(body string) bool { return strings.Contains(body, stroke) })
	})
}

func TestTheBoardAndARoomAreLiveAcrossReplicasAndOutliveOne(t *testing.T) {
	t.Parallel()
	in := onPostgres(t, 3)
	c, first, second := in.class(t), in.replicas[0], in.replicas[1]
	soon(t, "a learner's work", func() bool {
		seen := ask[classroom.Board](t, c.teacher, get(c.path+"/board")).Seen
		return woken(t, first.as(c.teacher), c.path+"/board?seen="+seen, func() { startLesson(t, second.as(c.learner)) },
			func(body string) bool { return !strings.Contains(body, seen) })
	})
	r := c.openRoom(t)
	r.wantWoken(t, first.as(c.teacher), second.as(c.learner))
	r.wantWoken(t, second.as(c.learner), first.as(c.teacher))

	// The learner is listening on a socket when their replica dies.
	r.draw("stroke-before").want(t, second.as(c.learner), 204)
	had := ask[room.News](t, c.learner, get(string(r))).Version
	socket := r.listen(t, second.as(c.learner), had)
	second.kill()
	if _, frame, err := socket.Read(t.Context()); err == nil {
		t.Fatalf("a dead replica sent %s", frame)
	}
	r.draw("stroke-meanwhile").want(t, c.teacher, 204)
	r.draw("stroke-before").want(t, c.learner, 204) // as if its acknowledgement had been lost

	var frame struct{ Result room.News }
	must(t, wsjson.Read(t.Context(), r.listen(t, c.learner, had), &frame))
	if news := frame.Result; len(news.Events) != 1 || news.Events[0].ID != "stroke-meanwhile" || news.Status == "ended" {
		t.Errorf("on another replica the learner is told %+v", news)
	}
	r.wantWoken(t, in.replicas[2].as(c.learner), first.as(c.teacher))
}

// listen opens a socket, and asks on it for what comes after an event.
func (r liveRoom) listen(t *testing.T, as optest.Client, after int) *websocket.Conn {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), as.URL+op.SocketPath, //nolint:bodyclose // the library closes it
		&websocket.DialOptions{HTTPHeader: map[string][]string{"Authorization": {"Bearer " + as.Token}}})
	must(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	must(t, wsjson.Write(t.Context(), socket, fields{"id": 1, "operation": "get_room", "input": fields{"id": path.Base(string(r)), "after": after, "wait": 30}}))
	return socket
}
