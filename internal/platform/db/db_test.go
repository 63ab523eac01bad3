package db_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
)

func migration(name, sql string) fs.FS {
	return fstest.MapFS{"migrations/" + name: {Data: []byte("-- +goose Up\n" + sql)}}
}

var (
	notes = migration("0001_notes.sql", `CREATE TABLE notes (id TEXT PRIMARY KEY, done BOOLEAN, score DOUBLE PRECISION, at BIGINT);`)
	tags  = migration("0010_tags.sql", `CREATE TABLE tags (note_id TEXT NOT NULL REFERENCES notes ON DELETE CASCADE);`)
	both  = []fs.FS{tags, notes}

	errRefused = errors.New("refused")
)

const addNote = `INSERT INTO notes (id) VALUES ($1)`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func exec(t *testing.T, d *db.DB, query string, args ...any) {
	t.Helper()
	_, err := d.Exec(t.Context(), query, args...)
	must(t, err)
}

func wantNotes(t *testing.T, d *db.DB, want ...string) {
	t.Helper()
	got, err := db.All(t.Context(), d, db.Column[string], `SELECT id FROM notes ORDER BY id`)
	must(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("notes = %q, want %q", got, want)
	}
}

func TestValuesComeBackAsTheyWentIn(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		for _, at := range []time.Time{db.Now(), {}} {
			id := db.NewID() + "'; -- ½ 🙂"
			exec(t, d, `INSERT INTO notes (at, score, done, id) VALUES ($4, $3, $2, $1)`, id, true, 0.1, at)
			done, score, got := false, 0.0, time.Now()
			must(t, d.Row(t.Context(), `SELECT done, score, at FROM notes WHERE id = $1 OR id = $1`, id).Scan(&done, &score, &got))
			if !done || score != 0.1 || !got.Equal(at) {
				t.Errorf("got %v, %v, %v; want true, 0.1, %v", done, score, got, at)
			}
		}
		if err := d.Row(t.Context(), `SELECT id FROM notes WHERE id = 'none'`).Scan(new(string)); !errors.Is(err, db.ErrNoRows) {
			t.Errorf("a missing row gave %v", err)
		}
	})
}

func TestIDsSortByAge(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		ids := make([]string, 30)
		for i := range ids {
			ids[i] = db.NewID()
			exec(t, d, addNote, ids[i])
		}
		wantNotes(t, d, ids...)
	})
}

func TestForeignKeysHoldAndCascade(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		if _, err := d.Exec(t.Context(), `INSERT INTO tags VALUES ('a')`); err == nil {
			t.Error("a tag without a note was stored")
		}
		exec(t, d, addNote, "a")
		exec(t, d, `INSERT INTO tags VALUES ('a')`)
		exec(t, d, `DELETE FROM notes`)
		if err := d.Row(t.Context(), `SELECT note_id FROM tags`).Scan(new(string)); !errors.Is(err, db.ErrNoRows) {
			t.Errorf("the tag outlived its note: %v", err)
		}
	})
}

func TestAFailedStatementFailsItsTransactionButNoRowsDoesNot(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		ctx := t.Context()
		err := d.Write(ctx, func(tx *db.Tx) error {
			for _, id := range []string{"a", "a", "b"} {
				_, _ = tx.Exec(ctx, addNote, id)
			}
			return nil
		})
		if err == nil {
			t.Error("an ignored error was committed")
		}
		must(t, d.Write(ctx, func(tx *db.Tx) error {
			_ = tx.Row(ctx, `SELECT id FROM notes`).Scan(new(string))
			return tx.Row(ctx, addNote+` RETURNING id`, "c").Scan(new(string))
		}))
		wantNotes(t, d, "c")
	})
}

func TestAReadSeesOneInstant(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		var before, after int
		must(t, d.Read(t.Context(), func(from db.Reader) error {
			must(t, from.Row(t.Context(), `SELECT COUNT(*) FROM notes`).Scan(&before))
			exec(t, d, addNote, "between")
			return from.Row(t.Context(), `SELECT COUNT(*) FROM notes`).Scan(&after)
		}))
		if before != 0 || after != 0 {
			t.Errorf("it saw %d notes and then %d", before, after)
		}
		wantNotes(t, d, "between")
	})
}

func TestManyReadsOfNewQueriesDoNotWaitOnEachOther(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		var reading sync.WaitGroup
		for i := range 200 {
			reading.Go(func() {
				var got int
				err := d.Read(t.Context(), func(from db.Reader) error { return from.Row(t.Context(), fmt.Sprint("SELECT ", i%50)).Scan(&got) })
				if err != nil || got != i%50 {
					t.Errorf("read %d gave %d, %v", i, got, err)
				}
			})
		}
		reading.Wait()
	})
}

func TestConcurrentWritesStandOrFallAlone(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		acknowledged := make([]string, 200)
		var wg sync.WaitGroup
		for i := range acknowledged {
			wg.Go(func() {
				defer func() { _ = recover() }()
				id := fmt.Sprintf("%03d", i)
				err := writeThen(t.Context(), d, id, i%4)
				if err == nil {
					acknowledged[i] = id
					err = d.Row(t.Context(), `SELECT id FROM notes WHERE id = $1`, id).Scan(&id)
				}
				if err != nil && i%4 == 0 {
					t.Errorf("write %d: %v", i, err)
				}
			})
		}
		wg.Wait()
		wantNotes(t, d, slices.DeleteFunc(acknowledged, func(id string) bool { return id == "" })...)
	})
}

// writeThen adds a note and then succeeds, fails, panics or is cancelled.
func writeThen(ctx context.Context, d *db.DB, id string, ending int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return d.Write(ctx, func(tx *db.Tx) error {
		if _, err := tx.Exec(ctx, addNote, id); err != nil {
			return err
		}
		switch ending {
		case 1:
			return errRefused
		case 2:
			panic("a bug")
		case 3:
			cancel()
		}
		_, err := tx.Exec(ctx, `UPDATE notes SET done = TRUE WHERE id = $1`, id)
		return err
	})
}

func TestARiderCommitsWithTheFirstWriteThatSucceeds(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		ctx, rider := db.WithRider(t.Context(), func(tx *db.Tx) error {
			_, err := tx.Exec(t.Context(), addNote, "rider")
			return err
		})
		must(t, writeThen(db.WithoutRider(ctx), d, "aside", 0))
		if err := writeThen(ctx, d, "failed", 1); !errors.Is(err, errRefused) || rider.Committed() {
			t.Fatalf("after a failed write: %v, committed %v", err, rider.Committed())
		}
		wantNotes(t, d, "aside")
		must(t, writeThen(ctx, d, "first", 0))
		must(t, writeThen(ctx, d, "second", 0))
		wantNotes(t, d, "aside", "first", "rider", "second")
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, writers := range []int{1, 32} {
		b.Run(strconv.Itoa(writers)+" at once", func(b *testing.B) {
			d := dbtest.Place{Folder: b.TempDir()}.Open(b)
			must(b, d.Migrate(b.Context(), notes))
			b.ResetTimer()
			var wg sync.WaitGroup
			for first := range writers {
				wg.Go(func() {
					for i := first; i < b.N; i += writers {
						if err := writeThen(b.Context(), d, db.NewID(), 0); err != nil {
							b.Error(err)
						}
					}
				})
			}
			wg.Wait()
		})
	}
}
