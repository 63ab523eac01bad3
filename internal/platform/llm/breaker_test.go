package llm

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/llm/llmtest"
)

func TestBreakerRestsLongerEachTimeAndRecovers(t *testing.T) {
	now := time.Now()
	client, server := connect(t, Config{Model: "main", Now: func() time.Time { return now }}, llmtest.Always(llmtest.Fail(500)))
	// reaching makes five requests and counts those that reach the server.
	reaching := func() int {
		before := server.Calls()
		for range 5 {
			_, _ = client.Complete(t.Context(), question())
		}
		return server.Calls() - before
	}
	if got := reaching(); got != strikesToOpen {
		t.Fatalf("%d calls reached a dead server, want %d", got, strikesToOpen)
	}
	for _, seconds := range []int{15, 30, 60, 120, 240, 300, 300} {
		now = now.Add(time.Duration(seconds-1) * time.Second)
		early := reaching()
		now = now.Add(time.Second)
		if trials := reaching(); early != 0 || trials != 1 {
			t.Fatalf("a rest of %d s: %d calls during it and %d after, want 0 and 1", seconds, early, trials)
		}
	}
	server.SetScript(llmtest.Always(llmtest.Say("Back?")))
	now = now.Add(maxRest)
	if got := reaching(); got != 5 {
		t.Errorf("%d of 5 calls reached a recovered server", got)
	}
}

func TestBreakerStaysClosed(t *testing.T) {
	down, up := llmtest.Fail(500), llmtest.Say("Ready?")
	for name, script := range map[string]llmtest.Script{
		"for failures that are not in a row": llmtest.InOrder(down, down, up, down, down, up),
		"for one learner's refused requests": llmtest.Always(llmtest.Fail(400)),
	} {
		client, server := connect(t, Config{Model: "main"}, script)
		for range 6 {
			_, _ = client.Complete(t.Context(), question())
		}
		if server.Calls() != 6 {
			t.Errorf("%s: %d of 6 calls were made", name, server.Calls())
		}
	}
}

func TestOnlyOneLearnerWaitsOnTheTrial(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := llmtest.New(llmtest.Always(llmtest.Reply{Delay: time.Hour}))
		client := connectInMemory(t, Config{Model: "main"}, server)
		_, _ = client.Complete(t.Context(), question())
		time.Sleep(firstRest)

		ctx, leave := context.WithCancel(t.Context())
		go func() { _, _ = client.Complete(ctx, question()) }()
		synctest.Wait()
		for range 40 {
			if _, took, err := timed(t, client, question()); !errors.Is(err, ErrDown) || took != 0 {
				t.Fatalf("during the trial: %v after %v", err, took)
			}
		}

		leave() // an abandoned trial passes to the next caller
		synctest.Wait()
		server.SetScript(llmtest.Always(llmtest.Say("Back?")))
		if _, err := client.Complete(t.Context(), question()); err != nil || server.Calls() != 3 {
			t.Errorf("after the trial: %v, with %d calls", err, server.Calls())
		}
	})
}

func TestAClassFailingTogetherCountsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := connectInMemory(t, Config{Model: "main"}, llmtest.New(llmtest.Always(llmtest.Fail(500).After(time.Second))))
		for range 40 {
			go func() { _, _ = client.Complete(t.Context(), question()) }()
		}
		time.Sleep(time.Second)
		synctest.Wait()
		_, err := client.Complete(t.Context(), question())
		if rest := time.Until(failure(err).Until); rest != firstRest {
			t.Errorf("resting for %v, want %v", rest, firstRest)
		}
	})
}

func TestQueuedWorkHonoursARetryAfterThatCameMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limited := llmtest.Reply{Status: 429, Header: http.Header{"Retry-After": {"600"}}, Delay: time.Second}
		server := llmtest.New(llmtest.Always(limited))
		client := connectInMemory(t, Config{Model: "main", CallsPerMinute: 1}, server)
		go func() { _, _ = client.Complete(t.Context(), question()) }()
		synctest.Wait()
		if _, err := client.Complete(t.Context(), background()); !errors.Is(err, ErrBusy) || server.Calls() != 1 {
			t.Errorf("got %v, with %d calls", err, server.Calls())
		}
	})
}
