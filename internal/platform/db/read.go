package db

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNoRows is what scanning a [Reader.Row] returns when the query matched nothing.
var ErrNoRows = sql.ErrNoRows

// Reader is a [DB] or a [Tx], for code that reads from either.
type Reader interface {
	// Row reads the first row of a query. Nothing runs until it is scanned.
	Row(ctx context.Context, query string, args ...any) Row
	read(ctx context.Context, query string, args []any, use func(*sql.Rows) error) error
}

// Read runs queries that must agree with each other: all see one instant, whatever is committed
// between them. It holds a connection, so use must not call on the DB itself.
func (d *DB) Read(ctx context.Context, use func(from Reader) error) error {
	return d.engine.view(ctx, func(e executor) error { return use(&Tx{executor: e}) })
}

// Row is one row of a result.
type Row struct {
	scan func(dest ...any) error
}

// Scan copies the row's columns into dest.
func (r Row) Scan(dest ...any) error { return r.scan(scanTargets(dest)...) }

// All reads every row of a query. scan must not use the database.
func All[T any](ctx context.Context, from Reader, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := from.read(ctx, query, args, func(rows *sql.Rows) error {
		for rows.Next() {
			item, err := scan(Row{scan: rows.Scan})
			if err != nil {
				return err
			}
			all = append(all, item)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Column is the scan function that [All] needs for a query of one column.
func Column[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

func firstRow(ctx context.Context, from Reader, query string, args []any) Row {
	return Row{scan: func(dest ...any) error {
		found := false
		err := from.read(ctx, query, args, func(rows *sql.Rows) error {
			if found = rows.Next(); !found {
				return nil
			}
			return rows.Scan(dest...)
		})
		if err == nil && !found {
			return ErrNoRows
		}
		return err
	}}
}

// readRows is the only place that holds rows open, so no caller can leak a connection.
func readRows(ctx context.Context, from querier, query string, args []any, use func(*sql.Rows) error) (err error) {
	rows, err := from.QueryContext(ctx, query, storedValues(args)...)
	if err != nil {
		return marked(err)
	}
	defer func() { err = errors.Join(err, marked(rows.Close())) }()
	if err := use(rows); err != nil {
		return err
	}
	return marked(rows.Err())
}

// Named is the scan function for rows of a query whose columns are known only by name.
func Named(columns []string) func(Row) (map[string]any, error) {
	return func(row Row) (map[string]any, error) {
		values, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		err := row.Scan(targets...)
		named := map[string]any{}
		for i, column := range columns {
			named[column] = values[i]
		}
		return named, err
	}
}
