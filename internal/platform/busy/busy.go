// Package busy counts what the server has in hand, so that it can turn work away before memory runs out.
//
// A request is at work unless it has said that it is waiting on somebody else: a model, a client, or
// news. Those at work pile up only when the cores or the database fall behind, so their number tells
// overload from a quiet server with many long polls.
package busy

import (
	"context"
	"sync"
	"sync/atomic"
)

// Limits bound one server. Zero is no limit.
type Limits struct {
	// Working is the requests that are not waiting, and Open all of them.
	Working, Open int
	// BodyMB bounds the large bodies that requests hold. As much again is allowed for large responses.
	BodyMB int
}

// Gate lets requests in while there is room. It is safe for concurrent use.
type Gate struct {
	limits            Limits
	working, open     atomic.Int64
	incoming, sending room
}

// NewGate returns a gate with nothing inside.
func NewGate(limits Limits) *Gate {
	size := int64(limits.BodyMB) << 20
	return &Gate{limits: limits, incoming: room{size: size}, sending: room{size: size}}
}

// Working is how many requests are at work.
func (g *Gate) Working() int64 { return g.working.Load() }

// Open is how many requests are inside, waiting or not.
func (g *Gate) Open() int64 { return g.open.Load() }

// Visit is one request's stay inside a gate.
type Visit struct {
	gate *Gate

	mu                sync.Mutex
	waits             int
	left              bool
	incoming, sending int64
}

type visitKey struct{}

// Enter returns nil if there is no room. Otherwise the visit is in the context, and must be left.
func (g *Gate) Enter(ctx context.Context) (context.Context, *Visit) {
	working, open := g.working.Add(1), g.open.Add(1)
	if over(working, g.limits.Working) || over(open, g.limits.Open) {
		g.working.Add(-1)
		g.open.Add(-1)
		return ctx, nil
	}
	v := &Visit{gate: g}
	return context.WithValue(ctx, visitKey{}, v), v
}

func over(count int64, limit int) bool { return limit > 0 && count > int64(limit) }

// Leave gives back all that the visit holds.
func (v *Visit) Leave() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.left = true; v.waits == 0 {
		v.gate.working.Add(-1)
	}
	v.gate.open.Add(-1)
	v.gate.incoming.giveBack(v.incoming)
	v.gate.sending.giveBack(v.sending)
	v.incoming, v.sending = 0, 0
}

// Waiting says that a context's request, if it has one, is waiting until resume is called. Waits may overlap.
// A request that resumes is never refused: finishing it is what frees its memory.
func Waiting(ctx context.Context) (resume func()) {
	v, ok := ctx.Value(visitKey{}).(*Visit)
	if !ok {
		return func() {}
	}
	v.wait(1)
	return func() { v.wait(-1) }
}

func (v *Visit) wait(change int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	before := v.waits
	if v.waits += change; !v.left && (before == 0 || v.waits == 0) {
		v.gate.working.Add(int64(-change))
	}
}
