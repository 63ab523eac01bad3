package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
)

// Write backs an install up while it serves. The rows are those of one instant, and every file that they name is there,
// or else is listed as missing.
func Write(ctx context.Context, from Install, out io.Writer) (m Manifest, err error) {
	archive := zip.NewWriter(out)
	err = hold(ctx, from.DB, func(ctx context.Context) error {
		var named []string
		err := from.DB.Snapshot(ctx, func(s *db.Snapshot) (err error) {
			m, err = survey(ctx, s, func(table string) (io.Writer, error) { return create(archive, entryOf(table), zip.Deflate) })
			for i := 0; i < len(from.Named) && err == nil; i++ {
				var keys []string
				keys, err = db.All(ctx, s, db.Column[string], from.Named[i])
				named = append(named, keys...)
			}
			return err
		})
		if err == nil {
			m.Files, m.Missing, err = copyFiles(ctx, from.Files, named, archive)
		}
		return err
	})
	var entry io.Writer
	if err == nil {
		entry, err = create(archive, manifestName, zip.Deflate)
	}
	if err == nil {
		err = errors.Join(json.NewEncoder(entry).Encode(m), archive.Close())
	}
	return m, err
}

func create(archive *zip.Writer, name string, method uint16) (io.Writer, error) {
	return archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: db.Now()})
}

// copyFiles copies all that the store lists, and asks it for each named file too.
func copyFiles(ctx context.Context, files *blob.Store, named []string, archive *zip.Writer) (copied int, missing []string, err error) {
	isNamed := map[string]bool{}
	err = files.Each(ctx, func(key string) error {
		isNamed[key] = false
		return nil
	})
	if err != nil {
		return 0, nil, err
	}
	for _, key := range named {
		isNamed[key] = true
	}
	for _, key := range slices.Sorted(maps.Keys(isNamed)) {
		data, err := files.Get(ctx, key)
		if errors.Is(err, blob.ErrNotFound) {
			if isNamed[key] { // otherwise its row went before the hold began
				missing = append(missing, key)
			}
			continue
		}
		var entry io.Writer
		if err == nil {
			entry, err = create(archive, filesFolder+key, zip.Store) // nearly all are compressed already
		}
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return 0, nil, err
		}
		copied++
	}
	return copied, missing, nil
}

// survey reads every row, and writes each table's to where open says.
func survey(ctx context.Context, s *db.Snapshot, open func(table string) (io.Writer, error)) (m Manifest, err error) {
	m = Manifest{Format: format, MadeAt: db.Now(), Migrations: s.Migrations}
	for _, table := range s.Tables {
		if table.Name == holdsTable {
			continue
		}
		tally, err := copyTable(ctx, s, table, open)
		if err != nil {
			return m, fmt.Errorf("read %s: %w", table.Name, err)
		}
		m.Tables = append(m.Tables, Table{table, tally})
	}
	m.Jobs, err = jobs.Unfinished(ctx, s)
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
	var got Manifest
	err := database.Snapshot(ctx, func(s *db.Snapshot) (err error) {
		got, err = survey(ctx, s, func(string) (io.Writer, error) { return io.Discard, nil })
		return err
	})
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
