package llm

import (
	"context"
	"strings"
	"time"
)

// A call is one Request on its way: a first model, and perhaps a second.
type call struct {
	*Client
	request Request
	show    func(delta string) // nil unless streaming
	format  *format            // nil unless structured

	reply      Reply
	shown      bool          // a delta has gone out
	firstToken time.Duration // in the latest exchange
}

func (c *call) run(ctx context.Context) (Reply, error) {
	reply, err := c.tryInTurn(ctx)
	c.observe(c.request.Purpose, err)
	return reply, err
}

func (c *Client) observe(purpose string, err error) {
	if c.config.Observe != nil {
		c.config.Observe(purpose, err)
	}
}

func (c *call) tryInTurn(ctx context.Context) (Reply, error) {
	first, second := c.route(c.request)
	if first == nil {
		return Reply{}, ErrNotConnected
	}
	if err := c.request.check(); err != nil {
		return Reply{}, err
	}
	err := c.try(ctx, first)
	failed := failure(err)
	if failed == nil || ctx.Err() != nil || !c.mayRetry(failed) {
		return c.reply, err
	}
	if second == nil && failed.fault == faultInvalid {
		second = first // it has been told what was wrong
	}
	if second != nil {
		err = moreTelling(failed, c.try(ctx, second))
	}
	return c.reply, err
}

func (c *call) mayRetry(failed *Error) bool {
	switch {
	case c.shown: // the second reply would not continue the first
		return false
	case failed.fault.ofServer():
		return false
	case failed.fault == faultFiltered:
		return false // a provider's refusal is not to be got round
	case failed.fault == faultSilent || failed.fault == faultSlow:
		return c.request.Background || c.reply.Calls == 0 // a learner waits only once
	}
	return true
}

// moreTelling picks the outcome to report after a retry: of two failures, the
// one that ends sooner, so that work is not paused while a model could do it.
func moreTelling(first *Error, retry error) error {
	second := failure(retry)
	if second == nil || second.fault != faultNoModel && second.Until.Before(first.Until) {
		return retry
	}
	return first
}

// try holds the conversation with one model, unless its breaker is open.
func (c *call) try(ctx context.Context, m *model) error {
	return c.throughBreaker(ctx, m, func() error { return c.converse(ctx, m) })
}

func (c *Client) throughBreaker(ctx context.Context, m *model, work func() error) (err error) {
	trial, resting := m.breaker.admit(c.config.Now())
	if resting != nil {
		c.metrics.skipped.WithLabelValues(m.name, "resting").Inc()
		return resting
	}
	defer func() { // deferred, or a tool that panicked would leave the trial open for ever
		if until, opened := m.breaker.report(c.config.Now(), trial, err); opened {
			c.config.Logger.WarnContext(ctx, "leaving a failing model alone; meno doctor says how to mend it",
				"model", m.name, "until", until)
		}
	}()
	return c.seated(m, work)
}

// converse asks the model, running its tools until it answers. The text of
// all the rounds is the reply.
func (c *call) converse(ctx context.Context, m *model) error {
	var said []string
	var toolTurns []wireMessage
	for round := 0; ; round++ {
		p := prompt{Request: c.request, format: c.format, toolTurns: toolTurns, toolsOver: round == maxToolRounds}
		a, err := c.ask(ctx, m, p, c.deltas(len(said) > 0))
		if err != nil {
			return err
		}
		if a.text != "" {
			said = append(said, a.text)
		}
		if len(a.toolCalls) == 0 {
			return c.accept(m, said)
		}
		if p.toolsOver || len(p.Tools) == 0 || len(a.toolCalls) > maxCallsInRound {
			return &Error{Model: m.name, fault: faultToolLoop}
		}
		toolTurns = append(toolTurns, runTools(ctx, p.Tools, a, round)...)
	}
}

const paragraphBreak = "\n\n"

// deltas returns the receiver of one round's text, or nil if nobody is watching.
func (c *call) deltas(newParagraph bool) func(string) {
	if c.show == nil {
		return nil
	}
	return func(delta string) {
		if newParagraph {
			delta, newParagraph = paragraphBreak+delta, false
		}
		c.shown = true
		c.show(delta)
	}
}

func (c *call) accept(m *model, said []string) error {
	if c.format != nil {
		last := said[len(said)-1]
		if complaint := c.format.decode(last); complaint != nil {
			c.request.Messages = withCorrection(c.request.Messages, last, complaint)
			c.metrics.invalid.WithLabelValues(m.name, c.request.Purpose).Inc()
			return &Error{Model: m.name, fault: faultInvalid}
		}
	}
	c.reply.Text, c.reply.Model = strings.Join(said, paragraphBreak), m.name
	return nil
}
