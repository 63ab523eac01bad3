package safety

import (
	"context"
	"errors"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/safety/signs"
)

// rest is how long a failed moderation endpoint is left alone, unless it asks for longer.
const rest = 30 * time.Second

// Screen returns the concern that a learner's text raises, if any. The rules come first, and a
// moderation endpoint can only add to them, so its failure is not the caller's.
func (s *Safety) Screen(ctx context.Context, caller op.Caller, text string) Concern {
	if concern := Signs(text); concern != "" || s.moderator == nil || !signs.HasProse(text) {
		return concern
	}
	if !s.mayModerate() {
		s.moderations.WithLabelValues("skipped").Inc()
		return ""
	}
	flags, err := s.moderator.Moderate(ctx, text)
	if err != nil {
		if ctx.Err() == nil { // a learner who left says nothing about the endpoint
			s.moderationFailed(ctx, caller, err)
		}
		return ""
	}
	s.restUntil.Store(0)
	concern, outcome := Concern(""), "clear"
	switch {
	case flags.SelfHarm:
		concern, outcome = SelfHarm, "flagged"
	case flags.ChildAbuse:
		concern, outcome = Abuse, "flagged"
	}
	s.moderations.WithLabelValues(outcome).Inc()
	return concern
}

// mayModerate lets one caller through after each rest, so that a class does not wait on a dead endpoint.
func (s *Safety) mayModerate() bool {
	until, now := s.restUntil.Load(), s.now()
	return until == 0 || now.UnixMicro() >= until && s.restUntil.CompareAndSwap(until, now.Add(rest).UnixMicro())
}

func (s *Safety) moderationFailed(ctx context.Context, caller op.Caller, err error) {
	s.moderations.WithLabelValues("failed").Inc()
	s.log.WarnContext(ctx, "moderation failed, so only the built-in rules screened a message; run meno doctor",
		"learner", caller.ID, "error", err)
	if errors.Is(err, llm.ErrTooLong) {
		return // one learner's long message must not switch it off for the others
	}
	until := s.now().Add(rest)
	if e, ok := errors.AsType[*llm.Error](err); ok && e.Until.After(until) {
		until = e.Until
	}
	s.restUntil.Store(until.UnixMicro())
}

// Check is for words that are kept nowhere else. It screens an alert's text, and on a concern raises the alert
// and returns the reply to show.
func (s *Safety) Check(ctx context.Context, caller op.Caller, a Alert) (reply string, err error) {
	if a.Learner, a.Concern = caller.ID, s.Screen(ctx, caller, a.Text); a.Concern == "" {
		return "", nil
	}
	return s.Reply(a.Concern), s.db.Write(db.WithoutRider(ctx), func(tx *db.Tx) error { return s.Raise(ctx, tx, a) })
}
