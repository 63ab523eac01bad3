// Command standin serves a stand-in model for the browser tests. Its first line
// of output is the base URL for MENO_MODEL_URL; it answers to any model name.
//
//	go run ./internal/platform/llm/llmtest/standin -addr 127.0.0.1:0
//
// It replies with a harmless guiding question unless told otherwise at
// /control, which lies beside /v1:
//
//	PUT /control   [{"chunks": ["x is ", "4"], "delay_ms": 200}, {"status": 500, "repeat": true}]
//	GET /control   {"calls": 3, "queued": 1}
//	POST /control/release
//
// PUT replaces the queue of replies, and [] clears it. Each request takes the
// first reply that fits it. A reply with "when" fits only a request whose
// messages contain that text, and one with "repeat" stays in the queue. One
// with "held" waits until a release.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"meno/internal/platform/llm/llmtest"
)

const defaultReply = "Let's think it through together. What could you try next?"

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "address to listen on; port 0 picks a free one")
	flag.Parse()
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/v1\n", listener.Addr())
	server := &http.Server{Handler: newHandler(), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

func newHandler() http.Handler {
	s := &standin{released: make(chan struct{})}
	s.model = llmtest.New(s.next)
	mux := http.NewServeMux()
	mux.Handle("/v1/", s.model)
	mux.HandleFunc("PUT /control", s.replaceQueue)
	mux.HandleFunc("GET /control", s.report)
	mux.HandleFunc("POST /control/release", s.release)
	return mux
}

type standin struct {
	model *llmtest.Server
	mu    sync.Mutex
	queue []queuedReply
	// released is closed when the held replies may go.
	released chan struct{}
}

type queuedReply struct {
	Chunks  []string `json:"chunks"`
	DelayMS int      `json:"delay_ms"`
	Status  int      `json:"status"`
	When    string   `json:"when"`
	Repeat  bool     `json:"repeat"`
	Held    bool     `json:"held"`
}

func (s *standin) next(request llmtest.Request) llmtest.Reply {
	q, released := s.take(request.Text())
	if q.Held {
		<-released
	}
	return llmtest.Reply{Chunks: q.Chunks, Status: q.Status, Delay: time.Duration(q.DelayMS) * time.Millisecond}
}

func (s *standin) take(text string) (reply queuedReply, released <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.queue, func(q queuedReply) bool { return strings.Contains(text, q.When) })
	if i < 0 {
		return queuedReply{Chunks: []string{defaultReply}}, nil
	}
	q := s.queue[i]
	if !q.Repeat {
		s.queue = slices.Delete(s.queue, i, i+1)
	}
	return q, s.released
}

func (s *standin) release(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.released)
	s.released = make(chan struct{})
	for i := range s.queue {
		s.queue[i].Held = false
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *standin) replaceQueue(w http.ResponseWriter, r *http.Request) {
	var queue []queuedReply
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&queue); err != nil {
		http.Error(w, "want a JSON array of replies: "+err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = queue
	w.WriteHeader(http.StatusNoContent)
}

func (s *standin) report(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]int{"calls": s.model.Calls(), "queued": len(s.queue)})
}
