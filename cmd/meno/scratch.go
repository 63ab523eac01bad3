package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
)

// scratch is a Meno that runs its jobs but serves nobody, in a folder that is thrown away.
type scratch struct {
	*app
	db    *db.DB
	close func() error
}

// openScratch starts from the default settings, so that nothing of the owner's is within its reach but the model,
// the limits and the cache. With no URL it is on SQLite.
func openScratch(ctx context.Context, owners config.Config, model llm.Config, databaseURL string) (*scratch, error) {
	cfg, err := config.Load()
	if err != nil {
		return nil, err
	}
	cfg.Model, cfg.Limits, cfg.DatabaseURL, cfg.AutoGraph = model, owners.Limits, databaseURL, false
	cfg.Limits.Rates = config.Rates{}
	if cfg.Data, err = os.MkdirTemp("", "meno-scratch-"); err != nil {
		return nil, err
	}
	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(cfg.Data))
	}
	discard := func() error { return errors.Join(database.Close(), os.RemoveAll(cfg.Data)) }
	s := surroundings{db: database, log: slog.New(slog.DiscardHandler)}
	if _, err := os.Stat(owners.Data); err == nil { // a data folder is not made just for its cache
		s.cache = cacheFolder(owners)
	}
	app, err := wire(cfg, s)
	if err == nil {
		err = database.Migrate(ctx, migrations...)
	}
	if err != nil {
		return nil, errors.Join(err, discard())
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() { app.queue.Run(ctx) })
	return &scratch{app, database, func() error {
		stop()
		background.Wait()
		return discard()
	}}, nil
}
