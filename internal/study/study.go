// Package study teaches from a learner's own documents, or on a topic: chats, lessons, summaries,
// flashcards, and the quizzes on them. What needs no model is in the pure packages beside it.
package study

import (
	"context"
	"embed"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"meno/internal/account"
	"meno/internal/library"
	"meno/internal/maths/expr"
	"meno/internal/memory"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/prompt"
	"meno/internal/quiz"
	"meno/internal/safety"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Options are what [New] needs.
type Options struct {
	DB      *db.DB
	Library *library.Library
	Memory  *memory.Memory
	Model   *llm.Client
	Prompts *prompt.Book
	Jobs    *jobs.Queue
	Safety  *safety.Safety
	// Tools is how the model calls an operation as the learner.
	Tools func(ctx context.Context, caller op.Caller, name string, arguments any) (string, error)
	// StartSet opens each of the texts that a teacher has set the learner. FirstOpen finds the first that is open in Solve, or gives -1.
	StartSet  func(ctx context.Context, caller op.Caller, texts []string) error
	FirstOpen func(ctx context.Context, learner string, texts []string) (int, error)
	Limits    expr.Limits
	Now       func() time.Time
	Log       *slog.Logger
}

// Study is everybody's studying.
type Study struct {
	o                              Options
	writing, digesting, commenting *jobs.Kind[task]
}

// task is the arguments of each of this package's jobs.
type task struct {
	ID  string      `json:"id"`
	For llm.Spender `json:"for"`
}

// New registers the jobs, and starts nothing.
func New(o Options) *Study {
	s := &Study{o: o}
	s.writing = jobs.Register(o.Jobs, "write_lesson", s.writeLesson).OnFailure(s.giveUpLesson)
	s.digesting = jobs.Register(o.Jobs, "digest_part", s.digestPart).OnFailure(s.giveUpDigest)
	s.commenting = jobs.Register(o.Jobs, "comment_on_quiz", s.commentOnQuiz).OnFailure(s.giveUpComment)
	return s
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// source is the label for what a model wrote, or for what none did.
func source(model string) string {
	if model == "" {
		return "built_in"
	}
	return quiz.Source(model)
}

// isGone reports an error that says that a record has been deleted, or may no longer be read.
func isGone(err error) bool {
	_, refused := errors.AsType[*op.Error](err)
	return refused
}

// Holdings are this package's tables.
var Holdings = []account.Holding{
	{Table: "chats", Whose: account.Own, Old: "updated_at < $1", Key: "id", Shown: "id account_id document_id section_id title state version created_at updated_at"},
	{Table: "chat_messages", Whose: "chat_id IN (SELECT id FROM chats WHERE account_id = $1)", Shown: "chat_id seq role text model section_id extras created_at"},
	{
		Table: "lessons", Whose: account.Own, Old: "created_at < $1", Key: "id",
		Shown: "id account_id document_id section_id skill title mode level status note paused_at text model quiz_id created_at",
	},
	{Table: "digests", Whose: account.Own, Old: "created_at < $1", Key: "id", Shown: "account_id document_id kind id parts steps steps_done note paused_at summary created_at"},
	{
		Table: "flashcards", Whose: account.Own, Key: "id", Shown: "id account_id document_id front back page model edited created_at schedule due_day reviewed_at",
		Old: `COALESCE(reviewed_at, created_at) < $1 AND NOT EXISTS (
			SELECT 1 FROM quizzes z WHERE z.account_id = flashcards.account_id AND z.document_id = flashcards.document_id AND z.created_at >= $1)`,
	},
}
