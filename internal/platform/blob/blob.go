// Package blob keeps files, such as photos, under keys such as photos/<id>, in a folder or an S3 bucket.
//
// Write a blob before the row that names it, and delete it after, so that a row never lacks its file. A crash between
// the two, or a row deleted by cascade, leaves an orphan, which [Store.Sweep] removes.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"meno/internal/platform/s3"
)

// FolderName is the store's folder in the data folder.
const FolderName = "files"

// ErrNotFound means that nothing is stored under a key.
var ErrNotFound = errors.New("no such file is stored")

// Store is safe for concurrent use.
type Store struct {
	place place
	// Held, if set, reports whether a backup is under way. Nothing is deleted meanwhile: it is left for a sweep.
	Held func(ctx context.Context) (bool, error)
}

// place is where the blobs are. One that is missing gives [fs.ErrNotExist].
type place interface {
	put(ctx context.Context, key string, data []byte) error
	get(ctx context.Context, key string) ([]byte, error)
	remove(ctx context.Context, key string) error
	// walk visits whatever is in a folder, or with "" everything, blob or not.
	walk(ctx context.Context, folder string, visit func(name string, stored time.Time) error) error
}

// Open returns the store in a data folder, which is open to this user alone. It touches nothing until it is used.
func Open(dataFolder string) *Store { return &Store{place: disk(dataFolder)} }

// In returns the store in a bucket.
func In(folder *s3.Folder) *Store { return &Store{place: bucket{folder}} }

// Put stores data in place of whatever the key held. If it returns nil the blob is safe,
// and no reader ever sees a part of one.
func (s *Store) Put(ctx context.Context, key string, data []byte) error {
	err := check(ctx, key)
	if err == nil {
		err = s.place.put(ctx, key, data)
	}
	if err != nil {
		return fmt.Errorf("store a file: %w", err)
	}
	return nil
}

// Get returns a blob, or [ErrNotFound].
func (s *Store) Get(ctx context.Context, key string) (data []byte, err error) {
	if err = check(ctx, key); err == nil {
		data, err = s.place.get(ctx, key)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("read a stored file: %w", err)
	}
	return data, nil
}

// Delete removes a blob, if there is one.
func (s *Store) Delete(ctx context.Context, key string) error {
	err := check(ctx, key)
	if err == nil {
		err = s.remove(ctx, key)
	}
	if err != nil {
		return fmt.Errorf("delete a stored file: %w", err)
	}
	return nil
}

// remove is called after the row has gone. So a backup either holds the store by now, or has yet to read the rows.
func (s *Store) remove(ctx context.Context, key string) error {
	if s.Held != nil {
		if held, err := s.Held(ctx); held || err != nil {
			return err
		}
	}
	if err := s.place.remove(ctx, key); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Each visits the key of every blob.
func (s *Store) Each(ctx context.Context, visit func(key string) error) error {
	return s.place.walk(ctx, "", func(name string, _ time.Time) error {
		if !isKey(name) {
			return nil
		}
		return visit(name)
	})
}

// Sweep deletes the blobs in a folder, such as "photos/", that isKept disowns, and what a crash
// left half written. It spares those younger than olderThan, whose rows may be on their way.
func (s *Store) Sweep(ctx context.Context, prefix string, olderThan time.Duration, isKept func(ctx context.Context, key string) (bool, error)) error {
	cutoff, folder := time.Now().Add(-olderThan), strings.TrimSuffix(prefix, "/")
	err := check(ctx, folder)
	if err == nil {
		err = s.place.walk(ctx, folder, func(name string, stored time.Time) error {
			switch {
			case stored.After(cutoff):
				return nil
			case strings.HasPrefix(path.Base(name), unfinishedPrefix):
			case !isKey(name):
				return nil // not Meno's
			default:
				if kept, err := isKept(ctx, name); kept || err != nil {
					return err
				}
			}
			return s.remove(ctx, name)
		})
	}
	if err != nil {
		return fmt.Errorf("sweep stored files: %w", err)
	}
	return nil
}

func check(ctx context.Context, key string) error {
	if !isKey(key) {
		return errKey
	}
	return ctx.Err()
}

const maxKeyBytes = 200

// Keys are in lower case because some file systems cannot tell the cases apart.
var errKey = errors.New("a key is short names of a-z, 0-9, “-”, “_” and inner dots, joined by “/”")

func isKey(key string) bool {
	for name := range strings.SplitSeq(key, "/") {
		if name == "" || strings.Trim(name, ".") != name || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
			return false
		}
	}
	return len(key) <= maxKeyBytes && filepath.IsLocal(key)
}
