package account_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
)

func (f *fixture) spender(t *testing.T, local bool) llm.Spender {
	t.Helper()
	return account.Spender(op.Caller{ID: f.guest(t).AccountID, Role: account.Guest, Local: local})
}

// wantGranted asks for ten calls at once.
func wantGranted(t *testing.T, ledger llm.Ledger, who llm.Spender, want int64) {
	t.Helper()
	var granted atomic.Int64
	var wg sync.WaitGroup
	for range 10 {
		wg.Go(func() {
			if err := ledger.Reserve(t.Context(), who); err == nil {
				granted.Add(1)
			} else if !errors.Is(err, llm.ErrCapped) {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if granted.Load() != want {
		t.Errorf("%d calls were granted, want %d", granted.Load(), want)
	}
}

func TestCaps(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ledger := account.NewLedger(f.db, account.Caps{Learner: 3, RemoteGuests: 4, Install: 12}, f.now)
		local := f.spender(t, true)
		wantGranted(t, ledger, local, 3)
		wantGranted(t, ledger, f.spender(t, false), 3)
		wantGranted(t, ledger, f.spender(t, false), 1)
		wantGranted(t, ledger, f.spender(t, true), 3)
		wantGranted(t, ledger, llm.Spender{}, 2)
		wantGranted(t, ledger, f.spender(t, true), 0)
		f.wait(time.Hour) // to midnight
		wantGranted(t, ledger, local, 3)
		wantGranted(t, account.NewLedger(f.db, account.Caps{}, f.now), local, 10)
	})
}

func TestDeletingAnAccountRefundsNothing(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ledger := account.NewLedger(f.db, account.Caps{Install: 2}, f.now)
		who := f.spender(t, true)
		wantGranted(t, ledger, who, 2)
		for range 2 {
			if err := ledger.Record(t.Context(), who, llm.Usage{Input: 100, Output: 7}); err != nil {
				t.Fatal(err)
			}
		}
		f.want(t, 14, `SELECT output_tokens FROM account_spending`)
		if _, err := f.db.Exec(t.Context(), `DELETE FROM accounts`); err != nil {
			t.Fatal(err)
		}
		f.want(t, 0, `SELECT count(*) FROM account_spending`)
		f.want(t, 200, `SELECT input_tokens FROM pool_spending`)
		wantGranted(t, ledger, f.spender(t, true), 0)
	})
}

func TestSpendingDoesNotClaimAnIdempotencyKey(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		ctx, rider := db.WithRider(t.Context(), func(*db.Tx) error { return nil })
		if err := account.NewLedger(f.db, account.Caps{}, f.now).Reserve(ctx, llm.Spender{}); err != nil || rider.Committed() {
			t.Errorf("got %v, and the rider committed: %v", err, rider.Committed())
		}
	})
}
