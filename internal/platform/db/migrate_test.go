package db_test

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
)

func TestReplicasStartingTogetherMigrateOnce(t *testing.T) {
	seed := migration("0002_seed.sql", `INSERT INTO notes (id) VALUES ('seed');`)
	dbtest.EachPlace(t, func(t *testing.T, place dbtest.Place) {
		var wg sync.WaitGroup
		for range 5 {
			wg.Go(func() {
				d, err := db.Open(t.Context(), place.Folder, place.URL)
				if err == nil {
					err = errors.Join(d.Migrate(t.Context(), notes, seed), d.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		wantNotes(t, place.Open(t), "seed")
	})
}

func TestOnlyMissingMigrationsAreApplied(t *testing.T) {
	between := migration("0005_seed.sql", `INSERT INTO notes (id) VALUES ('seed');`)
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		if pending, err := d.Pending(t.Context(), notes, between, tags); pending != 1 || err != nil {
			t.Errorf("pending = %d, %v; want 1", pending, err)
		}
		wantNotes(t, d)
		must(t, d.Migrate(t.Context(), notes, between, tags))
		wantNotes(t, d, "seed")
	})
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	dbtest.Each(t, both, func(t *testing.T, d *db.DB) {
		if err := d.Migrate(t.Context(), notes); !errors.Is(err, db.ErrNewer) {
			t.Errorf("got %v", err)
		}
	})
}

func TestMigrationsNeedNumbersOfTheirOwn(t *testing.T) {
	d := dbtest.Place{Folder: t.TempDir()}.Open(t)
	for _, name := range []string{"0001_notes.sql", "0001_other.sql", "unnumbered.sql"} {
		err := d.Migrate(t.Context(), []fs.FS{notes, migration(name, "SELECT 1;")}...)
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
