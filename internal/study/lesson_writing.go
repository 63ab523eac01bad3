package study

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"meno/internal/account"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/maths/practice"
	"meno/internal/memory/mastery"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/outage"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/study/deck"
	"meno/internal/study/drill"
)

// writeLesson is the job that writes a lesson and then, run again, its quiz. Where the model fails, what
// is built in stands in for it. With nothing built in, a spent quota is waited for.
func (s *Study) writeLesson(ctx context.Context, t task) error {
	l, err := loadLesson(ctx, s.o.DB, t.For.Account, t.ID)
	if errors.Is(err, errNoLesson) || err == nil && l.Status != writing && l.Status != setting {
		return nil
	}
	var r reading
	if err == nil && l.Document != "" {
		if r, err = s.read(ctx, l.learner, l.Document, l.section); err == nil {
			err = s.o.DB.Write(ctx, func(tx *db.Tx) error { return s.o.Memory.Refine(ctx, tx, t.For, l.Document, r.Teaching) })
		}
	}
	was := l.Status
	var drafts []quiz.Draft
	switch l.PausedUntil = (time.Time{}); {
	case err != nil:
	case was == writing:
		err = s.compose(ctx, t, &l, r)
	default:
		drafts, err = s.setQuiz(ctx, t, &l, r)
	}
	switch until := llm.PausedUntil(err, s.o.Now()); {
	case ctx.Err() != nil && !jobs.LastTry(ctx, err):
		return ctx.Err()
	case outage.Of(err) != "":
		return err
	case !until.IsZero():
		l.Note, l.PausedUntil = llm.Excuse(err), until
		return cmp.Or(s.storeLesson(ctx, t, l, was, nil), jobs.Later(until))
	case isGone(err):
		l.fail(err.Error())
	case err != nil:
		s.o.Log.WarnContext(ctx, "a lesson or its quiz could not be written", "error", err)
		l.fail(llm.Excuse(err))
	}
	return s.storeLesson(context.WithoutCancel(ctx), t, l, was, drafts)
}

// fail keeps a lesson that lacks only its quiz.
func (l *lesson) fail(why string) {
	if l.Status, l.Note = failed, why; l.Text != "" {
		l.Status, l.Note = ready, "There is no quiz. "+why
	}
}

func (s *Study) giveUpLesson(ctx context.Context, t task) error {
	l, err := loadLesson(ctx, s.o.DB, t.For.Account, t.ID)
	if err != nil || l.Status != writing && l.Status != setting {
		return err
	}
	was := l.Status
	l.fail(jobs.OwnFault)
	l.PausedUntil = time.Time{}
	return s.storeLesson(ctx, t, l, was, nil)
}

func (s *Study) storeLesson(ctx context.Context, t task, l lesson, was string, drafts []quiz.Draft) error {
	return s.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `UPDATE lessons SET status = $3, note = $4, paused_at = $5, text = $6, model = $7 WHERE id = $1 AND status = $2`,
			l.ID, was, l.Status, l.Note, l.PausedUntil, l.Text, l.model)
		switch {
		case err != nil || changed == 0:
			return err
		case was == writing && l.Status == setting:
			return s.writing.Queue(ctx, tx, t)
		case len(drafts) == 0:
			return nil
		}
		q, err := s.newQuiz(l.learner, l.ID, l.Document, l.Title, drafts)
		if err = cmp.Or(err, quiz.Insert(ctx, tx, q)); err == nil {
			_, err = tx.Exec(ctx, `UPDATE lessons SET quiz_id = $2 WHERE id = $1`, l.ID, q.ID)
		}
		return err
	})
}

const unsuitable = "UNSUITABLE"

var errUnsuitable = op.Errorf(op.Invalid, "The AI model would not teach that topic. Ask a teacher or a parent about it, or try another.")

func (s *Study) compose(ctx context.Context, t task, l *lesson, r reading) error {
	const maxTokens = 1400
	_, foundation, err := s.o.Memory.Foundation(ctx, l.learner, l.Document, l.topic().ID)
	if err != nil {
		return err
	}
	hard := ""
	if foundation.State == mastery.Weak {
		hard = foundation.Name
	}
	asked := s.o.Prompts.Fill("teach_"+l.Mode, prompt.Values{
		"topic": l.Title, "passages": gist.Quote(fit(r.Teaching, s.o.Model.Room())), "foundation": hard, "manner": account.Level(l.level).Manner(),
	})
	reply, err := s.o.Model.Complete(ctx, asked.In(llm.Request{For: t.For, Purpose: "lesson", Background: true, MaxTokens: maxTokens}))
	switch text := prose.Clean(reply.Text); {
	case err == nil && strings.Contains(text, unsuitable):
		return errUnsuitable
	case err == nil:
		l.Text, l.model, l.Note = text, cmp.Or(reply.Model, s.o.Model.Model()), ""
	case ctx.Err() != nil || l.skill == "" && l.Document == "":
		return err
	case l.skill != "":
		l.Text, l.Note = drill.Lesson(practice.Find(l.skill), l.Mode != learn, s.o.Limits, newRandom()), standIn(err)
	default:
		l.Text, l.Note = gist.Lesson(r.Parts, l.Mode != learn), standIn(err)
	}
	l.Status = setting
	return nil
}

// standIn says why something is built in though a model is connected.
func standIn(err error) string {
	if errors.Is(err, llm.ErrNotConnected) {
		return ""
	}
	return llm.Excuse(err) + " Meno has done this by itself."
}

// setQuiz lets the engine ask about its own skills even when a model is there, since it can prove its keys.
func (s *Study) setQuiz(ctx context.Context, t task, l *lesson, r reading) (drafts []quiz.Draft, err error) {
	const maxTokens, questions, mostCards = 1800, 6, 60
	if l.skill != "" {
		l.Status = ready
		return drill.Questions(practice.Find(l.skill), l.Text, s.o.Limits, newRandom()), nil
	}
	asked := s.o.Prompts.Fill("quiz_gen", prompt.Values{"lesson": gist.Quote([]gist.Piece{{Page: 1, Text: l.Text}}), "manner": account.Level(l.level).Manner()})
	_, reply, err := llm.Structured(ctx, s.o.Model, asked.In(llm.Request{For: t.For, Purpose: "quiz", Background: true, MaxTokens: maxTokens}), func(m modelQuiz) (err error) {
		drafts, err = m.drafts(r.Teaching, s.o.Limits)
		return err
	})
	for i := range drafts {
		drafts[i].Model = cmp.Or(reply.Model, s.o.Model.Model())
	}
	if err != nil && ctx.Err() == nil {
		// Only on what the lesson has said.
		cards := gist.Cards([]gist.Piece{{Text: l.Text}}, mostCards)
		for i, card := range cards {
			cards[i].Page, cards[i].Model = support(card.Front+" "+card.Back, r.Teaching), l.model
		}
		drafts = deck.Questions(cards, deck.Mixed, questions, s.o.Limits, newRandom())
	}
	switch {
	case len(drafts) > 0:
		l.Status = ready
		return drafts, nil
	case errors.Is(err, llm.ErrNotConnected):
		return nil, op.Errorf(op.Conflict, "Meno found no definitions or key terms to ask about.")
	}
	return nil, err
}
