package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"meno/internal/platform/outage"
)

const (
	// maxStarts also counts the tries that ended in a crash, which the job may have caused.
	maxStarts = 10
	// maxGiveUps are the starts after those, in case giving up crashes too.
	maxGiveUps = 3
	// timeLimit is for one try.
	timeLimit = 10 * time.Minute
	// An older replica leaves a kind of job that it does not know for this long.
	unknownKindWait = time.Minute
)

// riverKind is the one kind that River sees, because it wants a Go type for each.
const riverKind = "meno"

// envelope is a job as it is stored.
type envelope[Args any] struct {
	Name string `json:"name"`
	Args Args   `json:"args"`
}

func (envelope[Args]) Kind() string { return riverKind }

type storedJob = envelope[json.RawMessage]

// worker gives each of River's jobs to its handler.
type worker struct {
	river.WorkerDefaults[storedJob]
	*Queue
}

func (w worker) NextRetry(job *river.Job[storedJob]) time.Time {
	return time.Now().Add(w.pace.backOff[min(len(job.Errors), len(w.pace.backOff)-1)])
}

func (w worker) Work(ctx context.Context, job *river.Job[storedJob]) error {
	if w.handlers[job.Args.Name] == nil {
		return river.JobSnooze(unknownKindWait)
	}
	last, began := len(job.Errors) >= len(w.pace.backOff) || job.Attempt >= maxStarts, time.Now()
	err := w.try(context.WithValue(ctx, lastTryKey{}, last), job)
	interrupted := errors.Is(ctx.Err(), context.Canceled)
	if last && err != nil && !interrupted && !IsLater(err) && outage.Of(err) == "" {
		err = errors.Join(err, w.giveUp(context.WithoutCancel(ctx), job)) // the try may have run out of time
	}

	outcome, level, verdict := "done", slog.LevelInfo, err
	switch {
	case err == nil:
	case IsLater(err):
		outcome = "later"
	case interrupted:
		outcome, verdict = "interrupted", river.JobSnooze(0)
	case outage.Of(err) != "":
		outcome, level, verdict = "later", slog.LevelWarn, river.JobSnooze(w.pace.lease)
	case last:
		outcome, level, verdict = "failed", slog.LevelError, river.JobCancel(err)
	default:
		outcome, level = "retry", slog.LevelWarn
	}
	took := time.Since(began)
	w.durations.WithLabelValues(job.Args.Name, outcome).Observe(took.Seconds())
	var cause slog.Attr
	if level > slog.LevelInfo {
		cause = slog.String("error", err.Error())
	}
	w.log.LogAttrs(ctx, level, "job", slog.String("kind", job.Args.Name), slog.String("outcome", outcome), slog.Int64("ms", took.Milliseconds()), cause)
	return verdict
}

func (w worker) try(ctx context.Context, job *river.Job[storedJob]) error {
	if job.Attempt > maxStarts {
		return errors.New("the program stopped every time that this job ran")
	}
	// The lease outlives ctx, because a handler may.
	leased, release := context.WithCancel(context.WithoutCancel(ctx))
	var renewing sync.WaitGroup
	renewing.Go(func() { w.renewLease(leased, job.ID) })
	defer renewing.Wait()
	defer release()
	return w.handlers[job.Args.Name](ctx, job.Args.Args)
}

func (w worker) giveUp(ctx context.Context, job *river.Job[storedJob]) error {
	if giveUp := w.giveUps[job.Args.Name]; giveUp != nil && job.Attempt <= maxStarts+maxGiveUps {
		return giveUp(ctx, job.Args.Args)
	}
	return nil
}

func (w worker) renewLease(ctx context.Context, id int64) {
	for sleep(ctx, w.pace.beat, nil) {
		_, err := w.db.Exec(ctx, `UPDATE river_job SET attempted_at = CURRENT_TIMESTAMP WHERE id = $1 AND state = 'running'`, id)
		if err != nil && ctx.Err() == nil {
			w.log.WarnContext(ctx, "could not renew a job's lease", "error", err)
		}
	}
}
