// Package tutor owns problems and their turns. The policy in package lesson
// decides each turn; this package stores it, has a model word it, and serves it.
package tutor

import (
	"context"
	"embed"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"meno/internal/maths/expr"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/prompt"
	"meno/internal/safety"
	"meno/internal/tutor/difficulty"
	"meno/internal/tutor/photo"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Options are what a Tutor is made from.
type Options struct {
	DB      *db.DB
	Model   *llm.Client
	Prompts *prompt.Book
	Safety  *safety.Safety
	Jobs    *jobs.Queue
	Photos  photo.Options
	// Paused gives the refusal for a learner whose tutor is waiting for something else, or nil.
	Paused  func(ctx context.Context, learner string) error
	Limits  expr.Limits
	Now     func() time.Time
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Tutor leads learners through problems.
type Tutor struct {
	store   store
	model   *llm.Client
	prompts *prompt.Book
	safety  *safety.Safety
	photos  *photo.Photos
	paused  func(ctx context.Context, learner string) error
	// rater is the trained classifier of difficulty, or nil while the rules stand.
	rater    atomic.Pointer[difficulty.Model]
	limits   expr.Limits
	now      func() time.Time
	log      *slog.Logger
	verdicts *prometheus.CounterVec
	wordings *prometheus.CounterVec
	intakes  *prometheus.CounterVec
	skills   func() (SkillList, error)

	checkWriting *jobs.Kind[checkWriting]
}

// New makes a Tutor.
func New(o Options) *Tutor {
	counter := func(name, help, label string) *prometheus.CounterVec {
		return promauto.With(o.Metrics).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	t := &Tutor{
		store: store{o.DB}, model: o.Model, prompts: o.Prompts, safety: o.Safety, paused: o.Paused, limits: o.Limits, now: o.Now, log: o.Log,
		verdicts: counter("meno_turns_total", "Tutoring turns, by verdict.", "verdict"),
		wordings: counter("meno_wordings_total", "Replies asked of a model, by what became of them.", "outcome"),
		intakes:  counter("meno_intakes_total", "Problems that code could not read alone, by what a model made of them.", "outcome"),
	}
	t.photos = photo.New(o.Photos, secondLook{t})
	t.skills = sync.OnceValues(t.showSkills)
	t.checkWriting = jobs.Register(o.Jobs, "write_check", t.writeCheck).OnFailure(t.giveUpCheck)
	return t
}
