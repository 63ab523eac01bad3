package study

import (
	"cmp"
	"context"
	"slices"

	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/maths/practice"
	"meno/internal/memory"
	"meno/internal/memory/concept"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/study/deck"
	"meno/internal/study/drill"
)

// exercise is questions on one concept, and the document that they are from.
type exercise struct {
	drafts         []quiz.Draft
	name, document string
}

// questionsOn asks about a concept with no model: the engine sets its own skills, and the rest come from where the concept is taught.
// Whatever they ask, they are evidence of that concept.
func (s *Study) questionsOn(ctx context.Context, learner, document, id string, most int) (e exercise, err error) {
	const mostCards = 60
	if skill := practice.Find(id); skill != nil {
		return exercise{drafts: gist.Spread(drill.Questions(skill, "", s.o.Limits, newRandom()), most), name: skill.Name}, nil
	}
	teaching, from, err := s.teachingOf(ctx, learner, document, id)
	if err != nil {
		return e, err
	}
	e.name, e.document = from.Name, from.Document
	cards := gist.Cards(teaching, mostCards)
	if from.Sentence != "" { // a term, which is asked about by itself
		own := gist.Definition{Term: from.Name, Piece: gist.Piece{Text: from.Sentence, Page: from.Page()}}.Card()
		if d, ok := gist.Define(teaching, from.Name); ok {
			own = d.Card()
		}
		e.drafts = deck.About(own, cards, s.o.Limits, newRandom())
	} else {
		e.drafts = deck.Questions(cards, deck.Mixed, max(most, len(practice.Levels)), s.o.Limits, newRandom())
	}
	e.drafts = slices.DeleteFunc(e.drafts, func(d quiz.Draft) bool { return d.Kind == quiz.Prose })
	e.drafts = e.drafts[max(0, len(e.drafts)-most):] // the hardest, which a guess is least likely to get
	for i := range e.drafts {
		e.drafts[i].Skill, e.drafts[i].Topic = id, e.name
	}
	return e, nil
}

// teachingOf reads the section that teaches a concept, or else the latest lesson on it that Meno wrote for the learner.
func (s *Study) teachingOf(ctx context.Context, learner, document, id string) ([]gist.Piece, memory.Mention, error) {
	sources, err := s.o.Memory.Sources(ctx, learner, document, id)
	if err != nil {
		return nil, memory.Mention{}, err
	}
	if len(sources) > 0 {
		r, err := s.read(ctx, learner, sources[0].Document, sources[0].Section)
		if isGone(err) { // the outline has been edited since
			r, err = s.read(ctx, learner, sources[0].Document, "")
		}
		return r.Teaching, sources[0], err
	}
	lessons, err := db.All(ctx, s.o.DB, func(row db.Row) (l lesson, err error) {
		err = row.Scan(&l.Title, &l.Text, &l.Document)
		return l, err
	}, `
		SELECT title, text, COALESCE(document_id, '') FROM lessons
		WHERE account_id = $1 AND text <> '' AND model <> $2 AND (document_id IS NULL OR document_id IN (`+library.Readable+`))
		ORDER BY created_at DESC LIMIT 50`, learner, quiz.Assistant)
	finder := concept.Finder{}
	finder.Add(id)
	for _, l := range lessons {
		whole := []gist.Piece{{Text: l.Text}}
		from := memory.Mention{Mention: concept.Mention{Name: l.topic().Name}, Document: l.Document}
		if l.topic().ID == id {
			return whole, from, err
		}
		if at := slices.IndexFunc(gist.Sentences(whole[0]), func(text string) bool { return len(finder.Find(text)) > 0 }); at >= 0 {
			from.Name, from.Sentence = gist.Capital(concept.Key(id)), gist.Sentences(whole[0])[at]
			return whole, from, err
		}
	}
	return nil, memory.Mention{}, err
}

type practiceOrder struct {
	Concept   string `json:"concept" maxLength:"300" doc:"The concept's id."`
	Questions int    `json:"questions,omitempty" minimum:"1" maximum:"6" doc:"At most so many; by default 3."`
}

func (s *Study) practiseConcept(ctx context.Context, caller op.Caller, in practiceOrder) (Quiz, error) {
	const usual = 3
	e, err := s.questionsOn(ctx, caller.ID, "", prose.Clean(in.Concept), cmp.Or(in.Questions, usual))
	if err == nil && len(e.drafts) == 0 {
		err = op.Errorf(op.Conflict, "Meno has nothing to ask about that by itself. Open one of its pages, or ask for a lesson on it in Study.")
	}
	if err != nil {
		return Quiz{}, err
	}
	q, err := s.newQuiz(caller.ID, db.NewID(), e.document, e.name, e.drafts)
	if err == nil {
		err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
			return cmp.Or(library.Touch(ctx, tx, e.document, s.o.Now()), quiz.Insert(ctx, tx, q))
		})
	}
	if err != nil {
		return Quiz{}, err
	}
	return s.showQuiz(ctx, q)
}

// Topic is a concept that something is about.
type Topic struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func titled(title string) Topic {
	name := concept.Title(title)
	return Topic{concept.ID(name), name}
}

func (l lesson) topic() Topic {
	if l.skill != "" {
		return Topic{l.skill, l.Title}
	}
	return titled(l.Title)
}

type lessonFeeling struct {
	lessonID
	Feeling string `json:"feeling" enum:"confused,got_it"`
}

// Understanding is how a learner stands with a lesson's concept, after saying how it went.
type Understanding struct {
	memory.Standing
	Foundation *memory.Standing `json:"foundation,omitempty" doc:"After repeated confusion, the shaky concept that it rests on."`
}

// manyConfusions lead back to a prerequisite.
const manyConfusions = 2

func (s *Study) reportFeeling(ctx context.Context, caller op.Caller, in lessonFeeling) (u Understanding, err error) {
	l, err := loadLesson(ctx, s.o.DB, caller.ID, in.ID)
	topic := l.topic()
	if err == nil && (topic.ID == "" || l.Text == "") {
		err = op.Errorf(op.Conflict, "That lesson has no concept to note this against.")
	}
	if err != nil {
		return u, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if in.Feeling == memory.Confused {
			err = memory.Puzzled(ctx, tx, caller.ID, l.Document, l.section, s.o.Now())
		}
		return cmp.Or(err, memory.Record(ctx, tx, memory.Evidence{
			Learner: caller.ID, Kind: memory.Talk, SourceID: l.ID, Skill: topic.ID, Name: topic.Name, Document: l.Document, Outcome: in.Feeling, At: s.o.Now(),
		}))
	})
	known, readErr := s.acquaintance(ctx, caller.ID, topic)
	if u.Standing = known.Standing; cmp.Or(err, readErr) != nil || in.Feeling != memory.Confused || known.Confusions < manyConfusions {
		return u, cmp.Or(err, readErr)
	}
	_, foundation, err := s.o.Memory.Foundation(ctx, caller.ID, l.Document, topic.ID)
	if foundation.ID != "" {
		u.Foundation = &foundation
	}
	return u, err
}

func (s *Study) acquaintance(ctx context.Context, learner string, topic Topic) (memory.Acquaintance, error) {
	all, err := s.o.Memory.Acquaintances(ctx, learner, memory.Mention{Mention: concept.Mention{Concept: topic.ID, Name: topic.Name}})
	return all[0], err
}

// passSection ticks the section of a lesson whose quiz has just been finished with two right in three, leaving out any on an assistant's word.
func (s *Study) passSection(ctx context.Context, q quiz.Quiz) error {
	right := len(slices.DeleteFunc(slices.Clone(q.Questions), func(question quiz.Question) bool { return !question.Correct() || question.SelfReported() }))
	if q.Document == "" || !q.Questions[len(q.Questions)-1].Answered() || 3*right < 2*len(q.Questions) {
		return nil
	}
	l, err := loadLesson(ctx, s.o.DB, q.Learner, q.SourceID)
	var book memory.Book
	if err == nil {
		book, err = s.o.Memory.Open(ctx, q.Learner, l.Document)
	}
	if isGone(err) {
		return nil
	}
	return cmp.Or(err, s.o.DB.Write(ctx, func(tx *db.Tx) error { return book.Finish(ctx, tx, l.section, s.o.Now()) }))
}
