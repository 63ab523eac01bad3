package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
		subject, err := openSubject(ctx, s.cfg, run.Meter.Attach(alone(s.cfg.Model, model)), "")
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

func openSubject(ctx context.Context, owners config.Config, model llm.Config, databaseURL string) (*eval.Subject, error) {
	s, err := openScratch(ctx, owners, model, databaseURL)
	if err != nil {
		return nil, err
	}
	return &eval.Subject{
		Handler: s.handler, Prompts: s.prompts, HasModel: model.Model != "", Settle: s.queue.Drain, Close: s.close,
		Review: func(ctx context.Context, token, id string) (tutor.Review, error) {
			learner, err := account.New(s.db, db.Now).Authenticate(ctx, token)
			if err != nil {
				return tutor.Review{}, err
			}
			return s.tutor.Review(ctx, learner.AccountID, id)
		},
	}, nil
}
