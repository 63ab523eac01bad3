package study

import (
	"cmp"
	"context"
	"encoding/json"

	"meno/internal/library"
	"meno/internal/memory"
	"meno/internal/memory/concept"
	"meno/internal/memory/fsrs"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/study/deck"
)

const readableCards = `flashcards WHERE account_id = $1 AND document_id IN (` + library.Readable + `)`

// CardsDue counts the cards that a learner should review on a day.
func CardsDue(ctx context.Context, from db.Reader, learner string, today fsrs.Day) (due int, err error) {
	err = from.Row(ctx, `SELECT COUNT(*) FROM `+readableCards+` AND due_day <= $2`, learner, int(today)).Scan(&due)
	return due, err
}

// Reviews are the cards for one sitting.
type Reviews struct {
	Cards []Flashcard `json:"cards" doc:"At most 50 that are due, the longest overdue first. For one document, then up to 20 that have never been reviewed."`
}

type reviewsQuery struct {
	Document string `query:"document" maxLength:"40" doc:"The id of the one document whose cards are wanted."`
}

func (s *Study) listReviews(ctx context.Context, caller op.Caller, in reviewsQuery) (r Reviews, err error) {
	if in.Document != "" {
		if _, err := s.o.Library.Spine(ctx, caller.ID, in.Document); err != nil {
			return r, err
		}
	}
	today, err := memory.DayOf(ctx, s.o.DB, caller.ID, s.o.Now())
	due, dueErr := db.All(ctx, s.o.DB, scanCard, selectCards+readableCards+` AND $2 IN ('', document_id) AND due_day <= $3 ORDER BY due_day, id LIMIT 50`,
		caller.ID, in.Document, int(today))
	fresh, freshErr := db.All(ctx, s.o.DB, scanCard, selectCards+readableCards+` AND document_id = $2 AND due_day IS NULL ORDER BY page = 0, page, id LIMIT 20`,
		caller.ID, in.Document)
	for _, c := range append(due, fresh...) {
		r.Cards = append(r.Cards, c.show())
	}
	return r, cmp.Or(err, dueErr, freshErr)
}

type cardReview struct {
	cardID
	Grade string `json:"grade" enum:"again,hard,good,easy" doc:"How well the learner recalled the back, by their own word."`
}

var grades = map[string]struct {
	fsrs.Grade
	outcome string
}{"again": {fsrs.Again, memory.Wrong}, "hard": {fsrs.Hard, memory.Hard}, "good": {fsrs.Good, memory.Right}, "easy": {fsrs.Easy, memory.Right}}

// reviewCard takes only a day's first review as evidence, since after that the learner has just seen the back.
func (s *Study) reviewCard(ctx context.Context, caller op.Caller, in cardReview) (shown Flashcard, err error) {
	now, grade := s.o.Now(), grades[in.Grade]
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		_, lockErr := tx.Exec(ctx, `UPDATE flashcards SET reviewed_at = $3 WHERE account_id = $1 AND id = $2`, caller.ID, in.ID, now)
		c, err := scanCard(tx.Row(ctx, selectCards+readableCards+` AND id = $2`, caller.ID, in.ID))
		today, dayErr := memory.DayOf(ctx, tx, caller.ID, now)
		if err := cmp.Or(lockErr, op.Found(err, errNoCard), dayErr); err != nil {
			return err
		}
		first, topic := c.schedule.IsNew() || today > c.schedule.Last, deck.Topic(c.Card, s.o.Limits)
		c.schedule = c.schedule.Review(grade.Grade, today)
		shown = c.show()
		_, err = tx.Exec(ctx, `UPDATE flashcards SET schedule = $2, due_day = $3 WHERE id = $1`, c.id, encode(c.schedule), int(c.schedule.Due))
		if err := cmp.Or(err, library.Touch(ctx, tx, c.document, now)); err != nil || !first || concept.ID(topic) == "" {
			return err
		}
		e := memory.Evidence{Learner: caller.ID, Kind: memory.Card, SourceID: c.id, Skill: concept.ID(topic), Name: topic, Document: c.document, Outcome: grade.outcome, At: now}
		if op.ByClient(ctx) || c.Model == quiz.Assistant { // it gave the grade, or wrote the card
			e = e.Reported()
		}
		return memory.Record(ctx, tx, e)
	})
	return shown, err
}

const selectCards = `SELECT id, document_id, front, back, page, model, edited, schedule FROM `

func scanCard(row db.Row) (c flashcard, err error) {
	var schedule string
	if err := row.Scan(&c.id, &c.document, &c.Front, &c.Back, &c.Page, &c.Model, &c.edited, &schedule); err != nil {
		return c, err
	}
	err = json.Unmarshal([]byte(schedule), &c.schedule)
	return c, err
}
