package db_test

import (
	"errors"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
)

func TestALibrarysScriptsAreMigrationsLikeAnyOther(t *testing.T) {
	first := func(db.Kind) (string, error) {
		return `CREATE TABLE kinds (name TEXT); INSERT INTO kinds VALUES ('any');`, nil
	}
	second := func(kind db.Kind) (string, error) {
		return map[db.Kind]string{
			db.SQLite:     `INSERT INTO kinds VALUES (sqlite_version())`,
			db.PostgreSQL: `INSERT INTO kinds VALUES (version())`,
		}[kind], nil
	}
	older, newer := db.Scripts{1: first}, db.Scripts{1: first, 2: second}
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		d, ctx := place.Open(t), t.Context()
		if pending, err := d.Pending(ctx, newer); pending != 2 {
			t.Errorf("%d pending (%v), want 2", pending, err)
		}
		if err := errors.Join(d.Migrate(ctx, older), d.Migrate(ctx, newer), d.Migrate(ctx, newer)); err != nil {
			t.Fatal(err)
		}
		var rows int
		pool, _ := d.Pool()
		if err := pool.QueryRowContext(ctx, `SELECT count(*) FROM kinds`).Scan(&rows); rows != 2 {
			t.Errorf("%d rows (%v), want 2", rows, err)
		}
		if err := d.Migrate(ctx, older); !errors.Is(err, db.ErrNewer) {
			t.Errorf("an older program got %v", err)
		}
	})
}

func TestAfterCommitWaitsForTheCommit(t *testing.T) {
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		d, ctx := place.Open(t), t.Context()
		for _, outcome := range []error{errors.New("undone"), nil} {
			notified := false
			_ = d.Write(ctx, func(tx *db.Tx) error {
				tx.AfterCommit(func() { notified = d.Row(ctx, `SELECT count(*) FROM made`).Scan(new(int)) == nil || outcome != nil })
				_, err := tx.Exec(ctx, `CREATE TABLE made (id TEXT)`)
				return errors.Join(err, outcome)
			})
			if notified != (outcome == nil) {
				t.Errorf("after %v: notified is %v", outcome, notified)
			}
		}
	})
}
