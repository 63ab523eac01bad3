package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"meno/internal/platform/llm"
)

const (
	// So many cases in a row with no result end a run: the model is down, not unlucky.
	mostFailuresInARow = 3
	// A provider that asks for a longer wait, or asks too often, is taken to be out of quota.
	longestWait = 2 * time.Minute
	mostWaits   = 3
	// JudgePurpose labels the judge's requests, which say nothing of the tutor's model.
	JudgePurpose = "rating"
)

// Run is some suites, tried on some models.
type Run struct {
	// Command names the run's folder and heads its report.
	Command string
	// Models holds "" for the built-in tutor, as Judge does for no judge.
	Models []string
	Judge  string
	Suites []Suite
	Meter  *Meter
	// Open starts a new Meno with one of the models.
	Open func(ctx context.Context, model string) (*Subject, error)

	folder   string
	records  map[place]Record
	failures map[place]error
}

// place is where a record belongs in a run.
type place struct{ model, suite, id string }

// task is a case that has no result yet.
type task struct {
	place
	Case
}

func (r *Run) tasks() (left []task, all int) {
	for _, model := range r.Models {
		for _, s := range r.Suites {
			for _, c := range s.Cases {
				at := place{model, s.Name, c.ID()}
				if _, done := r.records[at]; !done {
					left = append(left, task{at, c})
				}
				all++
			}
		}
	}
	return left, all
}

// Budget counts the cases that are left, and the requests that they may make.
func (r *Run) Budget() (cases, done int, most Budget) {
	left, all := r.tasks()
	for _, t := range left {
		if t.Budget == nil || t.model == "" && r.Judge == "" {
			continue
		}
		b := t.Budget()
		if t.model != "" {
			most.Tutor += b.Tutor
		}
		if r.Judge != "" {
			most.Judge += b.Judge
		}
	}
	return len(left), all - len(left), most
}

// Play plays the cases that are left, and saves each result as it comes. Its error says why
// it did not get a result for them all; the end of a provider's quota is llm.ErrQuota.
func (r *Run) Play(ctx context.Context, bar *Progress) (err error) {
	left, all := r.tasks()
	bar.begin(all-len(left), all)
	defer bar.End()
	p := player{Run: r}
	defer func() { err = errors.Join(err, p.close()) }()

	r.failures = map[place]error{}
	var inARow int
	var last error
	for _, t := range left {
		record, err := p.playPatiently(ctx, t)
		switch {
		case err == nil:
			inARow = 0
			if err := r.save(record); err != nil {
				return err
			}
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			r.failures[t.place], last = err, err
			if inARow++; inARow == mostFailuresInARow || errors.Is(err, llm.ErrQuota) {
				return err
			}
		}
		bar.step(len(r.failures))
	}
	return last
}

// player keeps one Meno open from case to case.
type player struct {
	*Run
	subject *Subject
	model   string
}

func (p *player) close() error {
	if p.subject == nil {
		return nil
	}
	subject := p.subject
	p.subject = nil
	return subject.Close()
}

// playPatiently waits out a provider's limit on the rate of calls.
func (p *player) playPatiently(ctx context.Context, t task) (Record, error) {
	for waits := 0; ; waits++ {
		record, err := p.play(ctx, t)
		busy, ok := errors.AsType[*llm.Error](err)
		if !ok || !errors.Is(err, llm.ErrBusy) {
			return record, err
		}
		if waits == mostWaits || time.Until(busy.Until) > longestWait {
			return record, fmt.Errorf("%w, or --rpm is too high: %w", llm.ErrQuota, err)
		}
		select {
		case <-ctx.Done():
			return record, ctx.Err()
		case <-time.After(time.Until(busy.Until)):
		}
	}
}

func (p *player) play(ctx context.Context, t task) (_ Record, err error) {
	if p.subject == nil || p.model != t.model {
		if err := p.close(); err != nil {
			return Record{}, err
		}
		if p.subject, err = p.Open(ctx, t.model); err != nil {
			return Record{}, fmt.Errorf("start Meno: %w", err)
		}
		p.model = t.model
	}
	record, start := Record{Model: t.model, Suite: t.suite, ID: t.id, Digest: t.digest()}, time.Now()
	p.Meter.reset()
	if err = t.Play(ctx, p.subject, &record); err == nil && p.subject.Settle != nil {
		err = p.subject.Settle(ctx)
	}
	if err = cmp.Or(ctx.Err(), p.Meter.Failure(), err); err != nil {
		// The next case gets a new Meno, whose breaker does not hold this failure against it.
		return Record{}, errors.Join(err, p.close())
	}
	for _, request := range p.Meter.Requests() {
		if request.Purpose != JudgePurpose {
			record.Mark(Usable, request.Usable).Label = request.Purpose
		}
	}
	record.Spending, record.Seconds = p.Meter.reset(), time.Since(start).Seconds()
	return record, nil
}
