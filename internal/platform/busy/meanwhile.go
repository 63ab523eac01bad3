package busy

import (
	"context"
	"sync"
)

// chores is a request's work that the rest of it need not wait for.
type chores struct {
	mu      sync.Mutex
	closed  bool
	running sync.WaitGroup
}

type choresKey struct{}

// WithChores lets [Meanwhile] work alongside a request, which must call finish before it answers.
func WithChores(ctx context.Context) (_ context.Context, finish func()) {
	c := &chores{}
	return context.WithValue(ctx, choresKey{}, c), func() {
		c.mu.Lock()
		c.closed = true
		c.mu.Unlock()
		c.running.Wait()
	}
}

// Meanwhile does a chore alongside the rest of a request. Outside one, it does it now.
func Meanwhile(ctx context.Context, chore func()) {
	if c, _ := ctx.Value(choresKey{}).(*chores); c == nil || !c.start(chore) {
		chore()
	}
}

func (c *chores) start(chore func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.running.Go(chore)
	}
	return !c.closed
}
