package op

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"strings"
)

// A stream ends with one of these.
const (
	resultEvent = "result"
	errorEvent  = "error"
)

const eventStream = "text/event-stream"

// Emit sends an early event to a caller that asked for a stream, and does nothing for any other.
// The event must be one of the operation's [Spec.Events]. Call it from the handler's goroutine.
func Emit(ctx context.Context, event string, payload any) {
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok {
		return
	}
	if declared, ok := c.Events[event]; !ok || reflect.TypeOf(declared) != reflect.TypeOf(payload) {
		panic("op: emitted an event that was not declared with this type")
	}
	if c.emit == nil {
		return
	}
	data, err := encode(payload)
	if err != nil {
		panic(err)
	}
	c.emit(event, data)
}

func acceptsEvents(r *http.Request) bool {
	return strings.Contains(strings.Join(r.Header.Values("Accept"), ","), eventStream)
}

// stream writes server-sent events. Until the first, an error can still be an HTTP error.
type stream struct {
	w       http.ResponseWriter
	status  int
	started bool
}

// send ignores failure: the caller has left, and the handler's context says so.
func (s *stream) send(event string, data []byte) {
	if !s.started {
		s.started = true
		s.w.Header().Set("Content-Type", eventStream)
		s.w.Header().Set("Cache-Control", "no-store")
		s.w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the early events back
		s.w.WriteHeader(s.status)
	}
	_, _ = fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", event, data)
	_ = http.NewResponseController(s.w).Flush()
}
