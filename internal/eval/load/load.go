// Package load measures how many learners one Meno carries. It starts a server of its own on scratch
// data, gives it a stand-in for a model, and plays learners who send what the web app sends.
package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// Options describe one run.
type Options struct {
	// Binary is the meno to start. Its data goes in a new folder inside Folder or, with Postgres, in a new schema there.
	Binary, Folder, Postgres string
	Crowd
}

// Crowd is who plays, and for how long.
type Crowd struct {
	Learners   int
	Every, For time.Duration
	// Streams is how long the model takes over a reply.
	Streams time.Duration
}

// Run measures one load on a new server, and leaves nothing behind.
func Run(ctx context.Context, o Options) (result Result, err error) {
	model, err := StartStandIn(ctx, o.Streams)
	if err != nil {
		return result, err
	}
	defer model.Close()
	server, err := startScratch(ctx, o, model.URL)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, server.stop()) }()

	class, err := Enrol(ctx, server.URL, o.Crowd)
	if err != nil {
		return result, err
	}
	defer class.Close()
	before, err := server.use(ctx)
	if err != nil {
		return result, err
	}
	result = Result{Crowd: o.Crowd, Tally: class.Play(ctx)}
	after, err := server.use(ctx)
	if err != nil {
		return result, fmt.Errorf("after the run: %w", err)
	}
	result.cpu = time.Duration((after.cpuSeconds - before.cpuSeconds) * float64(time.Second))
	result.allocated, result.unworded = after.allocated-before.allocated, int(after.unworded)
	result.serverPeak, result.ownPeak = max(peakMemory(server.Process().Pid), after.resident), peakMemory(os.Getpid())
	return result, nil
}

// Highest finds the most learners for which holds is true, to within a step, or 0. It goes up from
// first by halves until a load fails, and then bisects.
func Highest(first, step int, holds func(learners int) (bool, error)) (int, error) {
	held, failed := 0, 0
	for next := first; ; {
		ok, err := holds(next)
		if err != nil {
			return held, err
		}
		if ok {
			held = next
		} else {
			failed = next
		}
		switch {
		case failed == 0:
			next = held + max(held/2/step, 1)*step
		case failed-held <= step:
			return held, nil
		default:
			next = held + max((failed-held)/2/step, 1)*step
		}
	}
}
