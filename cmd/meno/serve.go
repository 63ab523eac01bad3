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

	"meno/internal/classroom/sample"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/logs"
	"meno/internal/platform/server"
)

type serveCommand struct {
	LAN  bool `name:"lan" help:"Let other devices on this network in, and print their address and its QR code."`
	Demo bool `help:"Fill a sample class with scripted learners, in place of the last one."`
}

func (s serveCommand) Run(ctx context.Context, c console, cfg config.Config) (err error) {
	log := logs.New(c.err, cfg.LogFormat, cfg.LogLevel)
	// The port comes first, so that a second Meno stops before it migrates the first one's database.
	listener, at, err := listen(ctx, cfg, s.LAN)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	database, err := openDatabase(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, database.Close()) }()
	app, err := start(ctx, cfg, surroundings{db: database, log: log, site: at.site, lan: s.LAN})
	if err != nil {
		return err
	}
	if s.Demo {
		if err := fillSample(ctx, cfg, database); err != nil {
			return err
		}
	}
	ownerLink, err := app.doors.OwnerLink(ctx)
	if err != nil {
		return err
	}

	ctx, stop := app.run(ctx, log)
	defer stop()
	fmt.Fprint(c.out, s.greeting(at, ownerLink, isTerminal(c.out)))
	return server.Serve(ctx, listener, app.handler, log)
}

// start wires an app to a database that it brings up to date.
func start(ctx context.Context, cfg config.Config, s surroundings) (*app, error) {
	app, err := wire(cfg, s)
	if err != nil {
		return nil, err
	}
	if err := s.db.Migrate(ctx, migrations...); err != nil {
		return nil, err
	}
	return app, runAll(ctx, app.refreshes)
}

// run does the app's background work until a signal ends the context that it returns. The function ends it too, and waits.
func (app *app) run(ctx context.Context, log *slog.Logger) (context.Context, func()) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	context.AfterFunc(ctx, app.bus.Close)
	var background sync.WaitGroup
	background.Go(func() { repeat(ctx, time.Hour, app.sweeps, log) })
	background.Go(func() { repeat(ctx, 15*time.Second, app.refreshes, log) })
	for i := range app.watches {
		background.Go(func() { repeat(ctx, 20*time.Second, app.watches[i:i+1], log) })
	}
	if app.database.Shared() {
		background.Go(func() { app.bus.Share(ctx, app.database, log) })
		background.Go(func() {
			app.bus.On(ctx, settingsTopic, func() { _ = runAll(ctx, app.refreshes) }) // what fails is repeated above, and logged
		})
	}
	background.Go(func() { app.queue.Run(ctx) })
	return ctx, func() {
		app.api.CloseSockets()
		stop()
		background.Wait()
	}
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

// fillSample plays the sample class on an app of its own, which has no model to pay for and a clock that can be set back.
func fillSample(ctx context.Context, cfg config.Config, database *db.DB) error {
	clock := db.Now()
	cfg.Model, cfg.Safety, cfg.Limits.Rates = llm.Config{}, config.Safety{}, config.Rates{}
	app, err := wire(cfg, surroundings{db: database, log: slog.New(slog.DiscardHandler), now: func() time.Time { return clock }})
	if err != nil {
		return err
	}
	return sample.Fill(ctx, sample.Options{DB: database, API: app.api, Clock: &clock, Erase: app.data.Erase, Limits: mathsLimits(cfg)})
}

func runAll(ctx context.Context, chores []func(context.Context) error) (err error) {
	for _, chore := range chores {
		err = errors.Join(err, chore(ctx))
	}
	return err
}

func repeat(ctx context.Context, every time.Duration, chores []func(context.Context) error, log *slog.Logger) {
	for {
		if err := runAll(ctx, chores); err != nil && ctx.Err() == nil {
			log.ErrorContext(ctx, "upkeep failed", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
	}
}
