// Package llmtest is a stand-in for an OpenAI-compatible server, for tests and benchmarks.
//
//	model := llmtest.Start(t, llmtest.Always(llmtest.Say("What could ", "you subtract?")))
//	client, err := llm.New(llm.Config{URL: model.URL, Model: "stand-in"})
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// A Script decides the reply to a chat request. It may be called concurrently.
type Script func(Request) Reply

// Always gives the same reply to every request.
func Always(reply Reply) Script {
	return func(Request) Reply { return reply }
}

// InOrder gives the replies in turn, and then repeats the last.
func InOrder(first Reply, rest ...Reply) Script {
	replies := append([]Reply{first}, rest...)
	var served atomic.Int64
	return func(Request) Reply { return replies[min(int(served.Add(1)), len(replies))-1] }
}

// Server answers POST /v1/chat/completions and GET /v1/models. The script also gets
// requests for embeddings and audio, with only Header and Body set, and must answer them in Raw.
type Server struct {
	// URL is the base URL, ending in /v1. Start sets it.
	URL string

	mux      *http.ServeMux
	mu       sync.Mutex
	script   Script
	models   []string
	requests []Request
}

// New returns a stand-in to be served as an http.Handler.
func New(script Script) *Server {
	s := &Server{script: script, mux: http.NewServeMux()}
	s.mux.HandleFunc("POST /v1/chat/completions", s.chat)
	for _, path := range []string{"embeddings", "audio/transcriptions", "audio/speech"} {
		s.mux.HandleFunc("POST /v1/"+path, s.other)
	}
	s.mux.HandleFunc("GET /v1/models", s.listModels)
	return s
}

// Start serves a stand-in on a loopback port until the test ends.
func Start(tb testing.TB, script Script) *Server {
	tb.Helper()
	s := New(script)
	server := httptest.NewServer(s)
	tb.Cleanup(func() {
		server.CloseClientConnections() // ends replies that are still being delayed
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// SetScript replaces the script.
func (s *Server) SetScript(script Script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = script
}

// SetModels sets the names that the server lists. It answers to any name.
func (s *Server) SetModels(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models = names
}

// Calls counts the chat requests so far.
func (s *Server) Calls() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.requests)
}

// Requests returns the chat requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the caller has gone
	}
	request, err := parseRequest(r.Header, body)
	if err != nil {
		http.Error(w, "not a chat request: "+err.Error(), http.StatusBadRequest)
		return
	}
	s.answer(w, r, request)
}

func (s *Server) other(w http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err == nil {
		s.answer(w, r, Request{Header: r.Header.Clone(), Body: body})
	}
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, request Request) {
	s.mu.Lock()
	s.requests = append(s.requests, request)
	script := s.script
	s.mu.Unlock()
	script(request).write(r.Context(), w)
}

func (s *Server) listModels(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	names := s.models
	s.mu.Unlock()
	list := []object{}
	for _, name := range names {
		list = append(list, object{"id": name, "object": "model"})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{"object": "list", "data": list})
}
