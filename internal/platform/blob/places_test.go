package blob_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"meno/internal/platform/blob"
	"meno/internal/platform/outage"
	"meno/internal/platform/s3"
	"meno/internal/platform/s3/s3test"
)

func inBucket(t *testing.T, server *s3test.Server, prefix string) *blob.Store {
	t.Helper()
	folder, err := s3.New(server.Config, s3.Place{Bucket: s3test.Bucket, Prefix: prefix})
	must(t, err)
	return blob.In(folder)
}

func TestAFolderAndABucketKeepTheSamePromises(t *testing.T) {
	run := func(t *testing.T, empty func() *blob.Store) {
		t.Run("put, get and delete", func(t *testing.T) { wantKept(t, empty()) })
		t.Run("a reader sees one whole blob", func(t *testing.T) { wantWholeBlobs(t, empty()) })
		t.Run("sweeping", func(t *testing.T) { wantSwept(t, empty()) })
	}
	t.Run("folder", func(t *testing.T) { run(t, func() *blob.Store { return blob.Open(t.TempDir()) }) })
	t.Run("link to a folder", func(t *testing.T) {
		run(t, func() *blob.Store {
			data := t.TempDir()
			must(t, os.Symlink(t.TempDir(), filepath.Join(data, blob.FolderName)))
			return blob.Open(data)
		})
	})
	t.Run("bucket", func(t *testing.T) {
		server, prefix := s3test.Start(t), ""
		run(t, func() *blob.Store {
			prefix += "x" // each is the start of the next one's name
			return inBucket(t, server, prefix+"/")
		})
	})
}

func wantKeys(t *testing.T, store *blob.Store, want ...string) {
	t.Helper()
	var keys []string
	must(t, store.Each(t.Context(), func(key string) error {
		keys = append(keys, key)
		return nil
	}))
	if slices.Sort(keys); !slices.Equal(keys, want) {
		t.Errorf("the store holds %q, want %q", keys, want)
	}
}

func wantKept(t *testing.T, store *blob.Store) {
	ctx := t.Context()
	must(t, store.Delete(ctx, "photos/a"))
	for _, text := range []string{"first", "", "third"} {
		must(t, store.Put(ctx, "photos/a", []byte(text)))
		if data, err := store.Get(ctx, "photos/a"); err != nil || string(data) != text {
			t.Errorf("stored %q, and got %q, %v", text, data, err)
		}
	}
	if store.Put(ctx, "../a", nil) == nil {
		t.Error("stored outside the store")
	}
	wantKeys(t, store, "photos/a")
	must(t, store.Delete(ctx, "photos/a"))
	if _, err := store.Get(ctx, "photos/a"); !errors.Is(err, blob.ErrNotFound) {
		t.Errorf("after deleting: %v", err)
	}
}

func wantSwept(t *testing.T, store *blob.Store) {
	all := []string{"photos-old/other", "photos/deep/orphan", "photos/kept", "photos/orphan"}
	for _, key := range all {
		must(t, store.Put(t.Context(), key, []byte("x")))
	}
	must(t, store.Sweep(t.Context(), "photos/", time.Hour, keepNone))
	wantKeys(t, store, all...)
	must(t, store.Sweep(t.Context(), "photos/", -time.Hour, func(_ context.Context, key string) (bool, error) { return key == "photos/kept", nil }))
	wantKeys(t, store, "photos-old/other", "photos/kept")
}

func TestABucketThatRefusesIsAnOutageAndNotAMissingFile(t *testing.T) {
	ctx, server := t.Context(), s3test.Start(t)
	store := inBucket(t, server, "")
	must(t, store.Put(ctx, "photos/a", []byte("x")))
	server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusForbidden)
		return true
	})
	_, getErr := store.Get(ctx, "photos/a")
	for what, err := range map[string]error{
		"get": getErr, "put": store.Put(ctx, "photos/b", nil), "delete": store.Delete(ctx, "photos/a"), "sweep": store.Sweep(ctx, "photos/", 0, keepNone),
	} {
		if outage.Of(err) != outage.Files {
			t.Errorf("%s: %v", what, err)
		}
	}
}
