package llm

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/llm/llmtest"
)

func paced(t *testing.T, callsPerMinute int) (*Client, *llmtest.Server) {
	server := llmtest.New(llmtest.Always(llmtest.Say("Ready?")))
	return connectInMemory(t, Config{Model: "main", Fallback: "spare", CallsPerMinute: callsPerMinute}, server), server
}

func TestALearnerWaitsBrieflyOrNotAtAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := paced(t, 4)
		for range 4 {
			if _, took, err := timed(t, client, question()); err != nil || took != 0 {
				t.Fatalf("within the pace: %v after %v", err, took)
			}
		}
		_, took, err := timed(t, client, question())
		if !errors.Is(err, ErrBusy) || took != 0 || time.Until(failure(err).Until) != time.Minute {
			t.Fatalf("over the pace: %v after %v", err, took)
		}
		time.Sleep(time.Minute - learnerPatience)
		if _, took, err := timed(t, client, question()); err != nil || took != learnerPatience {
			t.Errorf("near a free slot: %v after %v", err, took)
		}
	})
}

func TestBackgroundWorkYieldsToLearners(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := paced(t, 4)
		var jobs sync.WaitGroup
		defer jobs.Wait()
		for range 9 {
			jobs.Go(func() {
				if _, err := client.Complete(t.Context(), background()); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if _, took, err := timed(t, client, question()); err != nil || took != 0 || server.Calls() != 4 {
			t.Fatalf("behind a backlog: %v after %v, with %d calls", err, took, server.Calls())
		}

		// Learners who come later than the queued jobs take all the next minute's calls.
		time.Sleep(59 * time.Second)
		var learners sync.WaitGroup
		for range 4 {
			learners.Go(func() {
				if _, err := client.Complete(t.Context(), question()); err != nil {
					t.Error(err)
				}
			})
		}
		learners.Wait()
		synctest.Wait()
		if server.Calls() != 8 {
			t.Errorf("%d calls after a minute, want 8", server.Calls())
		}
	})
}

func TestNoMinuteHoldsMoreThanThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 10
		p := newPace(limit)
		var mu sync.Mutex
		var starts []time.Time
		var callers sync.WaitGroup
		for i := range 300 {
			time.Sleep(time.Duration(i%7) * 400 * time.Millisecond)
			callers.Go(func() {
				if _, err := p.wait(t.Context(), i%3 == 0); err == nil {
					mu.Lock()
					defer mu.Unlock()
					starts = append(starts, time.Now())
				}
			})
		}
		callers.Wait()
		slices.SortFunc(starts, time.Time.Compare)
		if len(starts) <= 100 {
			t.Fatalf("%d calls started, want the 100 jobs and some learners", len(starts))
		}
		for i := limit; i < len(starts); i++ {
			if span := starts[i].Sub(starts[i-limit]); span < time.Minute {
				t.Fatalf("%d calls started within %v", limit+1, span)
			}
		}
	})
}

func TestLeavingTheQueueFreesTheSlot(t *testing.T) {
	for _, isBackground := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			p := newPace(1)
			_, _ = p.wait(t.Context(), false)
			time.Sleep(58 * time.Second)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if _, err := p.wait(ctx, isBackground); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatal(err)
			}
			if slot, err := p.wait(t.Context(), isBackground); err != nil || !slot.Equal(time.Now()) {
				t.Errorf("the next caller got %v, %v", slot, err)
			}
		})
	}
}
