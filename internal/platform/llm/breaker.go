package llm

import (
	"sync"
	"time"
)

const (
	strikesToOpen = 3
	firstRest     = 15 * time.Second
	maxRest       = 5 * time.Minute
)

// A breaker keeps calls away from a failing model. After a rest it lets one
// trial call through, and turns the others away at once until that has ended.
type breaker struct {
	mu      sync.Mutex
	strikes int
	cause   *Error // nil while closed
	rest    time.Duration
	until   time.Time
	onTrial bool
}

// admit returns the failure that opened the breaker if the call may not go
// ahead. Every admitted call must be reported.
func (b *breaker) admit(now time.Time) (trial bool, resting *Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cause == nil {
		return false, nil
	}
	if !b.onTrial && !now.Before(b.until) {
		b.onTrial = true
		return true, nil
	}
	e := *b.cause
	e.Until = b.until
	if b.onTrial {
		e.Until = now.Add(briefly)
	}
	return false, &e
}

// embargo returns the failure by which the provider asked to be left alone, while that lasts.
func (b *breaker) embargo(now time.Time) *Error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cause == nil || !b.cause.mustWait || !now.Before(b.until) {
		return nil
	}
	e := *b.cause
	return &e
}

// report takes the outcome of a call, and says whether it began a rest.
func (b *breaker) report(now time.Time, trial bool, err error) (until time.Time, opened bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if trial {
		b.onTrial = false
	}
	e := failure(err)
	switch {
	case b.cause != nil && !trial:
		// The call set out before the breaker opened: old news, unless it names a later time.
		if e != nil && e.mustWait && e.Until.After(b.until) {
			b.cause, b.until = e, e.Until
		}
	case err == nil:
		b.strikes, b.cause, b.rest = 0, nil, 0
	case e == nil: // cancelled or capped, which says nothing of the model
	case e.mustWait:
		b.cause, b.until = e, e.Until
		return b.until, true
	case e.fault.strikes() > 0:
		if b.strikes += e.fault.strikes(); trial || b.strikes >= strikesToOpen {
			b.rest = min(max(2*b.rest, firstRest), maxRest)
			b.cause, b.until = e, now.Add(b.rest)
			return b.until, true
		}
	}
	return time.Time{}, false
}

// strikes is how much a fault counts against a model. One that is slow to find
// or will not pass by itself opens the breaker alone; one that a single odd
// request can cause does not count, or a learner could shut the others out.
func (f fault) strikes() int {
	switch f {
	case faultSilent, faultKey, faultNoModel, faultPrivacy, faultCertificate:
		return strikesToOpen
	case faultUnreachable, faultNotAPI, faultServer, faultBroken, faultSlow, faultDeadline, faultRate, faultEmpty:
		return 1
	default:
		return 0
	}
}
