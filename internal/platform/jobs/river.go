package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"

	"meno/internal/platform/db"
)

// sideBySide is how many jobs a replica runs at once. Most wait on a model, which has its own pace.
const sideBySide = 8

// engine is River's client, which exists only while there is work.
type engine struct {
	*Queue
	client *river.Client[*sql.Tx]
	nudged signal
}

// fetch makes River look for jobs now.
func (e *engine) fetch(ctx context.Context) error {
	if e.client != nil {
		e.nudged.send()
		return nil
	}
	e.nudged = newSignal()
	workers := river.NewWorkers()
	river.AddWorker(workers, worker{Queue: e.Queue})
	client, err := river.NewClient(nudgedDriver{newDriver(e.db.Pool()), e.nudged}, &river.Config{
		Queues:                 map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: sideBySide}},
		Workers:                workers,
		LeaderElectionDisabled: true,
		FetchCooldown:          river.FetchCooldownMin,
		FetchPollInterval:      time.Hour, // it is nudged instead
		JobTimeout:             timeLimit,
		SoftStopTimeout:        e.pace.grace,
		Logger:                 slog.New(warningsOnly{e.log.Handler()}),
	})
	if err == nil {
		err = client.Start(context.WithoutCancel(ctx))
	}
	if err != nil {
		return fmt.Errorf("start River: %w", err)
	}
	e.client = client
	return nil
}

func (e *engine) stop(ctx context.Context) {
	if e.client == nil {
		return
	}
	// A handler that ignores its context must not keep the program from ending.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), e.pace.grace+e.pace.lease)
	defer cancel()
	if err := e.client.Stop(ctx); err != nil {
		e.log.WarnContext(ctx, "leaving jobs that did not stop", "error", err)
	}
	e.client = nil
}

func newDriver(pool *sql.DB, kind db.Kind) riverdriver.Driver[*sql.Tx] {
	if kind == db.PostgreSQL {
		return riverdatabasesql.New(pool)
	}
	return riversqlite.New(pool)
}

// nudgedDriver hears of new jobs from this process, where River's own drivers poll the database.
type nudgedDriver struct {
	riverdriver.Driver[*sql.Tx]
	nudged signal
}

func (nudgedDriver) SupportsListener() bool { return true }

func (d nudgedDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return listener(d.nudged)
}

type listener signal

func (l listener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l:
		return &riverdriver.Notification{Topic: "river_insert", Payload: `{"queue":"` + river.QueueDefault + `"}`}, nil
	}
}

func (listener) Close(context.Context) error            { return nil }
func (listener) Connect(context.Context) error          { return nil }
func (listener) Listen(context.Context, string) error   { return nil }
func (listener) Ping(context.Context) error             { return nil }
func (listener) Schema() string                         { return "" }
func (listener) SetAfterConnectExec(string)             {}
func (listener) Unlisten(context.Context, string) error { return nil }

// warningsOnly drops River's news of each start and stop.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
