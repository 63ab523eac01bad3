package server

import (
	"bufio"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/platform/busy"
	"meno/internal/platform/op"
)

// shedder answers 503 when the gate has no room, before anything is read or looked up.
type shedder struct {
	gate *busy.Gate
	shed prometheus.Counter
}

func newShedder(limits busy.Limits, metrics prometheus.Registerer) shedder {
	s := shedder{busy.NewGate(limits), prometheus.NewCounter(prometheus.CounterOpts{
		Name: "meno_requests_shed_total", Help: "Requests turned away because the server had too much in hand.",
	})}
	gauge := func(name, help string, count func() int64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(count()) })
	}
	metrics.MustRegister(s.shed,
		gauge("meno_requests_open", "Requests and sockets in hand.", s.gate.Open),
		gauge("meno_requests_working", "Those of them that are not waiting on a model, a client or news.", s.gate.Working))
	return s
}

func (s shedder) before(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, visit := s.gate.Enter(r.Context())
		if visit == nil {
			s.refuse(w)
			return
		}
		defer visit.Leave()
		r = r.WithContext(ctx)
		if r.ContentLength != 0 {
			r.Body = awaitedBody{r.Body, r}
		}
		next.ServeHTTP(&countedResponse{ResponseWriter: w, shedder: s, visit: visit, request: r}, r)
	}
}

func (s shedder) refuse(w http.ResponseWriter) {
	s.shed.Inc()
	op.WriteError(w, &op.Error{
		Code: op.Unavailable, Detail: "Meno is very busy just now, so that did not go through. Wait a few seconds, then try again.",
		RetryAfter: time.Duration(2+rand.IntN(4)) * time.Second, // spread, so that they do not all come back together
	})
}

// awaitedBody keeps a client who sends slowly from counting as work.
type awaitedBody struct {
	io.ReadCloser
	request *http.Request
}

func (b awaitedBody) Read(data []byte) (int, error) {
	defer busy.Waiting(b.request.Context())()
	return b.ReadCloser.Read(data)
}

// countedResponse does the same for one who reads slowly, and bounds the bytes that such clients hold.
type countedResponse struct {
	http.ResponseWriter
	shedder shedder
	visit   *busy.Visit
	request *http.Request

	begun, refused bool
}

func (c *countedResponse) WriteHeader(status int) {
	if c.admit() {
		c.ResponseWriter.WriteHeader(status)
	}
}

// admit takes room for a read's response. A write's is never refused, because the write has been done.
func (c *countedResponse) admit() bool {
	if c.begun {
		return !c.refused
	}
	c.begun = true
	h := c.Header()
	length, _ := strconv.ParseInt(h.Get("Content-Length"), 10, 64)
	if c.refused = !c.visit.Send(length) && c.request.Method == http.MethodGet; c.refused {
		for _, name := range []string{"Content-Disposition", "Content-Encoding", "Content-Range", "ETag"} {
			h.Del(name)
		}
		c.shedder.refuse(c.ResponseWriter)
	}
	return !c.refused
}

func (c *countedResponse) Write(data []byte) (int, error) {
	if !c.admit() {
		return len(data), nil
	}
	defer busy.Waiting(c.request.Context())()
	return c.ResponseWriter.Write(data)
}

func (c *countedResponse) FlushError() error {
	defer busy.Waiting(c.request.Context())()
	return http.NewResponseController(c.ResponseWriter).Flush()
}

// Hijack makes a socket, which waits for the rest of its life. It bounds its own calls.
func (c *countedResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	busy.Waiting(c.request.Context())
	return http.NewResponseController(c.ResponseWriter).Hijack()
}

func (c *countedResponse) Unwrap() http.ResponseWriter { return c.ResponseWriter }
