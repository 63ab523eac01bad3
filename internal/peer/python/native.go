package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

const testTime = 5 * time.Second

// Native runs programs in the machine's own Python. It is no sandbox: they can do whatever the user can.
type Native struct {
	// Program is Python 3.11 or later. By default it is python3.
	Program string
	// Patience is how long a job may run, not counting the import of the pack. By default it is five seconds.
	Patience time.Duration
}

// Run runs each job in a scratch folder. It fails only if Python itself cannot be run.
func (n Native) Run(ctx context.Context, jobs []Job) ([]Result, error) {
	python := &interpreter{program: n.program()}
	defer python.stop()
	results := make([]Result, len(jobs))
	for i, job := range jobs {
		done, err := python.do(ctx, request{Job: job}, cmp.Or(n.Patience, testTime))
		if err != nil {
			return nil, err
		}
		results[i] = done.Result
	}
	return results, nil
}

// Cases runs code that defines test_cases or get_test_cases(), and returns each case's input() values.
func (n Native) Cases(ctx context.Context, job Job) ([][]string, error) {
	python := &interpreter{program: n.program()}
	defer python.stop()
	done, err := python.do(ctx, request{Job: job, Cases: true}, cmp.Or(n.Patience, testTime))
	switch {
	case err != nil:
		return nil, err
	case done.End == Timeout:
		return nil, errors.New("making the test cases took too long")
	case done.End == TooMuchOutput:
		return nil, errors.New("making the test cases printed too much")
	case done.End != Finished:
		return nil, fmt.Errorf("the test cases could not be made: %s", done.Error)
	}
	return done.Cases, nil
}

func (n Native) program() string { return cmp.Or(n.Program, "python3") }
