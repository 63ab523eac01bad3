package db

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Tx is a transaction. As on PostgreSQL, so on SQLite: one failed statement fails all of it.
// Expect a duplicate with ON CONFLICT DO NOTHING and a count of rows, not with an error.
type Tx struct {
	executor    executor
	failed      error
	afterCommit []func()
}

// Write runs fn in a transaction. If it returns nil the changes are on disk; otherwise none was
// made. SQLite has one writer, so fn must be quick: no model call, and no use of the DB itself.
// PostgreSQL runs writes side by side, so put a condition in the UPDATE, not in a read before it.
func (d *DB) Write(ctx context.Context, fn func(tx *Tx) error) error {
	rider := waitingRider(ctx)
	tx := &Tx{}
	err := d.engine.transact(ctx, func(e executor) error {
		tx.executor = e
		if rider != nil {
			if err := rider.write(tx); err != nil {
				return err
			}
		}
		if err := fn(tx); err != nil {
			return err
		}
		return tx.failed
	})
	if err != nil {
		return err
	}
	if rider != nil {
		rider.committed.Store(true)
	}
	for _, notify := range tx.afterCommit {
		notify()
	}
	return nil
}

// AfterCommit calls notify once the changes can be read, and never if they are undone.
// A crash may come first, so it is only for waking a reader who would look in the end anyway.
func (tx *Tx) AfterCommit(notify func()) { tx.afterCommit = append(tx.afterCommit, notify) }

// Exec is a [DB.Write] of one statement. It returns the number of rows changed.
func (d *DB) Exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	if p, ok := d.engine.(postgres); ok && waitingRider(ctx) == nil {
		return p.execAlone(ctx, query, args)
	}
	err = d.Write(ctx, func(tx *Tx) error {
		changed, err = tx.Exec(ctx, query, args...)
		return err
	})
	return changed, err
}

// Exec runs a statement and returns the number of rows changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	if tx.failed != nil {
		return 0, tx.failed
	}
	result, err := tx.executor.ExecContext(ctx, query, storedValues(args)...)
	if err != nil {
		tx.failed = marked(err)
		return 0, tx.failed
	}
	return result.RowsAffected()
}

// Row reads the first row of a query, or of a statement with RETURNING.
func (tx *Tx) Row(ctx context.Context, query string, args ...any) Row {
	return firstRow(ctx, tx, query, args)
}

func (tx *Tx) read(ctx context.Context, query string, args []any, use func(*sql.Rows) error) error {
	if tx.failed == nil {
		tx.failed = readRows(ctx, tx.executor, query, args, use)
	}
	return tx.failed
}

// A Rider is a write that commits together with somebody else's, or not at all.
type Rider struct {
	write     func(*Tx) error
	committed atomic.Bool
}

type riderKey struct{}

// WithRider returns a context in which write runs at the start of each transaction, until one
// of them commits.
func WithRider(ctx context.Context, write func(*Tx) error) (context.Context, *Rider) {
	rider := &Rider{write: write}
	return context.WithValue(ctx, riderKey{}, rider), rider
}

// WithoutRider is for bookkeeping that is not the change a request asked for.
func WithoutRider(ctx context.Context) context.Context {
	return context.WithValue(ctx, riderKey{}, nil)
}

// Committed reports whether a transaction has carried the rider.
func (r *Rider) Committed() bool { return r.committed.Load() }

func waitingRider(ctx context.Context) *Rider {
	if rider, ok := ctx.Value(riderKey{}).(*Rider); ok && !rider.Committed() {
		return rider
	}
	return nil
}

// Insert adds many rows to "table (columns)", several to a statement.
func (tx *Tx) Insert(ctx context.Context, into string, rows [][]any) error {
	const together = 32
	for len(rows) > 0 {
		// Whole batches and then single rows, so that there are only two statements to prepare.
		count := 1
		if len(rows) >= together {
			count = together
		}
		lists := make([]string, count)
		for i, row := range rows[:count] {
			lists[i] = "(" + Placeholders(1+i*len(row), len(row)) + ")"
		}
		if _, err := tx.Exec(ctx, "INSERT INTO "+into+" VALUES "+strings.Join(lists, ", "), slices.Concat(rows[:count]...)...); err != nil {
			return err
		}
		rows = rows[count:]
	}
	return nil
}

// Placeholders writes a list such as "$3, $4, $5".
func Placeholders(first, count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(list, ", ")
}
