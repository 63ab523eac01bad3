package grader

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"meno/internal/account/class"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
)

// Set is a class set, as its teacher sees it.
type Set struct {
	SetSummary
	Status string `json:"status" enum:"waiting,processing,done,failed" doc:"It waits for start_marking whenever there is more to do."`
	Error  string `json:"error,omitempty" doc:"Why the question paper cannot be used."`
	Progress
	Cost      Cost          `json:"cost"`
	Faults    []string      `json:"faults" doc:"What is amiss with the question paper or the key."`
	Questions []SetQuestion `json:"questions"`
	Scripts   []Script      `json:"scripts"`
}

// SetSummary is a class set in brief.
type SetSummary struct {
	ID        string    `json:"id"`
	ClassID   string    `json:"class_id"`
	Title     string    `json:"title"`
	Papers    int       `json:"papers"`
	Released  int       `json:"released"`
	CreatedAt time.Time `json:"created_at"`
}

// Cost is what start_marking would spend. A page that is upside down, or a reply that must be asked for again, adds a call.
type Cost struct {
	Calls    int  `json:"calls" doc:"Model calls in all: one for each page to read, and one for each answer that may need an opinion."`
	Pages    int  `json:"pages"`
	Answers  int  `json:"answers"`
	Scripts  int  `json:"scripts" doc:"How many it would start or try again."`
	OnlyRead bool `json:"only_read,omitempty" doc:"It would only read the question paper. The rest is costed after that."`
}

// SetQuestion is a question with its key.
type SetQuestion struct {
	Label    string       `json:"label"`
	Question quiz.Wording `json:"question"`
	MaxScore float64      `json:"max_score"`
	Key      string       `json:"key,omitempty" doc:"The teacher's, or else the engine's."`
	Rubric   string       `json:"rubric,omitempty"`
	ByEngine bool         `json:"by_engine" doc:"The engine can work it."`
}

// Script is one paper of a set.
type Script struct {
	Grading
	File        string `json:"file"`
	WrittenName string `json:"written_name,omitempty" doc:"The name on the paper."`
	Released    bool   `json:"released"`
}

type classID struct {
	ID string `path:"id" doc:"The class's id."`
}

type setID struct {
	ID string `path:"id" doc:"The class set's id."`
}

type setOrder struct {
	classID
	Questions []op.File `json:"questions" doc:"The question paper: PDFs, photos or text files, in order."`
	Title     string    `json:"title,omitempty" maxLength:"80"`
	Scheme
}

func (g *Grader) createSet(ctx context.Context, caller op.Caller, in setOrder) (Set, error) {
	if _, err := class.Active(ctx, g.o.DB, caller.ID, in.ID); err != nil {
		return Set{}, err
	}
	b := &bundle{id: db.NewID(), class: in.ID, stage: held, createdAt: g.o.Now(), title: prose.Line(cmp.Or(prose.Clean(in.Title), stem(in.Questions[0].Name), "A paper"), longestName)}
	questions, err := g.admit(ctx, ofQuestions, in.Questions)
	key, keyErr := g.admit(ctx, ofKey, in.files())
	if err := cmp.Or(err, keyErr, needOne(questions), needOne(key)); err != nil {
		return Set{}, err
	}
	uploads := slices.Concat(questions, key)
	if err = g.keep(ctx, b, uploads); err == nil {
		err = g.o.DB.Write(ctx, func(tx *db.Tx) error { return cmp.Or(b.insert(ctx, tx), g.insertFiles(ctx, tx, b.id, "", uploads)) })
	}
	if err != nil {
		return Set{}, err
	}
	return g.getSet(ctx, caller, setID{b.id})
}

func (g *Grader) findSet(ctx context.Context, caller op.Caller, id, scripts string) (*bundle, error) {
	err := g.o.DB.Row(ctx, `SELECT id FROM papers WHERE id = $2 AND class_id IN (SELECT class_id FROM class_teachers WHERE account_id = $1)`, caller.ID, id).Scan(&id)
	if err != nil {
		return nil, op.Found(err, errGone)
	}
	return g.load(ctx, id, scripts)
}

func (g *Grader) getSet(ctx context.Context, caller op.Caller, in setID) (Set, error) {
	b, err := g.findSet(ctx, caller, in.ID, allScripts)
	if err != nil {
		return Set{}, err
	}
	names := map[string]string{}
	_, err = db.All(ctx, g.o.DB, func(row db.Row) (id string, err error) {
		var name string
		err = row.Scan(&id, &name)
		names[id] = name
		return id, err
	}, `SELECT account_id, name FROM class_members WHERE class_id = $1`, b.class)

	set := Set{SetSummary: SetSummary{ID: b.id, ClassID: b.class, Title: b.title, Papers: len(b.scripts), CreatedAt: b.createdAt}, Faults: faultsOf(b.files)}
	if set.countFiles(b.files); b.note != "" {
		set.Faults = append(set.Faults, b.note)
	}
	opinions := 0
	for _, q := range b.questions {
		t := g.taskOf(b, q.Label)
		set.Questions = append(set.Questions, SetQuestion{q.Label, quiz.Word(q.Text, g.o.Maths), q.Max, cmp.Or(t.Answer, t.Expected()), t.Rubric, t.ByEngine()})
		if g.o.Model.Connected() && (!t.ByEngine() || t.Rubric != "") {
			opinions++
		}
	}
	// A held paper whose pages are all read is one that has moved on since its row was loaded.
	busy := !b.allFiles().areOpen() || b.stage == reading || b.stage == held && b.files.areRead()
	for _, s := range b.scripts {
		shown := Script{g.show(b, s, true), s.fileName, strings.TrimSpace(s.writtenName), s.released}
		if shown.Learner = names[s.learner]; s.released {
			set.Released++
		}
		set.add(shown.Progress)
		set.Scripts, busy = append(set.Scripts, shown), busy || shown.Status == "processing"
	}
	switch set.Cost = g.cost(b, opinions); {
	case busy:
		set.Status = "processing"
	case b.stage == ready && len(b.questions) == 0:
		set.Status, set.Error = "failed", b.emptiness()
	case b.stage == held || slices.ContainsFunc(b.scripts, func(s *script) bool { return s.stage == held }):
		set.Status = "waiting"
	default:
		set.Status = "done"
	}
	return set, err
}

func (p *Progress) add(more Progress) {
	if p.Steps, p.StepsDone = p.Steps+more.Steps, p.StepsDone+more.StepsDone; more.PausedUntil.After(p.PausedUntil) {
		p.PausedUntil = more.PausedUntil
	}
}

// cost is given how many questions may need an opinion even when their answers are typed.
func (g *Grader) cost(b *bundle, opinions int) (c Cost) {
	toRead := func(fs files) int { return len(fs.pages(held)) + len(g.retriable(fs)) }
	c.Pages, c.OnlyRead = toRead(b.files), b.stage != ready
	for _, s := range b.scripts {
		pages, again := toRead(s.files), len(g.unfinished(s))
		if c.OnlyRead || s.stage != held && pages+again == 0 {
			continue
		}
		if c.Scripts, c.Pages = c.Scripts+1, c.Pages+pages; s.stage != held {
			c.Answers += again + min(pages, 1)*b.summary(s).Unmarked
		} else if pages > 0 {
			c.Answers += len(b.questions)
		} else {
			c.Answers += opinions
		}
	}
	c.Calls = c.Pages + c.Answers
	return c
}

// changeSet runs a write on a set that the caller teaches, and shows the result.
func (g *Grader) changeSet(ctx context.Context, caller op.Caller, in setID, write func(*db.Tx, *bundle) error) (Set, error) {
	_, err := g.findSet(ctx, caller, in.ID, "")
	if err == nil {
		err = g.change(ctx, in.ID, allScripts, write)
	}
	if err != nil {
		return Set{}, err
	}
	return g.getSet(ctx, caller, in)
}

func (g *Grader) startSetMarking(ctx context.Context, caller op.Caller, in setID) (Set, error) {
	return g.changeSet(ctx, caller, in, func(tx *db.Tx, b *bundle) error {
		if !b.allFiles().areOpen() || b.stage == reading {
			return op.Errorf(op.Conflict, "Meno is still opening the files, so the cost is not known yet. Try again in a moment.")
		}
		return g.resume(ctx, tx, b)
	})
}

// release shows each finished script to its learner, if it has one.
func (g *Grader) release(ctx context.Context, caller op.Caller, in setID) (Set, error) {
	return g.changeSet(ctx, caller, in, func(tx *db.Tx, b *bundle) (err error) {
		for _, s := range b.scripts {
			if !s.released && s.learner != "" && b.summary(s).Status == "done" {
				s.released = true
				err = cmp.Or(err, g.settle(ctx, tx, b, s))
			}
		}
		return err
	})
}

func (g *Grader) deleteSet(ctx context.Context, caller op.Caller, in setID) (op.None, error) {
	var gone files
	_, err := g.findSet(ctx, caller, in.ID, "")
	if err != nil {
		return op.None{}, err
	}
	err = g.change(ctx, in.ID, allScripts, func(tx *db.Tx, b *bundle) (err error) {
		for _, s := range b.scripts {
			err = cmp.Or(err, g.withdraw(ctx, tx, b, s))
		}
		gone = b.allFiles()
		_, deleteErr := tx.Exec(ctx, `DELETE FROM papers WHERE id = $1`, b.id)
		return cmp.Or(err, deleteErr)
	})
	if err == nil {
		g.erase(ctx, gone)
	}
	return op.None{}, err
}

// Sets is a page of them, newest first.
type Sets struct {
	Sets       []SetSummary `json:"sets"`
	NextCursor string       `json:"next_cursor,omitempty"`
}

type classPage struct {
	classID
	op.Page
}

func (g *Grader) listSets(ctx context.Context, caller op.Caller, in classPage) (list Sets, err error) {
	if _, err := class.Taught(ctx, g.o.DB, caller.ID, in.ID); err != nil {
		return list, err
	}
	list.Sets, list.NextCursor, err = op.ReadPage(in.Page, func(before op.Cursor, limit int) ([]SetSummary, error) {
		return db.All(ctx, g.o.DB, func(row db.Row) (s SetSummary, err error) {
			err = row.Scan(&s.ID, &s.ClassID, &s.Title, &s.CreatedAt, &s.Papers, &s.Released)
			return s, err
		}, `
			SELECT id, class_id, title, created_at, (SELECT COUNT(*) FROM gradings WHERE paper_id = p.id), (SELECT COUNT(*) FROM gradings WHERE paper_id = p.id AND released)
			FROM papers p WHERE class_id = $1 AND (created_at, id) < ($2, $3) ORDER BY created_at DESC, id DESC LIMIT $4`, in.ID, before.At, before.ID, limit)
	}, func(s SetSummary) op.Cursor { return op.Cursor{At: s.CreatedAt, ID: s.ID} })
	return list, err
}

func (g *Grader) listHandedIn(ctx context.Context, caller op.Caller, in classPage) (Gradings, error) {
	if _, err := class.Taught(ctx, g.o.DB, caller.ID, in.ID); err != nil {
		return Gradings{}, err
	}
	return g.list(ctx, in.Page, `t.name FROM taught t JOIN papers p ON p.account_id = t.learner_id JOIN gradings g ON g.paper_id = p.id
		WHERE t.teacher_id = $4 AND t.class_id = $5 AND p.created_at < t.ended_at`, caller.ID, in.ID)
}
