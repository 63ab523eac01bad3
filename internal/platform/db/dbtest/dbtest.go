// Package dbtest gives a test a real, empty database of each kind.
package dbtest

import (
	"context"
	"crypto/rand"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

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
	t.Run("postgres", func(t *testing.T) {
		server := os.Getenv(urlSetting)
		if server == "" {
			t.Skipf("set %s to run this on PostgreSQL too", urlSetting)
		}
		test(t, Place{Folder: t.TempDir(), URL: newSchema(t, server)})
	})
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
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s is not a URL", urlSetting)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { run(t, server, "DROP SCHEMA "+schema+" CASCADE") })

	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

func run(t *testing.T, server, statement string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // which ends before clean-ups run
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatalf("connect to %s: %v", urlSetting, err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
