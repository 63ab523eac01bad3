// Package backup copies a whole install, rows, waiting jobs and files, into one ZIP file and out again.
// The file is the same for both databases and both kinds of file store, so it also moves an install between them.
//
//	manifest.json      the format, the migrations, and each table's columns, count and checksum
//	tables/NAME.jsonl  a JSON array for each row; bytes are in base64
//	files/KEY          each stored file
package backup

import (
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"io/fs"
	"time"

	"meno/internal/platform/blob"
	"meno/internal/platform/db"
)

// Migrations creates this package's table.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Install is a database and its files.
type Install struct {
	DB         *db.DB
	Files      *blob.Store
	Migrations []fs.FS
	// Named are queries for the keys of the files that rows name.
	Named []string
}

const (
	format       = 1
	manifestName = "manifest.json"
	filesFolder  = "files/"
	holdsTable   = "backups"
)

func entryOf(table string) string { return "tables/" + table + ".jsonl" }

// Manifest says what a backup holds.
type Manifest struct {
	Format     int       `json:"format"`
	MadeAt     time.Time `json:"made_at"`
	Migrations []int64   `json:"migrations"`
	Tables     []Table   `json:"tables"`
	Jobs       []string  `json:"jobs"`
	Files      int       `json:"files"`
	// Missing are the files that rows name, and that were not in the store.
	Missing []string `json:"missing,omitempty"`
}

// Rows counts the rows of all the tables.
func (m Manifest) Rows() (rows int) {
	for _, table := range m.Tables {
		rows += table.Rows
	}
	return rows
}

// Table is a table, and what its rows add up to.
type Table struct {
	db.Table
	Tally
}

// Tally sums the rows' hashes, so their order does not matter.
type Tally struct {
	Rows int    `json:"rows"`
	Sum  uint64 `json:"sum,string"`
}

func (t *Tally) add(row []byte) {
	hash := sha256.Sum256(row)
	t.Rows, t.Sum = t.Rows+1, t.Sum+binary.BigEndian.Uint64(hash[:])
}
