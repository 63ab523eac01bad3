// Package blob keeps files, such as photos, under keys such as photos/<id>.
//
// Write a blob before the row that names it, so that a row never lacks its file. A crash between
// the two, or a row deleted by cascade, leaves an orphan, which [Store.Sweep] removes.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// FolderName is the store's folder in the data folder.
const FolderName = "files"

// ErrNotFound means that nothing is stored under a key.
var ErrNotFound = errors.New("no such file is stored")

var errNoFolder = errors.New("there is no data folder to keep files in: choose one with --data or MENO_DATA")

// Store is a folder of blobs, open to this user alone. It is safe for concurrent use.
type Store struct {
	dataFolder string
}

// Open returns the store in a data folder. It touches nothing until it is used.
func Open(dataFolder string) *Store { return &Store{dataFolder: dataFolder} }

// Put stores data in place of whatever the key held. If it returns nil the blob is on disk,
// and no reader ever sees a part of one.
func (s *Store) Put(ctx context.Context, key string, data []byte) error {
	path, err := s.locate(ctx, key)
	if err == nil {
		err = writeDurably(path, data)
	}
	if err != nil {
		return fmt.Errorf("store a file: %w", err)
	}
	return nil
}

// Get returns a blob, or [ErrNotFound].
func (s *Store) Get(ctx context.Context, key string) (data []byte, err error) {
	path, err := s.locate(ctx, key)
	if err == nil {
		data, err = os.ReadFile(filepath.Clean(path))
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
	path, err := s.locate(ctx, key)
	if err == nil {
		err = os.Remove(path)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("delete a stored file: %w", err)
	}
	return nil
}

// Sweep deletes the blobs in a folder, such as "photos/", that isKept disowns, and what a crash
// left half written. It spares those younger than olderThan, whose rows may be on their way.
func (s *Store) Sweep(ctx context.Context, prefix string, olderThan time.Duration, isKept func(ctx context.Context, key string) (bool, error)) error {
	if s.dataFolder == "" {
		return nil // nothing can have been stored
	}
	prefix = strings.TrimSuffix(prefix, "/")
	root, err := s.locate(ctx, prefix)
	if err != nil {
		return fmt.Errorf("sweep stored files: %w", err)
	}
	cutoff := time.Now().Add(-olderThan)
	sweep := func(path string, entry fs.DirEntry) error {
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() || info.ModTime().After(cutoff) {
			return err
		}
		if !strings.HasPrefix(entry.Name(), unfinishedPrefix) {
			key := prefix + filepath.ToSlash(strings.TrimPrefix(path, root))
			if !isKey(key) {
				return nil // not Meno's
			}
			if kept, err := isKept(ctx, key); kept || err != nil {
				return err
			}
		}
		return os.Remove(path)
	}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			err = sweep(path, entry)
		}
		if err == nil || errors.Is(err, fs.ErrNotExist) { // never made, or deleted meanwhile
			return ctx.Err()
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("sweep stored files: %w", err)
	}
	return nil
}

func (s *Store) locate(ctx context.Context, key string) (path string, err error) {
	switch {
	case s.dataFolder == "":
		return "", errNoFolder
	case !isKey(key):
		return "", errKey
	}
	return filepath.Join(s.dataFolder, FolderName, filepath.FromSlash(key)), ctx.Err()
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
