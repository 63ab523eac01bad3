package account

import (
	"context"
	"fmt"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

// Caps are the most model calls in a day, from midnight UTC. Zero means no cap.
type Caps struct {
	Learner      int
	RemoteGuests int // together, because anyone who can reach the server can make more guests
	Install      int
}

// Ledger keeps the daily model spending. It implements [llm.Ledger].
type Ledger struct {
	db   *db.DB
	caps Caps
	now  func() time.Time
}

// NewLedger returns the ledger in a database.
func NewLedger(d *db.DB, caps Caps, now func() time.Time) *Ledger {
	return &Ledger{db: d, caps: caps, now: now}
}

// Spender is whose allowance a caller's model calls come from.
func Spender(caller op.Caller) llm.Spender {
	return llm.Spender{Account: caller.ID, RemoteGuest: caller.Role == Guest && !caller.Local}
}

// Each of these adds calls and tokens to a day's row, and returns the calls in it.
const (
	addToAccount = `
		INSERT INTO account_spending AS s (account_id, day, calls, input_tokens, output_tokens) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (account_id, day) DO UPDATE
		SET calls = s.calls + $3, input_tokens = s.input_tokens + $4, output_tokens = s.output_tokens + $5
		RETURNING calls`
	addToPool = `
		INSERT INTO pool_spending AS s (pool, day, calls, input_tokens, output_tokens) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (pool, day) DO UPDATE
		SET calls = s.calls + $3, input_tokens = s.input_tokens + $4, output_tokens = s.output_tokens + $5
		RETURNING calls`
)

// allowance is one row that a call counts against.
type allowance struct {
	add, key string
	cap      int
	whose    string
}

// allowances are always in the same order, so that transactions cannot deadlock.
func (l *Ledger) allowances(who llm.Spender) []allowance {
	all := []allowance{{addToPool, "install", l.caps.Install, "in all"}}
	if who.RemoteGuest {
		all = append(all, allowance{addToPool, "remote_guests", l.caps.RemoteGuests, "for guests on other machines"})
	}
	if who.Account != "" {
		all = append(all, allowance{addToAccount, who.Account, l.caps.Learner, "for each learner"})
	}
	return all
}

// Reserve counts one call against every allowance or, if any is used up, against none.
func (l *Ledger) Reserve(ctx context.Context, who llm.Spender) error {
	return l.add(ctx, who, 1, llm.Usage{})
}

// Record adds the tokens of a call that was reserved.
func (l *Ledger) Record(ctx context.Context, who llm.Spender, used llm.Usage) error {
	return l.add(ctx, who, 0, used)
}

func (l *Ledger) add(ctx context.Context, who llm.Spender, calls int, used llm.Usage) error {
	ctx = db.WithoutRider(ctx) // spending must not claim the request's idempotency key
	day := l.now().UTC().Format(time.DateOnly)
	return l.db.Write(ctx, func(tx *db.Tx) error {
		for _, a := range l.allowances(who) {
			var total int
			if err := tx.Row(ctx, a.add, a.key, day, calls, used.Input, used.Output).Scan(&total); err != nil {
				return fmt.Errorf("count model spending: %w", err)
			}
			if calls > 0 && a.cap > 0 && total > a.cap {
				return fmt.Errorf("%w: %d calls a day %s", llm.ErrCapped, a.cap, a.whose)
			}
		}
		return nil
	})
}
