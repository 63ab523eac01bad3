package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"
)

// Class is a crowd that has signed in, each with a problem open.
type Class struct {
	Crowd
	learners []*learner

	mu    sync.Mutex
	tally Tally
}

// Tally is how a run's turns went.
type Tally struct {
	// Delays has one for each turn that was answered: from when it was due, less the model's own time if the model worded it.
	Delays       []time.Duration
	Worded       int
	Shed, Errors int
	FirstError   error
}

// Enrol signs the learners in at a server's address, a few at a time. It is not timed.
func Enrol(ctx context.Context, url string, crowd Crowd) (*Class, error) {
	c := &Class{Crowd: crowd}
	for i := range crowd.Learners {
		c.learners = append(c.learners, &learner{browser: browser{host: strings.TrimPrefix(url, "http://")}, lesson: i % len(Lessons)})
	}
	errs := make([]error, 16)
	var enrolling sync.WaitGroup
	for lane := range errs {
		enrolling.Go(func() {
			for i := lane; i < len(c.learners) && errs[lane] == nil; i += len(errs) {
				if errs[lane] = c.learners[i].signIn(ctx); errs[lane] == nil {
					errs[lane] = c.learners[i].open(ctx)
				}
			}
		})
	}
	enrolling.Wait()
	for _, err := range errs {
		if err != nil {
			c.Close()
			return nil, fmt.Errorf("sign the learners in: %w", err)
		}
	}
	return c, nil
}

// Play has each learner take turns by a timetable that is fixed beforehand, so that a slow server is not given less to do.
func (c *Class) Play(ctx context.Context) Tally {
	start, chance := time.Now().Add(100*time.Millisecond), rand.New(rand.NewPCG(1, 1))
	var playing sync.WaitGroup
	for _, l := range c.learners {
		first := start.Add(time.Duration(chance.Int64N(int64(c.Every)))) // at random, so turns bunch as real ones do
		playing.Go(func() { c.play(ctx, l, first, start.Add(c.For)) })
	}
	playing.Wait()
	return c.tally
}

func (c *Class) play(ctx context.Context, l *learner, first, end time.Time) {
	for due := first; due.Before(end); due = due.Add(c.Every) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(due)):
		}
		if time.Since(end) > patience {
			c.failed(errors.New("the run ended before a turn could be sent"))
			continue
		}
		worded, err := l.turn(ctx)
		if err == nil {
			c.answered(time.Since(due), worded)
			err = l.open(ctx)
		}
		if err != nil {
			c.failed(err)
		}
	}
}

func (c *Class) answered(delay time.Duration, worded bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if worded {
		delay -= c.Streams
		c.tally.Worded++
	}
	c.tally.Delays = append(c.tally.Delays, delay)
}

func (c *Class) failed(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(err, errShed) {
		c.tally.Shed++
	} else if c.tally.Errors++; c.tally.FirstError == nil {
		c.tally.FirstError = err
	}
}

// Close drops the learners' connections.
func (c *Class) Close() {
	for _, l := range c.learners {
		l.close()
	}
}
