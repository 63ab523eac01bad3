package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/logs"
	"meno/internal/platform/server"
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, c console, cfg config.Config) (err error) {
	log := logs.New(c.err, cfg.LogFormat, cfg.LogLevel)
	// The port comes first, so that a second Meno stops before it migrates the first one's database.
	listener, err := server.Listen(ctx, cfg.Addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	app, err := wire(cfg, database, log)
	if err != nil {
		return err
	}
	if err := database.Migrate(ctx, migrations...); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	background.Go(func() { app.sweepHourly(ctx, log) })
	background.Go(func() { app.queue.Run(ctx) })

	fmt.Fprintf(c.out, "Meno is ready at %s\n", server.URL(listener.Addr()))
	return server.Serve(ctx, listener, app.handler, log)
}

var errNoFolder = errors.New("this user has no home folder to keep data in: choose a folder with --data or MENO_DATA")

func openDatabase(ctx context.Context, cfg config.Config) (*db.DB, error) {
	setting := "MENO_DATABASE_URL"
	if cfg.DatabaseURL == "" {
		if setting = "MENO_DATA"; cfg.Data == "" {
			return nil, errNoFolder
		}
	}
	database, err := db.Open(ctx, cfg.Data, cfg.DatabaseURL)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", setting, err)
	}
	return database, nil
}

func (a *app) sweepHourly(ctx context.Context, log *slog.Logger) {
	for {
		for _, sweep := range a.sweeps {
			if err := sweep(ctx); err != nil && ctx.Err() == nil {
				log.ErrorContext(ctx, "sweep failed", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}
