package db

import (
	"context"
	"database/sql"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// Kind says which database it is. Features never ask: it is for a library with SQL of its own.
type Kind int

// The kinds of database.
const (
	SQLite Kind = iota
	PostgreSQL
)

// Pool returns connections for such a library, which stay open until the DB is closed.
// On SQLite its commits are not flushed: a power cut may undo the last few, and nothing else.
func (d *DB) Pool() (*sql.DB, Kind) { return d.engine.libraryPool(), d.engine.schema().kind }

// Scripts are migrations whose SQL such a library gives, by number. Pass them to [DB.Migrate]
// among the features' folders.
type Scripts map[int64]func(Kind) (string, error)

// Open makes Scripts an [fs.FS], with no files.
func (Scripts) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

func scriptMigrations(features []fs.FS, kind Kind) []*goose.Migration {
	var migrations []*goose.Migration
	for _, feature := range features {
		scripts, _ := feature.(Scripts)
		for version, script := range scripts {
			up := func(ctx context.Context, tx *sql.Tx) error {
				statements, err := script(kind)
				if err == nil {
					_, err = tx.ExecContext(ctx, statements)
				}
				return err
			}
			migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: up}, nil))
		}
	}
	return migrations
}
