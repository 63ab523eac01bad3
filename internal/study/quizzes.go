package study

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"meno/internal/account"
	"meno/internal/library/prose"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/report"
)

// The places of quizzes. They are stored.
const (
	onItsOwn = "study"
	inChat   = "chat"
)

// Quiz is a quiz as far as the learner has got.
type Quiz struct {
	quiz.Sheet
	Title          string         `json:"title"`
	Document       string         `json:"document,omitempty"`
	Lesson         string         `json:"lesson,omitempty"`
	CreatedAt      time.Time      `json:"created_at"`
	Name           string         `json:"name,omitempty" doc:"The learner's, for the report card."`
	HasTeacher     bool           `json:"has_teacher" doc:"There is somebody to appeal to."`
	Report         *report.Card   `json:"report,omitempty" doc:"Present once it is finished."`
	Comment        *ReportComment `json:"comment,omitempty" doc:"Some words for the report card. They have no part in the score."`
	CommentAwaited bool           `json:"comment_awaited,omitempty" doc:"A model is writing one, which may yet be dropped."`
	Care           string         `json:"care,omitempty" doc:"The fixed reply to signs of harm in an answer, which was not marked."`
}

type quizID struct {
	ID string `path:"id" doc:"The quiz's id."`
}

var errNoQuiz = op.Errorf(op.NotFound, "That quiz isn't here. It may have been deleted.")

func (s *Study) loadQuiz(ctx context.Context, learner, id string) (quiz.Quiz, error) {
	q, err := quiz.Load(ctx, s.o.DB, learner, id)
	if err == nil && q.Place != onItsOwn {
		return quiz.Quiz{}, errNoQuiz
	}
	return q, err
}

// newQuiz sets drafts that have been vetted.
func (s *Study) newQuiz(learner, sourceID, document, title string, drafts []quiz.Draft) (quiz.Quiz, error) {
	q, err := quiz.New(learner, sourceID, drafts, s.o.Limits, s.o.Now())
	q.Place, q.Document, q.Title = onItsOwn, document, title
	return q, err
}

func (s *Study) showQuiz(ctx context.Context, q quiz.Quiz) (Quiz, error) {
	shown := Quiz{Sheet: q.Sheet(s.o.Limits), Title: q.Title, Document: q.Document, CreatedAt: q.CreatedAt}
	name, nameErr := account.FirstName(ctx, s.o.DB, q.Learner)
	err := s.o.DB.Row(ctx, `SELECT EXISTS (SELECT 1 FROM class_members WHERE account_id = $1), COALESCE((SELECT id FROM lessons WHERE account_id = $1 AND id = $2), '')`,
		q.Learner, q.SourceID).Scan(&shown.HasTeacher, &shown.Lesson)
	if shown.Finished {
		shown.Name, shown.Report = name, new(report.Of(q, name))
		shown.Comment, shown.CommentAwaited = showComment(q.Comment), q.Comment.Awaited
	}
	return shown, cmp.Or(nameErr, err)
}

func (s *Study) getQuiz(ctx context.Context, caller op.Caller, in quizID) (Quiz, error) {
	q, err := s.loadQuiz(ctx, caller.ID, in.ID)
	if err != nil {
		return Quiz{}, err
	}
	return s.showQuiz(ctx, q)
}

type quizAnswer struct {
	quizID
	QuestionID string `json:"question_id"`
	OptionID   string `json:"option_id,omitempty" doc:"For a question with options, if one was picked."`
	Text       string `json:"text,omitempty" limit:"message" doc:"Otherwise the answer as it was typed or said."`
}

func (s *Study) answerQuiz(ctx context.Context, caller op.Caller, in quizAnswer) (Quiz, error) {
	q, err := s.loadQuiz(ctx, caller.ID, in.ID)
	if err != nil {
		return Quiz{}, err
	}
	q, care, err := s.mark(ctx, caller, q, in, nil)
	if err != nil {
		return Quiz{}, err
	}
	shown, err := s.showQuiz(ctx, q)
	shown.Care = care
	return shown, err
}

// mark takes an answer, and gives the quiz as it then stands. An assistant's claim is used only where code cannot judge.
func (s *Study) mark(ctx context.Context, caller op.Caller, q quiz.Quiz, in quizAnswer, claim *quiz.Response) (_ quiz.Quiz, care string, err error) {
	question, err := q.Reached(in.QuestionID)
	if err != nil {
		return q, "", err
	}
	if care, err = s.o.Safety.Check(ctx, caller, safety.Alert{Place: "quiz", Text: in.Text}); care != "" || err != nil || question.Answered() {
		return q, care, err
	}
	response := quiz.Response{OptionID: in.OptionID}
	if in.OptionID == "" {
		if response, err = s.readAnswer(ctx, caller, *question, in.Text); err != nil {
			return q, "", err
		}
	}
	switch {
	case response.Judge != quiz.ByNobody:
	case claim != nil:
		response.Judge, response.Right, response.Remark = quiz.ByAssistant, claim.Right, claim.Remark
	default:
		response = s.judge(ctx, caller, *question, response)
	}
	answer := quiz.Answer{Learner: caller.ID, QuizID: q.ID, QuestionID: question.ID, Response: response}
	err = s.o.DB.Write(ctx, func(tx *db.Tx) (err error) {
		var counted bool
		answer.At = s.o.Now()
		if q, counted, err = quiz.Mark(ctx, tx, answer); err != nil || !counted {
			return err
		}
		return s.askForComment(ctx, tx, caller, &q)
	})
	if err != nil {
		return q, "", err
	}
	return q, "", s.passSection(ctx, q)
}

func (s *Study) readAnswer(ctx context.Context, caller op.Caller, question quiz.Question, text string) (quiz.Response, error) {
	// Against a key of the learner's own choosing, a problem given as the answer would have that key tried for them.
	if question.Model == quiz.Assistant {
		if at, err := s.firstInSolve(ctx, caller, []string{text}); at >= 0 || err != nil {
			return quiz.Response{}, cmp.Or(err, op.Errorf(op.Invalid, "That is one of your problems in Solve, so it is not marked here. Give only the final answer to this question."))
		}
	}
	response, again := question.Read(text, s.o.Limits)
	if again != "" {
		return response, op.Errorf(op.Invalid, "%s", again)
	}
	return response, nil
}

type judgement struct {
	Feedback string `json:"feedback"`
	Verdict  string `json:"verdict" enum:"right,wrong"`
}

// judge has the model read prose. If it cannot, the answer stays unmarked.
func (s *Study) judge(ctx context.Context, caller op.Caller, question quiz.Question, r quiz.Response) quiz.Response {
	const maxTokens, longestRemark = 200, 400
	asked := s.o.Prompts.Fill("answer_eval_system", prompt.Values{"question": question.Prompt, "key": question.Key, "answer": r.Text})
	j, _, err := llm.Structured[judgement](ctx, s.o.Model, asked.In(llm.Request{For: account.Spender(caller), Purpose: "mark", MaxTokens: maxTokens, Temperature: new(0.0)}))
	if err != nil {
		r.Remark = "Only an AI model can mark an answer like this, and none was there to read it. Compare it yourself: it counts neither way."
		return r
	}
	r.Judge, r.Right, r.Remark = quiz.ByModel, j.Verdict == "right", prose.Line(j.Feedback, longestRemark)
	return r
}

// QuizRow is a quiz as a list shows it.
type QuizRow struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Right     int       `json:"right"`
	Answered  int       `json:"answered"`
	Unmarked  int       `json:"unmarked"`
	Total     int       `json:"total"`
	CreatedAt time.Time `json:"created_at"`
}

// Quizzes is a page of quizzes.
type Quizzes struct {
	Quizzes    []QuizRow `json:"quizzes"`
	NextCursor string    `json:"next_cursor,omitempty"`
}

func (s *Study) listQuizzes(ctx context.Context, caller op.Caller, in op.Page) (list Quizzes, err error) {
	list.Quizzes, list.NextCursor, err = op.ReadPage(in, func(before op.Cursor, limit int) ([]QuizRow, error) {
		return db.All(ctx, s.o.DB, func(row db.Row) (q QuizRow, err error) {
			err = row.Scan(&q.ID, &q.Title, &q.CreatedAt, &q.Total, &q.Answered, &q.Right, &q.Unmarked)
			return q, err
		}, fmt.Sprintf(`
			SELECT z.id, z.title, z.created_at, COUNT(*), COUNT(q.answered_at), COUNT(*) FILTER (WHERE q.correct), COUNT(*) FILTER (WHERE q.judge = '%s')
			FROM quizzes z JOIN quiz_questions q ON q.quiz_id = z.id
			WHERE z.account_id = $1 AND z.place <> '' AND z.place = $2 AND (z.created_at, z.id) < ($3, $4)
			GROUP BY z.id ORDER BY z.created_at DESC, z.id DESC LIMIT $5`, string(quiz.ByNobody)), caller.ID, onItsOwn, before.At, before.ID, limit)
	}, func(q QuizRow) op.Cursor { return op.Cursor{At: q.CreatedAt, ID: q.ID} })
	return list, err
}

func (s *Study) deleteQuiz(ctx context.Context, caller op.Caller, in quizID) (op.None, error) {
	return op.None{}, s.delete(ctx, caller.ID, in.ID, `quizzes WHERE account_id = $1 AND id = $2 AND place = '`+onItsOwn+`'`, errNoQuiz)
}

// delete removes one of a learner's records, with its quizzes, what memory keeps of its words, and any stored response about it.
func (s *Study) delete(ctx context.Context, learner, id, rows string, missing error) error {
	return s.o.DB.Write(ctx, func(tx *db.Tx) error {
		changed, err := tx.Exec(ctx, `DELETE FROM `+rows, learner, id)
		if _, err := op.Changed(changed, err, missing); err != nil {
			return err
		}
		return cmp.Or(quiz.DeleteAbout(ctx, tx, learner, id), memory.ForgetSource(ctx, tx, learner, id), op.Forget(ctx, tx, learner, id))
	})
}
