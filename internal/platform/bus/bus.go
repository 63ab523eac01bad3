// Package bus wakes readers who are waiting for something to change. It carries no data and may
// lose a call, so a reader always looks in the database, and looks again now and then unprompted.
package bus

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"meno/internal/platform/busy"
)

// recheck bounds how long a lost call goes unseen.
const recheck = 3 * time.Second

// Bus is safe for concurrent use. A topic is the id of the record that changed.
type Bus struct {
	mu      sync.Mutex
	waiting map[string]map[chan struct{}]struct{}
	// unsent is set while the bus is shared.
	unsent atomic.Pointer[chan string]

	closing sync.Once
	closed  chan struct{}
}

// New returns a bus within this process.
func New() *Bus {
	return &Bus{waiting: map[string]map[chan struct{}]struct{}{}, closed: make(chan struct{})}
}

// Wake has everyone who waits on a topic look again. It never blocks.
func (b *Bus) Wake(topic string) {
	b.wake(topic)
	if unsent := b.unsent.Load(); unsent != nil {
		select {
		case *unsent <- topic:
		default:
		}
	}
}

func (b *Bus) wake(topic string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for reader := range b.waiting[topic] {
		select {
		case reader <- struct{}{}:
		default:
		}
	}
}

// Await calls look at once, and again whenever a topic is woken, until it finds what it wants or fails.
// When patience runs out, or the bus closes, it returns nil with nothing found.
func (b *Bus) Await(ctx context.Context, patience time.Duration, topics []string, look func() (found bool, err error)) error {
	woken := make(chan struct{}, 1)
	defer b.subscribe(topics, woken)() // before the first look, so that no change falls between the two
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for {
		if found, err := look(); found || err != nil || patience <= 0 {
			return err
		}
		if again, err := b.doze(ctx, woken, deadline.C); !again {
			return err
		}
	}
}

// doze waits until there is reason to look again, or to stop.
func (b *Bus) doze(ctx context.Context, woken <-chan struct{}, deadline <-chan time.Time) (again bool, err error) {
	defer busy.Waiting(ctx)()
	select {
	case <-woken:
		return true, nil
	case <-time.After(recheck):
		return true, nil
	case <-deadline:
		return false, nil
	case <-b.closed:
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// On calls act whenever a topic is woken, until ctx ends.
func (b *Bus) On(ctx context.Context, topic string, act func()) {
	woken := make(chan struct{}, 1)
	defer b.subscribe([]string{topic}, woken)()
	for {
		select {
		case <-woken:
			act()
		case <-ctx.Done():
			return
		}
	}
}

// Close ends every wait, so that none holds up a shutdown.
func (b *Bus) Close() { b.closing.Do(func() { close(b.closed) }) }

func (b *Bus) subscribe(topics []string, reader chan struct{}) (leave func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, topic := range topics {
		if b.waiting[topic] == nil {
			b.waiting[topic] = map[chan struct{}]struct{}{}
		}
		b.waiting[topic][reader] = struct{}{}
	}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, topic := range topics {
			if delete(b.waiting[topic], reader); len(b.waiting[topic]) == 0 {
				delete(b.waiting, topic)
			}
		}
	}
}
