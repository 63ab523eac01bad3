package account_test

import (
	"errors"
	"runtime"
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

func TestEntriesThatShareATransactionKeepTheirOwnOutcomes(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		// The ledger reads the clock for each transaction, so the clock can hold the first back while others queue.
		begun, release := make(chan struct{}), make(chan struct{})
		hold := sync.OnceFunc(func() { close(begun); <-release })
		ledger := account.NewLedger(f.db, account.Caps{Learner: 1}, func() time.Time { hold(); return f.now() })
		capped, fresh := f.spender(t, true), f.spender(t, true)
		spenders := []llm.Spender{capped, capped, fresh, {Account: "deleted"}}
		errs := make([]error, len(spenders))
		var wg sync.WaitGroup
		for i, who := range spenders {
			wg.Go(func() { errs[i] = ledger.Reserve(t.Context(), who) })
			<-begun
		}
		for ledger.Waiting() < len(spenders)-1 {
			runtime.Gosched()
		}
		close(release)
		wg.Wait()
		if errs[0] != nil || !errors.Is(errs[1], llm.ErrCapped) || errs[2] != nil || errs[3] == nil {
			t.Errorf("got %v", errs)
		}
		f.want(t, 2, `SELECT calls FROM pool_spending`)

		for range 20 {
			wg.Go(func() { _ = ledger.Record(t.Context(), fresh, llm.Usage{Input: 100, Output: 7}) })
		}
		wg.Wait()
		f.want(t, 2000, `SELECT input_tokens FROM pool_spending`)
		f.want(t, 140, `SELECT max(output_tokens) FROM account_spending`)
	})
}
