// Package server is the HTTP server around the API: which hosts and sites may call, security
// headers, the web app's files, health, metrics, shedding load, and stopping without dropping a turn.
package server

import (
	"context"
	"crypto/subtle"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"meno/internal/platform/busy"
	"meno/internal/platform/op"
)

// Options are the parts and settings of the server.
type Options struct {
	API *op.API
	// App is the built web app, with index.html at its root.
	App fs.FS
	// Pyodide holds pyodide/<version>/<file>.gz, and Wheels serves its optional libraries.
	Pyodide fs.FS
	Wheels  http.Handler
	// Health returns an error while the server cannot do its work.
	Health       func(context.Context) error
	Metrics      *prometheus.Registry
	MetricsToken string
	// Load is how much may be in hand before requests are turned away.
	Load busy.Limits
	// PublicURL is the address that a proxy serves, or nil.
	PublicURL *url.URL
	// Origins are the other sites whose pages may call.
	Origins []string
	// AnyHost answers to every host name, for a server that the whole network may reach anyway.
	AnyHost bool
	// Landings take other sites' forms, by pattern, so they must change nothing and need no cookie.
	Landings map[string]http.Handler
	Log      *slog.Logger
}

// Handler serves everything. Health, metrics and the app's own files are never turned away, so an
// overloaded server can still be watched, and can tell a learner what is wrong.
func Handler(o Options) http.Handler {
	mux, shed := http.NewServeMux(), newShedder(o.Load, o.Metrics)
	for _, pattern := range o.API.Patterns() {
		mux.Handle(pattern, shed.before(o.API))
	}
	mux.HandleFunc("GET /healthz", o.serveHealth)
	mux.HandleFunc("GET /metrics", o.metricsHandler())
	mux.Handle("GET /pyodide/", pyodide{o.Pyodide})
	mux.Handle("GET /pyodide/wheels/", o.Wheels) // its readers share one copy
	mux.Handle("/", &app{files: o.App})
	outer := http.NewServeMux()
	outer.Handle("/", o.checkOrigin(mux))
	for pattern, landing := range o.Landings {
		outer.Handle(pattern, shed.before(landing))
	}
	return withWriteDeadlines(o.recoverPanics(withSecurityHeaders(o.checkHost(outer))))
}

func (o Options) serveHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if err := o.Health(ctx); err != nil {
		o.Log.WarnContext(ctx, "health check failed", "error", err)
		op.WriteError(w, op.Errorf(op.Unavailable, "Meno cannot reach its database."))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, `{"status":"ok"}`+"\n")
}

func (o Options) metricsHandler() http.HandlerFunc {
	metrics := promhttp.HandlerFor(o.Metrics, promhttp.HandlerOpts{})
	return func(w http.ResponseWriter, r *http.Request) {
		hasToken := o.MetricsToken != "" && subtle.ConstantTimeCompare([]byte(op.BearerToken(r)), []byte(o.MetricsToken)) == 1
		if !hasToken && !op.IsLocal(r) {
			op.WriteError(w, op.Errorf(op.Unauthenticated, "From another machine, metrics need MENO_METRICS_TOKEN as a bearer token."))
			return
		}
		metrics.ServeHTTP(w, r)
	}
}

func (o Options) recoverPanics(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			value := recover()
			if value == http.ErrAbortHandler { //nolint:errorlint // it is a panic's value, and never wrapped
				panic(value)
			}
			if value != nil {
				err := op.PanicError(value)
				o.Log.Error("request failed", "route", r.Pattern, "error", err)
				op.WriteError(w, err)
			}
		}()
		next.ServeHTTP(w, r)
	}
}
