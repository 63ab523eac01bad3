package library

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"meno/internal/library/extract"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

const (
	blobFolder    = "documents/"
	longestTitle  = 120
	mostDocuments = 1000
)

type upload struct {
	File op.File `json:"file" doc:"A PDF, DOCX, PPTX, EPUB, Markdown or text file, or a photo of a page."`
}

func digestOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (l *Library) upload(ctx context.Context, caller op.Caller, in upload) (Document, error) {
	id, digest, now := db.NewID(), digestOf(in.File.Data), l.o.Now()
	if known, err := l.again(ctx, caller, digest); !errors.Is(err, db.ErrNoRows) {
		return known, err
	}
	kind, data, err := l.identify(ctx, in.File)
	if sentence := unusable.Why(err); sentence != "" {
		return Document{}, op.Errorf(op.Invalid, "%s", sentence)
	}
	if err := cmp.Or(err, l.checkRoom(ctx, caller.ID, len(data))); err != nil {
		return Document{}, err
	}
	if err := l.o.Blobs.Put(ctx, blobFolder+id, data); err != nil {
		return Document{}, err
	}
	title := cmp.Or(prose.Line(strings.ReplaceAll(strings.TrimSuffix(in.File.Name, path.Ext(in.File.Name)), "_", " "), longestTitle), "Untitled")
	var added int64
	err = l.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		added, err = tx.Exec(ctx, `
			INSERT INTO documents (id, account_id, digest, name, title, kind, bytes, status, created_at, used_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9) ON CONFLICT (account_id, digest) DO NOTHING`,
			id, caller.ID, digest, in.File.Name, title, kind, len(data), Processing, now)
		if err != nil || added == 0 {
			return err
		}
		return l.reading.Queue(ctx, tx, taskFor(id, caller))
	})
	if err != nil {
		return Document{}, fmt.Errorf("store a document: %w", err)
	}
	if added == 0 { // the same file came by another request meanwhile
		l.erase(ctx, id)
		return l.again(ctx, caller, digest)
	}
	return l.get(ctx, caller, ID{id})
}

// again finds a file that its owner has sent before. One that failed gets another try, as a limit may have been raised.
func (l *Library) again(ctx context.Context, caller op.Caller, digest string) (Document, error) {
	var id string
	if err := l.o.DB.Row(ctx, `SELECT id FROM documents WHERE account_id = $1 AND digest = $2`, caller.ID, digest).Scan(&id); err != nil {
		return Document{}, err
	}
	err := l.change(ctx, id, func(tx *db.Tx, d record) error {
		if d.Status != Failed {
			return Touch(ctx, tx, id, l.o.Now())
		}
		_, err := tx.Exec(ctx, `UPDATE documents SET status = $2, error = '' WHERE id = $1`, id, Processing)
		return cmp.Or(err, l.reading.Queue(ctx, tx, taskFor(id, caller)))
	})
	known, getErr := l.get(ctx, caller, ID{id})
	known.Duplicate = true
	return known, cmp.Or(err, getErr)
}

// identify gives a file's kind, and the bytes to keep: of a photo, only the cleaned picture.
func (l *Library) identify(ctx context.Context, file op.File) (kind string, data []byte, err error) {
	if picture.Is(file.Data) {
		cleaned, err := l.o.Pictures.Clean(ctx, file.Data)
		return kindPhoto, cleaned.JPEG, err
	}
	// Notes may well mention how a PDF starts.
	kind, err = extract.KindOf(file.Name, file.Data, l.o.Limits.Limits)
	if err != nil && pdf.Is(file.Data) {
		return kindPDF, file.Data, nil
	}
	return kind, file.Data, err
}

func (l *Library) checkRoom(ctx context.Context, owner string, size int) error {
	var count, used int
	err := l.o.DB.Row(ctx, `SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM documents WHERE account_id = $1`, owner).Scan(&count, &used)
	if err == nil && (used+size > l.o.Limits.LibraryMB<<20 || count >= mostDocuments) {
		err = op.Errorf(op.Invalid, "Your library is full: the limit is %d MB and %d documents. Delete one, and try again.", l.o.Limits.LibraryMB, mostDocuments)
	}
	return err
}

// delete takes with it, by cascade, whatever anybody has made from the document.
func (l *Library) delete(ctx context.Context, caller op.Caller, in ID) (op.None, error) {
	d, err := l.own(ctx, caller.ID, in.DocumentID)
	if err != nil {
		return op.None{}, err
	}
	err = l.o.DB.Write(ctx, func(tx *db.Tx) error {
		readers, err := db.All(ctx, tx, db.Column[string], `
			SELECT account_id FROM class_members JOIN document_shares USING (class_id) WHERE document_id = $1`, d.ID)
		for _, reader := range append(readers, caller.ID) {
			err = cmp.Or(err, op.Forget(ctx, tx, reader, d.ID))
		}
		_, deleteErr := tx.Exec(ctx, `DELETE FROM documents WHERE id = $1 AND account_id = $2`, d.ID, caller.ID)
		return cmp.Or(err, deleteErr)
	})
	if err == nil {
		l.erase(ctx, d.ID)
	}
	return op.None{}, err
}

func (l *Library) erase(ctx context.Context, id string) {
	if err := l.o.Blobs.Delete(context.WithoutCancel(ctx), blobFolder+id); err != nil {
		l.o.Log.WarnContext(ctx, "a deleted document's file is left for the next sweep", "error", err)
	}
}

// Sweep deletes the files whose rows have expired, or were never written.
func (l *Library) Sweep(ctx context.Context) error {
	return l.o.Blobs.Sweep(ctx, blobFolder, time.Hour, func(ctx context.Context, key string) (kept bool, err error) {
		err = l.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM documents WHERE id = $1)`, strings.TrimPrefix(key, blobFolder)).Scan(&kept)
		return kept, err
	})
}
