package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"meno/internal/peer/exercise"
	"meno/internal/platform/s3"
)

// Bucket is the exercises under a prefix in S3. It keeps what it has downloaded, and knows a change by its ETag.
type Bucket struct {
	folder *s3.Folder
	bounds bounds

	mu   sync.Mutex
	kept map[string]download
}

// bounds keep a wrong prefix or a stalled server from filling the memory or holding up the next look.
type bounds struct {
	objects, files int
	bytes          int64
	look, download time.Duration
}

type download struct {
	etag string
	data []byte
}

// NewBucket does not connect.
func NewBucket(folder *s3.Folder) *Bucket {
	return &Bucket{folder: folder, bounds: bounds{objects: 20_000, files: 2000, bytes: 100 << 20, look: 30 * time.Second, download: 10 * time.Second}}
}

// Files gives them in the order of their paths. Their data is shared between calls, and must not be changed.
// What was downloaded before a failure is kept, so a slow server is caught up with over several calls.
func (b *Bucket) Files(ctx context.Context) ([]File, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, b.bounds.look)
	defer cancel()
	objects, err := b.list(ctx)
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", b.folder, err)
	}
	files := b.fetch(ctx, objects)
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("%s has not all been downloaded yet: %w", b.folder, err)
	}
	// One may have been deleted since it was listed.
	return slices.DeleteFunc(files, func(f File) bool { return errors.Is(f.Err, fs.ErrNotExist) }), nil
}

func (b *Bucket) list(ctx context.Context) (objects []s3.Object, err error) {
	var seen int
	var size int64
	for object, err := range b.folder.List(ctx) {
		if err != nil {
			return nil, err
		}
		if seen++; exercise.IsFile(object.Key) {
			objects, size = append(objects, object), size+min(object.Size, exercise.MostBytes+1)
		}
		if seen > b.bounds.objects || len(objects) > b.bounds.files || size > b.bounds.bytes {
			return nil, fmt.Errorf("it holds more than %d exercises, %d MB of them or %d objects in all: name a smaller folder",
				b.bounds.files, b.bounds.bytes>>20, b.bounds.objects)
		}
	}
	slices.SortFunc(objects, func(a, b s3.Object) int { return strings.Compare(a.Key, b.Key) })
	return objects, nil
}

// fetch downloads what has changed, and forgets what is gone. A failure is not kept, so it is tried again.
func (b *Bucket) fetch(ctx context.Context, objects []s3.Object) []File {
	const atOnce = 8
	files, etags := make([]File, len(objects)), make([]string, len(objects))
	var downloads errgroup.Group
	downloads.SetLimit(atOnce)
	for i, object := range objects {
		if old := b.kept[object.Key]; old.etag != "" && old.etag == object.ETag {
			files[i], etags[i] = File{Path: object.Key, Data: old.data}, old.etag
			continue
		}
		downloads.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, b.bounds.download)
			defer cancel()
			data, etag, err := b.folder.Read(ctx, object.Key, exercise.MostBytes+1)
			files[i], etags[i] = File{object.Key, data, err}, etag
			return nil
		})
	}
	_ = downloads.Wait() // each error is its file's
	b.kept = make(map[string]download, len(files))
	for i, file := range files {
		b.kept[file.Path] = download{etags[i], file.Data}
	}
	return files
}
