package grader

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/safety"
)

// allScripts, in place of a script's id, loads every one. The empty id loads none.
const allScripts = "*"

// load reads a paper for a job, or for a caller whose right to it has been checked.
func (g *Grader) load(ctx context.Context, id, scriptID string) (b *bundle, err error) {
	err = g.o.DB.Read(ctx, func(from db.Reader) (err error) {
		b, err = readBundle(ctx, from, id, scriptID)
		return err
	})
	return b, err
}

func readBundle(ctx context.Context, from db.Reader, id, scriptID string) (*bundle, error) {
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
		b, err := readBundle(ctx, tx, id, scriptID)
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
