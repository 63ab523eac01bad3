package load

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// Wording suits any verdict, so the tutor has no reason to hold it back.
const Wording = "Thank you for writing that out. I can follow your thinking, and it helps to see each line."

const lastEvents = `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}

data: {"choices":[],"usage":{"prompt_tokens":400,"completion_tokens":22,"total_tokens":422}}

data: [DONE]

`

// StandIn is a model server that streams [Wording] a word at a time, and keeps nothing.
type StandIn struct {
	// URL ends in /v1.
	URL     string
	server  *http.Server
	streams time.Duration
	events  []string
}

// StartStandIn serves on a free loopback port. Each reply ends when streams has passed.
func StartStandIn(ctx context.Context, streams time.Duration) (*StandIn, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the stand-in model: %w", err)
	}
	s := &StandIn{URL: "http://" + listener.Addr().String() + "/v1", streams: streams}
	for word := range strings.SplitAfterSeq(Wording, " ") {
		s.events = append(s.events, fmt.Sprintf(
			`data: {"id":"chatcmpl-0","object":"chat.completion.chunk","model":"stand-in","choices":[{"index":0,"delta":{"content":%q},"finish_reason":null}]}`+"\n\n", word))
	}
	s.server = &http.Server{Handler: http.HandlerFunc(s.reply), ReadHeaderTimeout: patience}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

func (s *StandIn) reply(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	for i, event := range s.events {
		_, _ = io.WriteString(w, event)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		// By the clock, so that one late word does not make the rest late.
		time.Sleep(time.Until(began.Add(s.streams * time.Duration(i+1) / time.Duration(len(s.events)))))
	}
	_, _ = io.WriteString(w, lastEvents)
}

// Close stops it at once.
func (s *StandIn) Close() { _ = s.server.Close() }
