package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// channelName keeps installs that share a PostgreSQL database from hearing each other.
const channelName = `'meno_' || md5(current_schema())`

// Shared reports whether the database can carry word between replicas.
func (d *DB) Shared() bool { return d.engine.schema().kind == PostgreSQL }

// Notify sends some text, of under 8,000 bytes, to every replica that is listening, this one too.
func (d *DB) Notify(ctx context.Context, text string) error {
	_, err := d.engine.libraryPool().ExecContext(ctx, `SELECT pg_notify(`+channelName+`, $1)`, text)
	return err
}

// Listen hands on what is sent until ctx ends or its connection fails. It first hands on "", once nothing can be missed.
func (d *DB) Listen(ctx context.Context, hear func(text string)) error {
	p, ok := d.engine.(postgres)
	if !ok {
		return errors.New("only PostgreSQL can be listened to")
	}
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()
	var channel string
	if err := conn.QueryRow(ctx, `SELECT `+channelName).Scan(&channel); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, `LISTEN `+channel); err != nil {
		return err
	}
	for hear(""); ; {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		hear(notice.Payload)
	}
}
