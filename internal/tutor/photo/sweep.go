package photo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// BlobFolder has a file named for each photo's id.
const BlobFolder = "photos/"

const (
	// A photo that nobody confirms is kept for a day, and a learner has only a few of them at once.
	keepUnused = 24 * time.Hour
	mostUnused = 10
	// A file with no row may be about to get one.
	keepOrphans = time.Hour
)

func blobKey(id string) string { return BlobFolder + id }

func (p *Photos) discard(ctx context.Context, caller op.Caller, in photoID) (op.None, error) {
	err := p.o.DB.Write(ctx, func(tx *db.Tx) error {
		ph, err := lockPhoto(ctx, tx, photo{id: in.ID, owner: caller.ID})
		if err != nil {
			return err
		}
		if ph.problemID != "" {
			return op.Errorf(op.Conflict, "That photo is part of a problem. Delete the problem, and the photo goes with it.")
		}
		if _, err := tx.Exec(ctx, `DELETE FROM photos WHERE id = $1 AND account_id = $2`, ph.id, ph.owner); err != nil {
			return fmt.Errorf("delete a photo: %w", err)
		}
		return op.Forget(ctx, tx, ph.owner, ph.id)
	})
	if err == nil {
		p.erase(ctx, in.ID)
	}
	return op.None{}, err
}

// Erase deletes what is left of photos whose problem has been deleted: their files, and the stored replies to their uploads.
func (p *Photos) Erase(ctx context.Context, owner string, photos []Sent) error {
	for _, sent := range photos {
		p.erase(ctx, sent.ID)
		if err := p.o.DB.Write(ctx, func(tx *db.Tx) error { return op.Forget(ctx, tx, owner, sent.ID) }); err != nil {
			return err
		}
	}
	return nil
}

// erase deletes the file of a photo whose row has gone. If it cannot, Sweep will.
func (p *Photos) erase(ctx context.Context, id string) {
	if err := p.o.Blobs.Delete(context.WithoutCancel(ctx), blobKey(id)); err != nil {
		p.o.Log.WarnContext(ctx, "a deleted photo's file is left for the next sweep", "error", err)
	}
}

func (p *Photos) dropOldest(ctx context.Context, owner string) {
	err := p.drop(ctx, `
		DELETE FROM photos WHERE account_id = $1 AND problem_id IS NULL AND id NOT IN (
			SELECT id FROM photos WHERE account_id = $1 AND problem_id IS NULL ORDER BY created_at DESC LIMIT $2)
		RETURNING id`, owner, mostUnused)
	if err != nil {
		p.o.Log.WarnContext(ctx, "unused photos are left for the next sweep", "error", err)
	}
}

// Sweep deletes the photos that nobody confirmed, and the files whose rows went with an account or in a crash.
func (p *Photos) Sweep(ctx context.Context) error {
	if err := p.drop(ctx, `DELETE FROM photos WHERE problem_id IS NULL AND created_at < $1 RETURNING id`, p.o.Now().Add(-keepUnused)); err != nil {
		return err
	}
	return p.o.Blobs.Sweep(ctx, BlobFolder, keepOrphans, func(ctx context.Context, key string) (kept bool, err error) {
		err = p.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM photos WHERE id = $1)`, strings.TrimPrefix(key, BlobFolder)).Scan(&kept)
		return kept, err
	})
}

// drop runs a statement that deletes photos and returns their ids, and then erases their files.
func (p *Photos) drop(ctx context.Context, statement string, args ...any) error {
	var ids []string
	err := p.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		ids, err = db.All(ctx, tx, db.Column[string], statement, args...)
		return err
	})
	if err != nil {
		return fmt.Errorf("delete unused photos: %w", err)
	}
	for _, id := range ids {
		p.erase(ctx, id)
	}
	return nil
}
