// Package dbtest gives a test a real, empty database of each kind.
package dbtest

import (
	"io/fs"
	"os"
	"testing"

	"meno/internal/platform/db"
)

// urlSetting names the PostgreSQL server in which tests may create schemas.
const urlSetting = "MENO_TEST_DATABASE_URL"

// Place is where an empty database is: the arguments of [db.Open].
type Place struct {
	Folder string
	URL    string // empty for SQLite
}

// Each runs test on SQLite and on PostgreSQL, with the migrations applied.
func Each(t *testing.T, migrations []fs.FS, test func(t *testing.T, d *db.DB)) {
	t.Helper()
	EachPlace(t, func(t *testing.T, place Place) {
		d := place.Open(t)
		if err := d.Migrate(t.Context(), migrations...); err != nil {
			t.Fatal(err)
		}
		test(t, d)
	})
}

// EachPlace is [Each] for a test that opens the database itself, perhaps more than once.
func EachPlace(t *testing.T, test func(t *testing.T, place Place)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) {
		test(t, Place{Folder: t.TempDir()})
	})
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Postgres gives an empty PostgreSQL database, or skips the test.
func Postgres(t *testing.T) Place {
	t.Helper()
	server := os.Getenv(urlSetting)
	if server == "" {
		t.Skipf("set %s to run this on PostgreSQL", urlSetting)
	}
	return Place{Folder: t.TempDir(), URL: newSchema(t, server)}
}

// Open opens the database until the test ends.
func (p Place) Open(tb testing.TB) *db.DB {
	tb.Helper()
	d, err := db.Open(tb.Context(), p.Folder, p.URL)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := d.Close(); err != nil {
			tb.Errorf("close the database: %v", err)
		}
	})
	return d
}

// newSchema returns an address that sees only a new schema, dropped when the test ends.
func newSchema(t *testing.T, server string) string {
	t.Helper()
	address, drop, err := db.Scratch(t.Context(), server)
	if err != nil {
		t.Fatalf("%s: %v", urlSetting, err)
	}
	t.Cleanup(func() {
		if err := drop(); err != nil {
			t.Error(err)
		}
	})
	return address
}
