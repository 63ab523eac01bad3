package study

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/drill"
)

// SessionInfo is a lesson for an outside model, so it has no place for the learner's name.
type SessionInfo struct {
	SessionID   string        `json:"session_id"`
	Topic       string        `json:"topic"`
	DocID       string        `json:"doc_id,omitempty"`
	Section     string        `json:"section,omitempty"`
	Mode        string        `json:"mode" enum:"learn,revise,professional"`
	Manner      string        `json:"manner,omitempty" doc:"How to write for the learner's age."`
	Status      string        `json:"status" enum:"writing,setting,ready,failed,waiting" doc:"It is waiting until set_explanation is called."`
	Source      string        `json:"source" enum:"built_in,model,assistant" doc:"Who writes it. Only an assistant's can be changed."`
	Explanation string        `json:"explanation,omitempty"`
	QuizID      string        `json:"quiz_id,omitempty"`
	Score       *SessionScore `json:"score,omitempty"`
	Evaluation  string        `json:"evaluation,omitempty" doc:"The comment on its report card."`
	Page        string        `json:"page" doc:"Where the web app shows it, as a path."`
	Next        string        `json:"next" doc:"What to do now."`
	CreatedAt   time.Time     `json:"created_at"`
}

// NewSession is a session, or the reason why none was begun.
type NewSession struct {
	SessionID string       `json:"session_id,omitempty"`
	Session   *SessionInfo `json:"session,omitempty"`
	Care      string       `json:"care,omitempty" doc:"The fixed reply to signs of harm in the topic. Show it to the learner as it is, and teach nothing."`
}

type sessionID struct {
	SessionID string `path:"session_id" doc:"From create_session, or a lesson's id."`
}

type sessionOrder struct {
	Topic   string `json:"topic,omitempty" maxLength:"200" example:"Comets" doc:"In the learner's words. With a document it may be left out."`
	DocID   string `json:"doc_id,omitempty" doc:"The document to teach from, once it is ready."`
	Section string `json:"section,omitempty" doc:"The id of one of its sections."`
	Mode    string `json:"mode,omitempty" enum:"learn,revise,professional" doc:"Child-friendly, which is the default; bullet points; or for work."`
	Age     int    `json:"age,omitempty" minimum:"4" maximum:"120" doc:"By default the learner's own."`
}

func (s *Study) createSession(ctx context.Context, caller op.Caller, in sessionOrder) (NewSession, error) {
	if care, err := s.o.Safety.Check(ctx, caller, safety.Alert{Place: "lesson", Text: in.Topic}); care != "" || err != nil {
		return NewSession{Care: care}, err
	}
	l, err := s.planSession(ctx, caller, in)
	level, levelErr := account.LevelOf(ctx, s.o.DB, caller.ID)
	if err := cmp.Or(err, levelErr); err != nil {
		return NewSession{}, err
	}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
		if err := library.Touch(ctx, tx, l.Document, s.o.Now()); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO lessons (id, account_id, document_id, section_id, skill, title, mode, level, status, model, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
			l.ID, caller.ID, db.NullIfEmpty(l.Document), l.section, l.skill, l.Title, cmp.Or(in.Mode, learn), string(cmp.Or(account.LevelAt(in.Age), level)),
			waiting, quiz.Assistant, s.o.Now())
		return err
	})
	if err != nil {
		return NewSession{}, err
	}
	made, err := s.getSession(ctx, caller, sessionID{l.ID})
	return NewSession{SessionID: l.ID, Session: &made}, err
}

func (s *Study) planSession(ctx context.Context, caller op.Caller, in sessionOrder) (l lesson, err error) {
	l.ID, l.Title = db.NewID(), gist.Capital(prose.Line(in.Topic, len(in.Topic)))
	if in.DocID != "" {
		m, err := s.o.Library.Material(ctx, caller.ID, in.DocID, in.Section)
		l.Title, l.Document, l.section = cmp.Or(l.Title, m.Title()), in.DocID, in.Section
		return l, err
	}
	if l.Title == "" {
		return l, op.Errorf(op.Invalid, "Give a topic, a doc_id or both.")
	}
	if skill, exact := drill.Find(l.Title); exact {
		l.skill, l.Title = skill.ID, skill.Name
	}
	return l, nil
}

// assistantsLesson loads a lesson that is to be changed. One of Meno's earns mastery, so it never is.
func (s *Study) assistantsLesson(ctx context.Context, caller op.Caller, in sessionID) (lesson, error) {
	l, err := loadLesson(ctx, s.o.DB, caller.ID, in.SessionID)
	if err == nil && l.model != quiz.Assistant {
		err = op.Errorf(op.Conflict, "Meno wrote that lesson, so its text and quiz cannot be replaced. Call create_session for one of your own.")
	}
	return l, err
}

type explanation struct {
	sessionID
	Explanation string `json:"explanation" maxLength:"40000" doc:"Light Markdown: ## headings, - bullets, **terms** and $LaTeX$. Meno adds the greeting."`
}

func (s *Study) setExplanation(ctx context.Context, caller op.Caller, in explanation) (SessionInfo, error) {
	l, err := s.assistantsLesson(ctx, caller, in.sessionID)
	text := prose.Clean(in.Explanation)
	if err == nil && text == "" {
		err = op.Errorf(op.Invalid, "The explanation is empty. Send the lesson's whole text.")
	}
	if err == nil {
		err = s.o.DB.Write(ctx, func(tx *db.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE lessons SET text = $3, status = $4 WHERE account_id = $1 AND id = $2`, caller.ID, l.ID, text, ready)
			return err
		})
	}
	if err != nil {
		return SessionInfo{}, err
	}
	return s.getSession(ctx, caller, in.sessionID)
}

func (s *Study) getSession(ctx context.Context, caller op.Caller, in sessionID) (SessionInfo, error) {
	l, err := loadLesson(ctx, s.o.DB, caller.ID, in.SessionID)
	if err != nil {
		return SessionInfo{}, err
	}
	info := SessionInfo{
		SessionID: l.ID, Topic: l.Title, DocID: l.Document, Section: l.section, Mode: l.Mode, Manner: account.Level(l.level).Manner(), Status: l.Status,
		Source: source(l.model), Explanation: l.Text, QuizID: l.QuizID, Page: "/study/lessons/" + l.ID, Next: l.beforeQuiz(), CreatedAt: l.CreatedAt,
	}
	if l.QuizID == "" {
		return info, nil
	}
	q, err := s.loadQuiz(ctx, caller.ID, l.QuizID)
	if info.Score, info.Evaluation = new(scoreOf(q)), q.Comment.Text; l.Status != waiting {
		info.Next = nextIn(q)
	}
	return info, err
}

// beforeQuiz says what to do with a lesson that has no quiz.
func (l lesson) beforeQuiz() string {
	switch {
	case l.Status == waiting:
		return "Write the lesson, and call set_explanation."
	case l.model == quiz.Assistant:
		return "Teach the lesson. Then write its quiz, and call store_quiz."
	case l.Status == writing || l.Status == setting:
		return "Meno is still writing. Call get_session_info again in a moment."
	}
	return "Call retry_lesson to have Meno try again."
}

func nextIn(q quiz.Quiz) string {
	switch score := q.Score(); {
	case !score.Finished():
		return fmt.Sprintf("Ask question %d, and call save_answer with the learner's own words.", score.Answered+1)
	case q.Comment.Model != quiz.Assistant:
		return "The quiz is finished. Read get_quiz_and_answers, and call save_evaluation."
	}
	return "The lesson is done. Its report card is in the web app, at /study/quizzes/" + q.ID + "."
}
