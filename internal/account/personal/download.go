package personal

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

const readMe = `This is everything that Meno holds about you.

Each JSON file is one kind of record. Start with problems.json and messages.json, which hold
your problems and what you and the tutor wrote. Times are in UTC. Your pictures and documents are in folders.

Left out are the hashes of your password, codes and tokens, the answers to problems and
quizzes, replies that were never shown to you, and other people's ids.
`

func (d *Data) download(ctx context.Context, caller op.Caller, _ op.None) (op.Download, error) {
	return op.Download{MediaType: "application/zip", Name: "meno-data.zip", Write: func(w io.Writer) error {
		archive := zip.NewWriter(w)
		add := func(name string, data []byte) error {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: d.o.Now()})
			if err == nil {
				_, err = entry.Write(data)
			}
			return err
		}
		if err := add("README.txt", []byte(readMe)); err != nil {
			return err
		}
		for _, h := range d.o.Holdings {
			rows, err := d.rows(ctx, h, caller.ID)
			if err == nil {
				err = add(h.Table+".json", rows)
			}
			if err != nil {
				return fmt.Errorf("export %s: %w", h.Table, err)
			}
		}
		if err := d.addFiles(ctx, caller.ID, add); err != nil {
			return err
		}
		return archive.Close()
	}}, nil
}

func (d *Data) rows(ctx context.Context, h account.Holding, id string) ([]byte, error) {
	columns := strings.Fields(h.Shown)
	rows, err := db.All(ctx, d.o.DB, db.Named(columns), `SELECT `+strings.Join(columns, ", ")+` FROM `+h.Table+` WHERE `+h.Whose+` ORDER BY `+
		strings.Join(columns[:min(2, len(columns))], ", "), id)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		for column, value := range row {
			if micros, ok := value.(int64); ok && strings.HasSuffix(column, "_at") {
				row[column] = time.UnixMicro(micros).UTC()
			}
		}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(append([]map[string]any{}, rows...))
	return text.Bytes(), err
}

func (d *Data) addFiles(ctx context.Context, id string, add func(name string, data []byte) error) error {
	files, err := d.files(ctx, d.o.DB, id)
	if err != nil {
		return err
	}
	for _, f := range files {
		data, err := d.o.Blobs.Get(ctx, f.key)
		if err == nil {
			err = add(f.key+f.ending, data)
		}
		if err != nil && !errors.Is(err, blob.ErrNotFound) { // it was deleted meanwhile
			return err
		}
	}
	return nil
}
