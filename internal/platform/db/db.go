// Package db runs one SQL on two databases: SQLite by default, PostgreSQL to scale out.
//
// Queries are constants with $1 placeholders. Columns are TEXT, BYTEA, BIGINT, BOOLEAN or
// DOUBLE PRECISION. A time is a BIGINT that is passed and scanned as a [time.Time], and an id is
// the TEXT from [NewID]. Reads go straight to the [DB], or through [DB.Read] if several must agree;
// every change goes through [DB.Write].
package db

import (
	"context"
	"database/sql"
	"fmt"
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	engine engine
}

// engine is all that differs between SQLite and PostgreSQL.
type engine interface {
	querier
	// transact commits all of fn's statements or none of them.
	transact(ctx context.Context, fn func(executor) error) error
	// view gives fn the database at one instant, to read.
	view(ctx context.Context, fn func(executor) error) error
	schema() schemaAccess
	libraryPool() *sql.DB
	close() error
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

type executor interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Open connects to the PostgreSQL database at url or, if url is empty, to the SQLite file in
// the data folder, which it creates. Call [DB.Migrate] next.
func Open(ctx context.Context, folder, url string) (*DB, error) {
	if url != "" {
		e, err := openPostgres(ctx, url)
		if err != nil {
			return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
		}
		return &DB{engine: e}, nil
	}
	e, err := openSQLite(ctx, folder)
	if err != nil {
		return nil, fmt.Errorf("open the database in %s: %w", folder, err)
	}
	return &DB{engine: e}, nil
}

// Close releases every connection.
func (d *DB) Close() error { return d.engine.close() }

// Ping reports whether the database answers.
func (d *DB) Ping(ctx context.Context) error {
	var one int
	return d.Row(ctx, `SELECT 1`).Scan(&one)
}

// Row reads the first row of a query.
func (d *DB) Row(ctx context.Context, query string, args ...any) Row {
	return firstRow(ctx, d, query, args)
}

func (d *DB) read(ctx context.Context, query string, args []any, use func(*sql.Rows) error) error {
	return readRows(ctx, d.engine, query, args, use)
}
