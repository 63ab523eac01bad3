package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"

	"meno/internal/account"
	"meno/internal/eval"
	"meno/internal/eval/suite"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/tutor"
)

const judgeKeySetting = "MENO_JUDGE_KEY"

type judgeFlags struct {
	Judge    string `placeholder:"NAME" help:"The model that rates the replies. It must be of another family than the tutor's."`
	JudgeURL string `name:"judge-url" placeholder:"URL" help:"The judge's server, if it is not the tutor's."`
	JudgeKey string `placeholder:"KEY" help:"The key for the judge's server. ($MENO_JUDGE_KEY)"`
}

// config is the tutor's server unless another is given, to which the tutor's key is never sent.
func (j judgeFlags) config(s session) (llm.Config, error) {
	if j.Judge == "" {
		if j.JudgeURL != "" || j.JudgeKey != "" {
			return llm.Config{}, errors.New("--judge-url and --judge-key need --judge, the name of a model")
		}
		return llm.Config{}, nil
	}
	file, err := config.File(".env")
	if err != nil {
		return llm.Config{}, err
	}
	judge := s.cfg.Model
	if j.JudgeURL != "" {
		judge = llm.Config{URL: j.JudgeURL, FirstTokenTimeout: judge.FirstTokenTimeout, ReplyTimeout: judge.ReplyTimeout}
		judge.Key = cmp.Or(config.Environment(s.environ)[judgeKeySetting], file[judgeKeySetting])
	}
	judge = alone(judge, j.Judge)
	judge.Key = cmp.Or(j.JudgeKey, judge.Key)
	if _, err := llm.New(judge); err != nil {
		return llm.Config{}, fmt.Errorf("the judge's server, which is --judge-url or else the tutor's: %w", err)
	}
	return judge, nil
}

// alone gives one model every request, so that a result is that model's.
func alone(c llm.Config, model string) llm.Config {
	if model == "" {
		return llm.Config{}
	}
	c.Model, c.Fallback, c.Fast = model, model, model
	return c
}

// drive plays suites on the real app. With no models named it takes the configured one, if there is one.
func (f runFlags) drive(ctx context.Context, s session, j judgeFlags, run *eval.Run) error {
	if run.Models == nil {
		configured, err := llm.New(s.cfg.Model)
		if err != nil {
			return err
		}
		run.Models = []string{configured.Model()}
	}
	judge, err := j.config(s)
	if err != nil {
		return err
	}
	for _, model := range run.Models {
		if _, err := llm.New(alone(s.cfg.Model, model)); err != nil {
			return err
		}
		if model != "" && j.Judge != "" && suite.Related(model, j.Judge) {
			return fmt.Errorf("%s cannot judge %s: they are of one family, so choose a judge from another maker", j.Judge, model)
		}
	}
	run.Judge = j.Judge
	run.Open = func(ctx context.Context, model string) (*eval.Subject, error) {
		subject, err := openSubject(ctx, s.cfg.Limits, run.Meter.Attach(alone(s.cfg.Model, model)), "")
		if err != nil {
			return nil, err
		}
		if subject.Meter = run.Meter; j.Judge != "" {
			if subject.Judge, err = llm.New(run.Meter.Attach(judge)); err != nil {
				return nil, errors.Join(err, subject.Close())
			}
		}
		return subject, nil
	}
	return f.play(ctx, s, run)
}

// openSubject wires a Meno in a folder that is thrown away. It starts from the default
// settings, so that nothing of the owner's is within its reach but the model. With no URL it is on SQLite.
func openSubject(ctx context.Context, limits config.Limits, model llm.Config, databaseURL string) (_ *eval.Subject, err error) {
	cfg, err := config.Load()
	if err != nil {
		return nil, err
	}
	cfg.Model, cfg.Limits, cfg.DatabaseURL = model, limits, databaseURL
	cfg.Limits.Rates = config.Rates{}
	if cfg.Data, err = os.MkdirTemp("", "meno-eval-"); err != nil {
		return nil, err
	}
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(cfg.Data))
	}
	discard := func() error { return errors.Join(database.Close(), os.RemoveAll(cfg.Data)) }
	app, err := wire(cfg, surroundings{db: database, log: slog.New(slog.DiscardHandler)})
	if err == nil {
		err = database.Migrate(ctx, migrations...)
	}
	if err != nil {
		return nil, errors.Join(err, discard())
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() { app.queue.Run(ctx) })
	return &eval.Subject{
		Handler: app.handler, HasModel: model.Model != "", Settle: app.queue.Drain,
		Review: func(ctx context.Context, token, id string) (tutor.Review, error) {
			learner, err := account.New(database, db.Now).Authenticate(ctx, token)
			if err != nil {
				return tutor.Review{}, err
			}
			return app.tutor.Review(ctx, learner.AccountID, id)
		},
		Close: func() error {
			stop()
			background.Wait()
			return discard()
		},
	}, nil
}
