package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/riverqueue/river/rivertype"

	"meno/internal/platform/db"
)

// Run works jobs until ctx ends. Those then running have a moment to finish; the rest of them are
// interrupted, and run again at the next start with no try lost.
//
// River runs only while there is work, and without its elected leader, which would write to the
// disk every few seconds for ever. Run does the leader's chores instead: see [Queue.tidy].
func (q *Queue) Run(ctx context.Context) {
	engine := &engine{Queue: q}
	defer engine.stop(ctx)
	for {
		wait, err := q.tend(ctx, engine)
		if err != nil && ctx.Err() == nil {
			q.log.ErrorContext(ctx, "could not run background jobs", "error", err)
			wait = q.pace.beat
		}
		if !sleep(ctx, wait, q.queued) {
			return
		}
	}
}

// Drain waits until no job is running or due, short waits before a retry included. It is for
// tests and evals, and needs [Queue.Run] to be running.
func (q *Queue) Drain(ctx context.Context) error {
	for {
		jobs, err := q.survey(ctx)
		if err != nil || !slices.ContainsFunc(jobs, row.isActive) {
			return err
		}
		if !sleep(ctx, q.pace.busy/4, nil) {
			return fmt.Errorf("wait for background jobs: %w", ctx.Err())
		}
	}
}

// tend starts or stops River as the table demands, and says when to look again.
func (q *Queue) tend(ctx context.Context, engine *engine) (wait time.Duration, err error) {
	jobs, err := q.survey(ctx)
	if err != nil {
		return 0, err
	}
	switch {
	case slices.ContainsFunc(jobs, func(j row) bool { return j.state == rivertype.JobStateAvailable }):
		err = engine.fetch(ctx)
	case !slices.ContainsFunc(jobs, row.isActive):
		engine.stop(ctx)
	}
	wait = q.pace.idle
	for _, j := range jobs {
		if j.isActive() {
			wait = min(wait, q.pace.busy)
		} else if j.isPutOff() {
			wait = min(wait, time.Until(j.scheduled.Time))
		}
	}
	return wait, errors.Join(err, q.tidy(ctx, jobs))
}

// tidy releases the jobs whose time has come or whose process has died, and deletes those that
// are finished. It writes nothing if there are none. Replicas may do it side by side.
func (q *Queue) tidy(ctx context.Context, jobs []row) error {
	due := slices.DeleteFunc(slices.Clone(jobs), func(j row) bool { return !j.isDue() && !j.isAbandoned(q.pace.lease) })
	if len(due) == 0 && !slices.ContainsFunc(jobs, row.isFinished) {
		return nil
	}
	return q.db.Write(ctx, func(tx *db.Tx) error {
		for _, j := range due {
			_, err := tx.Exec(ctx, `UPDATE river_job SET state = 'available' WHERE id = $1 AND state = $2 AND attempt = $3`,
				j.id, string(j.state), j.attempt)
			if err != nil {
				return err
			}
		}
		tx.AfterCommit(q.queued.send)
		_, err := tx.Exec(ctx, `DELETE FROM river_job WHERE state IN ('completed', 'cancelled', 'discarded')`)
		return err
	})
}

// row is a job in River's table, whose times are not stored as Meno's are.
type row struct {
	id, attempt        int64
	state              rivertype.JobState
	scheduled, renewed sql.NullTime
}

// survey reads the jobs that most need attention, at one instant.
func (q *Queue) survey(ctx context.Context) ([]row, error) {
	jobs, err := db.All(ctx, q.db, func(r db.Row) (j row, err error) {
		err = r.Scan(&j.id, &j.attempt, &j.state, &j.scheduled, &j.renewed)
		return j, err
	}, `SELECT id, attempt, state, scheduled_at, attempted_at FROM river_job ORDER BY state <> 'running', scheduled_at LIMIT 500`)
	if err != nil {
		return nil, fmt.Errorf("read the queue of jobs: %w", err)
	}
	return jobs, nil
}

// isActive reports whether a job is running or about to. River calls a job available from five
// seconds before its time.
func (j row) isActive() bool {
	return j.state == rivertype.JobStateRunning || j.state == rivertype.JobStateAvailable || j.isDue()
}

func (j row) isPutOff() bool {
	return j.state == rivertype.JobStateScheduled || j.state == rivertype.JobStateRetryable
}

func (j row) isDue() bool { return j.isPutOff() && !j.scheduled.Time.After(time.Now()) }

func (j row) isAbandoned(lease time.Duration) bool {
	return j.state == rivertype.JobStateRunning && time.Since(j.renewed.Time) > lease
}

func (j row) isFinished() bool {
	return j.state == rivertype.JobStateCompleted || j.state == rivertype.JobStateCancelled || j.state == rivertype.JobStateDiscarded
}

// sleep waits for a time or a signal, and reports whether ctx is still alive.
func sleep(ctx context.Context, wait time.Duration, wake signal) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(wait):
	}
	return ctx.Err() == nil
}
