package main

import (
	"cmp"
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"meno/content"
	"meno/internal/account"
	"meno/internal/account/class"
	"meno/internal/account/models"
	"meno/internal/account/personal"
	"meno/internal/account/signin"
	"meno/internal/classroom"
	"meno/internal/classroom/room"
	"meno/internal/classroom/work"
	"meno/internal/grader"
	"meno/internal/library"
	"meno/internal/library/extract"
	"meno/internal/memory"
	"meno/internal/peer"
	"meno/internal/peer/catalogue"
	"meno/internal/peer/python"
	"meno/internal/peer/research"
	"meno/internal/platform/backup"
	"meno/internal/platform/blob"
	"meno/internal/platform/bus"
	"meno/internal/platform/config"
	"meno/internal/platform/db"
	"meno/internal/platform/jobs"
	"meno/internal/platform/llm"
	"meno/internal/platform/mail"
	"meno/internal/platform/op"
	"meno/internal/platform/pdf"
	"meno/internal/platform/picture"
	"meno/internal/platform/prompt"
	"meno/internal/platform/server"
	"meno/internal/quiz"
	"meno/internal/safety"
	"meno/internal/study"
	"meno/internal/study/voice"
	"meno/internal/tutor"
	"meno/internal/tutor/photo"
	"meno/web"
)

// migrations lists every package that has tables.
var migrations = []fs.FS{
	backup.Migrations,
	account.Migrations, op.Migrations, jobs.Migrations, tutor.Migrations, memory.Migrations, safety.Migrations, quiz.Migrations, classroom.Migrations,
	library.Migrations, study.Migrations, grader.Migrations, peer.Migrations, prompt.Migrations,
}

// holdings lists every table of people's data, in the order in which old rows expire.
var holdings = slices.Concat(
	account.Holdings, tutor.Holdings, grader.Holdings, peer.Holdings, study.Holdings, quiz.Holdings, memory.Holdings, library.Holdings, safety.Holdings, work.Holdings, room.Holdings,
)

// settingsTopic tells the other replicas that the owner has chosen a model or a prompt.
const settingsTopic = "settings"

// app is Meno, wired together.
type app struct {
	api       *op.API
	database  *db.DB
	handler   http.Handler
	files     *blob.Store
	queue     *jobs.Queue
	bus       *bus.Bus
	mail      *mail.Sender
	prompts   *prompt.Book
	doors     *signin.Doors
	data      *personal.Data
	tutor     *tutor.Tutor
	dashboard *classroom.Dashboard
	// sweeps delete what has expired. They run at the start and every hour, on every replica.
	sweeps []func(context.Context) error
	// refreshes take up what another process may have changed. They run before serving, and then often.
	refreshes []func(context.Context) error
	// watches look for changed exercises. Each runs by itself, so that a slow bucket holds nothing up.
	watches []func(context.Context) error
}

// surroundings are what an app is wired to, beside its settings.
type surroundings struct {
	// db may be nil if the app is only to be described.
	db  *db.DB
	log *slog.Logger
	// site is where links and cards send people. By default it follows from the settings.
	site string
	// lan is set when the whole network is meant to reach the server.
	lan bool
	// cache is another folder for what can be made again, for an app whose own is thrown away.
	cache string
	now   func() time.Time // by default db.Now, moved by MENO_CLOCK_AHEAD
}

// wiring is an app while it is put together, with the parts that only other parts need.
type wiring struct {
	app
	surroundings
	cfg       config.Config
	metrics   *prometheus.Registry
	model     *llm.Client
	moderator *llm.Moderator
	care      *safety.Safety
	pdfs      *pdf.Reader
	pictures  *picture.Cleaner
	turns     *op.Limit
	setWork   *work.Work
	memory    *memory.Memory
	pack      *python.Pack
}

// wire connects the parts. It starts nothing and does not use the database.
func wire(cfg config.Config, s surroundings) (*app, error) {
	if s.site = cmp.Or(s.site, configuredSite(cfg)); s.now == nil {
		s.now = func() time.Time { return db.Now().Add(cfg.ClockAhead) }
	}
	w := &wiring{app: app{database: s.db}, surroundings: s, cfg: cfg, metrics: prometheus.NewRegistry()}
	if err := w.platform(); err != nil {
		return nil, err
	}
	if err := w.people(); err != nil {
		return nil, err
	}
	w.learning()
	w.studying()
	w.grading()
	if err := w.teaching(); err != nil {
		return nil, err
	}
	for _, resource := range resources {
		op.RegisterResource(w.api, resource)
	}
	pages, err := web.App()
	if err != nil {
		return nil, err
	}
	w.handler = server.Handler(server.Options{
		API: w.api, App: pages, Pyodide: web.Pyodide(), Wheels: w.pack, Health: w.db.Ping, Metrics: w.metrics, MetricsToken: cfg.MetricsToken, Load: cfg.Limits.Load,
		PublicURL: cfg.PublicURL, Origins: cfg.CORSOrigins, AnyHost: w.lan, Landings: signin.Landings(), Log: w.log,
	})
	return &w.app, nil
}

func (w *wiring) caps() account.Caps {
	return account.Caps{Learner: w.cfg.Limits.LearnerCalls, RemoteGuests: w.cfg.Limits.RemoteGuestsCalls, Install: w.cfg.Limits.InstallCalls}
}

func (w *wiring) platform() (err error) {
	cfg := &w.cfg
	w.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if cfg.Model.Ledger == nil { // meno eval keeps its own
		cfg.Model.Ledger = account.NewLedger(w.db, w.caps(), w.now)
	}
	cfg.Model.Logger, cfg.Model.Metrics = w.log, w.metrics
	if w.model, err = llm.New(cfg.Model); err != nil {
		return err
	}
	if w.prompts, err = builtInPrompts(); err != nil {
		return err
	}
	if w.moderator, err = w.model.Moderator(cfg.Safety.ModerationURL, cfg.Safety.ModerationKey, cfg.Safety.ModerationModel); err != nil {
		return err
	}
	if w.files, err = openFiles(*cfg); err != nil {
		return err
	}
	w.files.Held = backup.Held(w.db)
	w.queue, w.bus = jobs.New(w.db, w.log, w.metrics), bus.New()
	w.pdfs, w.pictures = pdf.NewReader(cmp.Or(w.cache, cacheFolder(*cfg))), picture.NewCleaner(picture.Limits{MB: cfg.Limits.PhotoMB, Megapixels: cfg.Limits.PhotoMegapixels})
	w.pack = python.NewPack(python.PackOptions{Blobs: w.files, Pyodide: web.Pyodide(), Mirror: cfg.PythonMirror, DB: w.db, Jobs: w.queue, Now: w.now})
	w.mail, err = mail.New(cfg.Mail)
	return err
}

func (w *wiring) people() (err error) {
	cfg, accounts := w.cfg, account.New(w.db, w.now)
	w.doors, err = signin.New(signin.Options{
		DB: w.db, Accounts: accounts, Jobs: w.queue, Mail: w.mail, Config: cfg.SignIn, Site: w.site, Limits: cfg.Limits, Now: w.now, Log: w.log,
	})
	if err != nil {
		return err
	}
	w.api = op.New(op.Options{
		DB: w.db, Authenticate: w.doors.Authenticate, Issuers: w.doors.Issuers(), Site: w.site, Wrote: w.bus.Wake, MessageChars: cfg.Limits.MessageChars,
		Prefixed: []string{"Belief", "Catalogue", "Class", "Exercise", "Grader", "Library", "Memory", "Peer", "Prompt", "Prose", "QR", "Report", "Research", "Room", "Work"}, PublicURL: cfg.PublicURL, Log: w.log, Metrics: w.metrics,
		TrustedProxies: cfg.TrustedProxies,
	})
	w.data = personal.New(personal.Options{DB: w.db, Blobs: w.files, Accounts: accounts, Holdings: holdings, Awaited: safety.Awaited, Now: w.now, Log: w.log})
	changed := func() { w.bus.Wake(settingsTopic) }
	choice := models.New(models.Options{DB: w.db, Changed: changed, Model: w.model, Started: cfg.Model, Caps: w.caps(), Now: w.now, Log: w.log})

	accounts.Register(w.api, account.Install{
		Model: w.model, Moderated: w.moderator != nil, Services: w.doors.Services(),
		Limits:        account.ClientLimits{MessageChars: cfg.Limits.MessageChars, PhotoMB: cfg.Limits.PhotoMB, DocumentMB: cfg.Limits.DocumentMB},
		GuestsPerHour: cfg.Limits.GuestsPerHour,
	})
	w.doors.Register(w.api)
	w.data.Register(w.api)
	choice.Register(w.api)
	w.pack.Register(w.api)
	class.New(class.Options{DB: w.db, Erase: w.data.Erase, Site: w.site, Now: w.now}).Register(w.api.Within(op.Class))
	w.sweeps = append(w.sweeps, w.data.Sweep, accounts.SweepTokens, w.doors.Sweep, w.api.Sweep)
	overrides := prompt.NewOverrides(w.prompts, w.db, changed, w.log)
	overrides.Register(w.api, account.IsOwner, account.NoToolSettings)
	w.prompts.Register(w.api, promptReaders)
	w.refreshes = append(w.refreshes, overrides.Apply, choice.Apply)
	return nil
}

func (w *wiring) learning() {
	cfg, limits, maths := w.cfg, w.cfg.Limits, mathsLimits(w.cfg)
	care := safety.New(safety.Options{
		DB: w.db, Moderator: w.moderator, Helpline: cfg.Safety.Helpline, Tell: classroom.AlertMail(w.db, w.queue, w.mail, w.site),
		Now: w.now, Log: w.log, Metrics: w.metrics,
	})
	rooms := room.New(room.Options{DB: w.db, Bus: w.bus, Safety: care, Limits: maths, Patience: cfg.RoomPatience, Now: w.now})
	w.tutor = tutor.New(tutor.Options{
		DB: w.db, Model: w.model, Prompts: w.prompts, Safety: care, Jobs: w.queue, Paused: rooms.Paused, Limits: maths, Now: w.now, Log: w.log, Metrics: w.metrics,
		Photos: photo.Options{
			DB: w.db, Model: w.model, Prompts: w.prompts, Safety: care, Jobs: w.queue, Maths: maths, Now: w.now, Log: w.log, Metrics: w.metrics,
			Blobs: w.files, PDF: w.pdfs, Cleaner: w.pictures, MessageChars: limits.MessageChars,
			Picture: picture.Limits{MB: limits.PhotoMB, Megapixels: limits.PhotoMegapixels},
		},
	})

	turns := op.PerLearner(limits.TurnsPerMinute, "turns")
	w.care, w.turns = care, turns
	w.tutor.Register(w.api.Within(op.Solve), turns)
	w.setWork = work.New(work.Options{DB: w.db, Tutor: w.tutor, Limits: maths, Now: w.now})
	w.setWork.Register(w.api.Within(op.Class), turns)
	rooms.Register(w.api.Within(op.Class), limits.MarksPerMinute)
	w.sweeps = append(w.sweeps, care.Remind, w.tutor.SweepPhotos)
	w.refreshes = append(w.refreshes, w.tutor.LoadRater)
}

func (w *wiring) studying() {
	limits, maths := w.cfg.Limits, mathsLimits(w.cfg)
	books := library.New(library.Options{
		Outlined: func(ctx context.Context, tx *db.Tx, id string, by llm.Spender) error {
			return w.memory.Draw(ctx, tx, id, by)
		},
		DB: w.db, Blobs: w.files, Jobs: w.queue, Model: w.model, Prompts: w.prompts, PDF: w.pdfs, Pictures: w.pictures, Safety: w.care, Shipped: content.Documents, Now: w.now, Log: w.log,
		Limits: library.Limits{Limits: extract.Limits{Pages: limits.DocumentPages, UnpackedMB: limits.UnpackedMB}, FileMB: limits.DocumentMB, LibraryMB: limits.LibraryMB},
	})
	books.Register(w.api.Within(op.Study), limits.TurnsPerMinute)
	w.memory = memory.New(memory.Options{
		DB: w.db, Library: books, Model: w.model, Prompts: w.prompts, Jobs: w.queue, AutoGraph: w.cfg.AutoGraph, CardsDue: study.CardsDue, Limits: maths, Now: w.now,
	})
	w.memory.Register(w.api.Within(op.Memory), w.turns)
	study.New(study.Options{
		DB: w.db, Library: books, Memory: w.memory, Model: w.model, Prompts: w.prompts, Jobs: w.queue, Safety: w.care, Tools: w.api.CallTool, Limits: maths, Now: w.now, Log: w.log,
		StartSet: w.setWork.StartAny, FirstOpen: w.tutor.FirstOpen,
	}).Register(w.api.Within(op.Study), w.turns)
	w.dashboard = classroom.New(classroom.Options{DB: w.db, Bus: w.bus, Tutor: w.tutor, Memory: w.memory, Safety: w.care, Limits: maths, Now: w.now})
	w.dashboard.Register(w.api.Within(op.Class))
	voice.Voice{Model: w.model, Safety: w.care, Name: w.cfg.Voice, Limits: maths, AudioMB: limits.AudioMB}.Register(w.api.Within(op.Study), limits.TurnsPerMinute)
	w.sweeps = append(w.sweeps, books.Sweep, books.Reindex, w.memory.Sweep)
}

func (w *wiring) grading() {
	limits := w.cfg.Limits
	marker := grader.New(grader.Options{
		DB: w.db, Blobs: w.files, Jobs: w.queue, Model: w.model, Prompts: w.prompts, PDF: w.pdfs, Pictures: w.pictures, Safety: w.care, Tutor: w.tutor, Memory: w.memory,
		StartSet: w.setWork.StartAny, Limits: grader.Limits{UploadMB: limits.DocumentMB, Pages: limits.DocumentPages, KeptMB: limits.LibraryMB},
		Maths: mathsLimits(w.cfg), Now: w.now, Log: w.log,
	})
	marker.Register(w.api.Within(op.Grade), w.turns)
	w.sweeps = append(w.sweeps, marker.Sweep)
}

func (w *wiring) teaching() error {
	const stepsPerTurn = 5 // saves, runs and evaluations
	sources, err := exerciseSources(w.cfg)
	if err != nil {
		return err
	}
	exercises := catalogue.New(catalogue.Options{DB: w.db, Shipped: content.Exercises(), Sources: sources, Now: w.now, Log: w.log})
	exercises.Register(w.api.Within(op.Teach))
	studies := research.Research{DB: w.db, Model: w.model, Now: w.now}
	studies.Register(w.api.Within(op.Teach))
	peer.New(peer.Options{DB: w.db, Catalogue: exercises, Research: studies, Model: w.model, Prompts: w.prompts, Safety: w.care, Now: w.now}).
		Register(w.api.Within(op.Teach), w.turns, op.PerLearner(stepsPerTurn*w.cfg.Limits.TurnsPerMinute, "saves and runs"))
	w.sweeps, w.watches = append(w.sweeps, exercises.Sweep), exercises.Watches()
	return nil
}

// cacheFolder holds what can be made again, such as PDFium compiled for this machine. With no data folder there is none.
func cacheFolder(cfg config.Config) string {
	if cfg.Data == "" {
		return ""
	}
	return filepath.Join(cfg.Data, "cache")
}
