package study

import (
	"cmp"
	"context"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/index"
	"meno/internal/library/prose"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/drill"
	"meno/internal/study/talk"
)

// A lesson's statuses and modes. They are stored.
const (
	writing = "writing"
	setting = "setting"
	ready   = "ready"
	failed  = "failed"
	waiting = "waiting"

	learn  = "learn"
	revise = "revise"
)

// LessonRow is a lesson as a list shows it.
type LessonRow struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Mode      string    `json:"mode" enum:"learn,revise,professional"`
	Status    string    `json:"status" enum:"writing,setting,ready,failed,waiting" doc:"While its quiz is being set, the lesson can be read. One that is waiting has had no text from the learner's assistant yet."`
	CreatedAt time.Time `json:"created_at"`
}

// Lesson is a lesson.
type Lesson struct {
	LessonRow
	Document    string        `json:"document,omitempty"`
	Concept     *Topic        `json:"concept,omitempty"`
	Greeting    string        `json:"greeting" doc:"It has the learner's name, so keep it from any outside service."`
	Text        string        `json:"text" doc:"Light Markdown with $LaTeX$."`
	Blocks      []prose.Block `json:"blocks"`
	Source      string        `json:"source" enum:"built_in,model,assistant"`
	Note        string        `json:"note,omitempty" doc:"Why it is waiting, has failed, is built in or has no quiz."`
	PausedUntil time.Time     `json:"paused_until,omitzero"`
	QuizID      string        `json:"quiz_id,omitempty"`
}

// lesson is a row of lessons.
type lesson struct {
	Lesson
	learner, section, skill, level, model string
}

type lessonOrder struct {
	Topic    string `json:"topic,omitempty" maxLength:"200" example:"Dividing fractions"`
	Document string `json:"document,omitempty" doc:"In place of a topic, a document's id."`
	Section  string `json:"section,omitempty" doc:"The id of one of its sections."`
	Mode     string `json:"mode,omitempty" enum:"learn,revise,professional" doc:"Child-friendly, which is the default; bullet points; or for work."`
	Age      int    `json:"age,omitempty" minimum:"4" maximum:"120" doc:"By default the learner's own. A model is told only a band."`
}

// NewLesson is a lesson, or the reason why none was begun.
type NewLesson struct {
	Lesson *Lesson `json:"lesson,omitempty"`
	Care   string  `json:"care,omitempty" doc:"The fixed reply to signs of harm in the topic."`
}

type lessonID struct {
	ID string `path:"id" doc:"The lesson's id."`
}

var errNoLesson = op.Errorf(op.NotFound, "That lesson isn't here. It may have been deleted.")

func (s *Study) createLesson(ctx context.Context, caller op.Caller, in lessonOrder) (NewLesson, error) {
	if care, err := s.o.Safety.Check(ctx, caller, safety.Alert{Place: "lesson", Text: in.Topic}); care != "" || err != nil {
		return NewLesson{Care: care}, err
	}
	l, err := s.plan(ctx, caller, in)
	if err != nil {
		return NewLesson{}, err
	}
	level, err := account.LevelOf(ctx, s.o.DB, caller.ID)
	if err != nil {
		return NewLesson{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := cmp.Or(library.Touch(ctx, tx, l.Document, s.o.Now()), memory.Opened(ctx, tx, caller.ID, l.Document, l.section, s.o.Now())); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO lessons (id, account_id, document_id, section_id, skill, title, mode, level, status, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			l.ID, caller.ID, db.NullIfEmpty(l.Document), l.section, l.skill, l.Title, cmp.Or(in.Mode, learn), string(cmp.Or(account.LevelAt(in.Age), level)), writing, s.o.Now())
		return cmp.Or(err, s.writing.Queue(ctx, tx, task{l.ID, account.Spender(caller)}))
	})
	if err != nil {
		return NewLesson{}, err
	}
	made, err := s.getLesson(ctx, caller, lessonID{l.ID})
	return NewLesson{Lesson: &made}, err
}

// plan decides what a lesson is to be made from. With no model, a topic must be a skill, or a section of some document.
func (s *Study) plan(ctx context.Context, caller op.Caller, in lessonOrder) (l lesson, err error) {
	l.ID, l.Title, l.Document, l.section = db.NewID(), gist.Capital(prose.Line(in.Topic, len(in.Topic))), in.Document, in.Section
	skill, exact := drill.Find(l.Title)
	switch {
	case (l.Title == "") == (l.Document == ""):
		return l, op.Errorf(op.Invalid, "Give either a topic or a document.")
	case l.Document != "":
	case !talk.IsTopic(l.Title, s.o.Limits):
		return l, op.Errorf(op.Invalid, "That looks like an exercise. Take it to Solve, or name its topic here, such as “Linear equations”.")
	case skill != nil && (exact || !s.o.Model.Connected()):
		l.skill, l.Title = skill.ID, skill.Name
		return l, nil
	case s.o.Model.Connected():
		return l, nil
	default:
		if l.Document, l.section, err = s.sectionOn(ctx, caller, l.Title); err != nil {
			return l, err
		}
	}
	r, err := s.read(ctx, caller.ID, l.Document, l.section)
	if l.Title = r.title; err == nil && len(r.Teaching) == 0 {
		err = op.Errorf(op.Conflict, "That has only exercises or answers, so there is nothing to teach from. Choose another part.")
	}
	return l, err
}

// sectionOn finds a section that has the topic in its title, or defines it. One that only mentions it teaches something else.
func (s *Study) sectionOn(ctx context.Context, caller op.Caller, topic string) (document, section string, err error) {
	const tried = 8
	found, err := s.o.Library.Search(ctx, caller, library.Query{Text: topic, Limit: tried})
	for _, p := range found.Passages {
		e, err := s.o.Library.SectionOf(ctx, caller.ID, p)
		if _, defined := gist.Define([]gist.Piece{{Text: p.Text}}, topic); err != nil || defined || index.Coverage(e.Title, index.Set(topic)) == 1 {
			return p.Document, e.ID, err
		}
	}
	return "", "", cmp.Or(err, op.Errorf(op.Conflict,
		"A lesson on that topic needs an AI model, and none is connected. Choose a maths skill or one of your documents, or ask whoever runs Meno to connect one."))
}

func loadLesson(ctx context.Context, from db.Reader, learner, id string) (l lesson, err error) {
	err = from.Row(ctx, `
		SELECT id, account_id, COALESCE(document_id, ''), section_id, skill, title, mode, level, status, note, paused_at, text, model, COALESCE(quiz_id, ''), created_at
		FROM lessons WHERE account_id = $1 AND id = $2`, learner, id).
		Scan(&l.ID, &l.learner, &l.Document, &l.section, &l.skill, &l.Title, &l.Mode, &l.level, &l.Status, &l.Note, &l.PausedUntil, &l.Text, &l.model, &l.QuizID, &l.CreatedAt)
	return l, op.Found(err, errNoLesson)
}

func (s *Study) getLesson(ctx context.Context, caller op.Caller, in lessonID) (Lesson, error) {
	l, err := loadLesson(ctx, s.o.DB, caller.ID, in.ID)
	name, nameErr := account.FirstName(ctx, s.o.DB, caller.ID)
	if name != "" {
		name = ", " + name
	}
	if topic := l.topic(); topic.ID != "" {
		l.Concept = &topic
	}
	switch l.Blocks, l.Source = prose.Blocks(l.Text), source(l.model); l.Mode {
	case learn:
		l.Greeting = "Hello" + name + "! Let's learn this together."
	case revise:
		l.Greeting = "Hello" + name + ". Here is what to remember."
	default:
		l.Greeting = "Hello" + name + ". Here is your briefing."
		if l.model == "" && l.Text != "" {
			l.Note = cmp.Or(l.Note, "Only an AI model can write in a professional's terms, so these are the points to revise.")
		}
	}
	return l.Lesson, cmp.Or(err, nameErr)
}

// Lessons is a page of lessons.
type Lessons struct {
	Lessons    []LessonRow `json:"lessons"`
	NextCursor string      `json:"next_cursor,omitempty"`
}

func (s *Study) listLessons(ctx context.Context, caller op.Caller, in op.Page) (list Lessons, err error) {
	list.Lessons, list.NextCursor, err = op.ReadPage(in, func(before op.Cursor, limit int) ([]LessonRow, error) {
		return db.All(ctx, s.o.DB, func(row db.Row) (l LessonRow, err error) {
			err = row.Scan(&l.ID, &l.Title, &l.Mode, &l.Status, &l.CreatedAt)
			return l, err
		}, `
			SELECT id, title, mode, status, created_at FROM lessons WHERE account_id = $1 AND (created_at, id) < ($2, $3)
			ORDER BY created_at DESC, id DESC LIMIT $4`, caller.ID, before.At, before.ID, limit)
	}, func(l LessonRow) op.Cursor { return op.Cursor{At: l.CreatedAt, ID: l.ID} })
	return list, err
}

// retryLesson writes a lesson that failed, or sets a new quiz on one that did not.
func (s *Study) retryLesson(ctx context.Context, caller op.Caller, in lessonID) (Lesson, error) {
	err := s.o.DB.Write(ctx, func(tx *db.Tx) error {
		// A quiz of Meno's would turn the assistant's words into mastery.
		if l, err := loadLesson(ctx, tx, caller.ID, in.ID); err != nil || l.model == quiz.Assistant {
			return cmp.Or(err, op.Errorf(op.Conflict, "Your assistant wrote that lesson, so ask it for a new quiz."))
		}
		changed, err := tx.Exec(ctx, `
			UPDATE lessons SET status = CASE WHEN text = '' THEN $3 ELSE $4 END, note = '', quiz_id = NULL WHERE account_id = $1 AND id = $2 AND status NOT IN ($3, $4)`,
			caller.ID, in.ID, writing, setting)
		if err != nil || changed == 0 {
			return err
		}
		return s.writing.Queue(ctx, tx, task{in.ID, account.Spender(caller)})
	})
	if err != nil {
		return Lesson{}, err
	}
	return s.getLesson(ctx, caller, in)
}

func (s *Study) deleteLesson(ctx context.Context, caller op.Caller, in lessonID) (op.None, error) {
	return op.None{}, s.delete(ctx, caller.ID, in.ID, `lessons WHERE account_id = $1 AND id = $2`, errNoLesson)
}
