package signin

import (
	"context"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// allowance is how often something may happen. It is counted in the database, so that neither a restart
// nor another replica gives a guesser a fresh start.
type allowance struct {
	subject, kind string
	most          int
	period        time.Duration
	of            string // such as "wrong guesses in 15 minutes"
}

const guessPeriod = 15 * time.Minute

// fromAddress leaves room for a class's slips, since they may all share the address.
func (d *Doors) fromAddress(caller op.Caller) allowance {
	return allowance{caller.Network(), "guesses", 20 * d.o.Limits.Guesses, guessPeriod, "wrong guesses in 15 minutes from one address"}
}

// atPassword stops one address long before all of them, so that a stranger cannot cheaply lock somebody out.
func (d *Doors) atPassword(caller op.Caller, email string) []allowance {
	return []allowance{
		d.fromAddress(caller),
		{email, "guesses from " + account.Hash(caller.Network()), d.o.Limits.Guesses, guessPeriod, "wrong passwords in 15 minutes"},
		{email, "passwords", 10 * d.o.Limits.Guesses, time.Hour, "wrong passwords an hour for one account"},
	}
}

// spend counts one against every allowance or, if any is used up, against none.
func (d *Doors) spend(ctx context.Context, allowances ...allowance) error {
	now := d.o.Now()
	return d.o.DB.Write(ctx, func(tx *db.Tx) error {
		for _, a := range allowances {
			var used int
			var ends time.Time
			err := tx.Row(ctx, `
				INSERT INTO throttles AS t (subject, kind, used, ends_at) VALUES ($1, $2, 1, $4)
				ON CONFLICT (subject, kind) DO UPDATE SET
					used = CASE WHEN t.ends_at <= $3 THEN 1 ELSE t.used + 1 END,
					ends_at = CASE WHEN t.ends_at <= $3 THEN $4 ELSE t.ends_at END
				RETURNING used, ends_at`, account.Hash(a.subject), a.kind, now, now.Add(a.period)).Scan(&used, &ends)
			if err != nil {
				return fmt.Errorf("count against a throttle: %w", err)
			}
			if used > a.most {
				return op.OverLimit(fmt.Sprint(a.most, " ", a.of), ends.Sub(now))
			}
		}
		return nil
	})
}

// guess counts a try before it is made, so that many at once get no more, and gives it back if it is right.
func (d *Doors) guess(ctx context.Context, try func() error, allowances ...allowance) error {
	if err := d.spend(ctx, allowances...); err != nil {
		return err
	}
	if err := try(); err != nil {
		return err
	}
	err := d.o.DB.Write(ctx, func(tx *db.Tx) error {
		for _, a := range allowances {
			if _, err := tx.Exec(ctx, `UPDATE throttles SET used = used - 1 WHERE subject = $1 AND kind = $2 AND used > 0`, account.Hash(a.subject), a.kind); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil { // what was tried is done, so its result must still reach the caller
		d.o.Log.WarnContext(ctx, "a right guess stays counted", "error", err)
	}
	return nil
}
