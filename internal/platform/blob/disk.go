package blob

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// disk is a data folder.
type disk string

var errNoFolder = errors.New("there is no data folder to keep files in: choose one with --data or MENO_DATA")

func (d disk) path(key string) string {
	return filepath.Join(string(d), FolderName, filepath.FromSlash(key))
}

func (d disk) put(_ context.Context, key string, data []byte) error {
	if d == "" {
		return errNoFolder
	}
	return writeDurably(d.path(key), data)
}

func (d disk) get(_ context.Context, key string) ([]byte, error) {
	if d == "" {
		return nil, errNoFolder
	}
	return os.ReadFile(d.path(key))
}

func (d disk) remove(_ context.Context, key string) error {
	if d == "" {
		return errNoFolder
	}
	return os.Remove(d.path(key))
}

func (d disk) walk(ctx context.Context, folder string, visit func(string, time.Time) error) error {
	if d == "" {
		return nil // nothing can have been stored
	}
	// The separator makes it follow a folder that is a link, as to a larger disk.
	return filepath.WalkDir(d.path(folder)+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && !info.Mode().IsRegular(): // never made, or deleted meanwhile
			return ctx.Err()
		case err != nil:
			return err
		}
		name, err := filepath.Rel(d.path(""), path)
		if err != nil {
			return err
		}
		return errors.Join(visit(filepath.ToSlash(name), info.ModTime()), ctx.Err())
	})
}
