package blob_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"meno/internal/platform/blob"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents lists the files under a folder, and checks that everything there is private.
func contents(t *testing.T, folder string) (names []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		if name != "." && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
		if !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	}))
	return names
}

func keepNone(context.Context, string) (bool, error) { return false, nil }

func TestPutGetDelete(t *testing.T) {
	ctx, folder := t.Context(), filepath.Join(t.TempDir(), "data")
	store := blob.Open(folder)
	must(t, store.Delete(ctx, "photos/a"))
	must(t, store.Sweep(ctx, "photos/", 0, keepNone))
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder was made before anything was stored: %v", err)
	}
	must(t, store.Put(ctx, "photos/a", []byte("first")))
	must(t, store.Put(ctx, "photos/a", []byte("second")))
	if data, err := blob.Open(folder).Get(ctx, "photos/a"); string(data) != "second" {
		t.Errorf("got %q, %v", data, err)
	}
	if got := contents(t, folder); !slices.Equal(got, []string{"files/photos/a"}) {
		t.Errorf("the folder holds %q", got)
	}
	must(t, store.Delete(ctx, "photos/a"))
	if _, err := store.Get(ctx, "photos/a"); !errors.Is(err, blob.ErrNotFound) {
		t.Errorf("after deleting: %v", err)
	}
}

func TestWhatCannotBeStoredLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	store := blob.Open(filepath.Join(folder, "data"))
	must(t, store.Put(t.Context(), "photos/a", nil))
	for _, key := range []string{"", "/a", "a/", "../meno.db", "a/../b", `a\b`, ".a", "a.", "A", "a b", "a\x00b", strings.Repeat("a", 201), "photos"} {
		if store.Put(t.Context(), key, []byte("x")) == nil {
			t.Errorf("stored under %q", key)
		}
	}
	if err := blob.Open("").Put(t.Context(), "photos/a", nil); err == nil || !strings.Contains(err.Error(), "MENO_DATA") {
		t.Errorf("with no data folder: %v", err)
	}
	if got := contents(t, folder); !slices.Equal(got, []string{"data/files/photos/a"}) {
		t.Errorf("the folder holds %q", got)
	}
}

func wantWholeBlobs(t *testing.T, store *blob.Store) {
	const size = 1 << 17
	var writers sync.WaitGroup
	for letter := range byte(8) {
		writers.Go(func() {
			putErr := store.Put(t.Context(), "photos/a", bytes.Repeat([]byte{letter}, size))
			if data, err := store.Get(t.Context(), "photos/a"); putErr != nil || len(data) != size || bytes.Count(data, data[:1]) != size {
				t.Errorf("read %d bytes: %v, %v", len(data), putErr, err)
			}
		})
	}
	writers.Wait()
}

func TestSweepRemovesOnlyOldOrphans(t *testing.T) {
	ctx, folder := t.Context(), t.TempDir()
	store, files := blob.Open(folder), filepath.Join(folder, blob.FolderName)
	for _, key := range []string{"photos/kept", "photos/orphan", "photos/deep/orphan", "photos-old/other"} {
		must(t, store.Put(ctx, key, nil))
	}
	must(t, os.WriteFile(filepath.Join(files, "photos", ".unfinished-1"), nil, 0o600))
	must(t, os.WriteFile(filepath.Join(files, "photos", "Read Me"), nil, 0o600))
	for _, name := range contents(t, files) {
		must(t, os.Chtimes(filepath.Join(files, name), time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	must(t, store.Put(ctx, "photos/young", nil))

	down := errors.New("the database is down")
	err := store.Sweep(ctx, "photos/", time.Hour, func(context.Context, string) (bool, error) { return false, down })
	if _, lost := store.Get(ctx, "photos/deep/orphan"); !errors.Is(err, down) || lost != nil {
		t.Errorf("with no answer: %v, and then %v", err, lost)
	}
	must(t, store.Sweep(ctx, "photos/", time.Hour, func(_ context.Context, key string) (bool, error) { return key == "photos/kept", nil }))
	if got, want := contents(t, files), []string{"photos/Read Me", "photos/kept", "photos/young", "photos-old/other"}; !slices.Equal(got, want) {
		t.Errorf("left %q, want %q", got, want)
	}
}
