// Package jobs does long work in the background, on River.
//
// A job is queued in the transaction of the row that it is about, so there is never one without
// the other. It may run more than once, and after its row has gone: keep it small, let its
// arguments be ids, and have it look first at what is left to do.
package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/riverqueue/river"

	"meno/internal/platform/db"
	"meno/internal/platform/op"
	"meno/internal/platform/outage"
)

// Queue holds every kind of job. Register them all before [Queue.Run].
type Queue struct {
	db        *db.DB
	log       *slog.Logger
	durations *prometheus.HistogramVec
	// handlers and giveUps are by the kind's name.
	handlers, giveUps map[string]handler
	queued            signal
	pace              pace
}

type handler func(ctx context.Context, args json.RawMessage) error

// OwnFault is what to tell someone whose job was given up.
const OwnFault = "Something went wrong in Meno itself. Whoever runs it will find the cause in its log."

// pace is every wait in the queue's life.
type pace struct {
	// backOff is the wait after each failure. When it runs out, so do the tries.
	backOff []time.Duration
	// A running job renews its lease at each beat. One whose lease has ended died with its process.
	beat, lease time.Duration
	// The table is read this often while there is work, and while there is none.
	busy, idle time.Duration
	// grace is how long running jobs have to finish when the queue stops.
	grace time.Duration
}

// New returns an empty queue, and starts nothing. Any argument may be nil if it is never run.
func New(database *db.DB, log *slog.Logger, metrics prometheus.Registerer) *Queue {
	q := &Queue{
		db:  database,
		log: cmp.Or(log, slog.New(slog.DiscardHandler)),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "meno_job_duration_seconds",
			Help:    "How long each try at a job takes, by kind and outcome.",
			Buckets: []float64{.01, .1, .3, 1, 3, 10, 30, 100, 300},
		}, []string{"kind", "outcome"}),
		handlers: map[string]handler{},
		giveUps:  map[string]handler{},
		queued:   newSignal(),
		pace: pace{
			backOff: []time.Duration{time.Second, 4 * time.Second},
			beat:    2 * time.Second, lease: 8 * time.Second,
			busy: 100 * time.Millisecond, idle: 15 * time.Second,
			grace: 2 * time.Second,
		},
	}
	if metrics != nil {
		metrics.MustRegister(q.durations)
	}
	return q
}

// Kind is a kind of job, whose arguments are an Args.
type Kind[Args any] struct {
	queue *Queue
	name  string
}

// Register adds a kind of job. Its name and the JSON of its Args are stored, so they must last.
// A handler that returns an error is tried again shortly, three times in all.
func Register[Args any](q *Queue, name string, work func(context.Context, Args) error) *Kind[Args] {
	if q.handlers[name] != nil {
		panic(fmt.Sprintf("job %q: its name is taken", name))
	}
	q.handlers[name] = decoding(work)
	return &Kind[Args]{queue: q, name: name}
}

// OnFailure names what to do once a job has failed for good, by an error, a panic, or the end of the program
// at every try. A kind that somebody waits for needs it. giveUp records the failure before anything else,
// and leaves alone what the job had finished.
func (k *Kind[Args]) OnFailure(giveUp func(context.Context, Args) error) *Kind[Args] {
	k.queue.giveUps[k.name] = decoding(giveUp)
	return k
}

// decoding gives a function its arguments, and turns its panic into an error.
func decoding[Args any](do func(context.Context, Args) error) handler {
	return func(ctx context.Context, stored json.RawMessage) (err error) {
		defer func() {
			if value := recover(); value != nil {
				err = op.PanicError(value)
			}
		}()
		var args Args
		if err := json.Unmarshal(stored, &args); err != nil {
			return fmt.Errorf("read the arguments: %w", err)
		}
		return do(ctx, args)
	}
}

// Queue adds a job, which starts as soon as tx commits.
func (k *Kind[Args]) Queue(ctx context.Context, tx *db.Tx, args Args) error {
	job, err := json.Marshal(envelope[Args]{Name: k.name, Args: args})
	if err == nil {
		err = insert(ctx, tx, string(job))
	}
	if err != nil {
		return fmt.Errorf("queue the job %s: %w", k.name, err)
	}
	tx.AfterCommit(k.queue.queued.send)
	return nil
}

// insert is not River's own, which wants a transaction to itself, where SQLite's writes share one.
func insert(ctx context.Context, tx *db.Tx, job string) error {
	_, err := tx.Exec(ctx, `INSERT INTO river_job (kind, args, max_attempts) VALUES ($1, $2, $3)`, riverKind, job, maxStarts+1)
	return err
}

// Later is the error with which a handler asks to run again at a time, such as when a quota
// returns. It does not use up a try.
func Later(until time.Time) error { return river.JobSnooze(max(0, time.Until(until))) }

// IsLater reports whether an error came from [Later].
func IsLater(err error) bool {
	_, later := errors.AsType[*river.JobSnoozeError](err)
	return later
}

type lastTryKey struct{}

// LastTry tells a handler that an error now would be final, so that it can settle for less.
// An outage never is: the job waits for it to pass.
func LastTry(ctx context.Context, err error) bool {
	last, _ := ctx.Value(lastTryKey{}).(bool)
	return last && outage.Of(err) == ""
}

// signal wakes one waiter. Sending never blocks, and many sends may count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}
