package library

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"

	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

type documentChange struct {
	ID
	Title   string    `json:"title,omitempty" maxLength:"120"`
	Classes *[]string `json:"classes,omitempty" maxItems:"200" doc:"For a teacher: the ids of all the classes to share it with."`
	Hidden  *string   `json:"hidden,omitempty" maxLength:"4000" doc:"All the pages to hide from them, counted from the file's first, such as 12, 90-117."`
}

// update shares and hides in one transaction, so that an answer page is never open for a moment.
func (l *Library) update(ctx context.Context, caller op.Caller, in documentChange) (Document, error) {
	if _, err := l.own(ctx, caller.ID, in.DocumentID); err != nil {
		return Document{}, err
	}
	if in.Classes != nil && !account.IsTeacher(caller) {
		return Document{}, op.Errorf(op.Forbidden, "Only a teacher or a parent can share a document.")
	}
	err := l.change(ctx, in.DocumentID, func(tx *db.Tx, d record) error {
		_, err := tx.Exec(ctx, `UPDATE documents SET title = $2 WHERE id = $1`, d.ID, cmp.Or(prose.Line(in.Title, longestTitle), d.Title))
		if err == nil && in.Hidden != nil {
			err = cmp.Or(d.mustBeReady(), hide(ctx, tx, d, *in.Hidden))
		}
		if err == nil && in.Classes != nil {
			err = cmp.Or(d.mustBeReady(), share(ctx, tx, d, *in.Classes))
		}
		return err
	})
	if err != nil {
		return Document{}, err
	}
	return l.get(ctx, caller, in.ID)
}

func share(ctx context.Context, tx *db.Tx, d record, classes []string) error {
	_, err := tx.Exec(ctx, `DELETE FROM document_shares WHERE document_id = $1`, d.ID)
	for _, id := range classes {
		if err == nil {
			_, err = class.Taught(ctx, tx, d.owner, id)
		}
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO document_shares (document_id, class_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, d.ID, id)
		}
	}
	return err
}

var rangeDash = regexp.MustCompile(`\s*(?:[-–—]|to)\s*`)

func hide(ctx context.Context, tx *db.Tx, d record, ranges string) error {
	_, err := tx.Exec(ctx, `UPDATE document_pages SET hidden = FALSE WHERE document_id = $1 AND hidden`, d.ID)
	for each := range strings.FieldsFuncSeq(rangeDash.ReplaceAllString(ranges, "-"), func(r rune) bool { return strings.ContainsRune(",; \n", r) }) {
		ends := strings.SplitN(each, "-", 2)
		first, _ := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		if first < 1 || last < first || last > d.Pages {
			return op.Errorf(op.Invalid, "“%.20s” is not a page or a range of pages from 1 to %d. Write them like this: 12, 90-117.", each, d.Pages)
		}
		_, updateErr := tx.Exec(ctx, `UPDATE document_pages SET hidden = TRUE WHERE document_id = $1 AND number BETWEEN $2 AND $3`, d.ID, first, last)
		err = cmp.Or(err, updateErr)
	}
	return err
}
