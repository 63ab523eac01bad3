package blob

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"meno/internal/platform/outage"
	"meno/internal/platform/s3"
)

// bucket is a folder in S3.
type bucket struct{ *s3.Folder }

// patience is long enough for the largest document on a slow line.
const patience = 5 * time.Minute

func (b bucket) put(ctx context.Context, key string, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return away(b.Write(ctx, key, data))
}

func (b bucket) get(ctx context.Context, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, _, err := b.Read(ctx, key, s3.Whole)
	return data, away(err)
}

func (b bucket) remove(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return away(b.Delete(ctx, key))
}

func (b bucket) walk(ctx context.Context, folder string, visit func(string, time.Time) error) error {
	if folder != "" {
		folder += "/"
	}
	for object, err := range b.Inside(folder).List(ctx) {
		if err != nil {
			return away(err)
		}
		if err := visit(folder+object.Key, object.Modified); err != nil {
			return err
		}
	}
	return nil
}

// away takes a refusal for an outage too, since work should wait for the owner to mend a key, and not fail.
func away(err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, context.Canceled) {
		return err
	}
	return outage.Mark(outage.Files, err)
}
