package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	// FileName is the SQLite database's name in the data folder.
	FileName = "meno.db"
	lockName = "meno.lock"

	// secure_delete overwrites what a learner deletes instead of leaving it in free pages.
	writerOptions = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(ON)&_pragma=secure_delete(ON)"
	libraryOptions = "_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(ON)&_pragma=secure_delete(ON)"
	readerOptions  = "_pragma=query_only(ON)"
)

// sqlite is a pool of read-only connections and one writer.
type sqlite struct {
	*statements // of the readers
	*groupWriter
	folder                    string
	readers, writers, library *sql.DB
}

func openSQLite(ctx context.Context, folder string) (*sqlite, error) {
	if err := PrepareFolder(folder); err != nil {
		return nil, err
	}
	s := &sqlite{folder: folder}
	// Turning WAL on fails at once, without waiting, if another process is doing the same.
	unlock, err := s.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()

	if s.writers, err = s.openFile(FileName, writerOptions); err != nil {
		return nil, err
	}
	conn, err := s.writers.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, s.writers.Close())
	}
	if s.readers, err = s.openFile(FileName, readerOptions); err != nil {
		return nil, errors.Join(err, conn.Close(), s.writers.Close())
	}
	if s.library, err = s.openFile(FileName, libraryOptions); err != nil {
		return nil, errors.Join(err, s.readers.Close(), conn.Close(), s.writers.Close())
	}
	s.library.SetMaxOpenConns(1) // so that its writes wait their turn here, and not on the file's lock
	s.library.SetConnMaxIdleTime(time.Minute)
	size := max(4, runtime.GOMAXPROCS(0))
	s.readers.SetMaxOpenConns(size)
	s.readers.SetMaxIdleConns(size)
	s.writers.SetMaxIdleConns(0) // only migrations use a second connection
	s.statements = &statements{prepare: s.readers.PrepareContext}
	s.groupWriter = newGroupWriter(conn)
	return s, nil
}

func (s *sqlite) openFile(name, options string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(s.folder, name))
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(30000)&" + options,
	}
	return sql.Open("sqlite", address.String())
}

// createPrivate makes the file before SQLite can, which would let everyone read it. It never
// opens an existing file: closing one drops all of this process's locks on it.
func createPrivate(path string) error {
	file, err := os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// lock uses an empty database as a lock between processes that works on every system.
func (s *sqlite) lock(ctx context.Context) (unlock func(), err error) {
	file, err := s.openFile(lockName, "_txlock=exclusive&_pragma=journal_mode(OFF)")
	if err != nil {
		return nil, err
	}
	tx, err := file.BeginTx(ctx, nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("lock the data folder: %w", err), file.Close())
	}
	return func() { _, _ = tx.Rollback(), file.Close() }, nil
}

func (s *sqlite) view(ctx context.Context, fn func(executor) error) error {
	tx, err := s.readers.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return fmt.Errorf("begin a read: %w", marked(err))
	}
	v := &viewing{Tx: tx, prepared: s.statements}
	defer v.end(ctx)
	return fn(v)
}

func (s *sqlite) schema() schemaAccess {
	return schemaAccess{
		kind:     SQLite,
		dialect:  goose.DialectSQLite3,
		pool:     s.writers,
		lock:     s.lock,
		hasTable: `SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1`,
		columns:  `SELECT m.name, c.name, upper(c.type) FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.type = 'table' ORDER BY 1, 2`,
	}
}

func (s *sqlite) libraryPool() *sql.DB { return s.library }

func (s *sqlite) close() error {
	// The writer goes last, so that it folds the log back into the database file.
	return errors.Join(s.library.Close(), s.readers.Close(), s.stop(), s.writers.Close())
}
