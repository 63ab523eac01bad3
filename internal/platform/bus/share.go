package bus

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
)

// Channel carries text between replicas, and may lose it.
type Channel interface {
	Notify(ctx context.Context, text string) error
	// Listen hands on "" when it begins to hear.
	Listen(ctx context.Context, hear func(text string)) error
}

const (
	// mostUnsent bounds the topics that wait for a channel which is down.
	mostUnsent = 4096
	// together is how many topics, which are ids, fit in one notice.
	together = 150
	// breath lets the calls of a busy moment share a notice.
	breath = 20 * time.Millisecond
)

// Share joins the bus to the other replicas' until ctx ends.
func (b *Bus) Share(ctx context.Context, channel Channel, log *slog.Logger) {
	unsent, self := make(chan string, mostUnsent), rand.Text()
	b.unsent.Store(&unsent)
	var sending sync.WaitGroup
	defer sending.Wait()
	sending.Go(func() { send(ctx, channel, self, unsent) })
	for heard := true; ; {
		err := channel.Listen(ctx, func(text string) {
			heard = true
			b.hear(self, text)
		})
		if heard && ctx.Err() == nil {
			log.WarnContext(ctx, "other replicas cannot be heard, so their changes show a little late", "error", err)
		}
		heard = false
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func (b *Bus) hear(self, text string) {
	words := strings.Fields(text)
	if len(words) == 0 { // anything may have been missed
		b.mu.Lock()
		for topic := range b.waiting {
			words = append(words, topic)
		}
		b.mu.Unlock()
	} else if words[0] == self {
		return
	}
	for _, topic := range words {
		b.wake(topic)
	}
}

func send(ctx context.Context, channel Channel, self string, unsent <-chan string) {
	for {
		words := []string{self}
		select {
		case <-ctx.Done():
			return
		case topic := <-unsent:
			words = append(words, topic)
		}
		for len(unsent) > 0 && len(words) < together {
			if topic := <-unsent; !slices.Contains(words, topic) {
				words = append(words, topic)
			}
		}
		_ = channel.Notify(ctx, strings.Join(words, " ")) // readers look again anyway
		time.Sleep(breath)
	}
}
