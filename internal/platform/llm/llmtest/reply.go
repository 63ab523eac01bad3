package llmtest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"time"
)

// Reply is what the stand-in does with one request. The zero value is an empty reply.
type Reply struct {
	// Chunks are streamed one to an event. The usage is 10 tokens in, and one out for each chunk.
	Chunks []string
	// Delay passes before the first byte, and Gap between chunks.
	Delay, Gap time.Duration
	// Status is 200 if zero. From 400 up, the body is an error whose message is Message.
	Status  int
	Message string
	Header  http.Header
	// Raw, if set, is the whole body. It goes out as an event stream unless Header says otherwise.
	Raw string
}

// Say is a reply streamed in the given chunks.
func Say(chunks ...string) Reply { return Reply{Chunks: chunks} }

// Fail is an error reply with the given HTTP status.
func Fail(status int) Reply { return Reply{Status: status} }

// After returns the reply with a delay before its first byte.
func (r Reply) After(delay time.Duration) Reply {
	r.Delay = delay
	return r
}

type object = map[string]any

func (r Reply) write(ctx context.Context, w http.ResponseWriter) {
	if !wait(ctx, r.Delay) {
		return
	}
	failed := r.Status >= http.StatusBadRequest
	w.Header().Set("Content-Type", "text/event-stream")
	if failed {
		w.Header().Set("Content-Type", "application/json")
	}
	maps.Copy(w.Header(), r.Header)
	w.WriteHeader(cmp.Or(r.Status, http.StatusOK))

	switch {
	case r.Raw != "":
		_, _ = io.WriteString(w, r.Raw)
	case failed:
		_ = json.NewEncoder(w).Encode(object{"error": object{"message": cmp.Or(r.Message, http.StatusText(r.Status))}})
	default:
		r.stream(ctx, w)
	}
}

func (r Reply) stream(ctx context.Context, w http.ResponseWriter) {
	for i, chunk := range r.Chunks {
		if i > 0 && !wait(ctx, r.Gap) {
			return
		}
		send(w, object{"choices": []object{{"index": 0, "delta": object{"content": chunk}}}})
	}
	send(w, object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": "stop"}}})
	send(w, object{"choices": []object{}, "usage": object{"prompt_tokens": 10, "completion_tokens": len(r.Chunks)}})
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func send(w http.ResponseWriter, event object) {
	data, _ := json.Marshal(event) // only strings and numbers
	_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
	_ = http.NewResponseController(w).Flush()
}

// wait reports whether the caller is still there after d.
func wait(ctx context.Context, d time.Duration) bool {
	if d <= 0 {
		return true
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
