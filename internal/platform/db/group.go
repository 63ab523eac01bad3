package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"meno/internal/platform/outage"
)

// maxGroup bounds how long the first write of a group waits for the others.
const maxGroup = 64

// groupWriter lets writes that are waiting anyway share one commit, and so one flush to disk.
// Each after the first takes its turn inside a savepoint, and whoever finds nobody waiting commits for all.
// A write that is alone therefore commits at once.
type groupWriter struct {
	waiting atomic.Int64

	turn sync.Mutex // guards the rest
	conn *sql.Conn
	sql  uninterrupted
	open *group
}

// group is the writes in one SQLite transaction.
type group struct {
	size int
	err  error // why it was not committed; read after done
	done chan struct{}
}

func newGroupWriter(conn *sql.Conn) *groupWriter {
	return &groupWriter{conn: conn, sql: uninterrupted{&statements{prepare: conn.PrepareContext}}}
}

func (w *groupWriter) transact(ctx context.Context, fn func(executor) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	g, err := w.takeTurn(ctx, fn)
	// A failed write waits too, so that its caller can read whatever it collided with.
	<-g.done
	if g.err != nil {
		return errors.Join(err, fmt.Errorf("commit: %w", marked(g.err)))
	}
	return err
}

func (w *groupWriter) takeTurn(ctx context.Context, fn func(executor) error) (*group, error) {
	w.waiting.Add(1)
	w.turn.Lock()
	defer w.turn.Unlock()
	w.waiting.Add(-1)

	if w.open == nil {
		w.open = &group{done: make(chan struct{})}
		w.control(ctx, `BEGIN IMMEDIATE`)
	}
	g := w.open
	g.size++
	keep := false
	defer func() { w.endTurn(ctx, keep) }() // deferred, so that a panic in fn harms no other write

	if g.size > 1 { // a savepoint copies each page that is changed, and the first has nobody's work to protect
		w.control(ctx, `SAVEPOINT turn`)
	}
	if g.err != nil {
		return g, nil
	}
	err := fn(w.sql)
	if keep = err == nil; outage.Of(err) == outage.Disk {
		g.err = err // SQLite may have undone the whole group, whose other writes should be told why
	}
	return g, err
}

func (w *groupWriter) endTurn(ctx context.Context, keep bool) {
	g := w.open
	switch {
	case g.size > 1:
		if !keep {
			w.control(ctx, `ROLLBACK TO turn`)
		}
		w.control(ctx, `RELEASE turn`)
	case !keep:
		w.control(ctx, `ROLLBACK`)
		w.control(ctx, `BEGIN IMMEDIATE`)
	}
	if g.err == nil && g.size < maxGroup && w.waiting.Load() > 0 {
		return
	}
	w.control(ctx, `COMMIT`)
	if g.err != nil {
		_, _ = w.sql.ExecContext(ctx, `ROLLBACK`) // fails only if SQLite has rolled back already
	}
	w.open = nil
	close(g.done)
}

// control runs a statement on which the whole group depends.
func (w *groupWriter) control(ctx context.Context, statement string) {
	if w.open.err == nil {
		_, w.open.err = w.sql.ExecContext(ctx, statement)
	}
}

func (w *groupWriter) stop() error {
	w.turn.Lock()
	defer w.turn.Unlock()
	return errors.Join(w.sql.closeAll(), w.conn.Close())
}
