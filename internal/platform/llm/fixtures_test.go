package llm

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"meno/internal/platform/llm/llmtest"
)

const (
	testKey     = "sk-test-0123456789"
	learnerText = "I think it is 2x = 8 but my name is Quillon"
)

func question() Request {
	return Request{Purpose: "turn", Messages: []Message{{Role: User, Text: learnerText}}}
}

func background() Request {
	request := question()
	request.Background = true
	return request
}

func lookup(ran *[]json.RawMessage) Tool {
	return Tool{
		Name:        "lookup",
		Description: "Looks up a term.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"term":{"type":"string"}}}`),
		Run: func(_ context.Context, arguments json.RawMessage) (string, error) {
			*ran = append(*ran, arguments)
			var in struct{ Term string }
			if err := json.Unmarshal(arguments, &in); err != nil || in.Term == "" {
				return "", errors.New("a term is needed")
			}
			return "notes on " + in.Term, nil
		},
	}
}

func mustNew(tb testing.TB, config Config) *Client {
	tb.Helper()
	client, err := New(config)
	if err != nil {
		tb.Fatal(err)
	}
	return client
}

// connect starts a stand-in and a client of it.
func connect(t *testing.T, config Config, script llmtest.Script) (*Client, *llmtest.Server) {
	t.Helper()
	server := llmtest.Start(t, script)
	config.URL = server.URL
	return mustNew(t, config), server
}

// connectInMemory is connect without sockets, which a synctest bubble cannot wait on.
func connectInMemory(t *testing.T, config Config, handler http.Handler) *Client {
	t.Helper()
	config.URL = inMemoryURL
	client, err := newClient(config, serveInMemory(t, handler))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

const inMemoryURL = "http://model.test/v1"

// serveInMemory returns a transport on which every address leads to the handler.
func serveInMemory(t *testing.T, handler http.Handler) http.RoundTripper {
	listener := pipeListener(make(chan net.Conn))
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Hour}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return &http.Transport{DialContext: listener.dial, DialTLSContext: listener.dial}
}

type pipeListener chan net.Conn

func (l pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	l <- far
	return near, nil
}

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, io.EOF
}

func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

// byModel gives each model its own reply.
func byModel(replies map[string]llmtest.Reply) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply { return replies[r.Model] }
}

// timed completes a request and says how long it took, for use under synctest.
func timed(t *testing.T, client *Client, request Request) (Reply, time.Duration, error) {
	start := time.Now()
	reply, err := client.Complete(t.Context(), request)
	return reply, time.Since(start), err
}

func assertFault(t *testing.T, err error, want fault) {
	t.Helper()
	if e := failure(err); e == nil || e.fault != want {
		t.Fatalf("got error %v, want %s", err, want)
	}
}

func assertNoSecrets(t *testing.T, what, text string) {
	t.Helper()
	for _, secret := range []string{testKey, "quillon"} {
		if strings.Contains(strings.ToLower(text), secret) {
			t.Errorf("%s holds %q: %s", what, secret, text)
		}
	}
}
