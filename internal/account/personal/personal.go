// Package personal owns what people may do with all their data at once: download it, delete it, and
// have it expire. It knows the tables only by each feature's list of holdings.
package personal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"meno/internal/account"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// Options are what [New] needs.
type Options struct {
	DB       *db.DB
	Blobs    *blob.Store
	Accounts *account.Accounts
	Holdings []account.Holding
	// Awaited reports whether a safety alert about an account is still waiting for an adult.
	Awaited func(ctx context.Context, from db.Reader, id string) (bool, error)
	Now     func() time.Time
	Log     *slog.Logger
}

// Data is everybody's personal data.
type Data struct{ o Options }

// New does not use the database.
func New(o Options) *Data { return &Data{o} }

// Register declares this package's operations.
func (d *Data) Register(api *op.API) {
	op.Register(api, op.Spec{
		Name: "download_my_data", Route: "GET /api/v1/me/data", Summary: "Download all your data",
		Description: "Returns a ZIP file with a JSON file for each kind of record, and every photo and document.",
		Who:         op.SignedIn, Limit: op.PerLearner(5, "downloads"), NoTool: account.NoToolSettings,
	}, d.download)
	op.Register(api, op.Spec{
		Name: "delete_my_account", Route: "DELETE /api/v1/me", Summary: "Delete your account",
		Description: "Deletes the caller's account and all its data for good. A class that is left with no teacher passes to the owner.",
		Who:         op.SignedIn, NoTool: account.NoToolSettings, Unkept: true,
	}, d.deleteOwn)
}

func (d *Data) deleteOwn(ctx context.Context, caller op.Caller, _ op.None) (op.None, error) {
	err := d.Erase(ctx, caller.ID)
	if err == nil {
		op.SetCookie(ctx, "", time.Time{})
	}
	return op.None{}, err
}

var errAwaited = op.Errorf(op.Conflict, "A message from this account is waiting for a grown-up to read it. The account can be deleted after that.")

// Erase deletes an account with all its rows and files. It refuses while an alert about it is open.
func (d *Data) Erase(ctx context.Context, id string) error {
	var files []file
	err := d.o.DB.Write(ctx, func(tx *db.Tx) error {
		awaited, err := d.o.Awaited(ctx, tx, id)
		if awaited || err != nil {
			return cmp.Or(err, errAwaited)
		}
		if files, err = d.files(ctx, tx, id); err != nil {
			return err
		}
		return account.Delete(ctx, tx, id)
	})
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := d.o.Blobs.Delete(context.WithoutCancel(ctx), f.key); err != nil {
			d.o.Log.WarnContext(ctx, "a deleted account's file is left for the next sweep", "error", err)
		}
	}
	return nil
}

type file struct{ key, ending string }

func (d *Data) files(ctx context.Context, from db.Reader, id string) (files []file, err error) {
	for _, h := range d.o.Holdings {
		if h.Files == "" {
			continue
		}
		held, err := db.All(ctx, from, func(row db.Row) (f file, err error) {
			err = row.Scan(&f.key, &f.ending)
			return file{h.Files + f.key, f.ending}, err
		}, `SELECT id, `+h.Ending+` FROM `+h.Table+` WHERE `+h.Whose, id)
		if err != nil {
			return nil, fmt.Errorf("list the files of %s: %w", h.Table, err)
		}
		files = append(files, held...)
	}
	return files, nil
}

// Sweep deletes the work that is older than the owner keeps, and the accounts that have lapsed.
// The files of expired rows go in their own features' sweeps.
func (d *Data) Sweep(ctx context.Context) error {
	policy, err := account.ReadPolicy(ctx, d.o.DB)
	if err != nil {
		return err
	}
	var cutoff, unseen time.Time
	if policy.KeepDays > 0 {
		cutoff = d.o.Now().AddDate(0, 0, -policy.KeepDays)
		unseen = cutoff.AddDate(0, 0, -1) // a visit is written down only once a day
		for _, h := range d.o.Holdings {
			if err := d.expire(ctx, h, cutoff); err != nil {
				return err
			}
		}
	}
	lapsed, err := d.o.Accounts.Lapsed(ctx, unseen)
	if err != nil {
		return err
	}
	for _, id := range lapsed {
		if err := d.Erase(ctx, id); err != nil && !errors.Is(err, errAwaited) {
			return err
		}
	}
	return nil
}

// expire deletes a few rows at a time, so that learners' turns get in between.
func (d *Data) expire(ctx context.Context, h account.Holding, cutoff time.Time) error {
	const batch = 200
	for deleted := int64(batch); h.Old != "" && deleted == batch; {
		var err error
		deleted, err = d.o.DB.Exec(ctx, fmt.Sprintf(`DELETE FROM %[1]s WHERE (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT $2)`,
			h.Table, h.Key, h.Old), cutoff, batch)
		if err != nil {
			return fmt.Errorf("delete old rows of %s: %w", h.Table, err)
		}
	}
	return nil
}
