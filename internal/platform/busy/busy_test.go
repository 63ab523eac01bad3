package busy

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestOverlappingAndLateWaitsAreCountedOnce(t *testing.T) {
	g := NewGate(Limits{})
	ctx, visit := g.Enter(t.Context())
	want := func(when string, working int64) {
		t.Helper()
		if g.Working() != working {
			t.Errorf("%s: %d at work, want %d", when, g.Working(), working)
		}
	}
	first, second := Waiting(ctx), Waiting(ctx)
	want("in two waits", 0)
	first()
	want("in one", 0)
	second()
	want("resumed", 1)
	late := Waiting(ctx)
	visit.Leave()
	late()
	Waiting(ctx)
	want("after leaving", 0)
}

func enter(t *testing.T, g *Gate) (context.Context, *Visit) { return g.Enter(t.Context()) }

func TestTheQueueForRoomIsBoundedInLengthAndTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Limits{BodyMB: 1})
		if ctx, _ := enter(t, g); !Receive(ctx, 5<<20) {
			t.Fatal("an empty room refused a body larger than itself")
		}
		var refused atomic.Int64
		for range mostQueued + 1 {
			go func() {
				if ctx, _ := enter(t, g); !Receive(ctx, Small+1) {
					refused.Add(1)
				}
			}()
		}
		synctest.Wait()
		if refused.Load() != 1 {
			t.Errorf("%d were refused at once, want 1", refused.Load())
		}
		time.Sleep(Patience + time.Second)
		if refused.Load() != mostQueued+1 {
			t.Errorf("only %d gave up", refused.Load())
		}
	})
}

func TestRoomThatWasNotNeededIsGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(Limits{BodyMB: 1})
		unknown, _ := enter(t, g)
		Receive(unknown, 1<<20)
		Received(unknown, 100)
		if ctx, _ := enter(t, g); !Receive(ctx, 1<<20-100) || Receive(ctx, Small+1) {
			t.Error("the room left is not what the first body did without")
		}
	})
}
