package catalogue

import (
	"cmp"
	"context"
	"errors"

	"meno/internal/library/prose"
	"meno/internal/peer/exercise"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

const mostUploads = 300

// uploads lists a person's own, and those of whoever teaches a class that they learn or teach in.
func (c *Catalogue) uploads(ctx context.Context, viewer string) ([]Entry, error) {
	var versions []string
	entries, err := db.All(ctx, c.o.DB, func(row db.Row) (e Entry, err error) {
		var version string
		err = row.Scan(&e.ID, &e.Uploader, &e.Path, &e.Module, &version)
		e.Origin, versions = Uploaded, append(versions, version)
		return e, err
	}, `
		SELECT id, account_id, name, module, version FROM exercise_uploads WHERE account_id = $1 OR account_id IN (
			SELECT t.account_id FROM class_teachers t JOIN classes c ON c.id = t.class_id WHERE c.archived_at IS NULL
				AND c.id IN (SELECT class_id FROM class_members WHERE account_id = $1 UNION SELECT class_id FROM class_teachers WHERE account_id = $1))
		ORDER BY created_at, id`, viewer)
	for i := 0; i < len(entries) && err == nil; i++ {
		entries[i].Exercise, err = c.stored(ctx, versions[i], `SELECT source FROM exercise_uploads WHERE version = $1`)
		if errors.As(err, &entries[i].Faults) || errors.Is(err, db.ErrNoRows) { // the second has just been replaced
			err = nil
		}
	}
	return entries, err
}

type upload struct {
	File   op.File `json:"file" doc:"Markdown. One with the name of an earlier upload becomes its new version."`
	Module string  `json:"module,omitempty" maxLength:"80" doc:"Its place in the picker, if the file names none."`
}

func (c *Catalogue) upload(ctx context.Context, caller op.Caller, in upload) (Listed, error) {
	e, err := exercise.Read(in.File.Data)
	if err != nil {
		return Listed{}, op.Errorf(op.Invalid, "That exercise cannot be used.\n%v", err)
	}
	var id string
	err = c.o.DB.Write(ctx, func(tx *db.Tx) error {
		var count int
		err := tx.Row(ctx, `
			INSERT INTO exercise_uploads (id, account_id, name, module, source, version, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (account_id, name) DO UPDATE SET module = $4, source = $5, version = $6 RETURNING id`,
			db.NewID(), caller.ID, cmp.Or(in.File.Name, e.Title+".md"), cmp.Or(e.Module, prose.Line(in.Module, len(in.Module)), noModule), e.Source, e.Version, c.o.Now()).Scan(&id)
		if err = cmp.Or(err, tx.Row(ctx, `SELECT COUNT(*) FROM exercise_uploads WHERE account_id = $1`, caller.ID).Scan(&count)); count > mostUploads {
			return op.Errorf(op.Conflict, "You have uploaded %d exercises, which is the most. Delete one first.", mostUploads)
		}
		return err
	})
	if err != nil {
		return Listed{}, err
	}
	entry, err := c.Find(ctx, caller.ID, id)
	return entry.listed(caller.ID), err
}

func (c *Catalogue) deleteUpload(ctx context.Context, caller op.Caller, in ID) (op.None, error) {
	deleted, err := c.o.DB.Exec(ctx, `DELETE FROM exercise_uploads WHERE account_id = $1 AND id = $2`, caller.ID, in.Exercise)
	return op.Changed(deleted, err, op.Errorf(op.NotFound, "That isn't an exercise that you uploaded."))
}
