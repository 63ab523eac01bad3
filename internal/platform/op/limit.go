package op

import (
	"fmt"
	"math"
	"sync"
	"time"
)

// maxWindows bounds a limit's memory at a few megabytes.
const maxWindows = 50_000

// Limit is a rate limit, counted in this process. A nil Limit allows everything.
type Limit struct {
	name      string // such as "60 turns a minute for each learner"
	count     int
	period    time.Duration
	byAddress bool

	mu      sync.Mutex
	windows map[string]window
	swept   time.Time
}

// window is one caller's period, which starts with their first call.
type window struct {
	ends time.Time
	used int
}

// PerLearner allows each account count of something, such as "turns", a minute.
// A count of 0 means no limit.
func PerLearner(count int, things string) *Limit {
	return newLimit(count, things+" a minute for each learner", time.Minute, false)
}

// PerAddress allows each network address count of something, such as "new guests", an hour.
// A whole class may share an address, so use it only where there is no account yet.
// A count of 0 means no limit.
func PerAddress(count int, things string) *Limit {
	return newLimit(count, things+" an hour from one address", time.Hour, true)
}

func newLimit(count int, of string, period time.Duration, byAddress bool) *Limit {
	if count == 0 {
		return nil
	}
	return &Limit{
		name: fmt.Sprintf("%d %s", count, of), count: count, period: period, byAddress: byAddress,
		windows: map[string]window{},
	}
}

// take counts one call, or refuses it.
func (l *Limit) take(caller Caller, now time.Time) error {
	if l == nil {
		return nil
	}
	key := l.key(caller)
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.windows[key]
	if !now.Before(w.ends) {
		l.makeRoom(now)
		w = window{ends: now.Add(l.period)}
	}
	if w.used == l.count {
		return OverLimit(l.name, w.ends.Sub(now))
	}
	w.used++
	l.windows[key] = w
	return nil
}

func (l *Limit) key(caller Caller) string {
	if !l.byAddress && caller.SignedIn() {
		return caller.ID
	}
	return caller.Network()
}

// makeRoom drops ended windows once a period. If there are still too many, somebody starts
// afresh, which is kinder than refusing everyone new.
func (l *Limit) makeRoom(now time.Time) {
	if now.Sub(l.swept) >= l.period {
		l.swept = now
		for key, w := range l.windows {
			if !now.Before(w.ends) {
				delete(l.windows, key)
			}
		}
	}
	for key := range l.windows {
		if len(l.windows) < maxWindows {
			return
		}
		delete(l.windows, key)
	}
}

// OverLimit is the refusal of a limit such as "60 turns a minute for each learner".
func OverLimit(name string, wait time.Duration) error {
	detail := fmt.Sprintf("That is over the limit of %s. Please try again in %s.", name, inWords(wait))
	return &Error{Code: Limited, Detail: detail, RetryAfter: wait}
}

func inWords(wait time.Duration) string {
	switch {
	case wait <= time.Second:
		return "a second"
	case wait <= time.Minute:
		return fmt.Sprintf("%.0f seconds", math.Ceil(wait.Seconds()))
	}
	return fmt.Sprintf("%.0f minutes", math.Ceil(wait.Minutes()))
}
