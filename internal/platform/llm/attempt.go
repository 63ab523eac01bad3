package llm

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"meno/internal/platform/busy"
)

const (
	// maxAdaptations bounds how often one question is reshaped to suit a server.
	maxAdaptations = 5
	// backgroundPatience multiplies the time-outs when nobody is waiting.
	backgroundPatience = 4
)

// ask gets one answer from a model. If the server refuses the shape of the
// request, it asks again in another shape, and remembers the one that worked.
func (c *call) ask(ctx context.Context, m *model, p prompt, show func(string)) (*answer, error) {
	known := m.knownQuirks()
	q := known
	for adapted := 0; ; adapted++ {
		body, fits := p.compose(m.name, q)
		if !fits {
			return nil, &Error{Model: m.name, fault: faultOverflow}
		}
		if err := c.admit(ctx, m); err != nil {
			return nil, err
		}
		a := newAnswer(show, m.marksReasoning())
		trouble := c.exchange(ctx, m, body, a)
		// A schema can keep a model from reasoning, so only prose shows its habit.
		m.noteReply(trouble == nil && p.format == nil && len(a.toolCalls) == 0, a.filter.unopened)
		switch {
		case trouble == nil:
			if q.confirm(a); q != known {
				m.keepQuirks(q)
			}
			return a, nil
		case ctx.Err() != nil:
			return nil, abandoned(ctx, m, a)
		case adapted == maxAdaptations || a.filter.released || !q.adapt(body, trouble):
			return nil, trouble.asError(m.name, c.config.Now())
		}
	}
}

// abandoned is the error when the caller's context ends. A deadline that passed
// in silence counts against the model, or a hung one would never trip its breaker.
func abandoned(ctx context.Context, m *model, a *answer) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) && !a.started() {
		return fmt.Errorf("%w: %w", ctx.Err(), &Error{Model: m.name, fault: faultDeadline})
	}
	return ctx.Err()
}

// admit waits for the pace and reserves the call in the ledger.
func (c *call) admit(ctx context.Context, m *model) error {
	slot, err := c.pace.wait(ctx, c.request.Background)
	if errors.Is(err, errPaceFull) {
		c.metrics.skipped.WithLabelValues(m.name, string(faultPace)).Inc()
		return &Error{Model: m.name, Until: slot, fault: faultPace}
	}
	if err != nil {
		return err
	}
	if resting := m.breaker.embargo(c.config.Now()); resting != nil { // it began during the wait
		c.pace.giveBack(slot)
		return resting
	}
	if c.config.Ledger == nil {
		return nil
	}
	if err := c.config.Ledger.Reserve(ctx, c.request.For); err != nil {
		c.pace.giveBack(slot) // a learner at the cap must not use up the others' pace
		c.metrics.skipped.WithLabelValues(m.name, "ledger").Inc()
		return fmt.Errorf("reserving a model call: %w", err)
	}
	return nil
}

// exchange makes one request to the provider and accounts for it.
func (c *call) exchange(ctx context.Context, m *model, body *chatRequest, a *answer) *trouble {
	start := time.Now()
	trouble := c.provider.chat(ctx, body, c.timeouts(m), a)
	c.firstToken = a.firstToken
	c.account(ctx, m, trouble, a.used(body), time.Since(start))
	return trouble
}

func (c *call) timeouts(m *model) timeouts {
	limits := timeouts{c.config.FirstTokenTimeout, c.config.ReplyTimeout}
	if c.request.Background || c.config.loadsSlowly && !m.waitedFor.Load() {
		return timeouts{limits.firstToken * backgroundPatience, limits.reply * backgroundPatience}
	}
	return limits
}

// account puts one exchange in the reply, the ledger, the metrics and the log.
func (c *call) account(ctx context.Context, m *model, trouble *trouble, used Usage, took time.Duration) {
	if trouble == nil || c.firstToken > 0 || trouble.fault == faultSilent || trouble.fault == faultSlow {
		m.waitedFor.Store(true)
	}
	c.reply.Calls++
	c.reply.Usage.Input += used.Input
	c.reply.Usage.Output += used.Output
	busy.Meanwhile(ctx, func() { c.record(ctx, used) })

	level, outcome, status := slog.LevelDebug, "ok", 0
	switch {
	case trouble != nil && ctx.Err() != nil:
		outcome = "cancelled"
	case trouble != nil:
		level, outcome, status = slog.LevelWarn, string(trouble.fault), trouble.status
	}
	c.metrics.observe(m.name, c.request.Purpose, outcome, used, c.firstToken, took)
	c.config.Logger.Log(ctx, level, "model call", "model", m.name, "purpose", c.request.Purpose,
		"outcome", outcome, "status", status, "took", took, "tokens_in", used.Input, "tokens_out", used.Output)
}

// record stores tokens even if the caller has gone, since they were paid for.
// Failing to store them does not cost the learner the reply.
func (c *call) record(ctx context.Context, used Usage) {
	if c.config.Ledger == nil || used == (Usage{}) {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if err := c.config.Ledger.Record(ctx, c.request.For, used); err != nil {
		c.config.Logger.ErrorContext(ctx, "recording model tokens", "error", err)
	}
}
