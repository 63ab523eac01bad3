package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"meno/internal/platform/charset"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/tutor"
	"meno/internal/tutor/difficulty"
)

type trainCommands struct {
	Difficulty trainDifficultyCommand `cmd:"" help:"Fit a classifier of difficulty, and use it if it beats the rules on held-out rows."`
}

type trainDifficultyCommand struct {
	Files  []string `arg:"" optional:"" help:"Training sets from a class's export. With none, every problem in the database is used."`
	DryRun bool     `help:"Only compare, and change nothing."`
	Reset  bool     `help:"Go back to the rules."`
}

func (t trainDifficultyCommand) Run(ctx context.Context, c console, cfg config.Config) error {
	return withServedApp(ctx, cfg, func(app *app, database *db.DB) error {
		if t.Reset {
			err := tutor.StoreRater(ctx, database, nil)
			if err == nil {
				fmt.Fprintln(c.out, "The rules rate new problems.")
			}
			return err
		}
		examples, err := t.examples(ctx, app)
		if err != nil {
			return err
		}
		trial := difficulty.Train(examples)
		fmt.Fprintf(c.out, "Rows: %d, of which %d are to train on and %d are held out. The rest do not show how hard they were.\n", len(examples), trial.Trained, trial.HeldOut)
		if trial.Model == nil {
			fmt.Fprintf(c.out, "That is too few: each needs %d. Nothing was changed.\n", difficulty.FewestHeldOut)
			return nil
		}
		fmt.Fprintf(c.out, "Right on the held-out rows: the classifier %d, the rules %d (p = %.3f).\n", trial.ModelRight, trial.RulesRight, trial.Chance)
		switch {
		case !trial.Wins():
			fmt.Fprintln(c.out, "The classifier does not clearly beat the rules. Nothing was changed.")
		case t.DryRun:
			fmt.Fprintln(c.out, "The classifier beats the rules. Nothing was changed, as this was a dry run.")
		default:
			if err = tutor.StoreRater(ctx, database, trial.Model); err == nil {
				fmt.Fprintln(c.out, "The classifier beats the rules, and now rates new problems. --reset goes back.")
			}
		}
		return err
	})
}

func (t trainDifficultyCommand) examples(ctx context.Context, app *app) (all []difficulty.Example, err error) {
	if len(t.Files) == 0 {
		return app.dashboard.TrainingSet(ctx)
	}
	for _, name := range t.Files {
		data, err := os.ReadFile(filepath.Clean(name))
		if err != nil {
			return nil, err
		}
		text, err := charset.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for i, line := range strings.Split(text, "\n") {
			if strings.TrimSpace(line) == "" {
				continue
			}
			var e difficulty.Example
			if json.Unmarshal([]byte(line), &e) != nil || e.Features.Rules == "" {
				return nil, fmt.Errorf("%s, line %d is not a row of a training set: export one from a class's Records page", name, i+1)
			}
			all = append(all, e)
		}
	}
	return all, nil
}
