package study

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"meno/internal/account"
	"meno/internal/library/gist"
	"meno/internal/library/prose"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/outage"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study/report"
	"meno/internal/study/talk"
)

// ReportComment is some words on a report card.
type ReportComment struct {
	Text   string        `json:"text" doc:"Light Markdown with $LaTeX$."`
	Blocks []prose.Block `json:"blocks"`
	Source string        `json:"source" enum:"model,assistant"`
}

func showComment(c quiz.Comment) *ReportComment {
	if c.Text == "" {
		return nil
	}
	return &ReportComment{c.Text, prose.Blocks(c.Text), source(c.Model)}
}

// askForComment runs in the transaction of an answer, and does something only after the last.
func (s *Study) askForComment(ctx context.Context, tx *db.Tx, caller op.Caller, q *quiz.Quiz) error {
	if !q.Score().Finished() || !s.o.Model.Connected() {
		return nil
	}
	return cmp.Or(quiz.SetComment(ctx, tx, q, quiz.Comment{Awaited: true}), s.commenting.Queue(ctx, tx, task{q.ID, account.Spender(caller)}))
}

// commentOnQuiz is the job that has the model comment. The card is whole without it, so a failure or a spent quota is not waited out.
func (s *Study) commentOnQuiz(ctx context.Context, t task) error {
	q, err := s.loadQuiz(ctx, t.For.Account, t.ID)
	switch {
	case isGone(err):
		return nil
	case err != nil || !q.Comment.Awaited:
		return err
	}
	var comment quiz.Comment
	reply, err := s.writeComment(ctx, t)
	switch text := prose.Clean(reply.Text); {
	case ctx.Err() != nil && !jobs.LastTry(ctx, err):
		return ctx.Err()
	case outage.Of(err) != "":
		return err
	case err != nil:
		s.o.Log.WarnContext(ctx, "a report card has no comment", "error", err)
	case s.fitsCard(text, q):
		comment = quiz.Comment{Text: text, Model: cmp.Or(reply.Model, s.o.Model.Model())}
	}
	return quiz.DeliverComment(context.WithoutCancel(ctx), s.o.DB, q, comment)
}

func (s *Study) giveUpComment(ctx context.Context, t task) error {
	return quiz.DeliverComment(ctx, s.o.DB, quiz.Quiz{ID: t.ID, Learner: t.For.Account}, quiz.Comment{})
}

// writeComment offers the model the tool. If it answers without having read the quiz, it is asked again with the quiz in the prompt.
func (s *Study) writeComment(ctx context.Context, t task) (llm.Reply, error) {
	const maxTokens = 300
	level, err := account.LevelOf(ctx, s.o.DB, t.For.Account)
	if err != nil {
		return llm.Reply{}, err
	}
	var read bool
	request := llm.Request{
		For: t.For, Purpose: "report", Background: true, MaxTokens: maxTokens, Temperature: new(temperature),
		// It takes no arguments, so the model is told no id and can reach no other quiz.
		Tools: []llm.Tool{{
			Name: quizTool, Description: "Gives the finished quiz: each question, the learner's answer, its mark and the right answer.",
			Run: func(ctx context.Context, _ json.RawMessage) (string, error) {
				text, err := s.quizForModel(ctx, t)
				read = read || err == nil
				return text, err
			},
		}},
	}
	ask := func(quiz string) (llm.Reply, error) {
		return s.o.Model.Complete(ctx, s.o.Prompts.Fill("full_eval_system", prompt.Values{"quiz": quiz, "manner": level.Manner()}).In(request))
	}
	reply, err := ask("")
	switch {
	case err == nil && read:
		paragraphs := strings.Split(strings.TrimSpace(reply.Text), "\n\n")
		reply.Text = paragraphs[len(paragraphs)-1] // without what it said on its way to the tool
		return reply, nil
	case err != nil && !errors.Is(err, llm.ErrBadReply):
		return reply, err
	}
	text, err := s.quizForModel(ctx, t)
	if err != nil {
		return llm.Reply{}, err
	}
	request.Tools = nil
	return ask(text)
}

// quizForModel calls the tool as the learner, and keeps what a provider may see, cut to fit a small model.
func (s *Study) quizForModel(ctx context.Context, t task) (string, error) {
	const linesEach, shortestLine = 4, 80
	text, err := s.o.Tools(ctx, op.Caller{ID: t.For.Account}, quizTool, map[string]any{"session_id": t.ID})
	var sat SessionQuiz
	if err := cmp.Or(err, json.Unmarshal([]byte(text), &sat)); err != nil {
		return "", err
	}
	room := max(shortestLine, s.o.Model.Room()/(linesEach*max(1, len(sat.Questions))))
	var lines []string
	for _, q := range sat.Questions {
		if q.Answer != nil {
			lines = append(lines, "Question: "+prose.Line(q.Question, room), "The learner said: "+prose.Line(q.Answer.Given, room),
				"Mark: "+q.Answer.Mark, "The right answer: "+prose.Line(q.Key, room), "")
		}
	}
	return "<passage>\n" + gist.Inert(strings.Join(lines, "\n")) + "</passage>\n", nil
}

// fitsCard also guards maths that the learner has slipped into an answer in words.
func (s *Study) fitsCard(text string, q quiz.Quiz) bool {
	const longest = 900
	var written []string
	var shown strings.Builder
	for _, question := range q.Questions {
		if question.Kind == quiz.Words || question.Kind == quiz.Prose {
			written = append(written, question.Given)
		}
		shown.WriteString(question.Prompt + "\n" + question.Spell(question.Key) + "\n")
	}
	return text != "" && utf8.RuneCountInString(text) <= longest && !safety.Unkind(text) && !report.Of(q, "").Contradicts(text) &&
		!talk.Leaks(text, written, shown.String(), s.o.Limits)
}
