package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"meno/internal/platform/db"
)

const lease = 2 * time.Minute

// Held is for [blob.Store.Held]: it reports whether a backup, in any process, needs the files to stay.
func Held(database *db.DB) func(context.Context) (bool, error) {
	return func(ctx context.Context) (held bool, err error) {
		err = database.Row(ctx, `SELECT EXISTS (SELECT 1 FROM backups WHERE held_until > $1)`, db.Now()).Scan(&held)
		return held, err
	}
}

// hold keeps every file from being deleted while work runs. It fails if it may have lapsed, as when the machine slept.
func hold(ctx context.Context, database *db.DB, work func(context.Context) error) error {
	id := db.NewID()
	if _, err := database.Exec(ctx, `INSERT INTO backups (id, held_until) VALUES ($1, $2)`, id, db.Now().Add(lease)); err != nil {
		return fmt.Errorf("hold the files: %w", err)
	}
	renew := func() error {
		const margin = lease / 4 // for the clocks of other replicas
		renewed, err := database.Exec(ctx, `UPDATE backups SET held_until = $2 WHERE id = $1 AND held_until > $3`, id, db.Now().Add(lease), db.Now().Add(margin))
		if err == nil && renewed == 0 {
			err = errors.New("the backup was held up for so long that files may have been deleted: run it again")
		}
		return err
	}
	working, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-working.Done():
				return
			case <-time.After(lease / 8):
				_ = renew() // the last one tells
			}
		}
	})
	err := work(working)
	stop()
	renewing.Wait()
	if err == nil {
		err = renew()
	}
	_, releaseErr := database.Exec(context.WithoutCancel(ctx), `DELETE FROM backups WHERE id = $1 OR held_until < $2`, id, db.Now())
	return cmp.Or(err, releaseErr)
}
