package llm

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"meno/internal/platform/busy"
	"meno/internal/platform/llm/llmtest"
)

func TestOnlySoManyCallsWaitOnASlowModel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := llmtest.New(llmtest.Always(llmtest.Say("Ready?").After(5 * time.Second)))
		client := connectInMemory(t, Config{Model: "main", Fallback: "spare", MostWaiting: 3}, server)
		gate := busy.NewGate(busy.Limits{})
		var waiting sync.WaitGroup
		for range 3 {
			waiting.Go(func() {
				ctx, visit := gate.Enter(t.Context())
				defer visit.Leave()
				if _, err := client.Complete(ctx, question()); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if gate.Open() != 3 || gate.Working() != 0 {
			t.Errorf("of %d requests that wait on the model, %d count as work", gate.Open(), gate.Working())
		}
		for range 2 * strikesToOpen {
			_, took, err := timed(t, client, question())
			if !errors.Is(err, ErrBusy) || took != 0 || server.Calls() != 3 || PausedUntil(err, time.Now()).IsZero() {
				t.Errorf("one too many: %v after %v, with %d calls", err, took, server.Calls())
			}
		}
		waiting.Wait()
		if _, _, err := timed(t, client, question()); err != nil {
			t.Errorf("once there is room: %v", err)
		}
	})
}
