// Package source finds exercise files in a folder or an S3 bucket.
package source

import (
	"context"
	"io"
	"io/fs"

	"meno/internal/peer/exercise"
)

// File is an exercise's file, or the reason why it could not be had.
type File struct {
	// Path has slashes, and starts inside the source.
	Path string
	// Data is cut one byte past [exercise.MostBytes].
	Data []byte
	Err  error
}

// Source is somewhere that is looked at again and again. One bad file is no error of the whole.
type Source interface {
	Files(ctx context.Context) ([]File, error)
}

// Folder is the exercises in a folder and in those inside it.
type Folder struct{ FS fs.FS }

// Files reads them in the order of their paths.
func (f Folder) Files(ctx context.Context) (files []File, err error) {
	err = fs.WalkDir(f.FS, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && path == ".":
			return err
		case err != nil:
			files = append(files, File{Path: path, Err: err})
		case !entry.IsDir() && exercise.IsFile(path):
			data, err := f.read(path)
			files = append(files, File{path, data, err})
		}
		return ctx.Err()
	})
	return files, err
}

func (f Folder) read(path string) ([]byte, error) {
	file, err := f.FS.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, exercise.MostBytes+1))
}
