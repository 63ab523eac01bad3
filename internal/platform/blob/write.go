package blob

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// unfinishedPrefix starts the name of a file that is being written. No key can start so.
const unfinishedPrefix = ".unfinished-"

// writeDurably writes beside path and then renames, flushing each step before the next.
func writeDurably(path string, data []byte) error {
	folder := filepath.Dir(path)
	if err := makeFolder(folder); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, unfinishedPrefix) // readable by this user alone
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return syncFolder(folder)
}

// makeFolder is os.MkdirAll with each new folder's name flushed to disk.
func makeFolder(folder string) error {
	parent := filepath.Dir(folder)
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || parent == folder {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(parent)
}

func syncFolder(folder string) error {
	if runtime.GOOS == "windows" {
		return nil // which cannot flush a folder
	}
	file, err := os.Open(filepath.Clean(folder))
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
