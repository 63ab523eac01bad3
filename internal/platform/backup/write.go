package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
)

// Write backs an install up while it serves. The rows are those of one instant, and every file that they name is there.
func Write(ctx context.Context, from Install, out io.Writer) (m Manifest, err error) {
	archive := zip.NewWriter(out)
	create := func(name string, method uint16) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: db.Now()})
	}
	err = hold(ctx, from.DB, func(ctx context.Context) (err error) {
		m, err = survey(ctx, from.DB, func(table string) (io.Writer, error) { return create(entryOf(table), zip.Deflate) })
		if err != nil {
			return err
		}
		return from.Files.Each(ctx, func(key string) error {
			data, err := from.Files.Get(ctx, key)
			if errors.Is(err, blob.ErrNotFound) { // its row went before the hold began
				return nil
			}
			var entry io.Writer
			if err == nil {
				entry, err = create(filesFolder+key, zip.Store) // nearly all are compressed already
			}
			if m.Files++; err == nil {
				_, err = entry.Write(data)
			}
			return err
		})
	})
	var entry io.Writer
	if err == nil {
		entry, err = create(manifestName, zip.Deflate)
	}
	if err == nil {
		err = errors.Join(json.NewEncoder(entry).Encode(m), archive.Close())
	}
	return m, err
}

// survey reads every row at one instant, and writes each table's to where open says.
func survey(ctx context.Context, database *db.DB, open func(table string) (io.Writer, error)) (m Manifest, err error) {
	err = database.Snapshot(ctx, func(s *db.Snapshot) (err error) {
		m = Manifest{Format: format, MadeAt: db.Now(), Migrations: s.Migrations}
		for _, table := range s.Tables {
			if table.Name == holdsTable {
				continue
			}
			tally, err := copyTable(ctx, s, table, open)
			if err != nil {
				return fmt.Errorf("read %s: %w", table.Name, err)
			}
			m.Tables = append(m.Tables, Table{table, tally})
		}
		m.Jobs, err = jobs.Unfinished(ctx, s)
		return err
	})
	return m, err
}

func copyTable(ctx context.Context, s *db.Snapshot, table db.Table, open func(string) (io.Writer, error)) (tally Tally, err error) {
	out, err := open(table.Name)
	if err != nil {
		return tally, err
	}
	err = s.Each(ctx, table, func(row []any) error {
		for _, slot := range row { // SQLite gives no bytes as nil, which JSON would turn into NULL
			if bytes, ok := slot.(**[]byte); ok && *bytes != nil && **bytes == nil {
				**bytes = []byte{}
			}
		}
		line, err := json.Marshal(row)
		if tally.add(line); err == nil {
			_, err = out.Write(append(line, '\n'))
		}
		return err
	})
	return tally, err
}

// Matches reads a whole database, and says where it differs from a manifest.
func Matches(ctx context.Context, database *db.DB, want Manifest) error {
	got, err := survey(ctx, database, func(string) (io.Writer, error) { return io.Discard, nil })
	if err != nil {
		return err
	}
	tallies := map[string]Tally{}
	for _, table := range got.Tables {
		tallies[table.Name] = table.Tally
	}
	for _, table := range want.Tables {
		if tally := tallies[table.Name]; tally != table.Tally {
			return fmt.Errorf("the table %s differs from its copy (%d rows against %d)", table.Name, tally.Rows, table.Rows)
		}
	}
	return nil
}
