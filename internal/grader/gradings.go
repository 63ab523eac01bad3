package grader

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"meno/internal/account"
	"meno/internal/grader/mark"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/tutor"
)

// Scheme is a teacher's key or rubric, numbered as the questions are.
type Scheme struct {
	Key     []op.File `json:"key,omitempty" doc:"A key or rubric. It is never sent to a learner. See may_set_keys in get_status."`
	KeyText string    `json:"key_text,omitempty" limit:"message" doc:"The same, typed."`
}

func (s Scheme) files() []op.File {
	if prose.Clean(s.KeyText) == "" {
		return s.Key
	}
	return append(s.Key, op.File{Name: "key.txt", Data: []byte(s.KeyText)})
}

var errNoKeys = op.Errorf(op.Forbidden, "A key can be given only by a teacher, or by a guest on the computer that Meno runs on.")

type handIn struct {
	Questions []op.File `json:"questions,omitempty" doc:"The question paper: PDFs, photos or text files, in order. Send the part once for each."`
	Answers   []op.File `json:"answers,omitempty" doc:"The answers. For one paper with both, send it as either and leave the other out."`
	Title     string    `json:"title,omitempty" maxLength:"80"`
	Scheme
}

type gradingID struct {
	ID string `path:"id" doc:"The grading's id."`
}

type questionID struct {
	gradingID
	Label string `path:"label" maxLength:"20" doc:"The question's label."`
}

func (g *Grader) create(ctx context.Context, caller op.Caller, in handIn) (Grading, error) {
	if len(in.Questions) == 0 || slices.EqualFunc(in.Questions, in.Answers, func(a, b op.File) bool { return bytes.Equal(a.Data, b.Data) }) {
		in.Questions, in.Answers = in.Answers, nil
	}
	switch {
	case len(in.Questions) == 0:
		return Grading{}, op.Errorf(op.Invalid, "Send the question paper as “questions”, and the answers as “answers”.")
	case len(in.files()) > 0 && !account.MaySetKeys(caller):
		return Grading{}, errNoKeys
	}
	var uploads []upload
	for i, sent := range [][]op.File{in.Questions, in.Answers, in.files()} {
		admitted, err := g.admit(ctx, []string{ofQuestions, ofAnswers, ofKey}[i], sent)
		if err := cmp.Or(err, needOne(admitted)); err != nil {
			return Grading{}, err
		}
		uploads = append(uploads, admitted...)
	}
	b := &bundle{
		id: db.NewID(), owner: caller.ID, remoteGuest: account.Spender(caller).RemoteGuest, combined: len(in.Answers) == 0, stage: reading, createdAt: g.o.Now(),
		title: prose.Line(cmp.Or(prose.Clean(in.Title), stem(in.Questions[0].Name), "A paper"), longestName),
	}
	s := &script{id: db.NewID(), learner: caller.ID, stage: reading, released: true, createdAt: b.createdAt}
	err := g.keep(ctx, b, uploads)
	if err == nil {
		err = g.o.DB.Write(ctx, func(tx *db.Tx) error {
			return cmp.Or(b.insert(ctx, tx), s.insert(ctx, tx, b.id), g.insertFiles(ctx, tx, b.id, s.id, uploads))
		})
	}
	if err != nil {
		return Grading{}, err
	}
	return g.get(ctx, caller, gradingID{s.id})
}

// marksIt is the condition that the account $1 may change the marks of the grading g on the paper p.
const marksIt = `(p.class_id IN (SELECT class_id FROM class_teachers WHERE account_id = $1) OR
	EXISTS (SELECT 1 FROM taught t WHERE t.teacher_id = $1 AND t.learner_id = p.account_id AND p.created_at < t.ended_at))`

// find reads a grading that is the caller's own and released, or that they may mark.
func (g *Grader) find(ctx context.Context, caller op.Caller, id string) (b *bundle, marker bool, err error) {
	var paperID string
	err = g.o.DB.Row(ctx, `
		SELECT p.id, COALESCE(`+marksIt+`, FALSE) FROM gradings g JOIN papers p ON p.id = g.paper_id WHERE g.id = $2 AND (g.account_id = $1 AND g.released OR `+marksIt+`)`,
		caller.ID, id).Scan(&paperID, &marker)
	if err != nil {
		return nil, false, op.Found(err, errGone)
	}
	b, err = g.load(ctx, paperID, id)
	return b, marker, err
}

var errTeachers = op.Errorf(op.Forbidden, "Your teacher handed this paper in, so only they can change it.")

// findToChange is find for a paper that the caller handed in, or may mark.
func (g *Grader) findToChange(ctx context.Context, caller op.Caller, id string) (*bundle, bool, error) {
	b, marker, err := g.find(ctx, caller, id)
	if err == nil && !marker && b.class != "" {
		err = errTeachers
	}
	return b, marker, err
}

func (g *Grader) get(ctx context.Context, caller op.Caller, in gradingID) (Grading, error) {
	b, marker, err := g.find(ctx, caller, in.ID)
	if err != nil {
		return Grading{}, err
	}
	shown := g.show(b, b.scripts[0], marker)
	if marker {
		err = g.o.DB.Row(ctx, `SELECT COALESCE(MIN(name), '') FROM taught WHERE teacher_id = $1 AND learner_id = $2`, caller.ID, shown.LearnerID).Scan(&shown.Learner)
	}
	return shown, err
}

// Gradings is a page of them, newest first.
type Gradings struct {
	Gradings   []Summary `json:"gradings"`
	NextCursor string    `json:"next_cursor,omitempty"`
}

func (g *Grader) listOwn(ctx context.Context, caller op.Caller, in op.Page) (Gradings, error) {
	return g.list(ctx, in, `'' FROM gradings g WHERE g.account_id = $4 AND g.released`, caller.ID)
}

// list takes the rest of a query that starts with a learner's name, and whose own arguments start at $4.
func (g *Grader) list(ctx context.Context, in op.Page, from string, args ...any) (list Gradings, err error) {
	type found struct {
		id, paper, name string
		at              time.Time
	}
	rows, next, err := op.ReadPage(in, func(before op.Cursor, limit int) ([]found, error) {
		return db.All(ctx, g.o.DB, func(row db.Row) (f found, err error) {
			err = row.Scan(&f.id, &f.paper, &f.at, &f.name)
			return f, err
		}, `SELECT g.id, g.paper_id, g.created_at, `+from+` AND (g.created_at, g.id) < ($1, $2) ORDER BY g.created_at DESC, g.id DESC LIMIT $3`,
			append([]any{before.At, before.ID, limit}, args...)...)
	}, func(f found) op.Cursor { return op.Cursor{At: f.at, ID: f.id} })
	for _, f := range rows {
		b, loadErr := g.load(ctx, f.paper, f.id)
		if loadErr != nil {
			return list, loadErr
		}
		list.Gradings = append(list.Gradings, b.summary(b.scripts[0]))
		list.Gradings[len(list.Gradings)-1].Learner = f.name
	}
	list.NextCursor = next
	return list, err
}

type retrying struct {
	gradingID
	Answers []op.File `json:"answers,omitempty" doc:"More pages of answers. They take the place of any file that could not be read at all."`
}

func (g *Grader) retry(ctx context.Context, caller op.Caller, in retrying) (Grading, error) {
	b, _, err := g.findToChange(ctx, caller, in.ID)
	if err != nil {
		return Grading{}, err
	}
	uploads, err := g.admit(ctx, ofAnswers, in.Answers)
	if err := cmp.Or(err, needOne(uploads), g.keep(ctx, b, uploads)); err != nil {
		return Grading{}, err
	}
	var dropped files
	err = g.change(ctx, b.id, in.ID, func(tx *db.Tx, b *bundle) (err error) {
		s := b.scripts[0]
		if b.class != "" && len(uploads) == 0 && s.stage == held {
			return op.Errorf(op.Conflict, "This paper has not been marked yet. Start it from its class set.")
		} else if b.class != "" && b.stage == ready {
			b.files = nil // a class set's own pages are tried again for all its scripts at once
		}
		if len(uploads) == 0 {
			return g.resume(ctx, tx, b)
		}
		dropped = slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool {
			return len(faultsOf(files{f})) == 0 || len((files{f}).pages(done, queued, held)) > 0
		})
		for _, f := range dropped {
			_, deleteErr := tx.Exec(ctx, `DELETE FROM paper_files WHERE id = $1`, f.id)
			err = cmp.Or(err, deleteErr)
		}
		if s.version++; s.stage == ready {
			s.stage = reading
		}
		return cmp.Or(err, s.save(ctx, tx), g.insertFiles(ctx, tx, b.id, s.id, uploads))
	})
	if err != nil {
		return Grading{}, err
	}
	g.erase(ctx, dropped)
	return g.get(ctx, caller, in.gradingID)
}

// delete leaves the evidence of a learner's own paper, as Solve does. A teacher's deleting it says that it should not count.
func (g *Grader) delete(ctx context.Context, caller op.Caller, in gradingID) (op.None, error) {
	b, marker, err := g.findToChange(ctx, caller, in.ID)
	if err != nil {
		return op.None{}, err
	}
	var gone files
	err = g.change(ctx, b.id, in.ID, func(tx *db.Tx, b *bundle) (err error) {
		s, table, id := b.scripts[0], "gradings", in.ID
		if gone = s.files; b.class == "" {
			gone, table, id = b.allFiles(), "papers", b.id
		}
		if marker {
			err = g.withdraw(ctx, tx, b, s)
		}
		_, deleteErr := tx.Exec(ctx, `DELETE FROM `+table+` WHERE id = $1`, id)
		return cmp.Or(err, deleteErr, op.Forget(ctx, tx, s.learner, s.id))
	})
	if err == nil {
		g.erase(ctx, gone)
	}
	return op.None{}, err
}

// withdraw takes a script back from its learner, and from their memory.
func (g *Grader) withdraw(ctx context.Context, tx *db.Tx, b *bundle, s *script) error {
	s.released = false
	return g.settle(ctx, tx, b, s)
}

var errNoQuestion = op.Errorf(op.NotFound, "That paper has no such question, or it has not been marked yet.")

func (b *bundle) answerTo(label string) (question, *answer, error) {
	q, _ := b.question(label)
	if a := b.scripts[0].answers[label]; a != nil {
		return q, a, nil
	}
	return q, nil, errNoQuestion
}

// workOn opens a question in Solve, with its key if the engine cannot work it.
func (g *Grader) workOn(ctx context.Context, caller op.Caller, in questionID) (tutor.Problem, error) {
	b, _, err := g.find(ctx, caller, in.ID)
	if err != nil {
		return tutor.Problem{}, err
	}
	q, _, err := b.answerTo(in.Label)
	if err != nil {
		return tutor.Problem{}, err
	}
	return g.o.Tutor.TakeUp(ctx, caller, mark.Problem(q.Text, g.o.Maths), b.guides[q.Label].Answer)
}
