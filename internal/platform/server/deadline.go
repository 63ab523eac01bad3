package server

import (
	"bufio"
	"net"
	"net/http"
	"slices"
	"time"
)

// A client must take each piece of a response within the patience: 2 kB a second.
const (
	writePatience = 30 * time.Second
	writePiece    = 64 << 10
)

// withWriteDeadlines cuts off a client who has stopped reading. One deadline for the whole response
// would also cut off long polls, streams and large files.
func withWriteDeadlines(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		timed := &timedResponse{ResponseWriter: w, control: http.NewResponseController(w)}
		next.ServeHTTP(timed, r)
		if !timed.hijacked {
			timed.arm() // for what is still buffered; net/http clears it before the next request
		}
	}
}

type timedResponse struct {
	http.ResponseWriter
	control  *http.ResponseController
	hijacked bool
}

func (t *timedResponse) arm() { _ = t.control.SetWriteDeadline(time.Now().Add(writePatience)) }

// disarm is needed because HTTP/2 ends a stream at its deadline even if nothing is being written.
func (t *timedResponse) disarm() { _ = t.control.SetWriteDeadline(time.Time{}) }

func (t *timedResponse) Write(data []byte) (written int, err error) {
	defer t.disarm()
	for piece := range slices.Chunk(data, writePiece) {
		t.arm()
		n, err := t.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (t *timedResponse) FlushError() error {
	t.arm()
	defer t.disarm()
	return t.control.Flush()
}

func (t *timedResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	t.hijacked = true
	return t.control.Hijack()
}

func (t *timedResponse) Unwrap() http.ResponseWriter { return t.ResponseWriter }
