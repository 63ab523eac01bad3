//go:build cluster

package cluster

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"meno/internal/platform/op/optest"
)

// write is a request that is sent again, under its key, until Meno itself answers.
type write struct {
	// stall, if set, stops the first try half way through its body.
	stall *stall

	answered chan struct{}
	tries    int
	response optest.Response
}

func (w *write) start(t *testing.T, sending *sync.WaitGroup, as optest.Client, r request) {
	w.answered = make(chan struct{})
	sending.Go(func() {
		defer close(w.answered)
		for ; t.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
			var body io.Reader = strings.NewReader(r.body)
			if w.tries++; w.tries == 1 && w.stall != nil {
				body = io.MultiReader(io.LimitReader(body, int64(len(r.body)/2)), w.stall, body)
			}
			if err := w.try(t, as, r, body); err == nil && w.response.Status != http.StatusBadGateway {
				return
			}
		}
	})
}

func (w *write) try(t *testing.T, as optest.Client, r request, body io.Reader) error {
	method, path, _ := strings.Cut(r.route, " ")
	sent, err := http.NewRequestWithContext(t.Context(), method, as.URL+path, body)
	if err != nil {
		return err
	}
	for name, value := range r.header {
		sent.Header.Set(name, value)
	}
	got, err := as.RoundTrip(sent)
	if err != nil {
		return err
	}
	defer func() { _ = got.Body.Close() }()
	text, err := io.ReadAll(got.Body)
	w.response = optest.Response{Status: got.StatusCode, Body: string(text)}
	return err
}

// id is that of the record which was acknowledged. A write that was stored just before a kill has none.
func (w *write) id(t *testing.T) string {
	t.Helper()
	if w.response.Status == http.StatusConflict && strings.Contains(w.response.Body, "already received") {
		return ""
	}
	return optest.Decode[record](t, w.response).ID
}

// stall is an empty part of a body, which takes a while to read.
type stall struct {
	reached chan struct{}
	until   <-chan struct{}
}

func (s *stall) Read([]byte) (int, error) {
	time.Sleep(20 * time.Millisecond) // for what came before it to arrive
	close(s.reached)
	<-s.until
	return 0, io.EOF
}
