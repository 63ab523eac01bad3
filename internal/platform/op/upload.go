package op

import (
	"context"
	"io"
	"net/http"
	"time"

	"meno/internal/platform/busy"
)

// slowestUpload is the pace, in bytes a second, at which a file still arrives in time:
// that of a phone with a poor signal.
const slowestUpload = 32_000

var errNoRoom = &Error{
	Code: Unavailable, RetryAfter: 30 * time.Second,
	Detail: "Meno is taking in a lot of files just now, so yours did not go through. Wait a minute, then send it again.",
}

// awaitRoom holds a body back, unread, until there is memory for it. It must then keep pace,
// so that a client who trickles cannot keep the room from others.
func awaitRoom(w http.ResponseWriter, r *http.Request, limit int64) error {
	size := r.ContentLength
	if size < 0 {
		size = limit
	}
	if size <= busy.Small {
		return nil
	}
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(busy.Patience + time.Minute)) // or the server's own stands
	if !busy.Receive(r.Context(), size) {
		return errNoRoom
	}
	r.Body = &pacedBody{ReadCloser: r.Body, ctx: r.Context(), control: control, began: time.Now()}
	return nil
}

type pacedBody struct {
	io.ReadCloser
	ctx     context.Context
	control *http.ResponseController
	began   time.Time
	read    int64
	ended   bool
}

func (b *pacedBody) Read(data []byte) (int, error) {
	if b.ended { // a deadline now would end the request, and not its body
		return b.ReadCloser.Read(data)
	}
	// A fast start earns no more than a minute's silence later.
	allowed := min(time.Minute, time.Minute+time.Duration(b.read/slowestUpload)*time.Second-time.Since(b.began))
	_ = b.control.SetReadDeadline(time.Now().Add(allowed))
	n, err := b.ReadCloser.Read(data)
	if b.read += int64(n); err != nil {
		b.ended = true
		busy.Received(b.ctx, b.read)
	}
	return n, err
}
