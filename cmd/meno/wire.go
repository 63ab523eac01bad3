package main

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"meno/internal/account"
	"meno/internal/memory"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/server"
	"meno/internal/tutor"
	"meno/web"
)

// migrations lists every package that has tables.
var migrations = []fs.FS{account.Migrations, op.Migrations, tutor.Migrations, memory.Migrations}

// app is Meno, wired together.
type app struct {
	api     *op.API
	handler http.Handler
	// sweeps delete what has expired. They run at the start and every hour, on every replica.
	sweeps []func(context.Context) error
}

// wire connects the parts. It starts nothing and does not use the database, which may be nil
// if the app is only to be described.
func wire(cfg config.Config, database *db.DB, log *slog.Logger) (*app, error) {
	limits := cfg.Limits
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	caps := account.Caps{Learner: limits.LearnerCalls, RemoteGuests: limits.RemoteGuestsCalls, Install: limits.InstallCalls}
	cfg.Model.Ledger, cfg.Model.Logger, cfg.Model.Metrics = account.NewLedger(database, caps, db.Now), log, metrics
	model, err := llm.New(cfg.Model)
	if err != nil {
		return nil, err
	}

	accounts := account.New(database, db.Now)
	api := op.New(op.Options{
		DB: database, Authenticate: accounts.Authenticate, MessageChars: limits.MessageChars,
		PublicURL: cfg.PublicURL, Log: log, Metrics: metrics,
	})
	accounts.Register(api, account.Install{
		HasModel: model.Connected(), MessageChars: limits.MessageChars, GuestsPerHour: limits.GuestsPerHour,
	})
	tutor.New(tutor.Options{DB: database, Model: model, Limits: mathsLimits(cfg), Now: db.Now, Log: log, Metrics: metrics}).
		Register(api, limits.TurnsPerMinute)

	files, err := web.App()
	if err != nil {
		return nil, err
	}
	handler := server.Handler(server.Options{
		API: api, App: files, Health: database.Ping, Metrics: metrics, MetricsToken: cfg.MetricsToken,
		PublicURL: cfg.PublicURL, Origins: cfg.CORSOrigins, Log: log,
	})
	return &app{api: api, handler: handler, sweeps: []func(context.Context) error{accounts.Sweep, api.Sweep}}, nil
}
