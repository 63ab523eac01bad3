package llm

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"meno/internal/platform/busy"
)

// learnerPatience is the longest that a waiting learner queues for the pace.
const learnerPatience = 2 * time.Second

var errPaceFull = errors.New("the pace is used up")

// pace lets at most limit calls start in any minute, which is how providers
// count. Learners may use them all, and book ahead. Background work books
// nothing and leaves a quarter free, so it is never in a learner's way for long.
type pace struct {
	limit int           // zero for none
	queue chan struct{} // held by the background call whose turn is next

	mu     sync.Mutex
	starts []time.Time // of the last minute's calls and the booked ones, in order
}

func newPace(callsPerMinute int) *pace {
	return &pace{limit: callsPerMinute, queue: make(chan struct{}, 1)}
}

// wait returns when a call may start, with the slot that it took. With
// errPaceFull, the time is when there will be room.
func (p *pace) wait(ctx context.Context, background bool) (time.Time, error) {
	if err := ctx.Err(); err != nil || p.limit == 0 {
		return time.Time{}, err
	}
	defer busy.Waiting(ctx)()
	if background {
		return p.waitBehind(ctx)
	}
	slot, booked := p.book(p.limit, learnerPatience)
	if !booked {
		return slot, errPaceFull
	}
	if err := sleepUntil(ctx, slot); err != nil {
		p.giveBack(slot)
		return time.Time{}, err
	}
	return slot, nil
}

func (p *pace) waitBehind(ctx context.Context) (time.Time, error) {
	select {
	case p.queue <- struct{}{}:
		defer func() { <-p.queue }()
	case <-ctx.Done():
		return time.Time{}, ctx.Err()
	}
	for {
		slot, booked := p.book(max(p.limit*3/4, 1), 0)
		if booked {
			return slot, nil
		}
		if err := sleepUntil(ctx, slot); err != nil {
			return time.Time{}, err
		}
	}
}

// book finds the first moment with fewer than limit calls in the minute before
// it, and takes it if it is within patience.
func (p *pace) book(limit int, patience time.Duration) (slot time.Time, booked bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	for len(p.starts) > 0 && now.Sub(p.starts[0]) >= time.Minute {
		p.starts = p.starts[1:]
	}
	slot = now
	if n := len(p.starts); n >= limit {
		slot = p.starts[n-limit].Add(time.Minute)
	}
	if slot.Sub(now) > patience {
		return slot, false
	}
	at, _ := slices.BinarySearchFunc(p.starts, slot, time.Time.Compare)
	p.starts = slices.Insert(p.starts, at, slot)
	return slot, true
}

// giveBack frees the slot of a call that was not made.
func (p *pace) giveBack(slot time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if at, found := slices.BinarySearchFunc(p.starts, slot, time.Time.Compare); found {
		p.starts = slices.Delete(p.starts, at, at+1)
	}
}

func sleepUntil(ctx context.Context, moment time.Time) error {
	select {
	case <-time.After(time.Until(moment)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
