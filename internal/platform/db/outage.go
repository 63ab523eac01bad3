package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	sqlitedriver "modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"meno/internal/platform/outage"
)

// marked tells an outage among the errors that come straight from a driver.
func marked(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if failed, ok := errors.AsType[*sqlitedriver.Error](err); ok {
		// A disk that fills in mid-write, or a quota, shows as an error of writing.
		if slices.Contains([]int{sqlitecodes.SQLITE_FULL, sqlitecodes.SQLITE_IOERR_WRITE, sqlitecodes.SQLITE_IOERR_SHMSIZE}, failed.Code()) {
			return outage.Mark(outage.Disk, err)
		}
		return err
	}
	_, unconnected := errors.AsType[*pgconn.ConnectError](err)
	_, cut := errors.AsType[*net.OpError](err)
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	switch { // https://www.postgresql.org/docs/current/errcodes-appendix.html
	case refused && refusal.Code == "53100":
		return outage.Mark(outage.Disk, err)
	case refused && refusal.Code == "40P01": // undone, to end a deadlock
		return outage.Mark(outage.Clash, err)
	case unconnected, cut, errors.Is(err, driver.ErrBadConn), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, pgconn.ErrConnClosed),
		refused && (strings.HasPrefix(refusal.Code, "08") || strings.HasPrefix(refusal.Code, "57P") || refusal.Code == "25006"):
		return outage.Mark(outage.Database, err)
	}
	return err
}
