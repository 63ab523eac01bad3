package db

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func openWithTable(t *testing.T, folder string) *DB {
	t.Helper()
	d, err := Open(t.Context(), folder, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Close() })
	if _, err := d.Exec(t.Context(), `CREATE TABLE notes (text TEXT)`); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSQLiteIsDurable(t *testing.T) {
	d := openWithTable(t, t.TempDir())
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2"} {
		var got string
		err := d.Write(t.Context(), func(tx *Tx) error { return tx.Row(t.Context(), "PRAGMA "+pragma).Scan(&got) })
		if err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", pragma, got, err, want)
		}
	}
}

func TestTheDataFolderIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	folder := filepath.Join(t.TempDir(), "odd ?#% name")
	openWithTable(t, folder)
	for _, name := range []string{".", FileName, FileName + "-wal"} {
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestWaitingWritesShareACommit(t *testing.T) {
	d := openWithTable(t, t.TempDir())
	w := d.engine.(*sqlite).groupWriter
	const writers = 5
	groups := map[*group]bool{}
	var wg sync.WaitGroup
	w.turn.Lock()
	for range writers {
		wg.Go(func() {
			if err := d.Write(t.Context(), func(*Tx) error { groups[w.open] = true; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	for w.waiting.Load() < writers {
		runtime.Gosched()
	}
	w.turn.Unlock()
	wg.Wait()
	if len(groups) != 1 {
		t.Errorf("%d writes took %d commits", writers, len(groups))
	}
}

func TestWritingResumesAfterTheDiskWasFull(t *testing.T) {
	d := openWithTable(t, t.TempDir())
	for _, step := range []struct {
		pages int
		fails bool
	}{{4, true}, {1000, false}} {
		if _, err := d.Exec(t.Context(), fmt.Sprintf(`PRAGMA max_page_count = %d`, step.pages)); err != nil {
			t.Fatal(err)
		}
		_, err := d.Exec(t.Context(), `INSERT INTO notes VALUES ($1)`, strings.Repeat("x", 100_000))
		if (err != nil) != step.fails {
			t.Errorf("with room for %d pages: %v", step.pages, err)
		}
	}
}
