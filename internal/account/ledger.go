package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/outage"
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

	mu      sync.Mutex
	waiting []*entry
	writing bool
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
	rank     int
}

func (l *Ledger) allowances(who llm.Spender) []allowance {
	all := []allowance{{addToPool, "install", l.caps.Install, "in all", 2}}
	if who.RemoteGuest {
		all = append(all, allowance{addToPool, "remote_guests", l.caps.RemoteGuests, "for guests on other machines", 1})
	}
	if who.Account != "" {
		all = append(all, allowance{addToAccount, who.Account, l.caps.Learner, "for each learner", 0})
	}
	return all
}

// inOrder is the same for all transactions, so that they cannot deadlock. The row that all of them want is locked last.
func inOrder(a, b allowance) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.key, b.key))
}

type amount struct{ calls, input, output int }

// entry is spending that waits to be written.
type entry struct {
	who llm.Spender
	amount
	written chan error
}

// breath lets the entries of a busy moment gather. One that comes by itself does not wait.
const breath = 4 * time.Millisecond

var errWriteAlone = errors.New("the entries could not be written together")

// Reserve counts one call against every allowance or, if any is used up, against none.
func (l *Ledger) Reserve(ctx context.Context, who llm.Spender) error {
	return l.add(ctx, who, amount{calls: 1})
}

// Record adds the tokens of a call that was reserved.
func (l *Ledger) Record(ctx context.Context, who llm.Spender, used llm.Usage) error {
	return l.add(ctx, who, amount{input: used.Input, output: used.Output})
}

// add returns once the spending is on disk. Entries that wait together share a transaction: with one
// each, they would queue for the install's row, a flush at a time, holding every connection.
func (l *Ledger) add(ctx context.Context, who llm.Spender, spent amount) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e := &entry{who, spent, make(chan error, 1)}
	l.mu.Lock()
	if l.waiting = append(l.waiting, e); !l.writing {
		l.writing = true
		go l.writeWaiting(context.WithoutCancel(ctx))
	}
	l.mu.Unlock()
	err := <-e.written
	if errors.Is(err, errWriteAlone) {
		return l.write(ctx, e)
	}
	return err
}

func (l *Ledger) writeWaiting(ctx context.Context) {
	for {
		l.mu.Lock()
		entries := l.waiting
		l.waiting, l.writing = nil, len(entries) > 0
		l.mu.Unlock()
		if len(entries) == 0 {
			return
		}
		err := l.write(ctx, entries...)
		// One learner's cap or deleted account must not fail the rest.
		if err != nil && len(entries) > 1 && (outage.Of(err) == "" || outage.Of(err) == outage.Clash) {
			err = errWriteAlone
		}
		for _, e := range entries {
			e.written <- err
		}
		time.Sleep(breath)
	}
}

// write stores all of the entries or none.
func (l *Ledger) write(ctx context.Context, entries ...*entry) error {
	ctx = db.WithoutRider(ctx) // spending must not claim the request's idempotency key
	day, sums := l.now().UTC().Format(time.DateOnly), map[allowance]amount{}
	for _, e := range entries {
		for _, a := range l.allowances(e.who) {
			sum := sums[a]
			sums[a] = amount{sum.calls + e.calls, sum.input + e.input, sum.output + e.output}
		}
	}
	return l.db.Write(ctx, func(tx *db.Tx) error {
		for _, a := range slices.SortedFunc(maps.Keys(sums), inOrder) {
			sum, total := sums[a], 0
			if err := tx.Row(ctx, a.add, a.key, day, sum.calls, sum.input, sum.output).Scan(&total); err != nil {
				return fmt.Errorf("count model spending: %w", err)
			}
			if sum.calls > 0 && a.cap > 0 && total > a.cap {
				return fmt.Errorf("%w: %d calls a day %s", llm.ErrCapped, a.cap, a.whose)
			}
		}
		return nil
	})
}
