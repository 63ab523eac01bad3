package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	postgresConnections = 16
	connectTimeout      = 5 * time.Second
	transactionTimeout  = 30 * time.Second
)

type postgres struct {
	*sql.DB
	config *pgx.ConnConfig
}

func openPostgres(ctx context.Context, url string) (postgres, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// pgx's error quotes the address, and cannot always find the password in a broken one.
		return postgres{}, errors.New("the address is not of the form postgres://user:password@host:5432/database")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	if err := pool.PingContext(ctx); err != nil {
		return postgres{}, errors.Join(err, pool.Close())
	}
	return postgres{pool, config}, nil
}

func (p postgres) transact(ctx context.Context, fn func(executor) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A caller that leaves during the commit must not leave its outcome unknown.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), transactionTimeout)
	defer cancel()
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin: %w", marked(err))
	}
	defer func() { _ = tx.Rollback() }()
	if err := fn(tx); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("commit: %w", marked(err))
	}
	return nil
}

func (p postgres) view(ctx context.Context, fn func(executor) error) error {
	tx, err := p.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return fmt.Errorf("begin a read: %w", marked(err))
	}
	defer func() { _ = tx.Rollback() }()
	return fn(tx)
}

// execAlone lets a statement commit by itself, in one round trip and not three.
func (p postgres) execAlone(ctx context.Context, query string, args []any) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), transactionTimeout)
	defer cancel()
	return (&Tx{executor: p.DB}).Exec(ctx, query, args...)
}

// lock holds an advisory lock on this schema until its transaction ends.
func (p postgres) lock(ctx context.Context) (unlock func(), err error) {
	tx, err := p.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('meno'), hashtext(current_schema()))`); err != nil {
		return nil, errors.Join(err, tx.Rollback())
	}
	return func() { _ = tx.Rollback() }, nil
}

func (p postgres) schema() schemaAccess {
	return schemaAccess{
		kind:     PostgreSQL,
		dialect:  goose.DialectPostgres,
		pool:     p.DB,
		lock:     p.lock,
		hasTable: `SELECT count(*) > 0 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1`,
		columns: `SELECT table_name::text, column_name::text, upper(data_type) FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
			WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' ORDER BY table_name, column_name`,
	}
}

func (p postgres) libraryPool() *sql.DB { return p.DB }

func (p postgres) close() error { return p.Close() }
