// Package optest calls a running API as a client would, and checks tables of scenarios.
package optest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Client is one caller of a server.
type Client struct {
	URL   string
	Token string // empty for nobody
}

// Header holds HTTP headers, Host included.
type Header map[string]string

// Response is a whole response.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Do sends a request to a route such as "POST /api/v1/problems". It is safe in any goroutine.
func (c Client) Do(tb testing.TB, route, body string, header Header) Response {
	tb.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(tb.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		tb.Errorf("%s: %v", route, err)
		return Response{}
	}
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	response, err := c.RoundTrip(request)
	if err != nil {
		tb.Errorf("%s: %v", route, err)
		return Response{}
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		tb.Errorf("%s: %v", route, err)
	}
	return Response{Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

// RoundTrip sends a request with the client's token.
func (c Client) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.Token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// MCP connects an MCP client until the test ends.
func (c Client) MCP(tb testing.TB) *mcp.ClientSession {
	tb.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: c.URL + "/mcp", HTTPClient: &http.Client{Transport: c}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(tb.Context(), transport, nil)
	if err != nil {
		tb.Fatalf("connect over MCP: %v", err)
	}
	tb.Cleanup(func() { _ = session.Close() })
	return session
}

// Decode returns the body of a response that must be a success.
func Decode[T any](tb testing.TB, r Response) T {
	tb.Helper()
	var value T
	if err := json.Unmarshal([]byte(r.Body), &value); err != nil || r.Status >= http.StatusMultipleChoices {
		tb.Fatalf("got %d %s, want a %T (%v)", r.Status, r.Body, value, err)
	}
	return value
}

// Scenario is one request and what must be true of its response.
type Scenario struct {
	Name   string
	As     Client
	Route  string
	Body   string
	Header Header

	Status int
	// Want and Absent are pieces of text that the body must, and must not, hold.
	Want, Absent []string
	// WantHeader has a piece of each header's value, or "" for a header that must be absent.
	WantHeader Header
}

// Run plays scenarios in order.
func Run(t *testing.T, scenarios []Scenario) {
	t.Helper()
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			t.Helper()
			s.check(t, s.As.Do(t, s.Route, s.Body, s.Header))
		})
	}
}

func (s Scenario) check(t *testing.T, r Response) {
	t.Helper()
	if r.Status != s.Status {
		t.Errorf("status = %d, want %d", r.Status, s.Status)
	}
	for _, piece := range s.Want {
		if !strings.Contains(r.Body, piece) {
			t.Errorf("the body lacks %q", piece)
		}
	}
	for _, piece := range s.Absent {
		if strings.Contains(r.Body, piece) {
			t.Errorf("the body must not hold %q", piece)
		}
	}
	for name, want := range s.WantHeader {
		got := strings.Join(r.Header.Values(name), ", ")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("header %s = %q, want %q", name, got, want)
		}
	}
	if t.Failed() {
		t.Logf("%s gave: %.2000s", s.Route, r.Body)
	}
}
