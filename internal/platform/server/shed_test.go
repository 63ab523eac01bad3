package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/bus"
	"meno/internal/platform/busy"
	"meno/internal/platform/op"
	"meno/internal/platform/server"
)

const megabyte = 1 << 20

// crowded is a real server on pipes, so that it runs on a test's own clock. A pipe holds nothing,
// so a write to one returns only once it has been read.
type crowded struct {
	t       *testing.T
	conns   chan net.Conn
	release chan struct{}
	uploads atomic.Int64 // that have reached their handler
}

func (c *crowded) Accept() (net.Conn, error) {
	if conn, ok := <-c.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (c *crowded) Close() error   { close(c.conns); return nil }
func (c *crowded) Addr() net.Addr { return &net.TCPAddr{} }

func inCrowd(t *testing.T, limits busy.Limits, test func(*testing.T, *crowded)) {
	synctest.Test(t, func(t *testing.T) {
		c, o := &crowded{t: t, conns: make(chan net.Conn), release: make(chan struct{})}, options()
		o.Load, o.API = limits, c.api()
		served := make(chan error)
		go func() { served <- server.Serve(t.Context(), c, server.Handler(o), quiet) }()
		t.Cleanup(func() {
			close(c.release)
			if err := <-served; err != nil {
				t.Error(err)
			}
		})
		test(t, c)
	})
}

func (c *crowded) api() *op.API {
	api := op.New(op.Options{Authenticate: func(context.Context, string) (op.Session, error) { return op.Session{AccountID: "a"}, nil }})
	spec := func(method, name string) op.Spec {
		return op.Spec{Name: name, Route: method + " /api/" + name, Summary: name, Description: name, Who: op.Anyone}
	}
	plain := func(spec op.Spec, do func(context.Context) error) {
		op.Register(api, spec, func(ctx context.Context, _ op.Caller, _ op.None) (op.None, error) { return op.None{}, do(ctx) })
	}
	plain(spec("POST", "quick"), func(context.Context) error { return nil })
	plain(spec("POST", "work"), func(context.Context) error { <-c.release; return nil })
	plain(spec("GET", "poll"), func(ctx context.Context) error {
		return bus.New().Await(ctx, 5*time.Minute, nil, func() (bool, error) { return false, nil })
	})
	op.Register(api, spec("GET", "file"), func(context.Context, op.Caller, op.None) (op.Download, error) {
		return op.Download{Data: make([]byte, megabyte)}, nil
	})
	type form struct {
		File op.File `json:"file"`
	}
	upload := spec("POST", "upload")
	upload.MaxFileBytes = 4 * megabyte
	op.Register(api, upload, func(context.Context, op.Caller, form) (op.None, error) {
		c.uploads.Add(1)
		<-c.release
		return op.None{}, nil
	})
	return api
}

// begin sends a request's head, and returns when the server can do no more with it.
func (c *crowded) begin(route string, length int, headers ...string) net.Conn {
	near, far := net.Pipe()
	c.t.Cleanup(func() { _ = near.Close() })
	c.conns <- far
	fmt.Fprintf(near, "%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer sesame\r\nContent-Length: %d\r\n%s\r\n", route, length, strings.Join(headers, ""))
	synctest.Wait()
	return near
}

func (c *crowded) want(conn net.Conn, status int) (http.Header, string) {
	c.t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != status || err != nil {
		c.t.Fatalf("got %s (%v) %.200s, want %d", response.Status, err, body, status)
	}
	synctest.Wait()
	return response.Header, string(body)
}

// inlineFile is a body of just under a megabyte.
var inlineFile = `{"file":{"name":"a","text":"` + strings.Repeat("a", megabyte-100) + `"}}`

func TestTooMuchWorkIsTurnedAwayUnread(t *testing.T) {
	inCrowd(t, busy.Limits{Working: 2}, func(t *testing.T, c *crowded) {
		c.begin("POST /api/work", 0)
		c.want(c.begin("POST /api/quick", 0), http.StatusNoContent)
		c.begin("POST /api/work", 0)
		began := time.Now()
		h, body := c.want(c.begin("POST /api/upload", megabyte), http.StatusServiceUnavailable)
		if h.Get("Retry-After") == "" || !strings.Contains(body, "Wait a few seconds") || time.Since(began) > 0 {
			t.Errorf("after %v, Retry-After is %q and the body %s", time.Since(began), h.Get("Retry-After"), body)
		}
		c.want(c.begin("GET /healthz", 0), http.StatusOK)
		c.want(c.begin("GET /", 0), http.StatusOK)
		if _, body := c.want(c.begin("GET /metrics", 0), http.StatusOK); !strings.Contains(body, "meno_requests_shed_total 1\n") {
			t.Errorf("the metrics are %s", body)
		}
		c.release <- struct{}{}
		time.Sleep(time.Second)
		c.want(c.begin("POST /api/quick", 0), http.StatusNoContent)
	})
}

func TestWaitingIsNotWorkButIsBounded(t *testing.T) {
	inCrowd(t, busy.Limits{Working: 1, Open: 5}, func(_ *testing.T, c *crowded) {
		poll := c.begin("GET /api/poll", 0)
		c.begin("POST /api/quick", 10) // whose body never comes
		c.begin("GET /api/file", 0)    // which is never read
		c.want(c.begin("GET "+op.SocketPath, 0, "Connection: Upgrade\r\nUpgrade: websocket\r\n",
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"), http.StatusSwitchingProtocols)
		c.want(c.begin("POST /api/quick", 0), http.StatusNoContent)
		c.begin("GET /api/poll", 0)
		c.want(c.begin("POST /api/quick", 0), http.StatusServiceUnavailable)
		c.want(poll, http.StatusNoContent) // long after any write deadline
	})
}

func TestAClassOfUploadsTakesTurns(t *testing.T) {
	inCrowd(t, busy.Limits{Working: 500, BodyMB: 2}, func(t *testing.T, c *crowded) {
		const class = 40
		for range class {
			conn := c.begin("POST /api/upload", len(inlineFile))
			go func() { _, _ = io.WriteString(conn, inlineFile); _, _ = io.Copy(io.Discard, conn) }()
		}
		c.want(c.begin("POST /api/quick", 0), http.StatusNoContent)
		for done := range int64(class) {
			if got, want := c.uploads.Load(), min(done+2, class); got != want {
				t.Fatalf("with %d done, %d have been read, want %d", done, got, want)
			}
			c.release <- struct{}{}
			time.Sleep(5 * time.Second) // so that the last waits longer than the server's read time-out
		}
	})
}

func TestATricklingUploadLosesItsRoom(t *testing.T) {
	inCrowd(t, busy.Limits{BodyMB: 1}, func(t *testing.T, c *crowded) {
		slow, next := c.begin("POST /api/upload", 4*megabyte), c.begin("POST /api/upload", len(inlineFile))
		go func() { _, _ = io.WriteString(next, inlineFile) }()
		for range 5 {
			time.Sleep(11 * time.Second)
			_, _ = io.WriteString(slow, " ")
		}
		if synctest.Wait(); c.uploads.Load() != 0 {
			t.Fatal("the second upload was read while the first had the room")
		}
		time.Sleep(6 * time.Second)
		if c.uploads.Load() != 1 {
			t.Error("the room was kept for more than a minute")
		}
	})
}

func TestASlowButSteadyUploadArrives(t *testing.T) {
	inCrowd(t, busy.Limits{}, func(t *testing.T, c *crowded) {
		conn := c.begin("POST /api/upload", 3*megabyte+len(inlineFile))
		start, end, _ := strings.Cut(inlineFile, "aa")
		_, _ = io.WriteString(conn, start)
		for range 3 {
			time.Sleep(30 * time.Second)
			_, _ = io.WriteString(conn, strings.Repeat("a", megabyte))
		}
		_, _ = io.WriteString(conn, "aa"+end)
		if synctest.Wait(); c.uploads.Load() != 1 {
			t.Error("it was cut off")
		}
	})
}

func TestAClientWhoNeverReadsIsCutOff(t *testing.T) {
	inCrowd(t, busy.Limits{BodyMB: 2}, func(t *testing.T, c *crowded) {
		c.begin("GET /api/file", 0)
		steady := c.begin("GET /api/file", 0)
		if h, _ := c.want(c.begin("GET /api/file", 0), http.StatusServiceUnavailable); h.Get("ETag") != "" {
			t.Error("the refusal has the file's ETag")
		}
		for range 4 {
			time.Sleep(20 * time.Second)
			if _, err := io.CopyN(io.Discard, steady, 100<<10); err != nil {
				t.Fatalf("a slow reader was cut off: %v", err)
			}
		}
		c.want(c.begin("GET /api/file", 0), http.StatusOK)
	})
}
