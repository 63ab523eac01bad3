package llm

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"meno/internal/platform/busy"
)

// Caller says who wants embeddings or audio. Its fields mean what they do in a Request.
type Caller struct {
	For        Spender
	Purpose    string
	Background bool
}

// An errand is one request that is not a chat. It shares the pace, the ledger and
// the breaker, but has no fallback: another model's vectors or voice would not match.
type errand struct {
	path, contentType string
	body              []byte
	texts             []string // what an error might echo
	maxReplyBytes     int64
	// read takes a reply that has the status 200, and reports whether it is what was asked for.
	read func(reply []byte) (Usage, bool)
}

func (c *Client) runErrand(ctx context.Context, caller Caller, s *service, e errand) error {
	m := s.model
	paid := &call{Client: c, request: Request{For: caller.For, Purpose: caller.Purpose, Background: caller.Background}}
	err := c.throughBreaker(ctx, m, func() error {
		if err := paid.admit(ctx, m); err != nil {
			return err
		}
		start := time.Now()
		used, trouble := s.provider.fetch(ctx, e, paid.timeouts(m).reply)
		paid.account(ctx, m, trouble, used, time.Since(start))
		switch {
		case trouble == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		}
		return trouble.asError(m.name, c.config.Now())
	})
	c.observe(caller.Purpose, err)
	return err
}

func (p *provider) fetch(ctx context.Context, e errand, limit time.Duration) (Usage, *trouble) {
	defer busy.Waiting(ctx)()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errSlow)
	defer cancel()
	response, err := p.send(ctx, http.MethodPost, e.path, e.contentType, bytes.NewReader(e.body))
	if err != nil {
		return Usage{}, timedOutOr(ctx, unreachable(err))
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(io.LimitReader(response.Body, e.maxReplyBytes+1))
	switch {
	case err != nil || int64(len(reply)) > e.maxReplyBytes:
		return Usage{}, timedOutOr(ctx, &trouble{fault: faultBroken})
	case response.StatusCode == http.StatusRequestEntityTooLarge:
		return Usage{}, &trouble{fault: faultOverflow, status: response.StatusCode}
	case response.StatusCode == http.StatusOK:
		if used, ok := e.read(reply); ok {
			return used, nil
		}
		if code, kind := errorFields(reply); code == 0 && kind == "" && !bytes.HasPrefix(reply, []byte("<")) {
			return Usage{}, &trouble{fault: faultInvalid}
		}
	}
	sent := &chatRequest{}
	for _, text := range e.texts {
		sent.Messages = append(sent.Messages, wireMessage{text: text})
	}
	return Usage{}, diagnose(response.StatusCode, response.Header, reply, sent)
}
