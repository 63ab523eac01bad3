package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/pressly/goose/v3"
)

const versionTable = "schema_versions"

// ErrNewer means that the database holds a migration that this program does not have.
var ErrNewer = errors.New("this database was written by a newer Meno; run that version or a later one")

// schemaAccess is what migrating needs from an engine.
type schemaAccess struct {
	kind     Kind
	dialect  goose.Dialect
	pool     *sql.DB
	lock     func(context.Context) (unlock func(), err error)
	hasTable string // a query: does table $1 exist?
	columns  string // a query: each table, column and type
}

// Migrate applies the migrations that the database lacks, once, however many replicas start
// together. Each feature brings its own migrations/NNNN_name.sql, and no two share a number.
func (d *DB) Migrate(ctx context.Context, features ...fs.FS) error {
	unlock, err := d.engine.schema().lock(ctx)
	if err != nil {
		return fmt.Errorf("wait to migrate: %w", err)
	}
	defer unlock()
	provider, pending, err := d.plan(ctx, features)
	if err != nil || pending == 0 {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

// MigrateTo brings a database to just the migrations that another had, so that it can take that one's rows.
func (d *DB) MigrateTo(ctx context.Context, versions []int64, features ...fs.FS) error {
	unlock, err := d.engine.schema().lock(ctx)
	if err != nil {
		return fmt.Errorf("wait to migrate: %w", err)
	}
	defer unlock()
	provider, _, planErr := d.plan(ctx, features)
	applied, err := d.appliedVersions(ctx, d)
	if err := cmp.Or(planErr, err); err != nil {
		return err
	}
	if slices.ContainsFunc(applied, func(version int64) bool { return !slices.Contains(versions, version) }) {
		return ErrAhead
	}
	if err := checkKnown(provider, versions); err != nil {
		return err
	}
	for _, version := range slices.Sorted(slices.Values(versions)) {
		if slices.Contains(applied, version) {
			continue
		}
		if _, err := provider.ApplyVersion(ctx, version, true); err != nil {
			return fmt.Errorf("migrate the database: %w", err)
		}
	}
	return nil
}

// ErrAhead means that a database has tables of a later version than the rows that are meant for it.
var ErrAhead = errors.New("the database has been used by a later version than that, so give a new, empty one")

// Pending counts the migrations that [DB.Migrate] would apply, and changes nothing.
func (d *DB) Pending(ctx context.Context, features ...fs.FS) (int, error) {
	_, pending, err := d.plan(ctx, features)
	return pending, err
}

func (d *DB) plan(ctx context.Context, features []fs.FS) (provider *goose.Provider, pending int, err error) {
	files, err := merge(features)
	if err != nil {
		return nil, 0, err
	}
	schema := d.engine.schema()
	provider, err = goose.NewProvider(schema.dialect, schema.pool, files,
		goose.WithTableName(versionTable), goose.WithAllowOutofOrder(true), goose.WithDisableGlobalRegistry(true),
		goose.WithGoMigrations(scriptMigrations(features, schema.kind)...))
	if err != nil {
		return nil, 0, fmt.Errorf("read migrations: %w", err)
	}
	applied, err := d.appliedVersions(ctx, d)
	if err != nil {
		return nil, 0, fmt.Errorf("read the database's version: %w", err)
	}
	return provider, len(provider.ListSources()) - len(applied), checkKnown(provider, applied)
}

func checkKnown(provider *goose.Provider, versions []int64) error {
	for _, version := range versions {
		if !slices.ContainsFunc(provider.ListSources(), func(s *goose.Source) bool { return s.Version == version }) {
			return fmt.Errorf("%w (it has migration %d)", ErrNewer, version)
		}
	}
	return nil
}

func (d *DB) appliedVersions(ctx context.Context, from Reader) ([]int64, error) {
	var exists bool
	if err := from.Row(ctx, d.engine.schema().hasTable, versionTable).Scan(&exists); err != nil || !exists {
		return nil, err
	}
	return All(ctx, from, Column[int64], `SELECT DISTINCT version_id FROM `+versionTable+` WHERE version_id > 0 ORDER BY 1`)
}

// merged shows goose every feature's migrations as one folder.
type merged map[string]fs.FS

func merge(features []fs.FS) (merged, error) {
	files := merged{}
	for _, feature := range features {
		if _, ok := feature.(Scripts); ok {
			continue
		}
		entries, err := fs.ReadDir(feature, "migrations")
		if err != nil {
			return nil, fmt.Errorf("read migrations: %w", err)
		}
		for _, entry := range entries {
			if _, err := goose.NumericComponent(entry.Name()); err != nil || files[entry.Name()] != nil {
				return nil, fmt.Errorf("migration %s needs a number of its own", entry.Name())
			}
			files[entry.Name()] = feature
		}
	}
	return files, nil
}

func (m merged) Open(name string) (fs.File, error) {
	if m[name] == nil {
		return nil, fs.ErrNotExist
	}
	return m[name].Open("migrations/" + name)
}

func (m merged) Glob(pattern string) ([]string, error) {
	var names []string
	for name := range m {
		if ok, _ := path.Match(pattern, name); ok {
			names = append(names, name)
		}
	}
	return names, nil
}
