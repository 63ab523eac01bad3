package server_test

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/platform/op"
	"meno/internal/platform/op/optest"
	"meno/internal/platform/server"
)

type (
	header = optest.Header
	texts  = []string
)

const (
	page   = "<p>the app</p>"
	script = "console.log('the script')"
	write  = "POST /api/write"
)

var quiet = slog.New(slog.DiscardHandler)

func options() server.Options {
	api := op.New(op.Options{})
	op.Register(api, op.Spec{Name: "write", Route: write, Summary: "Write", Description: "Writes.", Who: op.Anyone},
		func(context.Context, op.Caller, op.None) (op.None, error) { return op.None{}, nil })
	return server.Options{
		API: api,
		App: fstest.MapFS{
			"index.html":       {Data: []byte(page)},
			"assets/app-1.js":  {Data: []byte(script)},
			"assets/f-1.woff2": {Data: []byte("wOF2")},
		},
		Pyodide:      fstest.MapFS{},
		Wheels:       http.NotFoundHandler(),
		Health:       func(context.Context) error { return nil },
		Metrics:      prometheus.NewRegistry(),
		MetricsToken: "sesame",
		PublicURL:    &url.URL{Scheme: "https", Host: "meno.test"},
		Origins:      texts{"https://friend.test"},
		Log:          quiet,
	}
}

func start(t *testing.T, o server.Options) optest.Client {
	t.Helper()
	s := httptest.NewServer(server.Handler(o))
	t.Cleanup(s.Close)
	return optest.Client{URL: s.URL}
}

func TestHost(t *testing.T) {
	c := start(t, options())
	for host, want := range map[string]int{
		"localhost:6366": 200, "LOCALHOST": 200, "[::1]:6366": 200, "0.0.0.0:6366": 200, "meno.test": 200, "meno.test:443": 200,
		"other.test": 403, "localhost.other.test": 403, "127.0.0.1.other.test:6366": 403,
	} {
		if got := c.Do(t, "GET /", "", header{"Host": host}).Status; got != want {
			t.Errorf("%s: got %d, want %d", host, got, want)
		}
	}
}

func TestOrigin(t *testing.T) {
	c := start(t, options())
	const allow = "Access-Control-Allow-Origin"
	optest.Run(t, []optest.Scenario{
		{Name: "no browser", As: c, Route: write, Status: 204},
		{Name: "our own page", As: c, Route: write, Header: header{"Origin": c.URL}, Status: 204},
		{Name: "our page through a proxy that changes Host", As: c, Route: write, Header: header{"Origin": "https://meno.test"}, Status: 204},
		{Name: "another site", As: c, Route: write, Header: header{"Origin": "https://other.test"}, Status: 403, Want: texts{"MENO_CORS_ORIGINS"}, WantHeader: header{allow: ""}},
		{Name: "another port", As: c, Route: write, Header: header{"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"}, Status: 403},
		{Name: "a sandboxed page", As: c, Route: write, Header: header{"Origin": "null"}, Status: 403},
		{Name: "another site on MCP", As: c, Route: "POST /mcp", Header: header{"Origin": "https://other.test"}, Status: 403},
		{Name: "another site's preflight", As: c, Route: "OPTIONS /api/write", Header: header{"Origin": "https://other.test"}, Status: 405, WantHeader: header{allow: ""}},
		{Name: "a listed site", As: c, Route: write, Header: header{"Origin": "https://friend.test", "Sec-Fetch-Site": "cross-site"}, Status: 204,
			WantHeader: header{allow: "https://friend.test", "Vary": "Origin"}},
		{Name: "its preflight", As: c, Route: "OPTIONS /api/write", Header: header{"Origin": "https://friend.test", "Access-Control-Request-Headers": "idempotency-key"},
			Status: 204, WantHeader: header{"Access-Control-Allow-Headers": "idempotency-key"}},
	})
}

func TestMetrics(t *testing.T) {
	c := start(t, options())
	const route = "GET /metrics"
	proxied := header{"X-Forwarded-For": "192.0.2.1"}
	optest.Run(t, []optest.Scenario{
		{Name: "from this machine", As: c, Route: route, Status: 200},
		{Name: "through a proxy", As: c, Route: route, Header: proxied, Status: 401},
		{Name: "by the public name", As: c, Route: route, Header: header{"Host": "meno.test"}, Status: 401},
		{Name: "with the token", As: optest.Client{URL: c.URL, Token: "sesame"}, Route: route, Header: proxied, Status: 200},
		{Name: "with another", As: optest.Client{URL: c.URL, Token: "barley"}, Route: route, Header: proxied, Status: 401},
	})

	o := options()
	o.MetricsToken = ""
	response := httptest.NewRecorder()
	server.Handler(o).ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost/metrics", nil))
	if response.Code != http.StatusUnauthorized {
		t.Errorf("another machine, with no token set, got %d", response.Code)
	}
}

func TestHealth(t *testing.T) {
	sick, broken := options(), options()
	sick.Health = func(context.Context) error { return errors.New("db.internal refused") }
	broken.Health = func(context.Context) error { panic("a bug") }
	optest.Run(t, []optest.Scenario{
		{Name: "well", As: start(t, options()), Route: "GET /healthz", Status: 200},
		{Name: "sick", As: start(t, sick), Route: "GET /healthz", Status: 503, Absent: texts{"db.internal"}},
		{Name: "a panic", As: start(t, broken), Route: "GET /healthz", Status: 500, Want: texts{`"detail"`}, Absent: texts{"a bug"}},
	})
}

func TestApp(t *testing.T) {
	c := start(t, options())
	etag := c.Do(t, "GET /", "", nil).Header.Get("ETag")
	optest.Run(t, []optest.Scenario{
		{Name: "home", As: c, Route: "GET /", Status: 200, Want: texts{page},
			WantHeader: header{"Cache-Control": "no-cache", "Content-Security-Policy": "default-src 'self'", "X-Content-Type-Options": "nosniff"}},
		{Name: "a page of the app", As: c, Route: "GET /solve/123", Status: 200, Want: texts{page}, WantHeader: header{"Content-Type": "text/html"}},
		{Name: "unchanged", As: c, Route: "GET /", Header: header{"If-None-Match": etag}, Status: 304},
		{Name: "gzip refused", As: c, Route: "GET /assets/app-1.js", Header: header{"Accept-Encoding": "br, gzip;q=0"}, Status: 200, Want: texts{script},
			WantHeader: header{"Cache-Control": "immutable", "Content-Type": "text/javascript", "Content-Encoding": "", "Vary": "Accept-Encoding"}},
		{Name: "a font", As: c, Route: "GET /assets/f-1.woff2", Header: header{"Accept-Encoding": "gzip"}, Status: 200, WantHeader: header{"Content-Encoding": "", "Content-Type": "font/woff2"}},
		{Name: "an old script", As: c, Route: "GET /assets/app-0.js", Status: 404, Absent: texts{page}, WantHeader: header{"Cache-Control": "no-store"}},
		{Name: "a folder", As: c, Route: "GET /assets/", Status: 404, Absent: texts{"app-1"}},
		{Name: "discovery", As: c, Route: "GET /.well-known/oauth-protected-resource", Status: 404},
		{Name: "an unknown route", As: c, Route: "GET /api/v9/none", Status: 404, Absent: texts{page}},
		{Name: "a write", As: c, Route: "POST /solve", Status: 404},
	})

	unzipped, err := gzip.NewReader(strings.NewReader(c.Do(t, "GET /assets/app-1.js", "", header{"Accept-Encoding": "gzip, br"}).Body))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := io.ReadAll(unzipped); string(text) != script {
		t.Errorf("unzipped: %q, %v", text, err)
	}
}

func TestStoppingLetsARequestFinish(t *testing.T) {
	listener, err := server.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := server.Listen(t.Context(), listener.Addr().String()); !errors.Is(err, server.ErrBusy) {
		t.Errorf("a busy port gave %v", err)
	}
	ctx, stop := context.WithCancel(t.Context())
	watched := closeWatcher{listener, make(chan struct{})}
	stopped := make(chan error)
	go func() {
		stopped <- server.Serve(ctx, watched, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			stop()
			<-watched.closed
			if r.Context().Err() == nil {
				_, _ = io.WriteString(w, "finished")
			}
		}), quiet)
	}()
	if got := (optest.Client{URL: server.URL(listener.Addr(), false)}).Do(t, "GET /", "", nil); got.Body != "finished" {
		t.Errorf("got %+v", got)
	}
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

type closeWatcher struct {
	net.Listener
	closed chan struct{}
}

func (l closeWatcher) Close() error {
	defer close(l.closed)
	return l.Listener.Close()
}
