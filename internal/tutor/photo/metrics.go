package photo

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	attempts, successes *prometheus.CounterVec
	confidence, latency *prometheus.HistogramVec
	corrections         prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) metrics {
	with, labels := promauto.With(registry), []string{"reading"}
	m := metrics{
		attempts: with.NewCounterVec(prometheus.CounterOpts{
			Name: "meno_photo_attempts_total", Help: "Attempts to read a photo: first or second by a model, or of a PDF's own text.",
		}, labels),
		successes: with.NewCounterVec(prometheus.CounterOpts{
			Name: "meno_photo_successes_total", Help: "Attempts to read a photo that gave some text.",
		}, labels),
		confidence: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "meno_photo_confidence", Help: "The model's confidence in a reading, where it gave one.",
			Buckets: []float64{0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1},
		}, labels),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "meno_photo_latency_seconds", Help: "How long an attempt to read a photo took.",
			Buckets: prometheus.ExponentialBuckets(0.25, 2, 10),
		}, labels),
		corrections: with.NewCounter(prometheus.CounterOpts{
			Name: "meno_photo_corrections_total", Help: "Problems corrected by a second reading.",
		}),
	}
	// They show from the start, so that the first photo counts as an increase.
	m.attempts.WithLabelValues("first")
	m.successes.WithLabelValues("first")
	m.confidence.WithLabelValues("first")
	m.latency.WithLabelValues("first")
	return m
}

func (m metrics) count(r reading) {
	label := "first"
	if r.second {
		label = "second"
	} else if r.source == fromPDF {
		label = "pdf"
	}
	m.attempts.WithLabelValues(label).Inc()
	m.latency.WithLabelValues(label).Observe(r.took.Seconds())
	if r.text == "" {
		return
	}
	m.successes.WithLabelValues(label).Inc()
	if r.confidence != nil {
		m.confidence.WithLabelValues(label).Observe(*r.confidence)
	}
}
