package grader

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"meno/internal/grader/mark"
	"meno/internal/grader/paper"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

// These are stored: the stages of a paper or a script, the states of a page or a mark, and the roles and kinds of a file.
const (
	held, reading, ready          = "held", "reading", "ready"
	queued, done, failed          = "queued", "done", "failed"
	ofQuestions, ofKey, ofAnswers = "questions", "key", "answers"
	kindPDF, kindPhoto, kindText  = "pdf", "jpg", "txt"
)

var errGone = op.Errorf(op.NotFound, "That paper isn't here. It may have been deleted.")

// bundle is a paper with some or all of its scripts.
type bundle struct {
	id, owner, class, title, stage, note string
	remoteGuest, combined                bool
	questions                            []question
	guides                               map[string]paper.Guide
	version                              int
	createdAt                            time.Time
	files                                files
	scripts                              []*script
}

// question is a paper's, with the concept that it names if the engine has no skill for it.
type question struct {
	paper.Question
	Concept     string `json:"concept,omitempty"`
	ConceptName string `json:"concept_name,omitempty"`
}

// script is a row of gradings: one learner's answers.
type script struct {
	id, learner, fileName, writtenName, stage, unraised string
	strays                                              []paper.Stray
	concern                                             safety.Concern
	released                                            bool
	version                                             int
	createdAt                                           time.Time
	files                                               files
	answers                                             map[string]*answer
}

type files []*file

type file struct {
	id, grading, role, name, kind, error string
	opened                               bool
	pages                                []*page
}

type page struct {
	id, state, note  string
	file             *file
	number, quarters int
	lines            []paper.Line
	pausedAt         time.Time
}

// answer is a row of marks. Its exported fields are its content.
type answer struct {
	id, label, state string
	pausedAt         time.Time

	Lines []paper.Line `json:"lines"`
	// Doubt and Astray are the pairing's, and Incomplete is set if some of the script could not be read.
	Astray     bool   `json:"astray,omitempty"`
	Doubt      string `json:"doubt,omitempty"`
	Incomplete bool   `json:"incomplete,omitempty"`
	// Basis is a checksum of all that the mark was made from, so that it is not paid for again unless that changes.
	Basis uint32 `json:"basis"`
	// Corrected is a person's transcription, and Override a teacher's mark.
	Corrected *string    `json:"corrected,omitempty"`
	Mark      mark.Mark  `json:"mark"`
	Override  *mark.Mark `json:"override,omitempty"`
	// InSolve is set if the question was open in Solve, which keeps its own evidence.
	InSolve bool `json:"in_solve,omitempty"`
	// Fed is the outcome that memory was given, and FedAt when.
	Fed   string    `json:"fed,omitempty"`
	FedAt time.Time `json:"fed_at,omitzero"`
}

// standing is the mark that counts.
func (a *answer) standing() mark.Mark { return *cmp.Or(a.Override, &a.Mark) }

// spender is who pays. A class set is the school's, since one teacher's allowance for a day would not cover it.
func (b *bundle) spender() llm.Spender {
	return llm.Spender{Account: b.owner, RemoteGuest: b.remoteGuest}
}

func (b *bundle) question(label string) (question, bool) {
	at := slices.IndexFunc(b.questions, func(q question) bool { return q.Label == label })
	if at < 0 {
		return question{}, false
	}
	return b.questions[at], true
}

func (b *bundle) allFiles() files {
	all := slices.Clone(b.files)
	for _, s := range b.scripts {
		all = append(all, s.files...)
	}
	return all
}

// answerFiles hold a script's answers.
func (b *bundle) answerFiles(s *script) files {
	if b.combined {
		return append(b.files.of(ofQuestions), s.files...)
	}
	return s.files
}

func (fs files) of(role string) files {
	return slices.DeleteFunc(slices.Clone(fs), func(f *file) bool { return f.role != role })
}

// pages lists those in any of the states, or with none given all.
func (fs files) pages(states ...string) (pages []*page) {
	for _, f := range fs {
		for _, p := range f.pages {
			if len(states) == 0 || slices.Contains(states, p.state) {
				pages = append(pages, p)
			}
		}
	}
	return pages
}

func (fs files) page(id string) *page {
	pages := fs.pages()
	if at := slices.IndexFunc(pages, func(p *page) bool { return p.id == id }); at >= 0 {
		return pages[at]
	}
	return nil
}

func (fs files) lines() (lines []paper.Line) {
	for _, p := range fs.pages() {
		lines = append(lines, p.lines...)
	}
	return lines
}

func (fs files) areOpen() bool {
	return !slices.ContainsFunc(fs, func(f *file) bool { return !f.opened })
}
func (fs files) areRead() bool { return fs.areOpen() && len(fs.pages(held, queued)) == 0 }

// allScripts, in place of a script's id, loads every one. The empty id loads none.
const allScripts = "*"

// load reads a paper for a job, or for a caller whose right to it has been checked.
func load(ctx context.Context, from db.Reader, id, scriptID string) (*bundle, error) {
	b := &bundle{id: id}
	var questions, guides string
	err := from.Row(ctx, `
		SELECT COALESCE(account_id, ''), COALESCE(class_id, ''), remote_guest, title, combined, stage, questions, guides, note, version, created_at FROM papers WHERE id = $1`, id).
		Scan(&b.owner, &b.class, &b.remoteGuest, &b.title, &b.combined, &b.stage, &questions, &guides, &b.note, &b.version, &b.createdAt)
	if err != nil {
		return nil, op.Found(err, errGone)
	}
	err = cmp.Or(json.Unmarshal([]byte(questions), &b.questions), json.Unmarshal([]byte(guides), &b.guides), b.loadScripts(ctx, from, scriptID), b.loadFiles(ctx, from, scriptID))
	switch {
	case err != nil:
		return nil, fmt.Errorf("read a paper: %w", err)
	case scriptID != "" && scriptID != allScripts && len(b.scripts) == 0:
		return nil, errGone
	}
	return b, nil
}

func (b *bundle) script(id string) *script {
	if at := slices.IndexFunc(b.scripts, func(s *script) bool { return s.id == id }); at >= 0 {
		return b.scripts[at]
	}
	return nil
}

func (b *bundle) loadScripts(ctx context.Context, from db.Reader, only string) (err error) {
	b.scripts, err = db.All(ctx, from, func(row db.Row) (*script, error) {
		s := &script{answers: map[string]*answer{}}
		var strays, concern string
		err := row.Scan(&s.id, &s.learner, &s.fileName, &s.writtenName, &s.stage, &strays, &concern, &s.unraised, &s.released, &s.version, &s.createdAt)
		s.concern = safety.Concern(concern)
		return s, cmp.Or(err, json.Unmarshal([]byte(strays), &s.strays))
	}, `
		SELECT id, COALESCE(account_id, ''), file_name, written_name, stage, strays, concern, unraised, released, version, created_at
		FROM gradings WHERE paper_id = $1 AND $2 IN ('*', id) ORDER BY id`, b.id, only)
	_, marksErr := db.All(ctx, from, func(row db.Row) (*answer, error) {
		a := &answer{}
		var scriptID, content string
		err := row.Scan(&scriptID, &a.id, &a.label, &a.state, &content, &a.pausedAt)
		if s := b.script(scriptID); s != nil {
			s.answers[a.label] = a
		}
		return a, cmp.Or(err, json.Unmarshal([]byte(content), a))
	}, `SELECT g.id, m.id, m.label, m.state, m.content, m.paused_at FROM gradings g JOIN marks m ON m.grading_id = g.id WHERE g.paper_id = $1 AND $2 IN ('*', g.id)`, b.id, only)
	return cmp.Or(err, marksErr)
}

func (b *bundle) loadFiles(ctx context.Context, from db.Reader, only string) error {
	const chosen = ` WHERE f.paper_id = $1 AND (f.grading_id IS NULL OR $2 IN ('*', f.grading_id))`
	byID := map[string]*file{}
	_, err := db.All(ctx, from, func(row db.Row) (*file, error) {
		f := &file{}
		err := row.Scan(&f.id, &f.grading, &f.role, &f.name, &f.kind, &f.opened, &f.error)
		if byID[f.id] = f; f.grading == "" {
			b.files = append(b.files, f)
		} else if s := b.script(f.grading); s != nil {
			s.files = append(s.files, f)
		}
		return f, err
	}, `SELECT id, COALESCE(grading_id, ''), role, name, kind, opened, error FROM paper_files f`+chosen+` ORDER BY id`, b.id, only)
	_, pagesErr := db.All(ctx, from, func(row db.Row) (*page, error) {
		p := &page{}
		var fileID, lines string
		err := row.Scan(&p.id, &fileID, &p.number, &p.state, &p.quarters, &lines, &p.note, &p.pausedAt)
		if p.file = byID[fileID]; p.file != nil {
			p.file.pages = append(p.file.pages, p)
		}
		return p, cmp.Or(err, json.Unmarshal([]byte(lines), &p.lines))
	}, `SELECT p.id, f.id, p.number, p.state, p.quarters, p.lines, p.note, p.paused_at FROM paper_files f JOIN paper_pages p ON p.file_id = f.id`+chosen+` ORDER BY p.number`, b.id, only)
	return cmp.Or(err, pagesErr)
}

// change runs a write on a paper as it now stands, one at a time on both databases.
func (g *Grader) change(ctx context.Context, id, scriptID string, write func(*db.Tx, *bundle) error) error {
	return g.o.DB.Write(ctx, func(tx *db.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE papers SET version = version WHERE id = $1`, id); err != nil {
			return fmt.Errorf("lock a paper: %w", err)
		}
		b, err := load(ctx, tx, id, scriptID)
		if err != nil {
			return err
		}
		return write(tx, b)
	})
}

func (b *bundle) save(ctx context.Context, tx *db.Tx) error {
	_, err := tx.Exec(ctx, `UPDATE papers SET stage = $2, questions = $3, guides = $4, note = $5, version = $6 WHERE id = $1`,
		b.id, b.stage, encode(b.questions), encode(b.guides), b.note, b.version)
	return err
}

func (s *script) save(ctx context.Context, tx *db.Tx) error {
	_, err := tx.Exec(ctx, `UPDATE gradings SET account_id = $2, written_name = $3, stage = $4, strays = $5, concern = $6, unraised = $7, released = $8, version = $9 WHERE id = $1`,
		s.id, db.NullIfEmpty(s.learner), s.writtenName, s.stage, encode(s.strays), string(s.concern), s.unraised, s.released, s.version)
	return err
}

func (p *page) save(ctx context.Context, tx *db.Tx) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO paper_pages (id, file_id, number, state, quarters, lines, note, paused_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (id) DO UPDATE SET state = $4, quarters = $5, lines = $6, note = $7, paused_at = $8`,
		p.id, p.file.id, p.number, p.state, p.quarters, encode(p.lines), p.note, p.pausedAt)
	return err
}

func (a *answer) save(ctx context.Context, tx *db.Tx, s *script) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO marks (id, grading_id, label, state, content, paused_at) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET state = $4, content = $5, paused_at = $6`, a.id, s.id, a.label, a.state, encode(a), a.pausedAt)
	return err
}

// encode is for this package's own types, which always have a JSON form.
func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
