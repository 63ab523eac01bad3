package db

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// Table is one of Meno's own tables. Its columns are in the order of their names, which is the same on both databases.
type Table struct {
	Name    string  `json:"name"`
	Columns []Field `json:"columns"`
}

// Field is a column, and its type as a migration writes it.
type Field struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// List is the table's columns, for a statement.
func (t Table) List() string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = `"` + column.Name + `"`
	}
	return strings.Join(names, ", ")
}

// Slots makes somewhere to put a row: for each column, a pointer to a pointer of its type, which is nil for NULL.
func (t Table) Slots() []any {
	slots := make([]any, len(t.Columns))
	for i, column := range t.Columns {
		switch column.Type {
		case "BIGINT", "INTEGER":
			slots[i] = new(*int64)
		case "BOOLEAN":
			slots[i] = new(*bool)
		case "DOUBLE PRECISION":
			slots[i] = new(*float64)
		case "BYTEA":
			slots[i] = new(*[]byte)
		default:
			slots[i] = new(*string)
		}
	}
	return slots
}

// Snapshot is the whole database at one instant, which later writes neither change nor wait for.
type Snapshot struct {
	Reader
	Kind       Kind
	Migrations []int64
	Tables     []Table
}

// Snapshot holds one for as long as use runs.
func (d *DB) Snapshot(ctx context.Context, use func(*Snapshot) error) error {
	return d.Read(ctx, func(from Reader) (err error) {
		s := &Snapshot{Reader: from, Kind: d.engine.schema().kind}
		var tablesErr error
		s.Migrations, err = d.appliedVersions(ctx, s)
		if s.Tables, tablesErr = d.tables(ctx, s); err != nil || tablesErr != nil {
			return fmt.Errorf("read the database's tables: %w", cmp.Or(err, tablesErr))
		}
		return use(s)
	})
}

// tables leaves out those of the libraries, whose shape differs between the databases.
func (d *DB) tables(ctx context.Context, from Reader) (tables []Table, err error) {
	_, err = All(ctx, from, func(row Row) (table string, err error) {
		var column Field
		if err := row.Scan(&table, &column.Name, &column.Type); err != nil || table == versionTable || strings.HasPrefix(table, "river_") || strings.HasPrefix(table, "sqlite_") {
			return table, err
		}
		if len(tables) == 0 || tables[len(tables)-1].Name != table {
			tables = append(tables, Table{Name: table})
		}
		tables[len(tables)-1].Columns = append(tables[len(tables)-1].Columns, column)
		return table, nil
	}, d.engine.schema().columns)
	return tables, err
}

// Each visits a table's rows one at a time, in [Table.Slots].
func (s *Snapshot) Each(ctx context.Context, table Table, visit func(row []any) error) error {
	return s.read(ctx, `SELECT `+table.List()+` FROM "`+table.Name+`"`, nil, func(rows *sql.Rows) error {
		for rows.Next() {
			slots := table.Slots()
			if err := rows.Scan(slots...); err != nil {
				return err
			}
			if err := visit(slots); err != nil {
				return err
			}
		}
		return nil
	})
}

// Replace empties the tables and has fill put rows in them, in any order, in one transaction of any length.
// The foreign keys are checked at its end.
func (d *DB) Replace(ctx context.Context, fill func(tx *Tx, tables []Table) error) error {
	schema := d.engine.schema()
	whole, err := schema.pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin: %w", err)
	}
	defer func() { _ = whole.Rollback() }()
	tx := &Tx{executor: whole}
	tables, _ := d.tables(ctx, tx) // a Tx keeps its first failure
	before, after := []string{`PRAGMA defer_foreign_keys = ON`}, []string(nil)
	if schema.kind == PostgreSQL { // whose keys cannot be put off, but can be made again
		const keys = ` FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`
		before, _ = All(ctx, tx, Column[string], `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname)`+keys)
		after, _ = All(ctx, tx, Column[string], `SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))`+keys)
	}
	for _, table := range tables {
		before = append(before, `DELETE FROM "`+table.Name+`"`)
	}
	for _, statement := range before {
		_, _ = tx.Exec(ctx, statement)
	}
	if err := cmp.Or(tx.failed, fill(tx, tables)); err != nil {
		return err
	}
	for _, statement := range after {
		_, _ = tx.Exec(ctx, statement)
	}
	if tx.failed != nil {
		return tx.failed
	}
	return whole.Commit()
}
