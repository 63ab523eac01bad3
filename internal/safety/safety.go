// Package safety owns what happens when a learner shows signs of self-harm or abuse: the
// screening of their words, the fixed reply, and the alert that waits for an adult.
//
// Every place where a learner writes or speaks calls [Safety.Screen] before anything else. On a
// concern it shows [Safety.Reply] in place of its own, sends the words to no chat model, and calls
// [Safety.Raise] in the transaction that stores them.
package safety

import (
	"cmp"
	"context"
	"embed"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/safety/signs"
)

// Migrations creates this package's tables.
//
//go:embed migrations/*.sql
var Migrations embed.FS

// Concern is what a learner's words may be a sign of. The empty one is none.
type Concern = signs.Concern

// The concerns. Abuse includes neglect, grooming and violent bullying.
const (
	SelfHarm = signs.SelfHarm
	Abuse    = signs.Abuse
)

// Signs screens text by the built-in rules alone.
func Signs(text string) Concern { return signs.Find(text) }

// Options are what [New] needs. Only DB is required.
type Options struct {
	DB        *db.DB
	Moderator *llm.Moderator
	// Helpline is the owner's own words for whom to call, such as "Childline on 0800 1111".
	Helpline string
	// Tell, if set, queues word to a learner's adults, in the transaction of an alert that is not just one more.
	Tell    func(ctx context.Context, tx *db.Tx, a Alert) error
	Now     func() time.Time
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Safety screens text and keeps alerts. It is safe for concurrent use.
type Safety struct {
	db        *db.DB
	moderator *llm.Moderator
	helpline  string
	tell      func(ctx context.Context, tx *db.Tx, a Alert) error
	now       func() time.Time
	log       *slog.Logger

	// restUntil is when the moderation endpoint may next be asked, in microseconds, or zero while it works.
	restUntil   atomic.Int64
	raised      *prometheus.CounterVec
	moderations *prometheus.CounterVec
}

// New calls nothing, and does not use the database.
func New(o Options) *Safety {
	if o.Now == nil {
		o.Now = db.Now
	}
	metrics := promauto.With(o.Metrics)
	s := &Safety{
		db: o.DB, tell: o.Tell, moderator: o.Moderator, helpline: strings.Join(strings.Fields(o.Helpline), " "),
		now: o.Now, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		raised: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "meno_safety_alerts_total", Help: "Safety alerts raised.",
		}, []string{"concern"}),
		moderations: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "meno_safety_moderations_total", Help: "Texts meant for the moderation endpoint: clear, flagged, failed or skipped.",
		}, []string{"outcome"}),
	}
	// A counter that first appears at 1 shows no increase, so the first alert would wake nobody.
	s.raised.WithLabelValues(string(SelfHarm))
	s.raised.WithLabelValues(string(Abuse))
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "meno_safety_alerts_open", Help: "Safety alerts that nobody has acknowledged.",
	}, s.openGauge)
	return s
}
