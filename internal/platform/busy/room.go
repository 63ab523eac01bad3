package busy

import (
	"context"
	"sync"
	"time"
)

const (
	// Small bodies take no room, so that turns go on while uploads queue. The limit on open requests bounds them.
	Small = 32 << 10
	// mostQueued lets several classes hand in at once. A body in the queue has not been read, so it costs little.
	mostQueued = 200
	// Patience is the longest that a body queues for room.
	Patience = 5 * time.Minute
)

// room is a number of bytes that requests share.
type room struct {
	size int64

	mu     sync.Mutex
	taken  int64
	queued int
	freed  chan struct{} // closed when some is given back
}

// tryTake lets anything into an empty room, or the largest allowed upload might never fit.
// If it fails, it returns a channel that says when to try again.
func (r *room) tryTake(bytes int64) (freed <-chan struct{}, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size == 0 || r.taken == 0 || r.taken+bytes <= r.size {
		r.taken += bytes
		return nil, true
	}
	if r.freed == nil {
		r.freed = make(chan struct{})
	}
	return r.freed, false
}

// take does not keep order, so that a photo need not wait behind a book.
func (r *room) take(ctx context.Context, bytes int64) bool {
	freed, ok := r.tryTake(bytes)
	if ok {
		return true
	}
	defer r.queue(-1)
	if r.queue(1) > mostQueued {
		return false
	}
	defer Waiting(ctx)()
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for !ok {
		select {
		case <-freed:
			freed, ok = r.tryTake(bytes)
		case <-ctx.Done():
			return false
		}
	}
	return true
}

func (r *room) queue(change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queued += change
	return r.queued
}

func (r *room) giveBack(bytes int64) {
	if bytes == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.taken -= bytes; r.freed != nil {
		close(r.freed)
		r.freed = nil
	}
}

// Receive waits for room for a request's body, of at most this size, and holds it until the request ends.
// It reports false if too many are waiting, or none came in time. Call it from the request's own goroutine.
func Receive(ctx context.Context, bytes int64) bool {
	v, ok := ctx.Value(visitKey{}).(*Visit)
	if !ok || bytes <= Small {
		return true
	}
	if !v.gate.incoming.take(ctx, bytes) {
		return false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.incoming += bytes
	return true
}

// Received gives back the room that a body of unknown length turned out not to need.
func Received(ctx context.Context, bytes int64) {
	v, ok := ctx.Value(visitKey{}).(*Visit)
	if !ok {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	spare := max(v.incoming-bytes, 0)
	v.incoming -= spare
	v.gate.incoming.giveBack(spare)
}

// Send holds room for a response until the request ends. It does not wait, because the response is in memory already.
func (v *Visit) Send(bytes int64) bool {
	if bytes <= Small {
		return true
	}
	if _, ok := v.gate.sending.tryTake(bytes); !ok {
		return false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.sending += bytes
	return true
}
