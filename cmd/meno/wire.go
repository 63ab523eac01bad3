package main

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"path/filepath"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"meno/internal/account"
	"meno/internal/memory"
	"meno/internal/platform/blob"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/server"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
	"meno/web"
)

// migrations lists every package that has tables.
var migrations = []fs.FS{account.Migrations, op.Migrations, jobs.Migrations, tutor.Migrations, memory.Migrations, safety.Migrations, quiz.Migrations}

// app is Meno, wired together.
type app struct {
	api     *op.API
	handler http.Handler
	files   *blob.Store
	queue   *jobs.Queue
	tutor   *tutor.Tutor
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
	if cfg.Model.Ledger == nil { // meno eval keeps its own
		cfg.Model.Ledger = account.NewLedger(database, caps, db.Now)
	}
	cfg.Model.Logger, cfg.Model.Metrics = log, metrics
	model, err := llm.New(cfg.Model)
	if err != nil {
		return nil, err
	}
	moderator, err := model.Moderator(cfg.Safety.ModerationURL, cfg.Safety.ModerationKey, cfg.Safety.ModerationModel)
	if err != nil {
		return nil, err
	}
	care := safety.New(safety.Options{DB: database, Moderator: moderator, Helpline: cfg.Safety.Helpline, Now: db.Now, Log: log, Metrics: metrics})

	files, queue := blob.Open(cfg.Data), jobs.New(database, log, metrics)
	accounts := account.New(database, db.Now)
	api := op.New(op.Options{
		DB: database, Authenticate: accounts.Authenticate, MessageChars: limits.MessageChars,
		PublicURL: cfg.PublicURL, Log: log, Metrics: metrics,
	})
	accounts.Register(api, account.Install{
		HasModel: model.Connected(), SeesImages: model.SeesImages(), SharesChats: model.Connected() || moderator != nil,
		MessageChars: limits.MessageChars, PhotoMB: limits.PhotoMB, GuestsPerHour: limits.GuestsPerHour,
	})
	solving := tutor.New(tutor.Options{
		DB: database, Model: model, Safety: care, Jobs: queue, Limits: mathsLimits(cfg), Now: db.Now, Log: log, Metrics: metrics,
		Photos: photo.Options{
			DB: database, Model: model, Safety: care, Jobs: queue, Maths: mathsLimits(cfg), Now: db.Now, Log: log, Metrics: metrics,
			Blobs: files, PDF: pdf.NewReader(cacheFolder(cfg)), MessageChars: limits.MessageChars,
			Picture: picture.Limits{MB: limits.PhotoMB, Megapixels: limits.PhotoMegapixels},
		},
	})
	solving.Register(api, limits.TurnsPerMinute)

	pages, err := web.App()
	if err != nil {
		return nil, err
	}
	handler := server.Handler(server.Options{
		API: api, App: pages, Health: database.Ping, Metrics: metrics, MetricsToken: cfg.MetricsToken,
		PublicURL: cfg.PublicURL, Origins: cfg.CORSOrigins, Log: log,
	})
	return &app{
		api: api, handler: handler, files: files, queue: queue, tutor: solving,
		sweeps: []func(context.Context) error{accounts.Sweep, api.Sweep, care.Remind, solving.SweepPhotos},
	}, nil
}

// cacheFolder holds what can be made again, such as PDFium compiled for this machine. With no data folder there is none.
func cacheFolder(cfg config.Config) string {
	if cfg.Data == "" {
		return ""
	}
	return filepath.Join(cfg.Data, "cache")
}
