package memory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"meno/internal/library"
	"meno/internal/library/outline"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
)

// A section's statuses. Only Planned and Learned are stored.
const (
	Current = "current"
	Planned = "planned"
	Learned = "learned"
	None    = "none"
)

// Bar is where a learner is in a book.
type Bar struct {
	Sections []Progress `json:"sections" doc:"In reading order."`
	Learned  int        `json:"learned" doc:"How many of the Total are learned."`
	Total    int        `json:"total" doc:"The smallest sections, down to a chapter's parts, and less any front matter and answers."`
}

// Progress is how a learner stands with a section.
type Progress struct {
	ID         string `json:"id"`
	Title      string `json:"title"`
	Status     string `json:"status" enum:"none,planned,current,learned" doc:"A chapter is learned once all its parts are."`
	Confusions int    `json:"confusions" doc:"Its parts' included."`
	Counted    bool   `json:"counted" doc:"It is one of the Total."`
}

// barDepth is that of a chapter's parts. Below it are single examples and exercises.
const barDepth = 1

// Book is a document's outline as a learner sees it.
type Book struct {
	Learner, Document string
	Entries           []outline.Entry
	frontMatter       int
}

// Open reads a book's outline.
func (m *Memory) Open(ctx context.Context, learner, document string) (Book, error) {
	entries, err := m.o.Library.Outline(ctx, learner, document)
	titles := make([]string, len(entries))
	for i, e := range entries {
		titles[i] = e.Title
	}
	return Book{learner, document, entries, outline.FrontMatter(titles)}, err
}

// end is the place after a section and all that is in it.
func (b Book) end(at int) int {
	end := at + 1
	for end < len(b.Entries) && b.Entries[end].Depth > b.Entries[at].Depth {
		end++
	}
	return end
}

func (b Book) isCounted(at int) bool {
	e := b.Entries[at]
	inAnswers := slices.ContainsFunc(b.above(at), func(i int) bool { return outline.IsAnswers(b.Entries[i].Title) })
	return at >= b.frontMatter && (e.Depth == barDepth || e.Depth < barDepth && b.end(at) == at+1) && !outline.IsAnswers(e.Title) && !inAnswers
}

// above lists the places of the sections that hold one.
func (b Book) above(at int) (places []int) {
	for i, depth := at-1, b.Entries[at].Depth; i >= 0 && depth > 0; i-- {
		if b.Entries[i].Depth < depth {
			places, depth = append(places, i), b.Entries[i].Depth
		}
	}
	return places
}

func (b Book) place(section string) int {
	return slices.IndexFunc(b.Entries, func(e outline.Entry) bool { return e.ID == section })
}

// After gives the next section to learn, or the zero value at the end of the book.
func (b Book) After(section string) outline.Entry {
	if at := b.place(section); at >= 0 {
		for i := b.end(at); i < len(b.Entries); i++ {
			if b.isCounted(i) {
				return b.Entries[i]
			}
		}
	}
	return outline.Entry{}
}

// Bar reads how the learner stands with each section. The current one is the last that they opened, until it is learned.
func (m *Memory) Bar(ctx context.Context, b Book) (Bar, error) {
	stored, current := map[string]Progress{}, ""
	_, err := db.All(ctx, m.o.DB, func(row db.Row) (p Progress, err error) {
		var opened time.Time
		if err = row.Scan(&p.ID, &p.Status, &p.Confusions, &opened); !opened.IsZero() {
			current = p.ID
		}
		stored[p.ID] = p
		return p, err
	}, `SELECT section_id, mark, confusions, opened_at FROM section_progress WHERE account_id = $1 AND document_id = $2 ORDER BY COALESCE(opened_at, 0)`, b.Learner, b.Document)
	bar := Bar{Sections: make([]Progress, len(b.Entries))}
	for at, e := range slices.Backward(b.Entries) {
		p := Progress{ID: e.ID, Title: e.Title, Status: cmp.Or(stored[e.ID].Status, None), Confusions: stored[e.ID].Confusions, Counted: b.isCounted(at)}
		var parts, learned int
		for i := at + 1; i < b.end(at); i = b.end(i) {
			p.Confusions += bar.Sections[i].Confusions
			parts, learned = parts+count(bar.Sections[i].Counted), learned+count(bar.Sections[i].Counted && bar.Sections[i].Status == Learned)
		}
		if parts > 0 && learned == parts {
			p.Status = Learned
		} else if parts > 0 && p.Status == Learned {
			p.Status = None
		}
		if e.ID == current && p.Status != Learned {
			p.Status = Current
		}
		bar.Sections[at], bar.Total, bar.Learned = p, bar.Total+count(p.Counted), bar.Learned+count(p.Counted && p.Status == Learned)
	}
	return bar, err
}

func count(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

// Mark gives a section a status, and any but Current to all that is in it.
func (b Book) Mark(ctx context.Context, tx *db.Tx, section, status string, now time.Time) error {
	at := b.place(section)
	if at < 0 {
		return op.Errorf(op.NotFound, "That section is no longer in the outline. Choose another.")
	}
	mark := map[string]string{Planned: Planned, Learned: Learned}[status]
	if status == Current {
		return cmp.Or(upsertProgress(ctx, tx, b.Learner, b.Document, section, now, `mark = ''`), Opened(ctx, tx, b.Learner, b.Document, section, now))
	}
	for _, e := range b.Entries[at:b.end(at)] {
		if err := upsertProgress(ctx, tx, b.Learner, b.Document, e.ID, now, `mark = $4, opened_at = CASE WHEN $4 = 'learned' THEN opened_at END`, mark); err != nil {
			return err
		}
	}
	return nil
}

// Finish marks a section as learned, and plans the next unless that is learned too.
func (b Book) Finish(ctx context.Context, tx *db.Tx, section string, now time.Time) error {
	if b.place(section) < 0 {
		return nil
	}
	err := b.Mark(ctx, tx, section, Learned, now)
	if next := b.After(section); err == nil && next.ID != "" {
		err = upsertProgress(ctx, tx, b.Learner, b.Document, next.ID, now, `mark = CASE WHEN mark = '' THEN $4 ELSE mark END`, Planned)
	}
	return err
}

// Opened makes a section the current one of its book.
func Opened(ctx context.Context, tx *db.Tx, learner, document, section string, now time.Time) error {
	return upsertProgress(ctx, tx, learner, document, section, now, `opened_at = $4, mark = CASE WHEN mark = 'learned' THEN mark ELSE '' END`, now)
}

// Puzzled counts a confusion against a section.
func Puzzled(ctx context.Context, tx *db.Tx, learner, document, section string, now time.Time) error {
	return upsertProgress(ctx, tx, learner, document, section, now, `confusions = confusions + 1`)
}

// upsertProgress applies SQL assignments, whose own arguments start at $4.
func upsertProgress(ctx context.Context, tx *db.Tx, learner, document, section string, now time.Time, set string, args ...any) error {
	if document == "" || section == "" {
		return nil
	}
	_, insertErr := tx.Exec(ctx, `
		INSERT INTO section_progress (account_id, document_id, section_id, mark, confusions, updated_at) VALUES ($1, $2, $3, '', 0, $4)
		ON CONFLICT (account_id, document_id, section_id) DO UPDATE SET updated_at = $4`, learner, document, section, now)
	_, err := tx.Exec(ctx, `UPDATE section_progress SET `+set+` WHERE account_id = $1 AND document_id = $2 AND section_id = $3`, append([]any{learner, document, section}, args...)...)
	return cmp.Or(insertErr, err)
}

// Covered lists the sections of a document that a learner has learned.
func (m *Memory) Covered(ctx context.Context, learner, document string) ([]string, error) {
	return db.All(ctx, m.o.DB, db.Column[string], `SELECT section_id FROM section_progress WHERE account_id = $1 AND document_id = $2 AND mark = $3`, learner, document, Learned)
}

// Place is a section of a document.
type Place struct {
	Document     string `json:"document"`
	Title        string `json:"title" doc:"The document's."`
	Section      string `json:"section"`
	SectionTitle string `json:"section_title"`
}

// Reading finds where a learner would carry on: the section that they last opened and have not learned, or else the one that is planned.
func (m *Memory) Reading(ctx context.Context, learner string) (*Place, error) {
	var p Place
	err := m.o.DB.Row(ctx, `
		SELECT d.id, d.title, s.id, s.title FROM section_progress p JOIN documents d ON d.id = p.document_id JOIN sections s ON s.document_id = d.id AND s.id = p.section_id
		WHERE p.account_id = $1 AND d.id IN (`+library.Readable+`) AND p.mark <> $2 AND (p.opened_at IS NOT NULL OR p.mark = $3)
		ORDER BY p.updated_at DESC, s.position LIMIT 1`, learner, Learned, Planned).Scan(&p.Document, &p.Title, &p.Section, &p.SectionTitle)
	if err != nil {
		return nil, op.Found(err, nil)
	}
	return &p, nil
}

func (m *Memory) getBar(ctx context.Context, caller op.Caller, in library.ID) (Bar, error) {
	b, err := m.Open(ctx, caller.ID, in.DocumentID)
	if err != nil {
		return Bar{}, err
	}
	return m.Bar(ctx, b)
}

type sectionMark struct {
	library.ID
	Section string `json:"section" maxLength:"40" doc:"The section's id."`
	Status  string `json:"status" enum:"none,planned,current,learned"`
}

func (m *Memory) markSection(ctx context.Context, caller op.Caller, in sectionMark) (Bar, error) {
	b, err := m.Open(ctx, caller.ID, in.DocumentID)
	if err == nil {
		err = m.o.DB.Write(ctx, func(tx *db.Tx) error {
			return cmp.Or(library.Touch(ctx, tx, b.Document, m.o.Now()), b.Mark(ctx, tx, in.Section, in.Status, m.o.Now()))
		})
	}
	if err != nil {
		return Bar{}, err
	}
	return m.Bar(ctx, b)
}
