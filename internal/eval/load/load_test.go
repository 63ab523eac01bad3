package load

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestHighest(t *testing.T) {
	for most, want := range map[int]int{100: 0, 250: 250, 1900: 1750, 2000: 2000, 5100: 5000} {
		got, err := Highest(2000, 250, func(learners int) (bool, error) { return learners <= most, nil })
		if got != want || err != nil {
			t.Errorf("with room for %d it found %d (%v), want %d", most, got, err, want)
		}
	}
}

func TestEachFailureIsAMiss(t *testing.T) {
	for name, spoil := range map[string]func(*Result){
		"":         func(*Result) {},
		"error":    func(r *Result) { r.Errors++ },
		"503":      func(r *Result) { r.Shed++ },
		"fallback": func(r *Result) { r.unworded++ },
		"no model": func(r *Result) { r.Worded = 0 },
		"delay":    func(r *Result) { r.Delays[0]++ },
		"memory":   func(r *Result) { r.serverPeak++ },
	} {
		r := Result{Tally: Tally{Delays: []time.Duration{50 * time.Millisecond}, Worded: 1}, serverPeak: 250e6}
		spoil(&r)
		if held := r.Report(io.Discard, Targets{Delay: 50 * time.Millisecond, MemoryMB: 250}); held != (name == "") {
			t.Errorf("%q: held is %v", name, held)
		}
	}
}

func TestWhatIsCounted(t *testing.T) {
	const slow, streams = 50 * time.Millisecond, time.Hour
	// Each is a turn's answer: a verdict and a source, or a 503. The first lesson begins wrong, talk, valid.
	script := make(chan string, 4)
	for _, answer := range []string{"", "wrong engine", "talk model", "wrong model"} {
		script <- answer
	}
	keys := make(chan string, 4)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/turns") {
			_, _ = io.WriteString(w, `{"id":"p"}`)
			return
		}
		keys <- r.Header.Get("Idempotency-Key")
		verdict, source, ok := strings.Cut(<-script, " ")
		if !ok {
			time.Sleep(slow)
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		result, _ := json.Marshal(map[string]any{"verdict": verdict, "reply": Wording, "messages": []any{nil, map[string]string{"source": source}}})
		fmt.Fprintf(w, "event: result\ndata: %s\n\n", result)
	}))
	defer server.Close()
	class, err := Enrol(t.Context(), server.URL, Crowd{Learners: 1, Every: time.Millisecond, For: 4 * time.Millisecond, Streams: streams})
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	got := class.Play(t.Context())
	if got.Shed != 1 || got.Errors != 1 || got.Worded != 1 || len(got.Delays) != 2 {
		t.Fatalf("got %+v", got)
	}
	if got.Delays[0] < slow-time.Millisecond {
		t.Errorf("a turn that was held up by the one before, and not worded, counted %v", got.Delays[0])
	}
	if got.Delays[1] > 0 {
		t.Errorf("the model's time was left in a worded turn: %v", got.Delays[1])
	}
	if refused, again, next := <-keys, <-keys, <-keys; refused != again || again == next {
		t.Errorf("the keys were %s, %s and %s", refused, again, next)
	}
}
