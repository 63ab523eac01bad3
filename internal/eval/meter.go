package eval

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"meno/internal/platform/llm"
)

// Spending is what was asked of the provider.
type Spending struct {
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// Request is one thing that a model was asked and answered.
type Request struct {
	Purpose string
	// Usable is false for a reply that was empty, cut off or not in the shape asked for.
	Usable bool
}

// Meter stands between a run and its models. It keeps the pace, counts the calls of the case
// being played, and sees the failures that the tutor hides from learners.
type Meter struct {
	pace *rate.Limiter

	mu       sync.Mutex
	spent    Spending
	requests []Request
	failure  error
}

// NewMeter spaces calls evenly. A pace of 0 is no limit.
func NewMeter(callsPerMinute int) *Meter {
	if callsPerMinute == 0 {
		return &Meter{pace: rate.NewLimiter(rate.Inf, 1)}
	}
	return &Meter{pace: rate.NewLimiter(rate.Every(time.Minute/time.Duration(callsPerMinute)), 1)}
}

// Attach puts the meter in a client's way. It takes over the pace, because the
// client's own turns a learner's call away rather than keep them waiting.
func (m *Meter) Attach(c llm.Config) llm.Config {
	c.Ledger, c.Observe, c.CallsPerMinute = m, m.observe, 0
	return c
}

// Reserve waits for the pace. Once a case has been spoilt, no more is spent on it.
func (m *Meter) Reserve(ctx context.Context, _ llm.Spender) error {
	if m.Failure() != nil {
		return llm.ErrCapped
	}
	if err := m.pace.Wait(ctx); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spent.Calls++
	return nil
}

// Record counts a call's tokens.
func (m *Meter) Record(_ context.Context, _ llm.Spender, used llm.Usage) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.spent.Tokens += used.Input + used.Output
	return nil
}

// observe tells a model that answered badly, which is a result, from one that did not answer.
func (m *Meter) observe(purpose string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case err == nil || errors.Is(err, llm.ErrBadReply):
		m.requests = append(m.requests, Request{Purpose: purpose, Usable: err == nil})
	case m.failure == nil && !errors.Is(err, llm.ErrNotConnected):
		m.failure = err
	}
}

// Failure is why the case being played can have no result, or nil.
func (m *Meter) Failure() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.failure
}

// Requests lists what has been answered so far in the case being played.
func (m *Meter) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// reset begins a case, and returns what the last one spent.
func (m *Meter) reset() Spending {
	m.mu.Lock()
	defer m.mu.Unlock()
	spent := m.spent
	m.spent, m.requests, m.failure = Spending{}, nil, nil
	return spent
}
