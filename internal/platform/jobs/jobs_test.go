package jobs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river/riverdriver"

	"meno/internal/platform/db"
	"meno/internal/platform/db/dbtest"
)

type page struct {
	ID string `json:"id"`
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eachQueue gives a queue whose waits are short, apart from the idle one, so that a job which
// runs was woken and not polled for.
func eachQueue(t *testing.T, test func(t *testing.T, q *Queue)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, []fs.FS{Migrations}, func(t *testing.T, d *db.DB) { test(t, quickQueue(t, d)) })
}

func quickQueue(t *testing.T, d *db.DB) *Queue {
	q := New(d, slog.New(slog.NewTextHandler(t.Output(), nil)), nil)
	q.pace.backOff = []time.Duration{20 * time.Millisecond, 20 * time.Millisecond}
	q.pace.idle, q.pace.grace = time.Hour, 20*time.Millisecond
	return q
}

func start(t *testing.T, q *Queue) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { q.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func queue(t *testing.T, kind *Kind[page], id string) {
	t.Helper()
	must(t, kind.queue.db.Write(t.Context(), func(tx *db.Tx) error { return kind.Queue(t.Context(), tx, page{id}) }))
}

func drain(t *testing.T, q *Queue) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	must(t, q.Drain(ctx))
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(30 * time.Second):
		t.Fatal("the job did not run")
		panic("unreachable")
	}
}

func count(t *testing.T, q *Queue, from string) (n int) {
	t.Helper()
	must(t, q.db.Row(t.Context(), `SELECT count(*) FROM `+from).Scan(&n))
	return n
}

func TestAJobStartsWhenItsTransactionCommits(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		q.pace.busy = time.Hour
		started := make(chan string, 3)
		kind := Register(q, "read", func(ctx context.Context, p page) error {
			started <- p.ID
			<-ctx.Done()
			return nil
		})
		start(t, q)
		undone := errors.New("undone")
		err := q.db.Write(t.Context(), func(tx *db.Tx) error { return errors.Join(kind.Queue(t.Context(), tx, page{"undone"}), undone) })
		if !errors.Is(err, undone) {
			t.Fatal(err)
		}
		for _, id := range []string{"while idle", "while busy"} {
			began := time.Now()
			queue(t, kind, id)
			if got := receive(t, started); got != id {
				t.Errorf("ran %q, want %q", got, id)
			}
			t.Logf("started %s after %v", id, time.Since(began))
		}
	})
}

func TestTries(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		var mu sync.Mutex
		tries := map[string]string{} // L for a last try, and G for giving up
		kind := Register(q, "read", func(ctx context.Context, p page) error {
			mu.Lock()
			defer mu.Unlock()
			tries[p.ID] += map[bool]string{false: "-", true: "L"}[LastTry(ctx, nil)]
			switch first := len(tries[p.ID]) == 1; {
			case p.ID == "panics":
				panic("oh")
			case p.ID == "recovers" && !first:
				return nil
			case p.ID == "waits" && first:
				return fmt.Errorf("no quota: %w", Later(time.Now()))
			case p.ID == "tomorrow":
				return Later(time.Now().Add(24 * time.Hour))
			}
			return errors.New("no good")
		}).OnFailure(func(_ context.Context, p page) error {
			mu.Lock()
			defer mu.Unlock()
			if tries[p.ID] += "G"; p.ID == "panics" {
				panic("oh, again")
			}
			return nil
		})
		want := map[string]string{"fails": "--LG", "panics": "--LG", "recovers": "--", "waits": "---LG", "tomorrow": "-"}
		for id := range want {
			queue(t, kind, id)
		}
		queue(t, &Kind[page]{queue: q, name: "from_a_newer_replica"}, "unknown")
		stop := start(t, q)
		drain(t, q)
		stop()
		if fmt.Sprint(tries) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", tries, want)
		}
		if waiting := count(t, q, `river_job WHERE state = 'scheduled'`); waiting != 2 {
			t.Errorf("%d jobs are waiting, want tomorrow's and the unknown one", waiting)
		}
	})
}

func TestJobsResumeAfterARestart(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		started := make(chan struct{})
		kind := Register(q, "read", func(ctx context.Context, _ page) error {
			close(started)
			<-ctx.Done()
			return errors.New("the model hung up")
		})
		queue(t, kind, "interrupted")
		stop := start(t, q)
		receive(t, started)
		stop()
		if count(t, q, `river_job WHERE state = 'available' AND attempt = 0`) != 1 {
			t.Error("the interrupted job lost a try")
		}
		for id, left := range map[string]string{
			"killed":              `state = 'running', attempt = 1, attempted_at = '2020-01-01 00:00:00'`,
			"put off":             `state = 'scheduled', scheduled_at = '2020-01-01 00:00:00'`,
			"a killer":            fmt.Sprintf(`state = 'running', attempt = %d, attempted_at = '2020-01-01 00:00:00'`, maxStarts),
			"a killer to the end": fmt.Sprintf(`state = 'running', attempt = %d, attempted_at = '2020-01-01 00:00:00'`, maxStarts+maxGiveUps),
		} {
			queue(t, kind, id)
			_, err := q.db.Exec(t.Context(), `UPDATE river_job SET `+left+` WHERE id = (SELECT max(id) FROM river_job)`)
			must(t, err)
		}

		var ran sync.Map
		next := quickQueue(t, q.db)
		Register(next, "read", func(_ context.Context, p page) error {
			ran.Store(p.ID, "run")
			return nil
		}).OnFailure(func(_ context.Context, p page) error {
			ran.Store(p.ID, "given up")
			return nil
		})
		start(t, next)
		drain(t, next)
		for id, want := range map[string]any{"interrupted": "run", "killed": "run", "put off": "run", "a killer": "given up", "a killer to the end": nil} {
			if got, _ := ran.Load(id); got != want {
				t.Errorf("%s was %v", id, got)
			}
		}
	})
}

func TestReplicasRunEachJobOnce(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		var runs atomic.Int64
		read := func(context.Context, page) error {
			runs.Add(1)
			return nil
		}
		other := quickQueue(t, q.db)
		kinds := []*Kind[page]{Register(q, "read", read), Register(other, "read", read)}
		start(t, q)
		start(t, other)
		for i := range 3 * sideBySide {
			queue(t, kinds[i%2], "page")
		}
		drain(t, q)
		if runs.Load() != 3*sideBySide {
			t.Errorf("%d runs of %d jobs", runs.Load(), 3*sideBySide)
		}
		for deadline := time.Now().Add(30 * time.Second); count(t, q, "river_job") > 0; time.Sleep(q.pace.busy) {
			if time.Now().After(deadline) {
				t.Fatal("finished jobs were kept")
			}
		}
	})
}

func TestALongJobKeepsItsLease(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		q.pace.beat, q.pace.busy = 10*time.Millisecond, time.Hour
		renewed := make(chan error, 1)
		queue(t, Register(q, "read", func(ctx context.Context, _ page) error {
			_, err := q.db.Exec(ctx, `UPDATE river_job SET attempted_at = '2020-01-01 00:00:00'`)
			for abandoned := true; abandoned && err == nil; time.Sleep(q.pace.beat) {
				var jobs []row
				jobs, err = q.survey(ctx)
				abandoned = err == nil && jobs[0].isAbandoned(q.pace.lease)
			}
			renewed <- err
			return nil
		}), "long")
		start(t, q)
		must(t, receive(t, renewed))
	})
}

func TestAnIdleQueueWritesNothing(t *testing.T) {
	eachQueue(t, func(t *testing.T, q *Queue) {
		ctx, anyWrite := db.WithRider(t.Context(), func(*db.Tx) error { return nil })
		engine := &engine{Queue: q}
		wait, err := q.tend(ctx, engine)
		if err != nil || wait != q.pace.idle || anyWrite.Committed() || engine.client != nil {
			t.Errorf("waits %v (%v), wrote %v, started River %v", wait, err, anyWrite.Committed(), engine.client != nil)
		}
	})
}

func TestEveryVersionOfRiversTablesIsMigrated(t *testing.T) {
	for _, kind := range []db.Kind{db.SQLite, db.PostgreSQL} {
		var all strings.Builder
		for _, script := range Migrations.(db.Scripts) {
			statements, err := script(kind)
			must(t, err)
			all.WriteString(statements)
		}
		files := newDriver(nil, kind).GetMigrationFS(riverdriver.MigrationLineMain)
		names, _ := fs.Glob(files, "migration/main/*.up.sql")
		for _, name := range names {
			if statements, _ := fs.ReadFile(files, name); !strings.Contains(all.String(), unqualified(statements)) {
				t.Errorf("%s is in no migration", name)
			}
		}
	}
}
