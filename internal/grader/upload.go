package grader

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"meno/internal/platform/charset"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/unusable"
)

// upload is a file on its way in. One that cannot be used has an error, and fails only itself.
type upload struct {
	file
	data []byte
}

// admit tells what each file is by its content. A photo is cleaned at once, so that where it was taken is never stored.
func (g *Grader) admit(ctx context.Context, role string, sent []op.File) (all []upload, err error) {
	for _, f := range sent {
		u := upload{file{role: role, name: cmp.Or(f.Name, role), kind: kindText}, f.Data}
		switch ending := strings.ToLower(path.Ext(f.Name)); {
		case len(f.Data) == 0:
			u.error = "That file is empty."
		case pdf.Is(f.Data):
			u.kind = kindPDF
		case picture.Is(f.Data):
			cleaned, err := g.o.Pictures.Clean(ctx, f.Data)
			if u.kind, u.data, u.error = kindPhoto, cleaned.JPEG, unusable.Why(err); err != nil && u.error == "" {
				return nil, err
			}
		case ending == ".txt" || ending == ".md" || ending == "":
			u.data, u.error = asText(f.Data)
		default:
			u.data, u.error = nil, notAPaper
		}
		all = append(all, u)
	}
	return all, nil
}

const notAPaper = "That file is not a PDF, a photo or plain text. Save it as a PDF, and send that."

func asText(data []byte) (text []byte, refusal string) {
	const mostBytes = 200_000
	decoded, err := charset.Decode(data[:min(len(data), 4*mostBytes)])
	switch {
	case err != nil || strings.ContainsRune(decoded, 0):
		return nil, notAPaper
	case len(decoded) > mostBytes:
		return nil, "That is too much text for a paper. The limit is 200 kB."
	}
	return []byte(decoded), ""
}

// needOne refuses files of which none can be used.
func needOne(uploads []upload) error {
	if len(uploads) > 0 && !slices.ContainsFunc(uploads, func(u upload) bool { return u.error == "" }) {
		return op.Errorf(op.Invalid, "%s: %s", uploads[0].name, uploads[0].error)
	}
	return nil
}

// keep writes the blobs, before their rows, if a paper's owner or class has room for them. Ids are given in order, which is that of the pages.
func (g *Grader) keep(ctx context.Context, b *bundle, uploads []upload) error {
	var used int
	err := g.o.DB.Row(ctx, `
		SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM paper_files WHERE paper_id IN (SELECT id FROM papers WHERE account_id = $1 OR class_id = $2)`, b.owner, b.class).Scan(&used)
	for _, u := range uploads {
		used += len(u.data)
	}
	if err == nil && used > g.o.Limits.KeptMB<<20 {
		return op.Errorf(op.Invalid, "There is no room for more papers: the limit is %d MB. Delete an old one, and try again.", g.o.Limits.KeptMB)
	}
	for i := 0; i < len(uploads) && err == nil; i++ {
		uploads[i].id = db.NewID()
		err = g.o.Blobs.Put(ctx, blobFolder+uploads[i].id, uploads[i].data)
	}
	return err
}

// insertFiles stores the rows, and queues their opening. Those that hold answers belong to the script.
func (g *Grader) insertFiles(ctx context.Context, tx *db.Tx, paperID, scriptID string, uploads []upload) error {
	for _, u := range uploads {
		if u.role == ofAnswers {
			u.grading = scriptID
		}
		_, err := tx.Exec(ctx, `INSERT INTO paper_files (id, paper_id, grading_id, role, name, kind, bytes, opened, error) VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE, $8)`,
			u.id, paperID, db.NullIfEmpty(u.grading), u.role, u.name, u.kind, len(u.data), u.error)
		if err := cmp.Or(err, g.opening.Queue(ctx, tx, task{paperID, u.grading, u.id})); err != nil {
			return fmt.Errorf("store a paper's file: %w", err)
		}
	}
	return nil
}

func (b *bundle) insert(ctx context.Context, tx *db.Tx) error {
	_, err := tx.Exec(ctx, `INSERT INTO papers (id, account_id, class_id, remote_guest, title, combined, stage, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		b.id, db.NullIfEmpty(b.owner), db.NullIfEmpty(b.class), b.remoteGuest, b.title, b.combined, b.stage, b.createdAt)
	return err
}

func (s *script) insert(ctx context.Context, tx *db.Tx, paperID string) error {
	_, err := tx.Exec(ctx, `INSERT INTO gradings (id, paper_id, account_id, file_name, stage, released, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		s.id, paperID, db.NullIfEmpty(s.learner), s.fileName, s.stage, s.released, s.createdAt)
	return err
}

// erase deletes the blobs of rows that have gone.
func (g *Grader) erase(ctx context.Context, fs files) {
	for _, f := range fs {
		if err := g.o.Blobs.Delete(context.WithoutCancel(ctx), blobFolder+f.id); err != nil {
			g.o.Log.WarnContext(ctx, "a deleted paper's file is left for the next sweep", "error", err)
		}
	}
}

// Sweep deletes the files whose rows have expired, or were never written.
func (g *Grader) Sweep(ctx context.Context) error {
	return g.o.Blobs.Sweep(ctx, blobFolder, time.Hour, func(ctx context.Context, key string) (kept bool, err error) {
		err = g.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM paper_files WHERE id = $1)`, strings.TrimPrefix(key, blobFolder)).Scan(&kept)
		return kept, err
	})
}

// stem is a file's name without its ending.
func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
