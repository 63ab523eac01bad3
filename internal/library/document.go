package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"meno/internal/library/index"
	"meno/internal/library/outline"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// The statuses. They are stored.
const (
	Processing = "processing"
	Ready      = "ready"
	Failed     = "failed"
)

// The kinds of file that package extract does not read.
const (
	kindPDF   = "pdf"
	kindPhoto = "jpg"
)

// Spine is a document as a list shows it.
type Spine struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Kind      string    `json:"kind" enum:"pdf,docx,pptx,epub,md,txt,jpg"`
	Origin    string    `json:"origin" enum:"own,class,built_in"`
	Status    string    `json:"status" enum:"processing,ready,failed"`
	Error     string    `json:"error,omitempty" doc:"Why it failed, in words for the learner."`
	Pages     int       `json:"pages"`
	PagesDone int       `json:"pages_done" doc:"These can be searched already."`
	CreatedAt time.Time `json:"created_at"`
}

// Document is a document with its outline.
type Document struct {
	Spine
	Outline       []Section `json:"outline"`
	OutlineSource string    `json:"outline_source,omitempty" enum:"bookmarks,contents,headings,model,pages,edited"`
	Unread        []int     `json:"unread" doc:"Pages that have no text of their own. read_scanned_pages makes one model call for each."`
	Damaged       []int     `json:"damaged" doc:"Pages that could not be opened."`
	Scanning      bool      `json:"scanning" doc:"The vision model is working through the unread pages."`
	ScanNote      string    `json:"scan_note,omitempty" doc:"Why it has stopped or paused."`
	PausedUntil   time.Time `json:"paused_until,omitzero"`
	Hidden        []int     `json:"hidden" doc:"Pages that only the owner can read."`
	Classes       []string  `json:"classes" doc:"For its owner, the ids of the classes that it is shared with."`
	Duplicate     bool      `json:"duplicate,omitempty" doc:"The upload was a file that the caller already had."`
}

// Section is a branch of an outline.
type Section struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Page     int       `json:"page" doc:"Counted from the file's first page."`
	LastPage int       `json:"last_page"`
	Label    string    `json:"label,omitempty" doc:"The number printed on its first page."`
	Answers  bool      `json:"answers,omitempty" doc:"By its title, it holds the answers to exercises."`
	Children []Section `json:"children"`
}

// ID is the input of an operation on one document.
type ID struct {
	DocumentID string `path:"id" doc:"The document's id."`
}

// record is a document's row.
type record struct {
	Spine
	owner, outlineSource, scanNote, space string
	size                                  index.Size
	scanning                              bool
	pausedAt                              time.Time
}

const (
	recordColumns = `id, COALESCE(account_id, ''), title, kind, status, error, pages, pages_done, passages, terms, outline_source,
		scanning, scan_note, paused_at, space, created_at`
	// Readable is SQL for the ids of the documents that the account $1 may read. A share lasts while its owner teaches the class.
	Readable = `
		SELECT id FROM documents WHERE account_id = $1
		UNION ALL SELECT id FROM documents WHERE account_id IS NULL
		UNION ALL SELECT s.document_id
		FROM (SELECT class_id FROM class_members WHERE account_id = $1 UNION ALL SELECT class_id FROM class_teachers WHERE account_id = $1) mine
		JOIN document_shares s ON s.class_id = mine.class_id JOIN documents shared ON shared.id = s.document_id
		JOIN class_teachers t ON t.class_id = s.class_id AND t.account_id = shared.account_id`
)

var errNoDocument = op.Errorf(op.NotFound, "That document isn't here. It may have been deleted, or may no longer be shared.")

func scanRecord(reader string) func(db.Row) (record, error) {
	return func(row db.Row) (d record, err error) {
		err = row.Scan(&d.ID, &d.owner, &d.Title, &d.Kind, &d.Status, &d.Error, &d.Pages, &d.PagesDone, &d.size.Passages, &d.size.Terms,
			&d.outlineSource, &d.scanning, &d.scanNote, &d.pausedAt, &d.space, &d.CreatedAt)
		if d.Origin = "class"; d.owner == "" {
			d.Origin = "built_in"
		} else if d.owner == reader {
			d.Origin = "own"
		}
		return d, op.Found(err, errNoDocument)
	}
}

// find reads a document that a reader may read.
func (l *Library) find(ctx context.Context, reader, id string) (record, error) {
	if err := l.Ship(ctx); err != nil {
		return record{}, err
	}
	return scanRecord(reader)(l.o.DB.Row(ctx, `SELECT `+recordColumns+` FROM documents WHERE id = $2 AND id IN (`+Readable+`)`, reader, id))
}

// own reads a document for its owner to change.
func (l *Library) own(ctx context.Context, owner, id string) (record, error) {
	d, err := l.find(ctx, owner, id)
	if err == nil && d.owner != owner {
		err = op.Errorf(op.Forbidden, "Only the person who added a document can change it.")
	}
	return d, err
}

// load reads a document for a job.
func load(ctx context.Context, from db.Reader, id string) (record, error) {
	return scanRecord("")(from.Row(ctx, `SELECT `+recordColumns+` FROM documents WHERE id = $1`, id))
}

// change runs with a document locked, and as it then stands.
func (l *Library) change(ctx context.Context, id string, alter func(tx *db.Tx, d record) error) error {
	return l.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, lockErr := tx.Exec(ctx, `UPDATE documents SET pages = pages WHERE id = $1`, id)
		d, err := load(ctx, tx, id)
		if err := cmp.Or(lockErr, err); err != nil {
			return err
		}
		return alter(tx, d)
	})
}

// Spine reads a document that a reader may read.
func (l *Library) Spine(ctx context.Context, reader, id string) (Spine, error) {
	d, err := l.find(ctx, reader, id)
	return d.Spine, err
}

// Touch puts off the expiry of a document that is being studied, and fails if it has gone.
func Touch(ctx context.Context, tx *db.Tx, id string, now time.Time) error {
	if id == "" {
		return nil
	}
	rows, err := tx.Exec(ctx, `UPDATE documents SET used_at = $2 WHERE id = $1`, id, now)
	_, err = op.Changed(rows, err, errNoDocument)
	return err
}

// Shelf is a page of documents.
type Shelf struct {
	Documents  []Spine `json:"documents"`
	NextCursor string  `json:"next_cursor,omitempty"`
}

func (l *Library) list(ctx context.Context, caller op.Caller, in op.Page) (shelf Shelf, err error) {
	if err := l.Ship(ctx); err != nil {
		return Shelf{}, err
	}
	records, next, err := op.ReadPage(in, func(before op.Cursor, limit int) ([]record, error) {
		return db.All(ctx, l.o.DB, scanRecord(caller.ID), `
			SELECT `+recordColumns+` FROM documents WHERE id IN (`+Readable+`) AND (created_at, id) < ($2, $3)
			ORDER BY created_at DESC, id DESC LIMIT $4`, caller.ID, before.At, before.ID, limit)
	}, func(d record) op.Cursor { return op.Cursor{At: d.CreatedAt, ID: d.ID} })
	shelf.NextCursor = next
	for _, d := range records {
		shelf.Documents = append(shelf.Documents, d.Spine)
	}
	return shelf, err
}

func (l *Library) get(ctx context.Context, caller op.Caller, in ID) (Document, error) {
	d, err := l.find(ctx, caller.ID, in.DocumentID)
	if err != nil {
		return Document{}, err
	}
	shown := Document{Spine: d.Spine, OutlineSource: d.outlineSource, Scanning: d.scanning, ScanNote: d.scanNote, PausedUntil: d.pausedAt}
	entries, err := readOutline(ctx, l.o.DB, d.ID)
	if err != nil {
		return Document{}, err
	}
	labels := map[int]string{}
	_, err = db.All(ctx, l.o.DB, func(row db.Row) (none struct{}, err error) {
		var p page
		err = row.Scan(&p.number, &p.label, &p.source, &p.hidden)
		labels[p.number] = p.label
		switch p.source {
		case unread:
			shown.Unread = append(shown.Unread, p.number)
		case damaged:
			shown.Damaged = append(shown.Damaged, p.number)
		}
		if p.hidden {
			shown.Hidden = append(shown.Hidden, p.number)
		}
		return none, err
	}, `SELECT number, label, source, hidden FROM document_pages WHERE document_id = $1 ORDER BY number`, d.ID)
	if err == nil && d.owner == caller.ID {
		shown.Classes, err = db.All(ctx, l.o.DB, db.Column[string], `SELECT class_id FROM document_shares WHERE document_id = $1 ORDER BY class_id`, d.ID)
	}
	if err != nil {
		return Document{}, fmt.Errorf("read a document: %w", err)
	}
	if d.owner != caller.ID { // a heading on a hidden page may itself be an answer
		entries = slices.DeleteFunc(entries, func(e outline.Entry) bool {
			from, startsHidden := slices.BinarySearch(shown.Hidden, e.Page)
			to, endsHidden := slices.BinarySearch(shown.Hidden, e.LastPage)
			return startsHidden && endsHidden && to-from == e.LastPage-e.Page
		})
	}
	shown.Outline = tree(entries, labels)
	return shown, nil
}

func tree(entries []outline.Entry, labels map[int]string) (sections []Section) {
	for len(entries) > 0 {
		e, end := entries[0], 1
		for end < len(entries) && entries[end].Depth > e.Depth {
			end++
		}
		sections = append(sections, Section{e.ID, e.Title, e.Page, e.LastPage, labels[e.Page], outline.IsAnswers(e.Title), tree(entries[1:end], labels)})
		entries = entries[end:]
	}
	return sections
}
