package llm

import (
	"context"
	"errors"
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/llm/llmtest"
)

func TestTimeouts(t *testing.T) {
	const second = time.Second
	slow := llmtest.Say("Ready?").After(30 * second)
	dripping := llmtest.Reply{Chunks: []string{"One ", "word ", "at ", "a time"}, Gap: 25 * second}
	for name, test := range map[string]struct {
		config  Config
		request Request
		reply   llmtest.Reply
		took    time.Duration
		fault   fault
	}{
		"a silent model fails fast":          {Config{}, question(), slow, 10 * second, faultSilent},
		"the owner can wait longer":          {Config{FirstTokenTimeout: 31 * second}, question(), slow, 30 * second, ""},
		"even past the default for a reply":  {Config{FirstTokenTimeout: time.Hour}, question(), slow.After(5 * time.Minute), 5 * time.Minute, ""},
		"a local server gets longer":         {Config{Provider: "llama.cpp"}, question(), slow, 30 * second, ""},
		"background work gets longer":        {Config{}, background(), slow, 30 * second, ""},
		"a dripping reply is ended":          {Config{}, question(), dripping, time.Minute, faultSlow},
		"the owner can let it drip":          {Config{ReplyTimeout: 2 * time.Minute}, question(), dripping, 75 * second, ""},
		"a learner does not wait twice":      {Config{Fallback: "spare"}, question(), slow, 10 * second, faultSilent},
		"background work tries the fallback": {Config{Fallback: "spare"}, background(), slow.After(time.Hour), 40 * second, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				test.config.Model = "main"
				server := llmtest.New(byModel(map[string]llmtest.Reply{"main": test.reply, "spare": llmtest.Say("Ready?")}))
				_, took, err := timed(t, connectInMemory(t, test.config, server), test.request)
				if test.fault != "" {
					assertFault(t, err, test.fault)
				} else if err != nil {
					t.Fatal(err)
				}
				if took != test.took {
					t.Errorf("took %v, want %v", took, test.took)
				}
			})
		})
	}
}

// trickle sends the same lines every second until the caller goes.
func trickle(first, then string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		for lines := first; sleepUntil(r.Context(), time.Now().Add(time.Second)) == nil; lines = then {
			_, _ = io.WriteString(w, lines+"\n\n")
			_ = http.NewResponseController(w).Flush()
		}
	}
}

func TestWhatCountsAsAToken(t *testing.T) {
	for lines, want := range map[string]fault{
		`: PROCESSING`: faultSilent,
		`data: {"choices":[{"delta":{"role":"assistant","content":""}}]}`: faultSilent,
		`data: {"choices":[{"delta":{"reasoning":"hmm"}}]}`:               faultSlow,
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := connectInMemory(t, Config{Model: "main"}, trickle(lines, lines)).Complete(t.Context(), question())
			assertFault(t, err, want)
		})
	}
}

func TestAFinishedReplyDoesNotWaitForTheStreamToClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := trickle(`data: {"choices":[{"delta":{"content":"Ready?"},"finish_reason":"stop"}]}`, ": still here")
		reply, took, err := timed(t, connectInMemory(t, Config{Model: "main"}, server), question())
		if err != nil || reply.Text != "Ready?" || took != time.Second+usageGrace {
			t.Errorf("got %q, %v after %v", reply.Text, err, took)
		}
	})
}

func TestAHungModelSlowsOnlyOneTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := llmtest.New(byModel(map[string]llmtest.Reply{"main": {Delay: time.Hour}, "spare": llmtest.Say("Ready?")}))
		client := connectInMemory(t, Config{Model: "main", Fallback: "spare"}, server)
		_, err := client.Complete(t.Context(), question())
		assertFault(t, err, faultSilent)

		if reply, took, err := timed(t, client, question()); err != nil || reply.Model != "spare" || took != 0 {
			t.Errorf("the next turn got %+v, %v after %v", reply, err, took)
		}
	})
}

func TestCallersDeadlinesStillOpenTheBreaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := llmtest.New(llmtest.Always(llmtest.Reply{Delay: time.Hour}))
		client := connectInMemory(t, Config{Model: "main"}, server)
		for range strikesToOpen {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if _, err := client.Complete(ctx, question()); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatal(err)
			}
			cancel()
		}
		if _, took, err := timed(t, client, question()); !errors.Is(err, ErrDown) || took != 0 {
			t.Errorf("got %v after %v", err, took)
		}
	})
}
