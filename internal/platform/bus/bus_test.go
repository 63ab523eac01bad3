package bus

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWaitEnds(t *testing.T) {
	for name, c := range map[string]struct {
		act   func(b *Bus, changed *atomic.Bool)
		after time.Duration
	}{
		"when its topic is woken":       {func(b *Bus, changed *atomic.Bool) { changed.Store(true); b.Wake("a") }, 0},
		"soon, if the call was lost":    {func(b *Bus, changed *atomic.Bool) { changed.Store(true); b.Wake("b") }, recheck},
		"at its deadline, with no news": {func(b *Bus, _ *atomic.Bool) { b.Wake("a") }, 20 * time.Second},
		"when the bus closes":           {func(b *Bus, _ *atomic.Bool) { b.Close() }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b, began, done := New(), time.Now(), make(chan error)
				var changed atomic.Bool
				go func() {
					done <- b.Await(t.Context(), 20*time.Second, []string{"a"}, func() (bool, error) { return changed.Load(), nil })
				}()
				synctest.Wait()
				c.act(b, &changed)
				if err := <-done; err != nil || time.Since(began) != c.after || len(b.waiting) > 0 {
					t.Errorf("ended after %v with %v, leaving %d topics", time.Since(began), err, len(b.waiting))
				}
			})
		})
	}
}
