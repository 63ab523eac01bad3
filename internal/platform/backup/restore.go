package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
)

// Restore fills an install from a backup of this version or an earlier one, reads it all back, and brings it up to date.
// Whatever rows it had are replaced, all at once or not at all. The manifest lists the files that are still missing.
func Restore(ctx context.Context, archive *zip.Reader, to Install) (m Manifest, err error) {
	manifest, err := fs.ReadFile(archive, manifestName)
	if err != nil || json.Unmarshal(manifest, &m) != nil || m.Format == 0 {
		return m, errors.New("that is not a backup from meno backup, or it is damaged")
	}
	if m.Format > format {
		return m, errors.New("that backup was made by a newer Meno; run that version or a later one")
	}
	if err := to.DB.MigrateTo(ctx, m.Migrations, to.Migrations...); err != nil {
		return m, fmt.Errorf("make the backup's tables: %w", err)
	}
	if err := restoreFiles(ctx, archive, to, m.Files); err != nil {
		return m, err
	}
	m.Missing = slices.DeleteFunc(m.Missing, func(key string) bool { // they may have been in this store all along
		_, err := to.Files.Get(ctx, key)
		return err == nil
	})
	err = to.DB.Replace(ctx, func(tx *db.Tx, tables []db.Table) error {
		for _, table := range m.Tables {
			if err := restoreTable(ctx, archive, tx, table, tables); err != nil {
				return fmt.Errorf("restore %s: %w", table.Name, err)
			}
		}
		return jobs.Requeue(ctx, tx, m.Jobs)
	})
	if err == nil {
		err = Matches(ctx, to.DB, m)
	}
	if err == nil {
		err = to.DB.Migrate(ctx, to.Migrations...)
	}
	return m, err
}

func restoreFiles(ctx context.Context, archive *zip.Reader, to Install, want int) error {
	for _, entry := range archive.File {
		key, isFile := strings.CutPrefix(entry.Name, filesFolder)
		if !isFile || entry.FileInfo().IsDir() {
			continue
		}
		var stored []byte
		data, err := fs.ReadFile(archive, entry.Name) // which checks its checksum
		if err == nil {
			err = to.Files.Put(ctx, key, data)
		}
		if err == nil {
			stored, err = to.Files.Get(ctx, key)
		}
		if want--; err == nil && !bytes.Equal(stored, data) {
			err = errors.New("it came back changed")
		}
		if err != nil {
			return fmt.Errorf("restore the file %s: %w", key, err)
		}
	}
	if want > 0 {
		return fmt.Errorf("the backup lacks %d of its files", want)
	}
	return nil
}

var errDamaged = errors.New("its rows are not the ones that were backed up")

func restoreTable(ctx context.Context, archive *zip.Reader, tx *db.Tx, table Table, tables []db.Table) error {
	const together = 256
	// The names go into SQL, so they must be the database's own.
	if !slices.ContainsFunc(tables, func(own db.Table) bool {
		return own.Name == table.Name && !slices.ContainsFunc(table.Columns, func(c db.Field) bool { return !slices.Contains(own.Columns, c) })
	}) {
		return errors.New("this Meno has no such table")
	}
	entry, err := archive.Open(entryOf(table.Name))
	if err != nil {
		return err
	}
	defer func() { _ = entry.Close() }()
	var tally Tally
	var rows [][]any
	for lines := json.NewDecoder(entry); ; {
		var line json.RawMessage
		err := lines.Decode(&line)
		if err == nil {
			var row []any
			row, err = readRow(table.Table, line)
			rows = append(rows, row)
			tally.add(line)
		}
		ended := errors.Is(err, io.EOF)
		if ended || err == nil && len(rows) == together {
			err, rows = tx.Insert(ctx, `"`+table.Name+`" (`+table.List()+`)`, rows), nil
		}
		switch {
		case err != nil:
			return err
		case ended && tally != table.Tally:
			return errDamaged
		case ended:
			return nil
		}
	}
}

func readRow(table db.Table, line []byte) ([]any, error) {
	var cells []json.RawMessage
	if json.Unmarshal(line, &cells) != nil || len(cells) != len(table.Columns) {
		return nil, errDamaged
	}
	row := table.Slots()
	for i, slot := range row {
		if json.Unmarshal(cells[i], slot) != nil {
			return nil, errDamaged
		}
		row[i] = nil
		if value := reflect.ValueOf(slot).Elem(); !value.IsNil() {
			row[i] = value.Elem().Interface()
		}
	}
	return row, nil
}
