package db

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// statements prepares each query once, because SQLite takes longer to parse a small query than
// to run it. Queries are constants, so the cache stays small. pgx has a cache of its own.
type statements struct {
	prepare func(ctx context.Context, query string) (*sql.Stmt, error)
	cache   sync.Map // query → *sql.Stmt
}

func (s *statements) get(ctx context.Context, query string) (*sql.Stmt, error) {
	if cached, ok := s.cache.Load(query); ok {
		return cached.(*sql.Stmt), nil
	}
	stmt, err := s.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	if cached, raced := s.cache.LoadOrStore(query, stmt); raced {
		return cached.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

func (s *statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt, err := s.get(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}

func (s *statements) closeAll() (err error) {
	for _, stmt := range s.cache.Range {
		err = errors.Join(err, stmt.(*sql.Stmt).Close())
	}
	s.cache.Clear()
	return err
}

// viewing is a transaction on the readers that uses their statements. Preparing one takes a second connection,
// for which every reader might be waiting, so a new query is prepared only at the end.
type viewing struct {
	*sql.Tx
	prepared *statements
	fresh    []string
}

func (v *viewing) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if cached, ok := v.prepared.cache.Load(query); ok {
		return v.StmtContext(ctx, cached.(*sql.Stmt)).QueryContext(ctx, args...)
	}
	v.fresh = append(v.fresh, query)
	return v.Tx.QueryContext(ctx, query, args...)
}

func (v *viewing) end(ctx context.Context) {
	_ = v.Rollback()
	for _, query := range v.fresh {
		_, _ = v.prepared.get(ctx, query) // or else the next time
	}
}

// uninterrupted runs statements to their end. Interrupting one would roll back the whole
// transaction, with the other callers' writes in it.
type uninterrupted struct{ *statements }

func (u uninterrupted) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return u.statements.QueryContext(context.WithoutCancel(ctx), query, args...)
}

func (u uninterrupted) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx = context.WithoutCancel(ctx)
	stmt, err := u.get(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}
