// Package photo owns photos of problems and of working: taking one in, having it
// transcribed, and reading it again when the first reading was unsure. What the
// learner confirms goes on to the tutor as text, as if they had typed it.
package photo

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"meno/internal/maths/expr"
	"meno/internal/platform/blob"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/prompt"
	"meno/internal/safety"
)

// Kind is what a photo is of.
type Kind string

// The kinds. They are stored.
const (
	Problem Kind = "problem"
	Working Kind = "working"
)

// Options are what Photos are made from.
type Options struct {
	DB           *db.DB
	Blobs        *blob.Store
	Jobs         *jobs.Queue
	Model        *llm.Client
	Prompts      *prompt.Book
	PDF          *pdf.Reader
	Safety       *safety.Safety
	Picture      picture.Limits
	Cleaner      *picture.Cleaner
	Maths        expr.Limits
	MessageChars int
	Now          func() time.Time
	Log          *slog.Logger
	Metrics      prometheus.Registerer
}

// Lessons is the tutor, as a second reading needs it. Each method calls done in the transaction that stores its message.
type Lessons interface {
	// Correct mends one of a learner's problems, which should have been started from text. If nothing needs mending, it does not call done.
	Correct(ctx context.Context, learner llm.Spender, problemID, text string, done func(*db.Tx) error) error
	// Care adds the fixed reply to a safety concern to a problem's conversation.
	Care(ctx context.Context, owner, problemID, reply string, done func(*db.Tx) error) error
}

// Photos takes photos in, and keeps them with their problems.
type Photos struct {
	o       Options
	lessons Lessons
	reread  *jobs.Kind[rereadArgs]
	metrics metrics
}

// New registers the job of reading again, and starts nothing.
func New(o Options, lessons Lessons) *Photos {
	p := &Photos{o: o, lessons: lessons, metrics: newMetrics(o.Metrics)}
	p.reread = jobs.Register(o.Jobs, "reread_photo", p.work).OnFailure(p.giveUp)
	return p
}
